//! Shapes and morph shapes: their edges, their fill styles and their line styles.

mod edges;
mod fill;
mod line;
mod morph;
mod shape;

pub use self::edges::{Edge, EdgeStyles, fill_paths, line_paths, style_at, transformed_path};
pub use self::fill::{draw_bitmap, draw_fill, transformed_shape};
pub use self::line::stroke_style;
pub use self::morph::MorphShape;
pub use self::shape::{Shape, StyledPath};
