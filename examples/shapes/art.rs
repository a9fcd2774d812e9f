//! The sprites of `assets/island.svg`.

use spritekiln::prelude::*;

pub struct Art {
    pub keep: SpriteId,
    pub tower: SpriteId,
    pub tent: SpriteId,
    pub pine: SpriteId,
    pub oak: SpriteId,
    pub menhir: SpriteId,
    pub soldier: SpriteId,
    pub bridge: SpriteId,
    pub water: SpriteId,
    pub banner: SpriteId,
    pub icons: [SpriteId; 3],
}

impl Art {
    pub fn load(library: &mut Library) -> spritekiln::Result<Self> {
        library.add(svg::parse(include_bytes!("../../assets/island.svg"))?)?;
        Ok(Self {
            keep: library.sprite("keep")?,
            tower: library.sprite("tower")?,
            tent: library.sprite("tent")?,
            pine: library.sprite("pine")?,
            oak: library.sprite("oak")?,
            menhir: library.sprite("menhir")?,
            soldier: library.sprite("soldier")?,
            bridge: library.sprite("bridge")?,
            water: library.sprite("water")?,
            banner: library.sprite("banner")?,
            icons: library.sprites_named(["bolt", "flame", "shield"])?,
        })
    }
}
