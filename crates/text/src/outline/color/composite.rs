//! Joins two layers of a colour glyph by one of COLR's composite modes.

use skrifa::color::CompositeMode;
use spritekiln_core::internal::filters::BlendMode;
use spritekiln_core::internal::{Layer, LayerBlend, Mask, MaskKind, Node, NodeError};

pub(super) fn composite(backdrop: Node, source: Node, mode: CompositeMode) -> Result<Node, NodeError> {
    let inside = |node: &Node, other: &Node| masked(node, other, MaskKind::Alpha);
    let outside = |node: &Node, other: &Node| masked(node, other, MaskKind::InverseAlpha);
    let plus = |under: Node, over: Node| blended(under, over, LayerBlend::Plus);
    let mix = match mode {
        CompositeMode::Clear => return Node::layer(Layer::default()),
        CompositeMode::Src => return Ok(source),
        CompositeMode::Dest => return Ok(backdrop),
        CompositeMode::DestOver => return Node::layer(Layer::of(vec![source, backdrop])),
        CompositeMode::SrcIn => return inside(&source, &backdrop),
        CompositeMode::DestIn => return inside(&backdrop, &source),
        CompositeMode::SrcOut => return outside(&source, &backdrop),
        CompositeMode::DestOut => return outside(&backdrop, &source),
        CompositeMode::SrcAtop => return plus(outside(&backdrop, &source)?, inside(&source, &backdrop)?),
        CompositeMode::DestAtop => return plus(inside(&backdrop, &source)?, outside(&source, &backdrop)?),
        CompositeMode::Xor => return plus(outside(&backdrop, &source)?, outside(&source, &backdrop)?),
        CompositeMode::Plus => return plus(backdrop, source),
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => return Node::layer(Layer::of(vec![backdrop, source])),
    };
    blended(backdrop, source, LayerBlend::Mix(mix))
}

fn masked(node: &Node, mask: &Node, kind: MaskKind) -> Result<Node, NodeError> {
    Node::layer(Layer { mask: Some(Mask { content: mask.clone(), kind }), ..Layer::of(vec![node.clone()]) })
}

/// The two are isolated, so that the upper one blends with no layer but the lower one.
fn blended(under: Node, over: Node, blend: LayerBlend) -> Result<Node, NodeError> {
    let over = Node::layer(Layer { blend: Some(blend), ..Layer::of(vec![over]) })?;
    Node::layer(Layer { is_isolated: true, ..Layer::of(vec![under, over]) })
}
