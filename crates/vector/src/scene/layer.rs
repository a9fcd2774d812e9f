//! Groups of nodes, with the ways to composite them.

use std::sync::Arc;

use filtra_types::BlendMode;
use glam::Affine2;

use super::{Filter, Node, Outline};

/// Children painted in order, then filtered, clipped, masked, faded and blended as one image.
#[derive(Clone, Debug)]
pub struct Layer {
    /// From the coordinates of everything in the layer to its parent's.
    pub transform: Affine2,
    /// The children, bottom first.
    pub children: Vec<Node>,
    /// The filter that the painted children go through.
    pub filter: Option<Arc<Filter>>,
    /// Only what is inside this outline shows.
    pub clip: Option<Outline>,
    /// Scales the layer's alpha, pixel by pixel.
    pub mask: Option<Mask>,
    /// From 0 to 1.
    pub opacity: f32,
    /// How its colours mix with those under it, if it does not simply cover them.
    pub blend: Option<LayerBlend>,
    /// Whether children that blend see only each other, even where nothing else makes it so.
    pub is_isolated: bool,
}

/// A way to mix a layer with what is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayerBlend {
    /// One of the modes that art tools share.
    Mix(BlendMode),
    /// Colours and alphas are summed.
    Plus,
    /// The layer's colour is subtracted from what is under it.
    Minus,
    /// What is under the layer turns to its negative.
    Invert,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            transform: Affine2::IDENTITY,
            children: Vec::new(),
            filter: None,
            clip: None,
            mask: None,
            opacity: 1.0,
            blend: None,
            is_isolated: false,
        }
    }
}

impl Layer {
    /// A plain layer of these children.
    pub fn of(children: Vec<Node>) -> Self {
        Self { children, ..Self::default() }
    }
}

/// An image that decides how much of a layer shows.
#[derive(Clone, Debug)]
pub struct Mask {
    /// The image, in the layer's coordinates.
    pub content: Node,
    /// Which property of the image counts.
    pub kind: MaskKind,
}

/// What a mask reads from its image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaskKind {
    /// Alpha.
    Alpha,
    /// Alpha times the luminance of the sRGB values.
    Luminance,
    /// Alpha times the luminance in linear light.
    LinearLuminance,
    /// One less the alpha.
    InverseAlpha,
    /// One less what `Luminance` reads.
    InverseLuminance,
}

impl Mask {
    /// The mask's content, if the layer shows only inside it. An inverse mask confines nothing.
    pub(super) fn confining_content(&self) -> Option<&Node> {
        match self.kind {
            MaskKind::Alpha | MaskKind::Luminance | MaskKind::LinearLuminance => Some(&self.content),
            MaskKind::InverseAlpha | MaskKind::InverseLuminance => None,
        }
    }
}
