//! Lists of graphic elements, and the addresses that find them in an animation.

use std::sync::Arc;

use crate::lottie::{Animation, Content, GraphicElement, Modifier};
use crate::{FrameResult, StepCounter};

/// Going through this many elements counts as one step.
const ELEMENTS_PER_STEP: usize = 8;

#[derive(Clone, Hash)]
pub struct ListAddress {
    pub composition: usize,
    pub layer: usize,
    /// The index of each group or repeater on the way in.
    pub path: Arc<[usize]>,
}

/// The elements of a layer, a group or a repeater's copy.
#[derive(Clone)]
pub struct ShapeList {
    pub address: ListAddress,
    all: Arc<[GraphicElement]>,
    /// A copy holds only the elements above its repeater.
    len: usize,
    /// The modifiers of the lists that hold this one, in the order that they apply.
    pub outer_modifiers: Vec<Arc<Modifier>>,
}

impl ShapeList {
    pub fn of_layer(elements: &Arc<[GraphicElement]>, composition: usize, layer: usize) -> Self {
        let address = ListAddress { composition, layer, path: Arc::default() };
        Self { address, all: elements.clone(), len: elements.len(), outer_modifiers: Vec::new() }
    }

    /// Returns `None` if there is no list at the address.
    pub fn at(
        address: &ListAddress,
        animation: &Animation,
        steps: &mut StepCounter,
    ) -> FrameResult<Option<Self>> {
        let layer =
            animation.compositions.get(address.composition).and_then(|layers| layers.get(address.layer));
        let Some(Content::Shapes(elements)) = layer.map(|layer| &layer.content) else { return Ok(None) };
        let mut list = Self::of_layer(elements, address.composition, address.layer);
        for &index in address.path.iter() {
            steps.spend(
                ((list.len + list.outer_modifiers.len() + address.path.len()) / ELEMENTS_PER_STEP) as u64,
            )?;
            let Some(inner) = list.inner(index) else { return Ok(None) };
            list = inner;
        }
        Ok(Some(list))
    }

    pub fn elements(&self) -> &[GraphicElement] {
        &self.all[..self.len]
    }

    /// The modifiers that apply to an element from below and from outside.
    pub fn modifiers_after(&self, index: usize) -> impl Iterator<Item = &Arc<Modifier>> {
        let below = self.elements().iter().skip(index + 1).filter_map(|element| match element {
            GraphicElement::Modifier(modifier) => Some(modifier),
            _ => None,
        });
        below.chain(&self.outer_modifiers)
    }

    /// The list of the group or the repeater at an index, if one is there.
    pub fn inner(&self, index: usize) -> Option<Self> {
        let (all, len) = match self.elements().get(index)? {
            GraphicElement::Group(group) => (group.elements.clone(), group.elements.len()),
            GraphicElement::Repeater(_) => (self.all.clone(), index),
            _ => return None,
        };
        let path = self.address.path.iter().copied().chain([index]).collect();
        let outer_modifiers = self.modifiers_after(index).cloned().collect();
        Some(Self { address: ListAddress { path, ..self.address }, all, len, outer_modifiers })
    }
}
