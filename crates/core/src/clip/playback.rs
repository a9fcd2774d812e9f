//! A clip with the time that it starts at, for the GPU to play.

use crate::Clip;

/// A clip that plays by the clock of a [`RetainedLayer`](crate::RetainedLayer). [`Clip::playing`] makes one.
///
/// ```
/// # use spritekiln_core::*;
/// fn plant(meadow: &mut RetainedLayer, sway: &Clip) {
///     meadow.push(Sprite::new(sway.playing(meadow.time(), 0.5)).at([60.0, 8.0]));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback<'a> {
    pub(crate) clip: &'a Clip,
    pub(crate) start: f64,
    pub(crate) speed: f32,
}

impl Clip {
    /// The art for a sprite of a [`RetainedLayer`](crate::RetainedLayer), whose frame the GPU then picks.
    ///
    /// At the layer's time `t`, the sprite shows what [`sprite_at`](Self::sprite_at) gives for `(t - start) * speed`.
    /// To play it from its first frame now, start it at the layer's [`time`](crate::RetainedLayer::time).
    /// A speed below 0 counts as 0. No events are reported.
    pub fn playing(&self, start: f64, speed: f32) -> Playback<'_> {
        Playback { clip: self, start, speed }
    }
}
