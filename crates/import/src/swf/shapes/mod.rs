//! Shapes and morph shapes: their edges, their fill styles and their line styles.

mod edges;
mod fill;
mod line;
mod morph;
mod shape;

pub(super) use self::edges::glyph_path;
pub(super) use self::fill::{draw_bitmap, transformed_shape};
pub(super) use self::morph::MorphShape;
pub(super) use self::shape::Shape;
