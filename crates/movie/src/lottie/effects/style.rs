//! Layer styles. Each takes its shape from the layer itself, and not from the styles under it.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::Spread;
use spritekiln_core::internal::filters::{Blend, BlendMode, CompositeOperator, Input, Primitive};
use spritekiln_core::internal::{Brush, GradientBrush, GradientGeometry, Node};

use crate::lottie::{
    DEVIATION_PER_BLURRINESS, GradientStops, PERCENT, Property, paint_region, rgba, to_vec2,
};
use crate::{ColorMatrixRows, FilterChain, FrameResult, StepCounter};

// The style types, as `ty` gives them.
pub const DROP_SHADOW: i64 = 1;
pub const INNER_SHADOW: i64 = 2;
pub const OUTER_GLOW: i64 = 3;
pub const INNER_GLOW: i64 = 4;
pub const COLOR_OVERLAY: i64 = 7;
pub const GRADIENT_OVERLAY: i64 = 8;
/// The order in which styles are drawn, whatever the file's. The last two go under all that is there already.
const DRAWING_ORDER: [i64; 6] =
    [GRADIENT_OVERLAY, COLOR_OVERLAY, INNER_GLOW, INNER_SHADOW, OUTER_GLOW, DROP_SHADOW];

const GLOW_FROM_CENTER: f64 = 2.0;
pub const GRADIENT_LINEAR: f64 = 1.0;
pub const GRADIENT_RADIAL: f64 = 2.0;
pub const GRADIENT_REFLECTED: f64 = 4.0;
/// A full choke multiplies a blurred alpha by this.
const MAX_CHOKE_GAIN: f64 = 64.0;
const MAKE_OPAQUE: ColorMatrixRows = [
    [1.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 1.0],
];

pub struct LayerStyle {
    pub kind: i64,
    pub paint: StylePaint,
    pub opacity: Property,
    /// How it mixes with the layer. A style that lies under the layer is always drawn as normal.
    pub blend_mode: BlendMode,
}

pub enum StylePaint {
    Halo(Halo),
    Color(Property),
    Gradient(Overlay),
}

/// A shadow or a glow.
pub struct Halo {
    pub color: Property,
    pub size: Property,
    pub choke: Property,
    /// Where the light comes from, in degrees anticlockwise from the right. A glow has no distance.
    pub angle: Property,
    pub distance: Property,
    /// Whether an inner glow starts from the edge or from the centre.
    pub source: Property,
}

pub struct Overlay {
    pub stops: GradientStops,
    pub shape: Property,
    pub angle: Property,
    pub is_reversed: Property,
    pub scale: Property,
    /// In percent of the layer's size.
    pub offset: Property,
}

impl LayerStyle {
    pub fn rank(&self) -> Option<usize> {
        DRAWING_ORDER.iter().position(|kind| *kind == self.kind)
    }

    pub fn properties(&self) -> Vec<&Property> {
        let mut properties = match &self.paint {
            StylePaint::Halo(Halo { color, size, choke, angle, distance, source }) => {
                vec![color, size, choke, angle, distance, source]
            }
            StylePaint::Color(color) => vec![color],
            StylePaint::Gradient(Overlay { stops, shape, angle, is_reversed, scale, offset }) => {
                vec![&stops.numbers, shape, angle, is_reversed, scale, offset]
            }
        };
        properties.push(&self.opacity);
        properties
    }

    /// Adds the style to what the chain has so far. `layer` is the chain's source.
    pub fn add_steps(
        &self,
        chain: &mut FilterChain,
        layer: &Node,
        time: f64,
        steps: &mut StepCounter,
    ) -> FrameResult<()> {
        let so_far = chain.output();
        let opacity = self.opacity.fraction(time);
        let paint = match &self.paint {
            StylePaint::Halo(halo) => {
                let is_inverted = !self.is_outside() && halo.source.scalar(time, 0.0) != GLOW_FROM_CENTER;
                let coverage = halo.add_coverage(chain, is_inverted, time);
                chain.colorize(coverage, rgba(&halo.color, opacity, time))
            }
            StylePaint::Color(color) => paint_region(chain, Brush::Solid(color.color(time)), opacity)?,
            StylePaint::Gradient(overlay) => {
                steps.spend(overlay.stops.step_count() + layer.segments())?;
                paint_region(chain, overlay.brush(layer, time), opacity)?
            }
        };
        if self.is_outside() {
            chain.composite(CompositeOperator::Over, so_far, paint);
        } else {
            paint_inside(chain, paint, so_far, self.blend_mode);
        }
        Ok(())
    }

