//! Writes SVG elements, and holds the seeded random numbers that vary them.

use std::f32::consts::TAU;
use std::ops::Range;

use spritekiln::prelude::*;

const SYMBOLS: &str = include_str!("symbols.svg");
/// Each symbol reaches about this far from its origin, in its own coordinates.
const SYMBOL_RADIUS: f32 = 100.0;

/// One copy of a symbol.
#[derive(Clone, Copy)]
pub struct Stamp {
    symbol: &'static str,
    position: Vec2,
    radius: f32,
    angle: f32,
    color: &'static str,
}

impl Stamp {
    pub const fn new(symbol: &'static str, position: Vec2, radius: f32) -> Self {
        Self { symbol, position, radius, angle: 0.0, color: "#fff" }
    }

    /// Turns the symbol clockwise, in radians.
    pub const fn rotated(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets the symbol's `currentColor`.
    pub const fn colored(self, color: &'static str) -> Self {
        Self { color, ..self }
    }
}

pub struct Canvas {
    elements: Vec<String>,
    random: fastrand::Rng,
}

impl Canvas {
    pub fn new(seed: u64) -> Self {
        Self { elements: Vec::new(), random: fastrand::Rng::with_seed(seed) }
    }

    pub fn fill(&mut self, path: &str, paint: &str) {
        self.elements.push(format!(r#"<path d="{path}" fill="{paint}"/>"#));
    }

    pub fn stroke(&mut self, path: &str, paint: &str, width: f32) {
        self.elements
            .push(format!(r#"<path d="{path}" fill="none" stroke="{paint}" stroke-width="{width}"/>"#));
    }

    /// The dashes and the gaps between them are both `dash` long, not counting their round caps.
    pub fn dashes(&mut self, path: &str, paint: &str, width: f32, dash: f32) {
        self.elements.push(format!(
            r#"<path d="{path}" fill="none" stroke="{paint}" stroke-width="{width}" stroke-dasharray="{dash}"/>"#
        ));
    }

    pub fn stamp(&mut self, stamp: Stamp) {
        let Stamp { symbol, position: Vec2 { x, y }, radius, angle, color } = stamp;
        let degrees = angle.to_degrees();
        let scale = radius / SYMBOL_RADIUS;
        let transform = format!("translate({x:.5} {y:.5}) rotate({degrees:.2}) scale({scale:.7})");
        self.elements.push(format!(r##"<use href="#{symbol}" transform="{transform}" color="{color}"/>"##));
    }

    /// Stamps a round symbol, such as a flower, at a random angle.
    pub fn strew(&mut self, stamp: Stamp) {
        let angle = self.between(0.0..TAU);
        self.stamp(stamp.rotated(angle));
    }

    pub fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + self.random.f32() * (range.end - range.start)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.random.f32() < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        // A `usize` would draw other numbers on a 32-bit target.
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    pub fn point_in(&mut self, area: Rect) -> Vec2 {
        area.min + area.size() * vec2(self.random.f32(), self.random.f32())
    }

    pub fn point_in_ellipse(&mut self, center: Vec2, radii: Vec2) -> Vec2 {
        let direction = Vec2::from_angle(self.between(0.0..TAU));
        center + direction * radii * self.random.f32().sqrt()
    }

    pub fn finish(self, page: Rect) -> String {
        let Vec2 { x, y } = page.min;
        let Vec2 { x: width, y: height } = page.size();
        let elements = self.elements.join("\n");
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">
<g stroke-linecap="round" stroke-linejoin="round">
{SYMBOLS}{elements}
</g>
</svg>
"#
        )
    }
}
