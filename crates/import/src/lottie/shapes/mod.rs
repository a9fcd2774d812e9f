//! The contents of a shape layer: shapes, styles, modifiers and groups.

mod draw;
mod element;
mod gradient;
mod modifier;
mod shape;
mod style;

pub(super) use self::draw::draw_elements;
pub(super) use self::element::{GraphicElement, read_elements};
