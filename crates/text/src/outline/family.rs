//! An outline font as a list of families, each with its faces.

use std::sync::{Mutex, PoisonError};

use super::face::Face;
use super::glyph_cache::GlyphCache;
use super::lines;
use super::shaper::Shaper;
use crate::layout::{LaidOut, LayoutBuilder};

/// The faces of one design, such as the regular and the bold. There is at least one.
#[derive(Clone)]
pub(crate) struct Family {
    /// What parley knows it by. The files' own names are not used, or two files of one name would be one step of the
    /// fallback.
    pub name: String,
    pub faces: Vec<Face>,
}

impl Family {
    pub fn new(faces: Vec<Face>) -> Self {
        let ids: Vec<String> = faces.iter().map(|face| face.id().to_string()).collect();
        Self { name: format!("faces {}", ids.join(" ")), faces }
    }

    pub fn has_color(&self) -> bool {
        self.faces.iter().any(Face::has_color)
    }
}

pub(crate) struct OutlineFont {
    /// The font's own family, and then its fallbacks.
    pub families: Vec<Family>,
    /// What lays out the texts whose style has this font, whatever fonts their spans have.
    engine: Box<Mutex<Engine>>,
}

#[derive(Default)]
struct Engine {
    shaper: Shaper,
    glyphs: GlyphCache,
}

impl OutlineFont {
    pub fn new(families: Vec<Family>) -> Self {
        Self { families, engine: Box::default() }
    }

    pub fn with_fallback(&self, fallback: &Self) -> Self {
        Self::new([&self.families[..], &fallback.families].concat())
    }

    pub fn with_face(&self, other: &Self) -> Self {
        let own = Family::new([&self.families[0].faces[..], &other.families[0].faces].concat());
        Self::new([&[own], &self.families[1..], &other.families[1..]].concat())
    }

    pub fn main_face(&self) -> &Face {
        &self.families[0].faces[0]
    }

    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        self.families.iter().flat_map(|family| &family.faces)
    }

    pub fn lay_out(&self, mut builder: LayoutBuilder<'_>) -> LaidOut {
        let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        let Engine { shaper, glyphs } = &mut *engine;
        let shaped = shaper.shape(self, &mut builder);
        lines::collect(shaped, shaper, glyphs, builder)
    }
}
