//! Turns the paints of a colour glyph into brushes, with the colours of the font's first palette.

use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use skrifa::color::{Brush as Paint, ColorStop, Extend};
use skrifa::raw::types::Point;
use skrifa::{FontRef, MetadataProvider};
use spritekiln_core::internal::{Brush, GradientBrush, GradientGeometry};
use spritekiln_core::{Color, Spread};

/// This index stands for the colour of the text around the glyph.
const FOREGROUND_INDEX: u16 = 0xffff;
const DEGREES_PER_TURN: f32 = 360.0;

pub(super) struct Palette {
    colors: Vec<Color>,
    foreground: Color,
    /// Whether any colour but the foreground has been asked for.
    pub was_used: bool,
}

impl Palette {
    pub fn new(font: &FontRef<'_>, foreground: Color) -> Self {
        let palettes = font.color_palettes();
        let first = palettes.get(0);
        let records = first.iter().flat_map(|palette| palette.colors());
        let colors =
            records.map(|color| Color::rgba(color.red, color.green, color.blue, color.alpha)).collect();
        Self { colors, foreground, was_used: false }
    }

    /// `transform` goes from the paint's coordinates to those of the shape that it fills.
    pub fn brush(&mut self, paint: Paint<'_>, mut transform: Affine2) -> Result<Brush, String> {
        let (geometry, stops, extend) = match paint {
            Paint::Solid { palette_index, alpha } => {
                return Ok(Brush::Solid(self.color(palette_index, alpha)?));
            }
            Paint::LinearGradient { p0, p1, color_stops, extend } => {
                (GradientGeometry::Linear { start: to_vec2(p0), end: to_vec2(p1) }, color_stops, extend)
            }
            Paint::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let geometry = GradientGeometry::Radial {
                    focus: to_vec2(c0),
                    focus_radius: r0,
                    center: to_vec2(c1),
                    radius: r1,
                };
                (geometry, color_stops, extend)
            }
            Paint::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // These angles run clockwise while y runs up, which is away from the y axis.
                transform *= Affine2::from_scale_angle_translation(vec2(1.0, -1.0), 0.0, to_vec2(c0));
                let [start, end] = [start_angle, end_angle].map(|degrees| degrees / DEGREES_PER_TURN);
                (GradientGeometry::Sweep { center: Vec2::ZERO, start, end }, color_stops, extend)
            }
        };
        let spread = match extend {
            Extend::Repeat => Spread::Repeat,
            Extend::Reflect => Spread::Reflect,
            _ => Spread::Pad,
        };
        let stops = stops.iter().map(|stop| self.stop(stop)).collect::<Result<_, _>>()?;
        Ok(Brush::Gradient(Arc::new(GradientBrush { geometry, transform, spread, stops })))
    }

    fn stop(&mut self, stop: &ColorStop) -> Result<(f32, Color), String> {
        Ok((stop.offset.clamp(0.0, 1.0), self.color(stop.palette_index, stop.alpha)?))
    }

    fn color(&mut self, index: u16, alpha: f32) -> Result<Color, String> {
        let color = if index == FOREGROUND_INDEX {
            self.foreground
        } else {
            self.was_used = true;
            *self
                .colors
                .get(usize::from(index))
                .ok_or_else(|| format!("the palette has no colour {index}"))?
        };
        Ok(color.with_alpha(color.alpha() * alpha.clamp(0.0, 1.0)))
    }
}

fn to_vec2(point: Point<f32>) -> Vec2 {
    vec2(point.x, point.y)
}
