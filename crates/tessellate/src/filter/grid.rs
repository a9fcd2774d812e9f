//! The pixels that a filter works on. They follow the layer's axes, as its blurs and offsets do.

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{EdgeMode, Input, Primitive};
use spritekiln_vector::internal::{Filter, PixelRect, axis_scales, invert};

/// The farthest that effects other than blurs may reach, in all. A grid is made coarser to keep to it.
const REACH: f32 = 256.0;
/// The most grid pixels that one pixel of the canvas may stretch across under a skew.
const STRETCH: f32 = 8.0;

/// It depends on nothing but the filter and its transform, so all tiles agree on it.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub from_layer: Affine2,
    pub from_canvas: Affine2,
    /// Whether its pixels are exactly those of the atlas, and so need no smoothing.
    pub is_blocky: bool,
}

impl Grid {
    pub fn new(filter: &Filter, transform: Affine2, supersampling: u32) -> Option<Self> {
        let (to_layer, scales) = (invert(transform)?, axis_scales(transform));
        let is_upright = transform.x_axis.y == 0.0
            && transform.y_axis.x == 0.0
            && transform.x_axis.x > 0.0
            && transform.y_axis.y > 0.0;
        let fine = if is_upright { transform } else { Affine2::from_scale(scales) };

        // SVG defines these on the pixels of the device.
        let counts_pixels = filter.steps.iter().any(|step| {
            matches!(
                step.primitive,
                Primitive::ConvolveMatrix(_) | Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_)
            )
        });
        let least = if counts_pixels { supersampling as f32 } else { 1.0 };
        let stretch = axis_scales(fine * to_layer).max_element();
        let coarseness = least.max((reach(filter) * scales).max_element() / REACH).max(stretch / STRETCH);

        let shrink = Affine2::from_scale(Vec2::splat(coarseness.recip()));
        let from_canvas = if is_upright { shrink } else { shrink * fine * to_layer };
        let is_blocky = is_upright && coarseness == supersampling as f32;
        Some(Self { from_layer: shrink * fine, from_canvas, is_blocky })
            .filter(|grid| grid.from_canvas.is_finite())
    }

    pub fn is_aligned(self) -> bool {
        self.from_canvas == Affine2::IDENTITY
    }

    /// The whole pixels that an area of the layer touches.
    pub fn rect(self, area: Rect) -> Rect {
        PixelRect::covering(area.transformed(self.from_layer)).to_rect()
    }

    pub fn length(self, length: impl Into<Vec2>) -> Vec2 {
        self.from_layer.transform_vector2(length.into())
    }
}

/// In the layer's units.
fn reach(filter: &Filter) -> Vec2 {
    let region = |input: Option<&Input>| match input {
        Some(Input::Result(index)) => filter.steps[*index].region.intersection(filter.region).size(),
        _ => filter.region.size(),
    };
    let reaches = filter.steps.iter().map(|step| match &step.primitive {
        Primitive::Morphology(morphology) => {
            Vec2::new(morphology.radius_x, morphology.radius_y).max(Vec2::ZERO).min(filter.region.size())
        }
        Primitive::DisplacementMap(map) => Vec2::splat(map.scale.abs() / 2.0).min(filter.region.size()),
        // These read their whole input, which may be three times as wide as a margin.
        Primitive::Tile(_) => region(step.inputs.first()) / 3.0,
        Primitive::ConvolveMatrix(matrix) if matrix.edge_mode == EdgeMode::Wrap => {
            region(step.inputs.first()) / 3.0
        }
        _ => Vec2::ZERO,
    });
    reaches.sum()
}
