use std::sync::Arc;

use filtra_types::BlendMode;
use glam::Affine2;

use super::{Filter, Node, Outline};

/// Children painted in order, then filtered, clipped, masked, faded and blended as one picture.
#[derive(Clone, Debug)]
pub struct Layer {
    /// From the coordinates of everything in the layer to its parent's.
    pub transform: Affine2,
    /// Bottom first.
    pub children: Vec<Node>,
    /// Effects on the picture of the children.
    pub filter: Option<Arc<Filter>>,
    /// Only what is inside shows.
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
    /// Its colour is taken from what is under it.
    Minus,
    /// What is under it turns to its negative.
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

/// A picture that decides how much of a layer shows.
#[derive(Clone, Debug)]
pub struct Mask {
    /// The picture, in the layer's coordinates.
    pub content: Node,
    /// Which of its properties counts.
    pub kind: MaskKind,
}

/// What a mask reads from its picture.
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
    /// Its picture, if nothing shows outside that.
    pub(super) fn confining(&self) -> Option<&Node> {
        (!matches!(self.kind, MaskKind::InverseAlpha | MaskKind::InverseLuminance)).then_some(&self.content)
    }
}
