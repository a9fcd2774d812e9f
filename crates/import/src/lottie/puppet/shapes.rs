//! Cuts the contents of a shape layer into art.
//!
//! Neighbours that never change are one piece of art, and so are neighbouring styles whose outlines change. A group or
//! a repeater in which anything changes gets bones, and is cut in the same way.

use std::ops::Range;
use std::sync::Arc;

use spritekiln_animate::internal::Bone;
use spritekiln_movie::lottie::{
    GraphicElement, Group, ListAddress, Repeater, ShapeList, Subject, last_repeater,
};
use spritekiln_movie::{FrameResult, Recipe, StepCounter};

use super::changes::{Changes, Stages};
use super::curves::{FittedTransforms, changes_of, fit_motion, fit_tint};
use super::layer_art::Production;
use super::shape_changes::{ElementChanges, modifier_changes, untinted_changes};
use crate::puppet::{ArtSketch, GroupSketch, Item, PartSource, Setting, Sketch, hash_of};

/// A repeater of more copies than this is one piece of art, since each copy would be a sprite.
const MAX_SEPARATE_COPIES: f64 = 256.0;

/// Whether a modifier or a merge makes each shape of a list depend on the others.
fn is_joined(elements: &[GraphicElement]) -> bool {
    let joins =
        |element: &GraphicElement| matches!(element, GraphicElement::Modifier(one) if one.joins_shapes());
    let has_merge = elements.iter().any(|element| matches!(element, GraphicElement::Merge(_)));
    has_merge || (elements.iter().any(joins) && shape_count(elements) > 1)
}

/// A repeater counts as several.
fn shape_count(elements: &[GraphicElement]) -> usize {
    let counts = elements.iter().map(|element| match element {
        GraphicElement::Shape(_) => 1,
        GraphicElement::Group(group) => shape_count(&group.elements),
        GraphicElement::Repeater(_) => 2,
        GraphicElement::Style(_)
        | GraphicElement::Modifier(_)
        | GraphicElement::Join
        | GraphicElement::Merge(_) => 0,
    });
    counts.sum()
}

/// Neighbouring elements of a list, as one piece of art.
struct ShapeArt {
    production: Arc<Production>,
    list: ListAddress,
    drawn: Range<usize>,
    is_untinted: bool,
    stages: Stages,
}

impl PartSource for ShapeArt {
    fn recipe(&self, time: f64, _setting: Setting) -> Recipe {
        let subject = Subject::Shapes {
            list: self.list.clone(),
            drawn: self.drawn.clone(),
            is_untinted: self.is_untinted,
        };
        self.production.recipe(subject, time)
    }

    fn state(&self, time: f64, _steps: &mut StepCounter) -> FrameResult<u64> {
        Ok(hash_of((
            self.production.identity,
            &self.list,
            &self.drawn,
            self.is_untinted,
            self.stages.at(time),
        )))
    }
}

/// What is done with an element that draws.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    Still,
    Live,
    /// A style that changes only in its colour or its opacity.
    Tinted,
    /// A group or a repeater that is cut further.
    Opened,
}

/// Neighbouring elements that are cut alike.
struct Run {
    cut: Cut,
    drawn: Range<usize>,
}

pub(super) struct ShapeSketcher<'a> {
    /// What reports call the layer.
    pub label: Arc<str>,
    pub production: &'a Arc<Production>,
    pub transforms: &'a mut FittedTransforms,
}

