//! Slots: the places in a puppet's drawing order, and what each holds from frame to frame.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::HitShape;

/// A place in the drawing order, which moves with a bone.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The index of the bone.
    pub bone: u32,
    /// What reports call it. For a hit box, this is its name.
    pub label: Arc<str>,
    /// What is there.
    pub content: SlotContent,
}

/// What a slot holds.
#[derive(Clone, Debug)]
pub enum SlotContent {
    /// A part.
    Art {
        /// Its sprite in each frame, if it has one there.
        showings: Track<Option<Showing>>,
        /// Whether it may reach past a clip, which it must then be cropped to.
        may_be_cropped: bool,
        /// Why it is live. A still part has no reasons.
        live_reasons: Vec<Cow<'static, str>>,
    },
    /// Where a sprite goes that is swapped for the bone's art.
    Socket,
    /// The shapes of a hit box in each frame, in the bone's space.
    HitBox(Track<Arc<[HitShape]>>),
}

/// A sprite, as a part shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Showing {
    /// Its position among the sprites of the file.
    pub sprite: u32,
    /// From the sprite's space to the bone's. A sprite is as large as the part ever gets, and this undoes that.
    pub scale: Vec2,
    /// Where the sprite's pivot is in the bone's space.
    pub pivot: Vec2,
    /// The factor on the bone's opacity. It undoes any opacity that is baked into the sprite.
    pub opacity: f32,
}

/// A value for each frame, stored only where it changes. The first also holds for all earlier frames.
#[derive(Clone, Debug)]
pub struct Track<T>(Vec<(u32, T)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Track<T> {
    /// Sets the value from a frame on. Frames must be set in order.
    pub fn set(&mut self, frame: u32, value: T)
    where
        T: PartialEq,
    {
        if self.0.last().is_some_and(|(last, _)| *last == frame) {
            self.0.pop();
        }
        if self.0.last().is_none_or(|(_, last)| *last != value) {
            self.0.push((frame, value));
        }
    }

    /// The value in a frame, unless none was ever set.
    #[inline]
    pub fn at(&self, frame: u32) -> Option<&T> {
        let later = self.0.get(1..)?;
        Some(&self.0[later.partition_point(|(start, _)| *start <= frame)].1)
    }

    /// Each frame at which the value changes, with the new value.
    pub fn changes(&self) -> &[(u32, T)] {
        &self.0
    }

    /// Each value in turn.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }

    /// The same, to change.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    /// A track of what a function makes of each value.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Track<U> {
        Track(self.0.iter().map(|(frame, value)| (*frame, convert(value))).collect())
    }
}
