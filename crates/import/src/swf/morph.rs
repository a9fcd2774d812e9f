//! Shape tweens.

use glam::IVec2;
use spritekiln_core::FillRule;
use swf::{
    DefineMorphShape, FillStyle, Fixed8, Fixed16, Gradient, GradientRecord, LineStyle, Matrix, MorphShape,
    Twips,
};

use super::edges::{Edge, runs};
use super::shape::Shape;

pub(super) struct Morph {
    /// The styles are those of the first of each pair.
    edges: Vec<(Edge, Edge)>,
    fills: Vec<(FillStyle, FillStyle)>,
    lines: Vec<(LineStyle, LineStyle)>,
}

impl Morph {
    pub fn new(DefineMorphShape { start, end, .. }: DefineMorphShape) -> Self {
        let edges = |shape: &MorphShape| runs(&shape.shape).swap_remove(0).1;
        Self {
            edges: edges(&start).into_iter().zip(edges(&end)).collect(),
            fills: start.fill_styles.into_iter().zip(end.fill_styles).collect(),
            lines: start.line_styles.into_iter().zip(end.line_styles).collect(),
        }
    }

    /// Its edges and styles together.
    pub fn size(&self) -> usize {
        self.edges.len() + self.fills.len() + self.lines.len()
    }

    pub fn at(&self, ratio: f32) -> Shape {
        let (mix, mut shape) = (Mix(f64::from(ratio)), Shape::default());
        let edges = Vec::from_iter(self.edges.iter().map(|(from, to)| mix.edge(from, to)));
        let fills = Vec::from_iter(self.fills.iter().map(|(from, to)| mix.fill(from, to)));
        let lines = Vec::from_iter(self.lines.iter().map(|(from, to)| {
            let width = mix.twips(from.width(), to.width());
            from.clone().with_width(width).with_fill_style(mix.fill(from.fill_style(), to.fill_style()))
        }));
        shape.extend(&edges, &fills, &lines, FillRule::EvenOdd);
        shape
    }
}

#[derive(Clone, Copy)]
struct Mix(f64);

impl Mix {
    fn number<T: Into<f64>>(self, from: T, to: T) -> f64 {
        from.into() * (1.0 - self.0) + to.into() * self.0
    }

    fn twips(self, from: Twips, to: Twips) -> Twips {
        Twips::new(self.number(from.get(), to.get()).round() as i32)
    }

    fn byte(self, from: u8, to: u8) -> u8 {
        self.number(from, to).round() as u8
    }

    fn edge(self, from: &Edge, to: &Edge) -> Edge {
        let point = |from: IVec2, to: IVec2| from.as_dvec2().lerp(to.as_dvec2(), self.0).round().as_ivec2();
        // A line that turns into a curve bends from its middle.
        let control = |edge: &Edge| {
            edge.control.unwrap_or(edge.from.as_dvec2().midpoint(edge.to.as_dvec2()).as_ivec2())
        };
        Edge {
            from: point(from.from, to.from),
            control: from.control.or(to.control).map(|_| point(control(from), control(to))),
            to: point(from.to, to.to),
            ..*from
        }
    }

    fn color(self, from: swf::Color, to: swf::Color) -> swf::Color {
        let [r, g, b, a] = [(from.r, to.r), (from.g, to.g), (from.b, to.b), (from.a, to.a)]
            .map(|(from, to)| self.byte(from, to));
        swf::Color { r, g, b, a }
    }

    fn matrix(self, from: &Matrix, to: &Matrix) -> Matrix {
        let [a, b, c, d] = [(from.a, to.a), (from.b, to.b), (from.c, to.c), (from.d, to.d)]
            .map(|(from, to)| Fixed16::from_f64(self.number(from.to_f64(), to.to_f64())));
        Matrix { a, b, c, d, tx: self.twips(from.tx, to.tx), ty: self.twips(from.ty, to.ty) }
    }

    fn gradient(self, from: &Gradient, to: &Gradient) -> Gradient {
        let records = from.records.iter().zip(&to.records).map(|(from, to)| GradientRecord {
            ratio: self.byte(from.ratio, to.ratio),
            color: self.color(from.color, to.color),
        });
        Gradient { matrix: self.matrix(&from.matrix, &to.matrix), records: records.collect(), ..*from }
    }

    fn fill(self, from: &FillStyle, to: &FillStyle) -> FillStyle {
        use FillStyle::{Bitmap, Color, FocalGradient, LinearGradient, RadialGradient};
        match (from, to) {
            (Color(from), Color(to)) => Color(self.color(*from, *to)),
            (LinearGradient(from), LinearGradient(to)) => LinearGradient(self.gradient(from, to)),
            (RadialGradient(from), RadialGradient(to)) => RadialGradient(self.gradient(from, to)),
            (FocalGradient { gradient, focal_point }, FocalGradient { gradient: to, focal_point: last }) => {
                FocalGradient {
                    gradient: self.gradient(gradient, to),
                    focal_point: Fixed8::from_f64(self.number(focal_point.to_f64(), last.to_f64())),
                }
            }
            (&Bitmap { id, ref matrix, is_smoothed, is_repeating }, Bitmap { matrix: to, .. }) => {
                Bitmap { id, matrix: self.matrix(matrix, to), is_smoothed, is_repeating }
            }
            _ => from.clone(),
        }
    }
}
