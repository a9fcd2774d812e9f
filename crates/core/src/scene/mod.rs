//! The tree behind a [`Drawing`], which importers build and the tessellator reads.
//!
//! It is shared between Spritekiln's crates and is not part of the stable API.

mod bitmap;
mod bounds;
mod deferred;
mod filter;
mod fingerprint;
mod ink;
mod layer;
mod node;
mod outline;
mod recolor;
mod stretches;

pub use bitmap::Bitmap;
pub(crate) use deferred::Content;
pub use deferred::{deferred, root};
pub use filter::{BLUR_REACH, Filter, Step, transfer};
pub use filtra_types as effects;
pub use fingerprint::fingerprint;
pub use ink::{Ink, Pattern, Ramp, RampShape};
pub use layer::{Blend, Layer, Mask, MaskKind};
pub use node::{Invalid, Node, NodeKind, Shape};
pub use outline::{Outline, Pen};
pub use recolor::recolored;

use glam::{Affine2, Vec2};

use crate::Drawing;

/// Measures a tree and makes it a drawing.
pub fn drawing(root: Node) -> Drawing {
    Drawing { bounds: root.tight_bounds(Affine2::IDENTITY), content: Content::Tree(root) }
}

/// The lengths that a transform gives to a unit along x and a unit along y.
pub fn axis_scales(transform: Affine2) -> Vec2 {
    Vec2::new(transform.matrix2.x_axis.length(), transform.matrix2.y_axis.length())
}

/// The inverse, unless the transform flattens the plane.
pub fn invert(transform: Affine2) -> Option<Affine2> {
    let inverse = (transform.matrix2.determinant() != 0.0).then(|| transform.inverse());
    inverse.filter(Affine2::is_finite)
}
