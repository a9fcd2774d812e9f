//! What art is in Spritekiln: geometry, colours, paints and drawings, with no GPU.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_vector::*;
//! let disc = Group::new().fill(Path::circle([0.0, 0.0], 20.0), Color::WHITE);
//! assert_eq!(Drawing::new(disc)?.bounds().size().x, 40.0);
//! # Ok::<(), Error>(())
//! ```

mod drawing;
mod error;
mod geometry;
mod paint;
mod scene;
mod stable_hash;
mod warning;

pub use drawing::Drawing;
pub use drawing::group::Group;
pub use drawing::quality::Quality;
pub use error::{Error, Result};
pub use geometry::hit_shape::HitShape;
pub use geometry::path::{FillRule, Path};
pub use geometry::rect::Rect;
pub use geometry::stroke::{Cap, Join, Stroke};
pub use paint::Paint;
pub use paint::color::Color;
pub use paint::color_map::ColorMap;
pub use paint::gradient::{Gradient, Spread};
pub use paint::sampling::Sampling;
pub use warning::Warning;

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use filtra_types as filters;

    pub use crate::drawing::ext::DrawingExt;
    pub use crate::error::unknown_name;
    pub use crate::geometry::aabb::Aabb;
    pub use crate::geometry::hit_shape::HitShapeExt;
    pub use crate::geometry::pixel_rect::PixelRect;
    pub use crate::geometry::rect::touch;
    pub use crate::geometry::transform::{axis_scales, invert};
    pub use crate::paint::color_map::ColorMapExt;
    pub use crate::scene::{
        BLUR_REACH, Bitmap, Brush, Filter, FilterStep, GradientBrush, GradientGeometry, Hairlines, Layer,
        LayerBlend, Mask, MaskKind, Node, NodeError, NodeKind, Outline, Pattern, Shape, StrokeStyle, Summary,
        TreeSource, transfer,
    };
    pub use crate::warning::WarningExt;
}
