//! Morph shapes, which Animate calls shape tweens.

use glam::IVec2;
use spritekiln_core::FillRule;
use swf::{DefineMorphShape, FillStyle, Fixed8, Fixed16, Gradient, GradientRecord, LineStyle, Matrix, Twips};

use super::edges::{Edge, first_group_edges};
use super::shape::Shape;

/// The steps that interpolating one edge or one style counts as.
const STEPS_PER_PAIR: u64 = 4;

/// Each list pairs a part of the start shape with the same part of the end shape.
pub(in crate::swf) struct MorphShape {
    edges: Vec<(Edge, Edge)>,
    fill_styles: Vec<(FillStyle, FillStyle)>,
    line_styles: Vec<(LineStyle, LineStyle)>,
}

impl MorphShape {
    pub fn new(tag: DefineMorphShape) -> Self {
        let DefineMorphShape { start, end, .. } = tag;
        Self {
            edges: first_group_edges(&start.shape).into_iter().zip(first_group_edges(&end.shape)).collect(),
            fill_styles: start.fill_styles.into_iter().zip(end.fill_styles).collect(),
            line_styles: start.line_styles.into_iter().zip(end.line_styles).collect(),
        }
    }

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

    fn twips(self, start: Twips, end: Twips) -> Twips {
        Twips::new(self.number(start.get(), end.get()).round() as i32)
    }

    fn byte(self, start: u8, end: u8) -> u8 {
        self.number(start, end).round() as u8
    }

    fn fixed8(self, start: Fixed8, end: Fixed8) -> Fixed8 {
        Fixed8::from_f64(self.number(start.to_f64(), end.to_f64()))
    }

    fn fixed16(self, start: Fixed16, end: Fixed16) -> Fixed16 {
        Fixed16::from_f64(self.number(start.to_f64(), end.to_f64()))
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

    fn color(self, start: swf::Color, end: swf::Color) -> swf::Color {
        swf::Color {
            r: self.byte(start.r, end.r),
            g: self.byte(start.g, end.g),
            b: self.byte(start.b, end.b),
            a: self.byte(start.a, end.a),
        }
    }

    fn matrix(self, start: &Matrix, end: &Matrix) -> Matrix {
        Matrix {
            a: self.fixed16(start.a, end.a),
            b: self.fixed16(start.b, end.b),
            c: self.fixed16(start.c, end.c),
            d: self.fixed16(start.d, end.d),
            tx: self.twips(start.tx, end.tx),
            ty: self.twips(start.ty, end.ty),
        }
    }

    fn gradient(self, start: &Gradient, end: &Gradient) -> Gradient {
        let records = start.records.iter().zip(&end.records).map(|(start, end)| GradientRecord {
            ratio: self.byte(start.ratio, end.ratio),
            color: self.color(start.color, end.color),
        });
        Gradient { matrix: self.matrix(&start.matrix, &end.matrix), records: records.collect(), ..*start }
    }

    fn fill_style(self, start: &FillStyle, end: &FillStyle) -> FillStyle {
        use FillStyle::{Bitmap, Color, FocalGradient, LinearGradient, RadialGradient};
        match (start, end) {
            (Color(start), Color(end)) => Color(self.color(*start, *end)),
            (LinearGradient(start), LinearGradient(end)) => LinearGradient(self.gradient(start, end)),
            (RadialGradient(start), RadialGradient(end)) => RadialGradient(self.gradient(start, end)),
            (
                FocalGradient { gradient: start, focal_point: start_focus },
                FocalGradient { gradient: end, focal_point: end_focus },
            ) => FocalGradient {
                gradient: self.gradient(start, end),
                focal_point: self.fixed8(*start_focus, *end_focus),
            },
            (&Bitmap { id, matrix: ref start, is_smoothed, is_repeating }, Bitmap { matrix: end, .. }) => {
                Bitmap { id, matrix: self.matrix(start, end), is_smoothed, is_repeating }
            }
            _ => start.clone(),
        }
    }

    fn line_style(self, start: &LineStyle, end: &LineStyle) -> LineStyle {
        let width = self.twips(start.width(), end.width());
        let fill_style = self.fill_style(start.fill_style(), end.fill_style());
        start.clone().with_width(width).with_fill_style(fill_style)
    }
}

/// A straight edge that morphs to or from a curve bends at its midpoint.
fn control_point(edge: &Edge) -> IVec2 {
    edge.control.unwrap_or(edge.from.as_dvec2().midpoint(edge.to.as_dvec2()).as_ivec2())
}
