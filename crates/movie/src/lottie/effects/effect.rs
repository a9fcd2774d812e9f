//! The effects of After Effects that are drawn. Each takes the result of the one before it.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::filters::{
    ComponentTransfer, CompositeOperator, Input, Primitive, TransferFunction,
};
use spritekiln_core::internal::{Brush, GradientBrush, GradientGeometry, invert};
use spritekiln_core::{Color, Rect, Spread};

use crate::lottie::{Placement, Property, paint_rect, paint_region, rgba, to_vec2};
use crate::{ColorMatrixRows, FilterChain, FrameResult};

/// The standard deviation for one unit of a blur's blurriness or a layer style's size, as players have it.
pub const DEVIATION_PER_BLURRINESS: f64 = 0.3;
/// The same for a drop shadow's softness.
const DEVIATION_PER_SOFTNESS: f64 = 0.25;
/// A drop shadow's opacity runs to this, and not to 100.
const FULL_SHADOW_OPACITY: f64 = 255.0;
const BLUR_HORIZONTAL: f64 = 2.0;
const BLUR_VERTICAL: f64 = 3.0;
const RAMP_LINEAR: f64 = 1.0;
/// The weights of red, green and blue in a colour's luminance, from Rec. 709.
const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];
const KEEP_ALPHA: [f32; 5] = [0.0, 0.0, 0.0, 1.0, 0.0];
/// In a layer's corner, a quarter of a blur falls inside the layer. So it is made at most this much stronger.
const MAX_EDGE_GAIN: f32 = 4.0;
/// The entries of the table that gives that gain.
const EDGE_GAIN_ENTRIES: u8 = 33;

pub enum Effect {
    DropShadow(DropShadow),
    Blur(Blur),
    Fill {
        color: Property,
        opacity: Property,
    },
    Tint {
        black: Property,
        white: Property,
        amount: Property,
    },
    /// The colours are those of the shadows, the midtones and the highlights.
    Tritone {
        shadows: Property,
        midtones: Property,
        highlights: Property,
        original: Property,
    },
    Ramp(Ramp),
}

pub struct DropShadow {
    pub color: Property,
    pub opacity: Property,
    /// In degrees, clockwise from straight up.
    pub direction: Property,
    pub distance: Property,
    pub softness: Property,
    pub is_alone: Property,
}

pub struct Blur {
    pub blurriness: Property,
    pub dimensions: Property,
    pub repeats_edges: Property,
}

pub struct Ramp {
    pub start: Property,
    pub start_color: Property,
    pub end: Property,
    pub end_color: Property,
    pub shape: Property,
    /// How much of the layer's own colour is mixed back in, in percent.
    pub original: Property,
}

impl Effect {
    pub fn is_ramp(&self) -> bool {
        matches!(self, Self::Ramp(_))
    }

    pub fn properties(&self) -> Vec<&Property> {
        match self {
            Self::DropShadow(DropShadow { color, opacity, direction, distance, softness, is_alone }) => {
                vec![color, opacity, direction, distance, softness, is_alone]
            }
            Self::Blur(Blur { blurriness, dimensions, repeats_edges }) => {
                vec![blurriness, dimensions, repeats_edges]
            }
            Self::Fill { color, opacity } => vec![color, opacity],
            Self::Tint { black, white, amount } => vec![black, white, amount],
            Self::Tritone { shadows, midtones, highlights, original } => {
                vec![shadows, midtones, highlights, original]
            }
            Self::Ramp(Ramp { start, start_color, end, end_color, shape, original }) => {
                vec![start, start_color, end, end_color, shape, original]
            }
        }
    }

    pub fn add_steps(&self, chain: &mut FilterChain, placement: Placement) -> FrameResult<()> {
        let time = placement.time;
        let source = chain.output();
        match self {
            Self::DropShadow(shadow) => shadow.add_steps(chain, time),
            Self::Blur(blur) => blur.add_steps(chain, placement)?,
            Self::Fill { color, opacity } => {
                chain.colorize(source, rgba(color, opacity.scalar(time, 1.0), time));
            }
            Self::Tint { black, white, amount } => {
                let ends = [black, white].map(|color| rgba(color, 1.0, time));
                chain.color_matrix(source, tint_matrix(ends, amount.fraction(time) as f32));
            }
            Self::Tritone { shadows, midtones, highlights, original } => {
                let grey = chain.color_matrix(source, tint_matrix([[0.0; 4], [1.0; 4]], 1.0));
                let colors = [shadows, midtones, highlights].map(|color| rgba(color, 1.0, time));
                let [red, green, blue] = [0, 1, 2]
                    .map(|channel| TransferFunction::Table(colors.map(|color| color[channel]).to_vec()));
                let functions = ComponentTransfer { red, green, blue, alpha: TransferFunction::Identity };
                chain.push(Primitive::ComponentTransfer(functions), vec![grey]);
                mix_in_original(chain, source, original.fraction_or(time, 0.0));
            }
            Self::Ramp(ramp) => {
                let gradient = paint_region(chain, ramp.brush(placement), 1.0)?;
                chain.composite(CompositeOperator::In, gradient, source);
                mix_in_original(chain, source, ramp.original.fraction_or(time, 0.0));
            }
        }
        Ok(())
    }
}

