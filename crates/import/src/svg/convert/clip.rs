//! Clip paths and masks.

use std::sync::Arc;

use spritekiln_core::Result;
use spritekiln_core::internal::{Layer, Mask, MaskKind, Outline};
use usvg::{ColorInterpolation, MaskType};

use super::paint::fill_rule;
use super::{Converter, affine, rect};

impl<'a> Converter<'a> {
    /// A single path clips as geometry. Anything more is drawn, and masks by its alpha.
    pub(super) fn clipped(&mut self, mut layer: Layer, clip: &'a usvg::ClipPath) -> Result<Layer> {
        match single_outline(clip.root(), clip.transform()) {
            Some(outline) => layer.clip = Some(outline),
            None => {
                let address = std::ptr::from_ref(clip).addr();
                if !self.masks.contains_key(&address) {
                    let shapes = Layer::of(vec![self.group(clip.root())?]);
                    let content = self.layer(Layer { transform: affine(clip.transform()), ..shapes })?;
                    self.masks.insert(address, Mask { content, kind: MaskKind::Alpha });
                }
                layer.mask = self.masks.get(&address).cloned();
            }
        }
        match clip.clip_path() {
            Some(outer) => self.clipped(Layer::of(vec![self.layer(layer)?]), outer),
            None => Ok(layer),
        }
    }

    pub(super) fn masked(&mut self, mut layer: Layer, mask: &'a usvg::Mask) -> Result<Layer> {
        if let Some(inner) = mask.mask() {
            layer = self.masked(layer, inner)?;
        }
        if layer.mask.is_some() {
            layer = Layer::of(vec![self.layer(layer)?]);
        }
        let address = std::ptr::from_ref(mask).addr();
        if !self.masks.contains_key(&address) {
            let kind = match (mask.kind(), mask.color_interpolation()) {
                (MaskType::Alpha, _) => MaskKind::Alpha,
                (_, ColorInterpolation::LinearRGB) => MaskKind::LinearLuminance,
                _ => MaskKind::Luminance,
            };
            let picture = Layer::of(vec![self.group(mask.root())?]);
            let content = self.layer(Layer { clip: Outline::rect(rect(mask.rect())), ..picture })?;
            self.masks.insert(address, Mask { content, kind });
        }
        Ok(Layer { mask: self.masks.get(&address).cloned(), ..layer })
    }
}

fn single_outline(group: &usvg::Group, outer: usvg::Transform) -> Option<Outline> {
    let transform = outer.pre_concat(group.transform());
    match group.children() {
        _ if group.clip_path().is_some() => None,
        [usvg::Node::Group(inner)] => single_outline(inner, transform),
        [usvg::Node::Path(path)] if path.is_visible() => {
            let data = path.data().clone().transform(transform)?;
            Some(Outline::Fill(Arc::new(data), fill_rule(path.fill()?.rule())))
        }
        _ => None,
    }
}
