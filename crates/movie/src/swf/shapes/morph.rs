//! Morph shapes, which Animate calls shape tweens.

use std::array;

use glam::IVec2;
use spritekiln_core::{Color, FillRule};

use crate::swf::{Edge, FillStyle, Gradient, GradientKind, LineStyle, Matrix, Shape};

/// The steps that interpolating one edge or one style counts as.
const STEPS_PER_PAIR: u64 = 4;

/// Each list pairs a part of the start shape with the same part of the end shape.
pub struct MorphShape {
    pub edges: Vec<(Edge, Edge)>,
    pub fill_styles: Vec<(FillStyle, FillStyle)>,
    pub line_styles: Vec<(LineStyle, LineStyle)>,
}

impl MorphShape {
    /// The steps that one call of [`at`](Self::at) counts as.
    pub fn step_count(&self) -> u64 {
        (self.edges.len() + self.fill_styles.len() + self.line_styles.len()) as u64 * STEPS_PER_PAIR
    }

    /// Those of the start shape and of the end shape.
    pub fn line_styles(&self) -> impl Iterator<Item = &LineStyle> {
        self.line_styles.iter().flat_map(|(start, end)| [start, end])
    }

    /// The shape at a ratio, where 0 is the start shape and 1 is the end shape.
    pub fn at(&self, ratio: f32) -> Shape {
        let lerp = Lerp { ratio: f64::from(ratio) };
        let edges: Vec<_> = self.edges.iter().map(|(start, end)| lerp.edge(start, end)).collect();
        let fill_styles: Vec<_> =
            self.fill_styles.iter().map(|(start, end)| lerp.fill_style(start, end)).collect();
        let line_styles: Vec<_> =
            self.line_styles.iter().map(|(start, end)| lerp.line_style(start, end)).collect();
        let mut shape = Shape::default();
        shape.add_edges(&edges, &fill_styles, &line_styles, FillRule::EvenOdd);
        shape
    }
}

/// Linear interpolation of the format's records. What cannot be interpolated is taken from the start.
#[derive(Clone, Copy)]
struct Lerp {
    ratio: f64,
}

impl Lerp {
    fn number<T: Into<f64>>(self, start: T, end: T) -> f64 {
        start.into() * (1.0 - self.ratio) + end.into() * self.ratio
    }

    fn twips(self, start: i32, end: i32) -> i32 {
        self.number(start, end).round() as i32
    }

    fn byte(self, start: u8, end: u8) -> u8 {
        self.number(start, end).round() as u8
    }

    /// For a number in fixed point.
    fn fixed(self, start: i32, end: i32) -> i32 {
        self.number(start, end) as i32
    }

    fn point(self, start: IVec2, end: IVec2) -> IVec2 {
        start.as_dvec2().lerp(end.as_dvec2(), self.ratio).round().as_ivec2()
    }

    fn edge(self, start: &Edge, end: &Edge) -> Edge {
        let is_curved = start.control.is_some() || end.control.is_some();
        Edge {
            from: self.point(start.from, end.from),
            control: is_curved.then(|| self.point(control_point(start), control_point(end))),
            to: self.point(start.to, end.to),
            styles: start.styles,
        }
    }

    fn color(self, start: Color, end: Color) -> Color {
        let [start, end] = [start, end].map(Color::to_array);
        Color::from([0, 1, 2, 3].map(|channel| self.byte(start[channel], end[channel])))
    }

    fn matrix(self, start: Matrix, end: Matrix) -> Matrix {
        Matrix {
            factors: array::from_fn(|index| self.fixed(start.factors[index], end.factors[index])),
            translation: array::from_fn(|axis| self.twips(start.translation[axis], end.translation[axis])),
        }
    }

    fn gradient(self, start: &Gradient, end: &Gradient) -> Gradient {
        let kind = match (start.kind, end.kind) {
            (GradientKind::Radial(start), GradientKind::Radial(end)) => {
                GradientKind::Radial(self.fixed(start, end))
            }
            (kind, _) => kind,
        };
        let pairs = start.records.iter().zip(&end.records);
        let records = pairs.map(|(start, end)| (self.byte(start.0, end.0), self.color(start.1, end.1)));
        Gradient { kind, matrix: self.matrix(start.matrix, end.matrix), records: records.collect(), ..*start }
    }

    fn fill_style(self, start: &FillStyle, end: &FillStyle) -> FillStyle {
        match (start, end) {
            (FillStyle::Color(start), FillStyle::Color(end)) => FillStyle::Color(self.color(*start, *end)),
            (FillStyle::Gradient(start), FillStyle::Gradient(end)) => {
                FillStyle::Gradient(self.gradient(start, end))
            }
            (
                &FillStyle::Bitmap { id, matrix, is_smoothed, is_repeating },
                FillStyle::Bitmap { matrix: end, .. },
            ) => FillStyle::Bitmap { id, matrix: self.matrix(matrix, *end), is_smoothed, is_repeating },
            _ => start.clone(),
        }
    }

    fn line_style(self, start: &LineStyle, end: &LineStyle) -> LineStyle {
        let fill_style = self.fill_style(&start.fill_style, &end.fill_style);
        LineStyle { width: self.twips(start.width, end.width), fill_style, ..*start }
    }
}

/// A straight edge that morphs to or from a curve bends at its midpoint.
fn control_point(edge: &Edge) -> IVec2 {
    edge.control.unwrap_or(edge.from.as_dvec2().midpoint(edge.to.as_dvec2()).as_ivec2())
}
