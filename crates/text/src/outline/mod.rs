//! TrueType and OpenType fonts: checking them, shaping text in them, and turning their glyphs into drawings.

mod bitmap_glyph;
mod color;
mod emoji;
mod face;
mod family;
mod glyph_cache;
mod lines;
mod path_pen;
mod shaper;

pub(crate) use self::face::Face;
pub use self::face::FontAxis;
pub(crate) use self::family::{Family, OutlineFont};