fn mix_in_original(chain: &mut FilterChain, original: Input, share: f64) {
    if share > 0.0 {
        let operator =
            CompositeOperator::Arithmetic { k1: 0.0, k2: 1.0 - share as f32, k3: share as f32, k4: 0.0 };
        chain.composite(operator, chain.output(), original);
    }
}

/// Moves each colour, by `amount`, to the one that its luminance picks between those for black and for white.
fn tint_matrix([black, white]: [[f32; 4]; 2], amount: f32) -> ColorMatrixRows {
    let mut rows = [KEEP_ALPHA; 4];
    for channel in 0..3 {
        let [red, green, blue] = LUMINANCE.map(|weight| weight * (white[channel] - black[channel]) * amount);
        rows[channel] = [red, green, blue, 0.0, black[channel] * amount];
        rows[channel][channel] += 1.0 - amount;
    }
    rows
}

impl DropShadow {
    fn add_steps(&self, chain: &mut FilterChain, time: f64) {
        let source = chain.output();
        let deviation = self.softness.scalar(time, 0.0).max(0.0) * DEVIATION_PER_SOFTNESS;
        let (sine, cosine) = self.direction.radians(time).sin_cos();
        let offset = kurbo::Vec2::new(sine, -cosine) * self.distance.scalar(time, 0.0);
        let opacity = self.opacity.scalar(time, FULL_SHADOW_OPACITY) / FULL_SHADOW_OPACITY;

        let blurred = chain.blur(source, Vec2::splat(deviation as f32));
        let moved = chain.offset(blurred, to_vec2(offset));
        let shadow = chain.colorize(moved, rgba(&self.color, opacity, time));
        if self.is_alone.scalar(time, 0.0) == 0.0 {
            chain.composite(CompositeOperator::Over, source, shadow);
        }
    }
}

impl Blur {
    fn add_steps(&self, chain: &mut FilterChain, placement: Placement) -> FrameResult<()> {
        let time = placement.time;
        let directions = match self.dimensions.scalar(time, 1.0) {
            BLUR_HORIZONTAL => Vec2::X,
            BLUR_VERTICAL => Vec2::Y,
            _ => Vec2::ONE,
        };
        let deviation =
            directions * (self.blurriness.scalar(time, 0.0).max(0.0) * DEVIATION_PER_BLURRINESS) as f32;
        if deviation == Vec2::ZERO {
            return Ok(());
        }
        match placement.frame.filter(|_| self.repeats_edges.scalar(time, 0.0) != 0.0) {
            Some(frame) => blur_inside(chain, frame, deviation)?,
            None => _ = chain.blur(chain.output(), deviation),
        }
        Ok(())
    }
}

/// Blurs without fading or growing at the edges of a frame. Each pixel is divided by the share of its blur that lay
/// inside the frame.
fn blur_inside(chain: &mut FilterChain, frame: Rect, deviation: Vec2) -> FrameResult<()> {
    chain.region = chain.region.union(frame);
    let blurred = chain.blur(chain.output(), deviation);
    let inside = paint_rect(chain, frame, Brush::Solid(Color::WHITE), 1.0)?;
    let share_inside = chain.blur(inside, deviation);

    // A filter's values stop at 1, so the table holds the gain as a share of the most that there can be.
    let gain = |entry: u8| (f32::from(EDGE_GAIN_ENTRIES - 1) / f32::from(entry)).min(MAX_EDGE_GAIN);
    let table = (0..EDGE_GAIN_ENTRIES).map(|entry| (gain(entry) - 1.0) / (MAX_EDGE_GAIN - 1.0)).collect();
    let [red, green, blue] = [(); 3].map(|()| TransferFunction::Linear { slope: 0.0, intercept: 1.0 });
    let functions = ComponentTransfer { red, green, blue, alpha: TransferFunction::Table(table) };
    let gains = chain.push(Primitive::ComponentTransfer(functions), vec![share_inside]);
    let operator = CompositeOperator::Arithmetic { k1: MAX_EDGE_GAIN - 1.0, k2: 1.0, k3: 0.0, k4: 0.0 };
    let restored = chain.composite(operator, blurred, gains);
    chain.composite(CompositeOperator::In, restored, inside);
    Ok(())
}

impl Ramp {
    fn brush(&self, placement: Placement) -> Brush {
        let time = placement.time;
        let start = to_vec2(self.start.vector(time, 0.0));
        let end = to_vec2(self.end.vector(time, 0.0));
        let geometry = if self.shape.scalar(time, RAMP_LINEAR) == RAMP_LINEAR {
            GradientGeometry::Linear { start, end }
        } else {
            GradientGeometry::Radial {
                focus: start,
                focus_radius: 0.0,
                center: start,
                radius: start.distance(end),
            }
        };
        // After Effects places shapes and text in the composition before it applies their effects.
        let transform = match placement.frame {
            Some(_) => Affine2::IDENTITY,
            None => invert(placement.to_composition).unwrap_or_default(),
        };
        let stops = vec![(0.0, self.start_color.color(time)), (1.0, self.end_color.color(time))];
        Brush::Gradient(Arc::new(GradientBrush { geometry, transform, spread: Spread::Pad, stops }))
    }
}
