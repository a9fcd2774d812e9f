//! The contents of a shape layer: shapes, styles, modifiers and groups.

mod distortion;
mod draw;
mod element;
mod gradient;
mod gradient_stops;
mod list;
mod merge;
mod modifier;
mod shape;
mod style;

pub use self::distortion::{Distortion, ZigZag};
pub use self::draw::{Selection, draw_elements, draw_selection, outline_of};
pub use self::element::{GraphicElement, Group, Repeater, last_repeater};
pub use self::gradient::{Gradient, Highlight};
pub use self::gradient_stops::{GradientStops, MAX_STOPS};
pub use self::list::{ListAddress, ShapeList};
pub use self::merge::MergeMode;
pub use self::modifier::{Modifier, OffsetPath, TrimPath};
pub use self::shape::{PolyStar, Ring, Shape, ShapeKind};
pub use self::style::{DEFAULT_MITER_LIMIT, Paint, StrokeProperties, Style};
