//! Builds a filter step by step, and keeps its region large enough for what the steps paint.

use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::Rect;
use spritekiln_core::internal::filters::{
    ColorMatrix, Composite, CompositeOperator, EdgeMode, GaussianBlur, Input, Offset, Primitive,
};
use spritekiln_core::internal::{BLUR_REACH, Filter, FilterStep, Node};

/// A colour matrix has four factors in each row, and then an offset.
pub const MATRIX_COLUMNS: usize = 5;

/// The rows give red, green, blue and alpha.
pub type ColorMatrixRows = [[f32; MATRIX_COLUMNS]; 4];

/// Each method that adds a step returns that step's result. The steps work in sRGB.
pub struct FilterChain {
    pub steps: Vec<FilterStep>,
    /// It holds all that the steps so far can paint.
    pub region: Rect,
}

impl FilterChain {
    /// `source_bounds` are those of what the filter is applied to.
    pub fn new(source_bounds: Rect) -> Self {
        Self { steps: Vec::new(), region: source_bounds }
    }

    /// Returns `None` if it has no steps.
    pub fn finish(self) -> Option<Arc<Filter>> {
        (!self.steps.is_empty()).then(|| Arc::new(Filter { region: self.region, steps: self.steps }))
    }

    /// The result of the last step, or else the source.
    pub fn output(&self) -> Input {
        match self.steps.len() {
            0 => Input::SourceGraphic,
            count => Input::Result(count - 1),
        }
    }

    pub fn push(&mut self, primitive: Primitive<Node>, inputs: Vec<Input>) -> Input {
        self.steps.push(FilterStep { primitive, inputs, region: self.region, is_linear: false });
        self.output()
    }

    /// A blur of 0 adds no step.
    pub fn blur(&mut self, input: Input, deviation: Vec2) -> Input {
        if deviation == Vec2::ZERO {
            return input;
        }
        self.region = self.region.expanded(deviation * BLUR_REACH);
        let blur = GaussianBlur { std_dev_x: deviation.x, std_dev_y: deviation.y, edge_mode: EdgeMode::None };
        self.push(Primitive::GaussianBlur(blur), vec![input])
    }

    pub fn offset(&mut self, input: Input, offset: Vec2) -> Input {
        self.region = self.region.union(self.region.translated(offset));
        self.push(Primitive::Offset(Offset { dx: offset.x, dy: offset.y }), vec![input])
    }

    pub fn color_matrix(&mut self, input: Input, rows: ColorMatrixRows) -> Input {
        let matrix = std::array::from_fn(|index| rows[index / MATRIX_COLUMNS][index % MATRIX_COLUMNS]);
        self.push(Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)), vec![input])
    }

    /// Keeps only alpha, which it multiplies by a factor and then adds to. The result is clamped from 0 to 1.
    pub fn scale_alpha(&mut self, input: Input, factor: f32, offset: f32) -> Input {
        let zero_row = [0.0; MATRIX_COLUMNS];
        self.color_matrix(input, [zero_row, zero_row, zero_row, [0.0, 0.0, 0.0, factor, offset]])
    }

    /// Gives every pixel a colour, and multiplies its alpha by the colour's.
    pub fn colorize(&mut self, input: Input, [red, green, blue, alpha]: [f32; 4]) -> Input {
        let constant = |channel: f32| [0.0, 0.0, 0.0, 0.0, channel];
        self.color_matrix(
            input,
            [constant(red), constant(green), constant(blue), [0.0, 0.0, 0.0, alpha, 0.0]],
        )
    }

    pub fn composite(&mut self, operator: CompositeOperator, top: Input, bottom: Input) -> Input {
        self.push(Primitive::Composite(Composite { operator }), vec![top, bottom])
    }
}
