//! Layer styles. Each takes its shape from the layer itself, and not from the styles under it.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use serde_json::Value;
use spritekiln_core::Spread;
use spritekiln_core::internal::filters::{Blend, BlendMode, CompositeOperator, Input, Primitive};
use spritekiln_core::internal::{Brush, GradientBrush, GradientGeometry, Node};

use super::effect::DEVIATION_PER_BLURRINESS;
use super::paint::{paint_region, rgba};
use crate::animation::{ColorMatrixRows, FilterChain, FrameResult, StepCounter};
use crate::lottie::property::Property;
use crate::lottie::reader::Reader;
use crate::lottie::shapes::GradientStops;
use crate::lottie::transform::to_vec2;
use crate::lottie::values::{PERCENT, integer};

// The style types, as `ty` gives them.
const DROP_SHADOW: i64 = 1;
const INNER_SHADOW: i64 = 2;
const OUTER_GLOW: i64 = 3;
const INNER_GLOW: i64 = 4;
const COLOR_OVERLAY: i64 = 7;
const GRADIENT_OVERLAY: i64 = 8;
/// The order in which styles are drawn, whatever the file's. The last two go under all that is there already.
const DRAWING_ORDER: [i64; 6] =
    [GRADIENT_OVERLAY, COLOR_OVERLAY, INNER_GLOW, INNER_SHADOW, OUTER_GLOW, DROP_SHADOW];

const GLOW_FROM_CENTER: f64 = 2.0;
const GRADIENT_LINEAR: f64 = 1.0;
const GRADIENT_RADIAL: f64 = 2.0;
const GRADIENT_REFLECTED: f64 = 4.0;
/// A full choke multiplies a blurred alpha by this.
const MAX_CHOKE_GAIN: f64 = 64.0;
const MAKE_OPAQUE: ColorMatrixRows = [
    [1.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 1.0],
];

pub(super) struct LayerStyle {
    kind: i64,
    paint: Paint,
    opacity: Property,
    /// How it mixes with the layer. A style that lies under the layer is always drawn as normal.
    blend_mode: BlendMode,
}

enum Paint {
    Halo(Halo),
    Color(Property),
    Gradient(Overlay),
}

/// A shadow or a glow.
struct Halo {
    color: Property,
    size: Property,
    choke: Property,
    /// Where the light comes from, in degrees anticlockwise from the right. A glow has no distance.
    angle: Property,
    distance: Property,
    /// Whether an inner glow starts from the edge or from the centre.
    source: Property,
}

struct Overlay {
    stops: GradientStops,
    shape: Property,
    angle: Property,
    is_reversed: Property,
    scale: Property,
    /// In percent of the layer's size.
    offset: Property,
}

impl LayerStyle {
    pub fn read(json: &Value, reader: &mut Reader<'_>) -> Option<Self> {
        let name = json["nm"].as_str().unwrap_or("with no name");
        let kind = integer(&json["ty"]).unwrap_or(-1);
        let paint = match kind {
            DROP_SHADOW | INNER_SHADOW | OUTER_GLOW | INNER_GLOW => Paint::Halo(Halo::read(json, reader)),
            COLOR_OVERLAY => Paint::Color(reader.property(&json["c"])),
            GRADIENT_OVERLAY => Paint::Gradient(Overlay::read(json, reader)),
            _ => {
                reader.warn(format!("the layer style {name} is left out"));
                return None;
            }
        };
        let opacity = reader.property(json.get("so").unwrap_or(&json["o"]));
        let blend_mode = style_blend_mode(reader.property(&json["bm"]).scalar(0.0, 1.0) as i64);
        let style = Self { kind, paint, opacity, blend_mode: blend_mode.unwrap_or(BlendMode::Normal) };
        if blend_mode.is_none() || style.blends_with_backdrop() {
            reader.warn(format!("the blend mode of the layer style {name} is drawn as normal"));
        }
        Some(style)
    }

    pub fn rank(&self) -> Option<usize> {
        DRAWING_ORDER.iter().position(|kind| *kind == self.kind)
    }

    pub fn properties(&self) -> Vec<&Property> {
        let mut properties = match &self.paint {
            Paint::Halo(Halo { color, size, choke, angle, distance, source }) => {
                vec![color, size, choke, angle, distance, source]
            }
            Paint::Color(color) => vec![color],
            Paint::Gradient(Overlay { stops, shape, angle, is_reversed, scale, offset }) => {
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
            Paint::Halo(halo) => {
                let is_inverted = !self.is_outside() && halo.source.scalar(time, 0.0) != GLOW_FROM_CENTER;
                let coverage = halo.add_coverage(chain, is_inverted, time);
                chain.colorize(coverage, rgba(&halo.color, opacity, time))
            }
            Paint::Color(color) => paint_region(chain, Brush::Solid(color.color(time)), opacity)?,
            Paint::Gradient(overlay) => {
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
    fn blends_with_backdrop(&self) -> bool {
        let Paint::Halo(halo) = &self.paint else { return false };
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

/// A style gives its mode as a place in the editor's menu, where the dividers count too.
fn style_blend_mode(place: i64) -> Option<BlendMode> {
    Some(match place {
        0 | 1 => BlendMode::Normal,
        4 => BlendMode::Darken,
        5 => BlendMode::Multiply,
        6 => BlendMode::ColorBurn,
        10 => BlendMode::Lighten,
        11 => BlendMode::Screen,
        12 => BlendMode::ColorDodge,
        16 => BlendMode::Overlay,
        17 => BlendMode::SoftLight,
        18 => BlendMode::HardLight,
        _ => return None,
    })
}

impl Halo {
    fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        reader.warn_unless_zero(&json["no"], "the noise of a shadow or a glow is left out");
        Self {
            color: reader.property(&json["c"]),
            size: reader.property(&json["s"]),
            choke: reader.property(&json["ch"]),
            angle: reader.property(&json["a"]),
            distance: reader.property(&json["d"]),
            source: reader.property(&json["sr"]),
        }
    }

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
    fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        let shape = reader.property(&json["gt"]);
        if shape.any_number(|shape| ![GRADIENT_LINEAR, GRADIENT_RADIAL, GRADIENT_REFLECTED].contains(&shape))
        {
            reader.warn("an angle or diamond gradient overlay is drawn as a linear one");
        }
        if reader.property(&json["al"]).any_number(|is_aligned| is_aligned == 0.0) {
            reader.warn("a gradient overlay spans its layer, and not the composition");
        }
        Self {
            stops: GradientStops::read(&json["gf"], reader),
            shape,
            angle: reader.property(&json["a"]),
            is_reversed: reader.property(&json["re"]),
            scale: reader.property(&json["s"]),
            offset: reader.property(&json["of"]),
        }
    }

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
