//! Converts clip paths and masks.

use std::sync::Arc;

use spritekiln_core::Result;
use spritekiln_core::internal::{Layer, Mask, MaskKind, Outline};
use usvg::{ColorInterpolation, MaskType};

use super::paint::fill_rule;
use super::{Converter, affine, rect};

impl<'a> Converter<'a> {
    /// Clips a layer. A clip path that is a single path clips as geometry, and any other is an alpha mask.
    pub(super) fn clipped(&mut self, mut layer: Layer, clip: &'a usvg::ClipPath) -> Result<Layer> {
        match single_outline(clip.root(), clip.transform()) {
            Some(outline) => layer.clip = Some(outline),
            None => layer.mask = Some(self.clip_as_mask(clip)?),
        }
        // A clip path can have a clip path of its own.
        match clip.clip_path() {
            Some(outer) => {
                let inner = self.layer(layer)?;
                self.clipped(Layer::of(vec![inner]), outer)
            }
            None => Ok(layer),
        }
    }

    pub(super) fn masked(&mut self, mut layer: Layer, mask: &'a usvg::Mask) -> Result<Layer> {
        if let Some(inner) = mask.mask() {
            layer = self.masked(layer, inner)?;
        }
        // A layer holds one mask, so a second mask needs another layer around it.
        if layer.mask.is_some() {
            layer = Layer::of(vec![self.layer(layer)?]);
        }
        layer.mask = Some(self.mask(mask)?);
        Ok(layer)
    }

    fn clip_as_mask(&mut self, clip: &'a usvg::ClipPath) -> Result<Mask> {
        let address = std::ptr::from_ref(clip).addr();
        if let Some(known) = self.masks.get(&address) {
            return Ok(known.clone());
        }
        let shapes = Layer::of(vec![self.group(clip.root())?]);
        let content = self.layer(Layer { transform: affine(clip.transform()), ..shapes })?;
        let converted = Mask { content, kind: MaskKind::Alpha };
        self.masks.insert(address, converted.clone());
        Ok(converted)
    }

    fn mask(&mut self, mask: &'a usvg::Mask) -> Result<Mask> {
        let address = std::ptr::from_ref(mask).addr();
        if let Some(known) = self.masks.get(&address) {
            return Ok(known.clone());
        }
        let kind = match (mask.kind(), mask.color_interpolation()) {
            (MaskType::Alpha, _) => MaskKind::Alpha,
            (_, ColorInterpolation::LinearRGB) => MaskKind::LinearLuminance,
            _ => MaskKind::Luminance,
        };
        let shapes = Layer::of(vec![self.group(mask.root())?]);
        let content = self.layer(Layer { clip: Outline::rect(rect(mask.rect())), ..shapes })?;
        let converted = Mask { content, kind };
        self.masks.insert(address, converted.clone());
        Ok(converted)
    }
}

/// The outline of a group that holds just one path and has no clip of its own.
fn single_outline(group: &usvg::Group, outer: usvg::Transform) -> Option<Outline> {
    if group.clip_path().is_some() {
        return None;
    }
    let transform = outer.pre_concat(group.transform());
    match group.children() {
        [usvg::Node::Group(inner)] => single_outline(inner, transform),
        [usvg::Node::Path(path)] if path.is_visible() => {
            let data = path.data().clone().transform(transform)?;
            Some(Outline::Fill(Arc::new(data), fill_rule(path.fill()?.rule())))
        }
        _ => None,
    }
}
