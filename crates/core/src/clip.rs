use std::sync::Arc;

use crate::SpriteId;

/// One picture of a [`Clip`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipFrame {
    /// What shows.
    pub sprite: SpriteId,
    /// For how long.
    pub seconds: f32,
}

/// An animation: one or more sprites, shown in turn. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Clip {
    frames: Arc<[ClipFrame]>,
    seconds: f32,
}

impl Clip {
    pub(crate) fn new(frames: Vec<ClipFrame>) -> Self {
        Self { seconds: frames.iter().map(|frame| frame.seconds).sum(), frames: frames.into() }
    }

    /// The frames, in order.
    pub fn frames(&self) -> &[ClipFrame] {
        &self.frames
    }

    /// The length of one run through it.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// The sprite that shows at a time, when the clip loops.
    pub fn sprite_at(&self, seconds: f32) -> SpriteId {
        let mut left = seconds.rem_euclid(self.seconds);
        let current = self.frames.iter().find(|frame| {
            left -= frame.seconds;
            left < 0.0
        });
        current.unwrap_or(&self.frames[0]).sprite
    }
}
