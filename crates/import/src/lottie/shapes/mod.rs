//! Reads the contents of a shape layer: shapes, styles, modifiers and groups.

mod element;
mod modifier;
mod shape;
mod style;

pub(super) use self::element::read_elements;
pub(super) use self::style::read_gradient_stops;
