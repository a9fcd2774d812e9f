//! Turns usvg's tree into Spritekiln's.

mod clip;
mod filter;
mod image;
mod paint;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::filters::BlendMode;
use spritekiln_core::internal::{Bitmap, Brush, Layer, LayerBlend, Mask, Node, NodeError};
use spritekiln_core::{Rect, Result};

use super::diagnostics::Diagnostics;
use super::extract::WRAPPER_ID_PREFIX;

pub(super) fn affine(transform: usvg::Transform) -> Affine2 {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = transform;
    Affine2::from_cols_array(&[sx, ky, kx, sy, tx, ty])
}

fn rect(rect: usvg::NonZeroRect) -> Rect {
    Rect { min: Vec2::new(rect.left(), rect.top()), max: Vec2::new(rect.right(), rect.bottom()) }
}

/// Converts usvg's nodes. Paints and masks are cached by their address in the tree, so each is converted once.
pub(super) struct Converter<'a> {
    diagnostics: &'a Diagnostics,
    /// The nearest id around what is being converted, for messages.
    element: &'a str,
    brushes: HashMap<usize, Brush>,
    masks: HashMap<usize, Mask>,
    /// Bitmaps by their encoded bytes. One that cannot be decoded is `None`.
    bitmaps: HashMap<Arc<Vec<u8>>, Option<Arc<Bitmap>>>,
    /// The pixels decoded so far, which are limited.
    pixels_used: u64,
}

impl<'a> Converter<'a> {
    pub fn new(diagnostics: &'a Diagnostics) -> Self {
        Self {
            diagnostics,
            element: "<svg>",
            brushes: HashMap::new(),
            masks: HashMap::new(),
            bitmaps: HashMap::new(),
            pixels_used: 0,
        }
    }

    /// Converts a group with the transforms and effects of its ancestors, but without their other children.
    /// `branch` runs from the root down to that group.
    pub fn branch(&mut self, name: &'a str, branch: &[&'a usvg::Group]) -> Result<Node> {
        self.element = name;
        let Some((group, ancestors)) = branch.split_last() else { return self.layer(Layer::default()) };
        let mut node = self.group(group)?;
        for ancestor in ancestors.iter().rev() {
            node = self.wrap(ancestor, vec![node])?;
        }
        Ok(node)
    }

    /// Makes a node of a layer. An invalid layer gives a warning and an empty node.
    pub fn layer(&self, layer: Layer) -> Result<Node> {
        match self.ok_or_warn(Node::layer(layer))? {
            Some(node) => Ok(node),
            None => self.layer(Layer::default()),
        }
    }

    /// Passing a limit fails the whole file. Any other error leaves out only this node, with a warning.
    fn ok_or_warn(&self, result: Result<Node, NodeError>) -> Result<Option<Node>> {
        match result {
            Ok(node) => Ok(Some(node)),
            Err(error @ (NodeError::NotFinite(_) | NodeError::Dashes)) => {
                self.diagnostics.warn(self.element, format!("a part is left out: {error}"));
                Ok(None)
            }
            Err(limit) => Err(self.diagnostics.error(Some(self.element), limit)),
        }
    }

    fn group(&mut self, group: &'a usvg::Group) -> Result<Node> {
        let children = self.siblings(group.children())?;
        self.wrap(group, children)
    }

    /// Converts some children of a group.
    pub fn siblings(&mut self, siblings: &'a [usvg::Node]) -> Result<Vec<Node>> {
        let outer_element = self.element;
        let mut children = Vec::new();
        for child in siblings {
            if !child.id().is_empty() && !child.id().starts_with(WRAPPER_ID_PREFIX) {
                self.element = child.id();
            }
            match child {
                usvg::Node::Group(group) => children.push(self.group(group)?),
                usvg::Node::Path(path) => self.path(path, &mut children)?,
                usvg::Node::Image(image) => children.extend(self.image(image)?),
                usvg::Node::Text(text) => children.push(self.group(text.flattened())?),
            }
            self.element = outer_element;
        }
        Ok(children)
    }

    /// Gives `children` the transform and the effects of `group`.
    pub fn wrap(&mut self, group: &'a usvg::Group, mut children: Vec<Node>) -> Result<Node> {
        for filter in group.filters() {
            let content = Layer::of(children);
            let filter = Some(Arc::new(self.filter(filter, content.content_bounds())?));
            children = vec![self.layer(Layer { filter, ..content })?];
        }
        let mut layer = Layer::of(children);
        if let Some(clip) = group.clip_path() {
            layer = self.clipped(layer, clip)?;
        }
        if let Some(mask) = group.mask() {
            layer = self.masked(layer, mask)?;
        }
        layer.transform = affine(group.transform());
        layer.opacity = group.opacity().get();
        layer.blend = blend(group.blend_mode());
        layer.is_isolated = group.isolate();
        self.layer(layer)
    }
}

fn blend(mode: usvg::BlendMode) -> Option<LayerBlend> {
    use usvg::BlendMode as Mode;
    Some(LayerBlend::Mix(match mode {
        Mode::Normal => return None,
        Mode::PlusLighter => return Some(LayerBlend::Plus),
        Mode::Multiply => BlendMode::Multiply,
        Mode::Screen => BlendMode::Screen,
        Mode::Overlay => BlendMode::Overlay,
        Mode::Darken => BlendMode::Darken,
        Mode::Lighten => BlendMode::Lighten,
        Mode::ColorDodge => BlendMode::ColorDodge,
        Mode::ColorBurn => BlendMode::ColorBurn,
        Mode::HardLight => BlendMode::HardLight,
        Mode::SoftLight => BlendMode::SoftLight,
        Mode::Difference => BlendMode::Difference,
        Mode::Exclusion => BlendMode::Exclusion,
        Mode::Hue => BlendMode::Hue,
        Mode::Saturation => BlendMode::Saturation,
        Mode::Color => BlendMode::Color,
        Mode::Luminosity => BlendMode::Luminosity,
    }))
}
