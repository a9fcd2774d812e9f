//! Finds what changes in the contents of a shape layer.

use spritekiln_movie::lottie::{GraphicElement, Modifier, Style};

use super::changes::Changes;

const REASON_MORPHS: &str = "a path or a shape's size is animated";
const REASON_TRIMMED: &str = "a trim path is animated";
const REASON_MODIFIED: &str = "a modifier of a path is animated";
const REASON_STROKE: &str = "a stroke's width or dashes are animated";
const REASON_GRADIENT: &str = "a gradient is animated";
const REASON_TINT: &str = "a colour or an opacity inside it is animated";
const REASON_GROUP_MOVES: &str = "a group of shapes moves inside it";
const REASON_REPEATER: &str = "a repeater is animated";

/// The changes of one element.
#[derive(Default)]
pub(super) struct ElementChanges {
    /// Those that the styles under it see.
    pub outlines: Changes,
    /// Those of its own styles and opacities.
    pub paints: Changes,
}

impl ElementChanges {
    pub fn of(element: &GraphicElement) -> Self {
        let mut changes = Self::default();
        changes.add(element);
        changes
    }

    /// All the changes of a list.
    pub fn of_all(elements: &[GraphicElement]) -> Changes {
        let mut changes = Self::default();
        for element in elements {
            changes.add(element);
        }
        changes.outlines.join(&changes.paints);
        changes.outlines
    }

    pub fn is_empty(&self) -> bool {
        self.outlines.is_empty() && self.paints.is_empty()
    }

    fn add(&mut self, element: &GraphicElement) {
        match element {
            GraphicElement::Shape(shape) => self.outlines.add(shape.properties(), REASON_MORPHS),
            GraphicElement::Modifier(modifier) => self.outlines.join(&modifier_changes(modifier)),
            GraphicElement::Join | GraphicElement::Merge(_) => {}
            GraphicElement::Style(style) => {
                self.paints.join(&untinted_changes(style));
                self.paints.add(style.tint_properties(), REASON_TINT);
            }
            GraphicElement::Group(group) => {
                for inner in group.elements.iter() {
                    self.add(inner);
                }
                self.outlines.add(group.transform.motion_properties(), REASON_GROUP_MOVES);
                self.paints.add([&group.transform.opacity], REASON_TINT);
            }
            GraphicElement::Repeater(repeater) => {
                self.outlines.add(repeater.transform.motion_properties(), REASON_REPEATER);
                self.outlines.add([&repeater.copies, &repeater.offset], REASON_REPEATER);
                self.paints.add([&repeater.start_opacity, &repeater.end_opacity], REASON_REPEATER);
            }
        }
    }
}

pub(super) fn modifier_changes(modifier: &Modifier) -> Changes {
    let reason = if matches!(modifier, Modifier::TrimPath(_)) { REASON_TRIMMED } else { REASON_MODIFIED };
    Changes::of(modifier.properties(), reason)
}

/// The changes of a style that a tint cannot show.
pub(super) fn untinted_changes(style: &Style) -> Changes {
    let mut changes = Changes::of(style.stroke_properties(), REASON_STROKE);
    changes.add(style.gradient_properties(), REASON_GRADIENT);
    changes
}

/// Whether any style or group has a blend mode.
pub(super) fn has_blend(elements: &[GraphicElement]) -> bool {
    elements.iter().any(|element| match element {
        GraphicElement::Style(style) => style.blend.is_some(),
        GraphicElement::Group(group) => group.blend.is_some() || has_blend(&group.elements),
        _ => false,
    })
}
