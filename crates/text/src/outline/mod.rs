//! TrueType and OpenType fonts: checking them, shaping text in them, and turning their glyphs into drawings.

mod face;
mod glyph_cache;
mod path_pen;
mod shaper;

pub(crate) use self::face::Face;
pub(crate) use self::shaper::Shaper;
