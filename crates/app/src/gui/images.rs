//! Numbers our sprites, since egui knows an image only by a number.

use std::collections::HashMap;

use spritekiln_core::SpriteId;

#[derive(Debug, Default)]
pub(crate) struct SpriteImages {
    sprites: Vec<SpriteId>,
    numbers: HashMap<SpriteId, u64>,
}

impl SpriteImages {
    /// A sprite keeps its number, so a game may store it.
    pub fn number_of(&mut self, sprite: SpriteId) -> u64 {
        *self.numbers.entry(sprite).or_insert_with(|| {
            self.sprites.push(sprite);
            self.sprites.len() as u64 - 1
        })
    }

    pub fn sprite(&self, number: u64) -> Option<SpriteId> {
        self.sprites.get(usize::try_from(number).ok()?).copied()
    }
}