    fn is_outside(&self) -> bool {
        matches!(self.kind, DROP_SHADOW | OUTER_GLOW)
    }

    /// Whether it lies under the layer in a mode that differs from normal. Multiplying by black does not, and nor does
    /// screening with white.
    pub fn blends_with_backdrop(&self) -> bool {
        let StylePaint::Halo(halo) = &self.paint else { return false };
        let neutral = match self.blend_mode {
            BlendMode::Multiply => Some([0.0; 3]),
            BlendMode::Screen => Some([1.0; 3]),
            _ => None,
        };
        let is_plain = neutral == Some(halo.color.channels(0.0)) && !halo.color.is_animated();
        self.is_outside() && self.blend_mode != BlendMode::Normal && !is_plain
    }
}

/// Lays paint on a picture, and keeps the picture's alpha.
fn paint_inside(chain: &mut FilterChain, paint: Input, picture: Input, mode: BlendMode) {
    if mode == BlendMode::Normal {
        chain.composite(CompositeOperator::Atop, paint, picture);
        return;
    }
    let opaque = chain.color_matrix(picture, MAKE_OPAQUE);
    let blended = chain.push(Primitive::Blend(Blend { mode, no_composite: false }), vec![paint, opaque]);
    chain.composite(CompositeOperator::In, blended, picture);
}

impl Halo {
    /// Adds the steps whose alpha is the halo's strength. An inverted halo is cast by what is outside the layer.
    fn add_coverage(&self, chain: &mut FilterChain, is_inverted: bool, time: f64) -> Input {
        let deviation = self.size.scalar(time, 0.0).max(0.0) * DEVIATION_PER_BLURRINESS;
        let (sine, cosine) = self.angle.radians(time).sin_cos();
        let offset = kurbo::Vec2::new(-cosine, sine) * self.distance.scalar(time, 0.0);
        let gain = (1.0 - self.choke.fraction_or(time, 0.0)).recip().min(MAX_CHOKE_GAIN) as f32;

        let blurred = chain.blur(Input::SourceAlpha, Vec2::splat(deviation as f32));
        let moved = chain.offset(blurred, to_vec2(offset));
        if is_inverted { chain.scale_alpha(moved, -gain, gain) } else { chain.scale_alpha(moved, gain, 0.0) }
    }
}

impl Overlay {
    fn brush(&self, layer: &Node, time: f64) -> Brush {
        let bounds = layer.tight_bounds(Affine2::IDENTITY);
        let (center, size) =
            if bounds.is_empty() { (Vec2::ZERO, Vec2::ONE) } else { (bounds.center(), bounds.size()) };
        let center = center + size * to_vec2(self.offset.vector(time, 0.0) / PERCENT);
        // The angle runs anticlockwise, and the gradient ends where its line leaves the layer's bounds.
        let direction = Vec2::from_angle(-self.angle.radians(time) as f32);
        let scale = (self.scale.scalar(time, PERCENT) / PERCENT).abs() as f32;
        let radius = (size / 2.0 / direction.abs()).min_element() * scale;
        let end = center + direction * radius;

        let mut stops = self.stops.at(time);
        if self.is_reversed.scalar(time, 0.0) != 0.0 {
            stops = stops.into_iter().rev().map(|(offset, color)| (1.0 - offset, color)).collect();
        }
        let shape = self.shape.scalar(time, GRADIENT_LINEAR);
        if shape == GRADIENT_REFLECTED {
            let mirrored = stops.iter().rev().map(|(offset, color)| (0.5 - offset / 2.0, *color));
            stops =
                mirrored.chain(stops.iter().map(|(offset, color)| (0.5 + offset / 2.0, *color))).collect();
        }
        let geometry = match shape {
            GRADIENT_RADIAL => GradientGeometry::Radial { focus: center, focus_radius: 0.0, center, radius },
            _ => GradientGeometry::Linear { start: center * 2.0 - end, end },
        };
        Brush::Gradient(Arc::new(GradientBrush {
            geometry,
            transform: Affine2::IDENTITY,
            spread: Spread::Pad,
            stops,
        }))
    }
}
