use glam::Vec2;

use crate::{Color, Sampling, Sprite, SpriteId};

/// The sprites of one frame. Clear it and fill it again, and it keeps its memory.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    placements: Vec<Placement>,
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sprite, above the earlier ones of its layer.
    #[inline]
    pub fn push(&mut self, sprite: Sprite) {
        self.placements.push(sprite.placement());
    }

    /// Removes all the sprites.
    pub fn clear(&mut self) {
        self.placements.clear();
    }

    /// The number of sprites.
    pub fn len(&self) -> usize {
        self.placements.len()
    }

    /// Whether it holds no sprite.
    pub fn is_empty(&self) -> bool {
        self.placements.is_empty()
    }
}

impl Extend<Sprite> for DrawList {
    fn extend<I: IntoIterator<Item = Sprite>>(&mut self, sprites: I) {
        self.placements.extend(sprites.into_iter().map(|sprite| sprite.placement()));
    }
}

impl FromIterator<Sprite> for DrawList {
    fn from_iter<I: IntoIterator<Item = Sprite>>(sprites: I) -> Self {
        let mut list = Self::new();
        list.extend(sprites);
        list
    }
}

/// A [`Sprite`] with its transform worked out, as the batch reads it. Not part of the stable API.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// The art.
    pub id: SpriteId,
    /// Where the sprite's x and y units point in the world.
    pub axes: [Vec2; 2],
    /// Where its pivot is.
    pub position: Vec2,
    /// See [`Sprite::tinted`].
    pub multiply: Color,
    /// See [`Sprite::flashed`].
    pub add: Color,
    /// See [`Sprite::layer`].
    pub layer: i32,
    /// See [`Sprite::sampling`].
    pub sampling: Sampling,
}

/// The contents of a list, in the order added. Not part of the stable API.
pub fn placements(list: &DrawList) -> &[Placement] {
    &list.placements
}