impl ShapeSketcher<'_> {
    /// Sketches a list that `bone` moves and fades as one picture.
    pub fn sketch_list(
        &mut self,
        list: &ShapeList,
        bone: u32,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let changes: Vec<ElementChanges> = list.elements().iter().map(ElementChanges::of).collect();
        let whole = self.art(list, &changes, 0..list.elements().len(), false, bone, sketch)?;
        if whole.reasons.is_empty() || is_joined(list.elements()) {
            return Ok(vec![Item::Art(whole)]);
        }
        let mut children = Vec::new();
        for Run { cut, drawn } in runs(list, &changes).into_iter().rev() {
            let index = drawn.start;
            match (cut, &list.elements()[index]) {
                (Cut::Opened, GraphicElement::Group(group)) => {
                    children
                        .extend(sketch.nested(|sketch| self.sketch_group(list, index, group, bone, sketch))?);
                }
                (Cut::Opened, GraphicElement::Repeater(repeater)) => {
                    children.extend(
                        sketch.nested(|sketch| self.sketch_copies(list, index, repeater, bone, sketch))?,
                    );
                }
                (Cut::Tinted, GraphicElement::Style(style)) => {
                    let shade =
                        fit_tint(style.tint_properties(), &mut sketch.steps, |time| style.tint(time))?;
                    let tinted =
                        sketch.add_bone(None, Bone { key: index as u64, shade, ..Sketch::bone_in(bone) })?;
                    children.push(Item::Art(self.art(list, &changes, drawn, true, tinted, sketch)?));
                }
                _ => children.push(Item::Art(self.art(list, &changes, drawn, false, bone, sketch)?)),
            }
        }
        if matches!(children[..], [] | [Item::Art(_)]) {
            return Ok(children);
        }
        Ok(vec![Item::Group(GroupSketch { fades_as_one: true, ..GroupSketch::new(whole, children) })])
    }

    fn sketch_group(
        &mut self,
        list: &ShapeList,
        index: usize,
        group: &Group,
        bone: u32,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let [motion, shade] = self.transforms.get(&group.transform, &mut sketch.steps)?;
        let bone =
            sketch.add_bone(None, Bone { key: index as u64, motion, shade, ..Sketch::bone_in(bone) })?;
        list.inner(index).map_or(Ok(Vec::new()), |inner| self.sketch_list(&inner, bone, sketch))
    }

    fn sketch_copies(
        &mut self,
        list: &ShapeList,
        index: usize,
        repeater: &Repeater,
        bone: u32,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let Some(inner) = list.inner(index) else { return Ok(Vec::new()) };
        let moves = changes_of(repeater.transform.motion_properties().into_iter().chain([&repeater.offset]));
        let mut copies: Vec<u32> = (0..repeater.count(0.0) as u32).collect();
        if !repeater.later_copies_on_top {
            copies.reverse();
        }
        let mut items = Vec::new();
        for copy in copies.into_iter().map(f64::from) {
            let place = |time: f64| repeater.transform.local_repeated(time, repeater.repeats(copy, time));
            let motion = fit_motion(&moves, &mut sketch.steps, place)?;
            let tint = |time: f64| [1.0, 1.0, 1.0, repeater.opacity(copy, time) as f32];
            let shade = fit_tint([&repeater.start_opacity, &repeater.end_opacity], &mut sketch.steps, tint)?;
            // The high half tells a copy from the element of its number.
            let key = ((index as u64 + 1) << u32::BITS) | copy as u64;
            let bone = sketch.add_bone(None, Bone { key, motion, shade, ..Sketch::bone_in(bone) })?;
            items.extend(self.sketch_list(&inner, bone, sketch)?);
        }
        Ok(items)
    }

    fn art(
        &self,
        list: &ShapeList,
        changes: &[ElementChanges],
        drawn: Range<usize>,
        is_untinted: bool,
        bone: u32,
        sketch: &mut Sketch,
    ) -> FrameResult<ArtSketch> {
        let changes = if is_untinted { Changes::default() } else { run_changes(list, changes, &drawn) };
        sketch
            .steps
            .spend(list.elements().len() as u64 + list.outer_modifiers.len() as u64 + changes.step_count())?;
        let art = ShapeArt {
            production: self.production.clone(),
            list: list.address.clone(),
            drawn,
            is_untinted,
            stages: changes.stages(),
        };
        Ok(ArtSketch::new(self.label.clone(), bone, art, changes.reasons))
    }
}

/// All that changes how some neighbouring elements are drawn.
fn run_changes(list: &ShapeList, changes: &[ElementChanges], drawn: &Range<usize>) -> Changes {
    let mut all = Changes::default();
    for element in &changes[drawn.clone()] {
        all.join(&element.outlines);
        all.join(&element.paints);
    }
    let elements = &list.elements()[drawn.clone()];
    let repeats = last_repeater(elements).is_some();
    let has_style = elements.iter().any(|element| matches!(element, GraphicElement::Style(_)));
    for above in &changes[..drawn.start] {
        if repeats || has_style {
            all.join(&above.outlines);
        }
        if repeats {
            all.join(&above.paints);
        }
    }
    for modifier in list.modifiers_after(drawn.end.saturating_sub(1)) {
        all.join(&modifier_changes(modifier));
    }
    all
}

/// The runs of a list, from the top down.
fn runs(list: &ShapeList, changes: &[ElementChanges]) -> Vec<Run> {
    let elements = list.elements();
    let is_changing_modifier = |index: &usize| {
        matches!(elements[*index], GraphicElement::Modifier(_)) && !changes[*index].is_empty()
    };
    let outer_changes = list.outer_modifiers.iter().any(|modifier| !modifier_changes(modifier).is_empty());
    // The elements before this index are under a modifier that changes.
    let modified_end = if outer_changes {
        list.elements().len()
    } else {
        (0..list.elements().len()).rfind(is_changing_modifier).unwrap_or(0)
    };
    let first_changing_outline =
        changes.iter().position(|element| !element.outlines.is_empty()).unwrap_or(list.elements().len());

    let mut runs: Vec<Run> = Vec::new();
    for index in last_repeater(elements).unwrap_or(0)..list.elements().len() {
        let is_modified = index < modified_end;
        let cut = match &elements[index] {
            GraphicElement::Shape(_) | GraphicElement::Modifier(_) => continue,
            GraphicElement::Join | GraphicElement::Merge(_) => continue,
            GraphicElement::Style(_) if is_modified || first_changing_outline < index => Cut::Live,
            GraphicElement::Style(style) if !untinted_changes(style).is_empty() => Cut::Live,
            GraphicElement::Style(_) if !changes[index].is_empty() => Cut::Tinted,
            GraphicElement::Group(_) if is_modified || !changes[index].is_empty() => Cut::Opened,
            GraphicElement::Style(_) | GraphicElement::Group(_) => Cut::Still,
            GraphicElement::Repeater(_)
                if !is_modified && changes[..=index].iter().all(ElementChanges::is_empty) =>
            {
                Cut::Still
            }
            GraphicElement::Repeater(repeater) => {
                let is_countable =
                    !repeater.copies.is_animated() && repeater.count(0.0) <= MAX_SEPARATE_COPIES;
                if is_countable { Cut::Opened } else { Cut::Live }
            }
        };
        // A still run must not take in a shape that changes, though it would not paint that.
        let may_grow = |run: &Run| match cut {
            Cut::Still => changes[run.drawn.end..index].iter().all(ElementChanges::is_empty),
            Cut::Live => true,
            Cut::Tinted | Cut::Opened => false,
        };
        match runs.last_mut() {
            Some(run) if run.cut == cut && may_grow(run) => run.drawn.end = index + 1,
            _ => runs.push(Run { cut, drawn: index..index + 1 }),
        }
    }
    runs
}
