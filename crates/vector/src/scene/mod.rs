//! The tree behind a [`Drawing`](crate::Drawing), which importers build and the tessellator reads.

mod bitmap;
mod bounds;
mod brush;
mod deferred;
mod filter;
mod fingerprint;
mod hairlines;
mod layer;
mod node;
mod outline;
mod painted_parts;
mod recolor;
mod stroke_style;

pub use self::bitmap::Bitmap;
pub use self::brush::{Brush, GradientBrush, GradientGeometry, Pattern};
pub(crate) use self::deferred::{Content, LazyTree};
pub use self::deferred::{Summary, TreeSource};
pub use self::filter::{BLUR_REACH, Filter, FilterStep, transfer};
pub(crate) use self::fingerprint::{Digest, fingerprint};
pub use self::hairlines::Hairlines;
pub use self::layer::{Layer, LayerBlend, Mask, MaskKind};
pub use self::node::{Node, NodeError, NodeKind, Shape};
pub use self::outline::Outline;
pub(crate) use self::recolor::recolored;
pub use self::stroke_style::StrokeStyle;
