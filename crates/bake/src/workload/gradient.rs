//! Writes the record of a gradient.

use std::sync::Arc;

use bytemuck::{Zeroable, bytes_of};
use glam::{Affine2, Vec2, Vec4};
use spritekiln_core::internal::{GradientBrush, GradientGeometry};
use spritekiln_core::{Color, Spread};

use super::record_types::{GradientRecord, GradientSpan, PixelMapping, SimpleGradientRecord};
use super::records::{DrawContext, Material, Records};
use crate::gpu::shader::Shader;

/// A shorter span is nearly a hard edge, which only the search of the table places exactly.
const SHORTEST_SIMPLE_SPAN: f32 = 1e-3;
/// A sweep of no length is a hard edge, and this many turns draw the same with no division by 0.
const SHORTEST_SWEEP: f32 = 1e-6;

impl Records {
    pub(super) fn add_gradient(
        &mut self,
        gradient: &Arc<GradientBrush>,
        to_gradient: Affine2,
        opacity: f32,
        context: DrawContext<'_>,
    ) -> Material {
        let mut record = GradientRecord { spread: gradient.spread as u32, opacity, ..Zeroable::zeroed() };
        let mut shader = Shader::LinearGradient;
        let normalize = match gradient.geometry {
            GradientGeometry::Linear { start, end } if start != end => {
                let slope = (end - start) / start.distance_squared(end);
                Affine2::from_cols(Vec2::X * slope.x, Vec2::X * slope.y, Vec2::X * -slope.dot(start))
            }
            GradientGeometry::Radial { focus, focus_radius, center, radius }
                if radius > 0.0 || focus_radius != 0.0 =>
            {
                shader = Shader::RadialGradient;
                // In a colour font, the circles can shrink to nothing on the way to the outer one.
                let unit = if radius > 0.0 { radius } else { focus_radius.abs() };
                record.focus_to_center = (center - focus) / unit;
                record.focus_radius = focus_radius / unit;
                record.radius_growth = (radius - focus_radius) / unit;
                Affine2::from_scale(Vec2::splat(unit.recip())) * Affine2::from_translation(-focus)
            }
            GradientGeometry::Sweep { center, start, end } => {
                shader = Shader::SweepGradient;
                record.sweep_start = start;
                record.sweep_length = (end - start).max(SHORTEST_SWEEP);
                Affine2::from_translation(-center)
            }
            // A gradient of no size shows its last colour, so every pixel is mapped to offset 1.
            _ => {
                record.spread = Spread::Pad as u32;
                Affine2::from_cols(Vec2::ZERO, Vec2::ZERO, Vec2::ONE)
            }
        };
        record.mapping = context.pixel_mapping(normalize * to_gradient);

        let is_concentric = record.focus_to_center == Vec2::ZERO && record.focus_radius == 0.0;
        let simple_shader = match shader {
            Shader::LinearGradient => Some(Shader::SimpleLinearGradient),
            Shader::RadialGradient if is_concentric => Some(Shader::SimpleRadialGradient),
            _ => None,
        };
        if let Some(simple_shader) = simple_shader
            && record.spread == Spread::Pad as u32
            && let Some(simple) = simple_record(&gradient.stops, record.mapping, opacity)
        {
            return self.add_material(simple_shader, simple);
        }
        record.first_span = self.first_span(gradient);
        record.span_count = gradient.stops.len().max(2) as u32 - 1;
        self.add_material(shader, record)
    }

    /// Writes a gradient's spans to the table, unless they are there already. A lone stop has one span.
    fn first_span(&mut self, gradient: &Arc<GradientBrush>) -> u32 {
        let address = Arc::as_ptr(gradient).addr();
        if let Some(first) = self.first_spans.get(&address) {
            return *first;
        }
        let first = self.table.len() as u32;
        let stops = &gradient.stops[..];
        let ends = if stops.len() > 1 { &stops[1..] } else { stops };
        for (&(start, start_color), &(end, end_color)) in stops.iter().zip(ends) {
            let start_color = u32::from_le_bytes(start_color.to_array());
            let end_color = u32::from_le_bytes(end_color.to_array());
            self.add_to_table(bytes_of(&GradientSpan { start, end, start_color, end_color }));
        }
        self.first_spans.insert(address, first);
        first
    }
}

fn simple_record(
    stops: &[(f32, Color)],
    mapping: PixelMapping,
    opacity: f32,
) -> Option<SimpleGradientRecord> {
    let stops = match *stops {
        [first, last] => [first, last, (last.0 + 1.0, last.1)],
        [first, middle, last] => [first, middle, last],
        _ => return None,
    };
    let [start, middle, end] = stops.map(|(offset, _)| offset);
    let lengths = Vec2::new(middle - start, end - middle);
    if lengths.min_element() < SHORTEST_SIMPLE_SPAN {
        return None;
    }
    let colors = stops.map(|(_, color)| Vec4::from(color.to_f32()) * Vec4::new(1.0, 1.0, 1.0, opacity));
    Some(SimpleGradientRecord {
        mapping,
        span_slopes: lengths.recip(),
        span_offsets: -Vec2::new(start, middle) / lengths,
        first_color: colors[0].to_array(),
        first_step: (colors[1] - colors[0]).to_array(),
        second_step: (colors[2] - colors[1]).to_array(),
    })
}
