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

use super::notes::Notes;

pub(super) fn affine(transform: usvg::Transform) -> Affine2 {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = transform;
    Affine2::from_cols_array(&[sx, ky, kx, sy, tx, ty])
}

fn rect(rect: usvg::NonZeroRect) -> Rect {
    Rect { min: Vec2::new(rect.left(), rect.top()), max: Vec2::new(rect.right(), rect.bottom()) }
}

/// Shared parts are known by their address in the tree, so they are converted once.
pub(super) struct Converter<'a> {
    notes: &'a Notes,
    /// The nearest id around what is being converted.
    element: &'a str,
    inks: HashMap<usize, Brush>,
    masks: HashMap<usize, Mask>,
    bitmaps: HashMap<Arc<Vec<u8>>, Option<Arc<Bitmap>>>,
    bitmap_pixels: u64,
}

impl<'a> Converter<'a> {
    pub fn new(notes: &'a Notes) -> Self {
        let (inks, masks, bitmaps) = Default::default();
        Self { notes, element: "<svg>", inks, masks, bitmaps, bitmap_pixels: 0 }
    }

    /// Converts the last group of a chain, as it looks inside the others.
    pub fn branch(&mut self, name: &'a str, chain: &[&'a usvg::Group]) -> Result<Node> {
        self.element = name;
        let Some((last, ancestors)) = chain.split_last() else { return self.layer(Layer::default()) };
        ancestors.iter().rev().try_fold(self.group(last)?, |node, ancestor| self.wrap(ancestor, vec![node]))
    }

    /// A limit stops the file. Any other fault costs only the part that has it.
    pub fn layer(&self, layer: Layer) -> Result<Node> {
        match self.checked(Node::layer(layer))? {
            Some(node) => Ok(node),
            None => self.layer(Layer::default()),
        }
    }

    fn checked(&self, node: Result<Node, NodeError>) -> Result<Option<Node>> {
        match node {
            Ok(node) => Ok(Some(node)),
            Err(fault @ (NodeError::NotFinite(_) | NodeError::Dashes)) => {
                self.notes.warn(self.element, format!("a part is left out: {fault}"));
                Ok(None)
            }
            Err(limit) => Err(self.notes.error(Some(self.element), limit)),
        }
    }

    fn group(&mut self, group: &'a usvg::Group) -> Result<Node> {
        let (outer, mut children) = (self.element, Vec::new());
        for child in group.children() {
            if !child.id().is_empty() && !child.id().starts_with(super::sheet::MARK) {
                self.element = child.id();
            }
            match child {
                usvg::Node::Group(group) => children.push(self.group(group)?),
                usvg::Node::Path(path) => self.path(path, &mut children)?,
                usvg::Node::Image(image) => children.extend(self.image(image)?),
                usvg::Node::Text(text) => children.push(self.group(text.flattened())?),
            }
            self.element = outer;
        }
        self.wrap(group, children)
    }

    /// Gives `children` the transform and the effects of `group`.
    fn wrap(&mut self, group: &'a usvg::Group, mut children: Vec<Node>) -> Result<Node> {
        for filter in group.filters() {
            let filter = Some(Arc::new(self.filter(filter)?));
            children = vec![self.layer(Layer { filter, ..Layer::of(children) })?];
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
