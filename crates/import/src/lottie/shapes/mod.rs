//! The contents of a shape layer: shapes, styles, modifiers and groups.

mod distortion;
mod draw;
mod element;
mod gradient;
mod gradient_stops;
mod merge;
mod modifier;
mod shape;
mod style;

pub(super) use self::draw::{Selection, draw_elements, draw_selection, outline_of};
pub(super) use self::element::{GraphicElement, Group, Repeater, last_repeater, read_elements};
pub(super) use self::gradient_stops::GradientStops;
pub(super) use self::modifier::Modifier;
pub(super) use self::style::Style;
