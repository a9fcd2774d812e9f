//! The graphic elements of a shape layer.

use std::sync::Arc;

use spritekiln_core::internal::LayerBlend;

use crate::lottie::{MergeMode, Modifier, Property, Shape, Style, Transform};

/// Elements are listed from the top down. A style, a modifier, a merge or a repeater works on all the
/// elements above it.
pub enum GraphicElement {
    Shape(Box<Shape>),
    Style(Box<Style>),
    Modifier(Arc<Modifier>),
    /// A merge that only joins paths. A style paints all its paths as one anyway, so only a later merge sees it.
    Join,
    Merge(MergeMode),
    Group(Box<Group>),
    Repeater(Box<Repeater>),
}

pub struct Group {
    pub elements: Arc<[GraphicElement]>,
    pub transform: Transform,
    pub blend: Option<LayerBlend>,
}

pub struct Repeater {
    pub copies: Property,
    pub offset: Property,
    pub transform: Transform,
    /// The opacity of the first copy.
    pub start_opacity: Property,
    /// The opacity of the last copy.
    pub end_opacity: Property,
    pub later_copies_on_top: bool,
}

/// The index of the last repeater. It draws all the elements above it, once for each copy.
pub fn last_repeater(elements: &[GraphicElement]) -> Option<usize> {
    elements.iter().rposition(|element| matches!(element, GraphicElement::Repeater(_)))
}

impl Repeater {
    /// The number of copies.
    pub fn count(&self, time: f64) -> f64 {
        self.copies.scalar(time, 1.0).ceil().max(0.0)
    }

    /// How many times the transform applies to a copy.
    pub fn repeats(&self, copy: f64, time: f64) -> f64 {
        copy + self.offset.scalar(time, 0.0)
    }

    pub fn opacity(&self, copy: f64, time: f64) -> f64 {
        let start = self.start_opacity.fraction(time);
        let end = self.end_opacity.fraction(time);
        start + (end - start) * copy / (self.count(time) - 1.0).max(1.0)
    }
}
