//! The tree behind a [`Drawing`](crate::Drawing), which importers build and the tessellator reads.

mod bitmap;
mod bounds;
mod brush;
mod deferred;
mod filter;
mod fingerprint;
mod layer;
mod node;
mod outline;
mod recolor;
mod stretches;

pub use bitmap::Bitmap;
pub use brush::{Brush, GradientBrush, GradientGeometry, Pattern};
pub(crate) use deferred::Content;
pub use filter::{BLUR_REACH, Filter, FilterStep, transfer};
pub(crate) use fingerprint::{Digest, fingerprint};
pub use layer::{Layer, LayerBlend, Mask, MaskKind};
pub use node::{Node, NodeError, NodeKind, Shape};
pub use outline::{Outline, StrokeStyle};
pub(crate) use recolor::recolored;
