//! The pixels that a filter works on. They follow the layer's axes, as its blurs and offsets do.

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{EdgeMode, Input, Primitive};
use spritekiln_vector::internal::{Filter, FilterStep, PixelRect, axis_scales, invert};

/// The farthest, in grid pixels, that all steps but blurs may reach together. A grid is made coarser to keep to it.
const MAX_REACH: f32 = 256.0;
/// The most grid pixels that one pixel of the canvas may stretch across under a skew.
const MAX_STRETCH: f32 = 8.0;
/// A step that reads its whole input needs no margins around it, so that input may be this many reaches across.
const REACHES_PER_WHOLE_INPUT: f32 = 3.0;

/// A grid depends on nothing but the filter and its transform, so all tiles agree on it.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub from_layer: Affine2,
    pub from_canvas: Affine2,
    /// Whether its pixels are exactly those of the atlas, and so need no smoothing.
    pub is_atlas_grid: bool,
}

impl Grid {
    /// `transform` maps the layer to the canvas. There is no grid if it flattens the plane.
    pub fn new(filter: &Filter, transform: Affine2, supersampling: u32) -> Option<Self> {
        let to_layer = invert(transform)?;
        let scales = axis_scales(transform);
        let is_upright = transform.x_axis.y == 0.0
            && transform.y_axis.x == 0.0
            && transform.x_axis.x > 0.0
            && transform.y_axis.y > 0.0;
        let to_finest_grid = if is_upright { transform } else { Affine2::from_scale(scales) };

        // The size of a grid pixel, in pixels of the canvas, is the largest that any of these three asks for.
        let for_device_pixels =
            if filter.steps.iter().any(works_on_device_pixels) { supersampling } else { 1 };
        let for_reach = (total_reach(filter) * scales).max_element() / MAX_REACH;
        let for_stretch = axis_scales(to_finest_grid * to_layer).max_element() / MAX_STRETCH;
        let pixel_size = (for_device_pixels as f32).max(for_reach).max(for_stretch);

        let coarsen = Affine2::from_scale(Vec2::splat(pixel_size.recip()));
        let from_canvas = if is_upright { coarsen } else { coarsen * to_finest_grid * to_layer };
        if !from_canvas.is_finite() {
            return None;
        }
        let is_atlas_grid = is_upright && pixel_size == supersampling as f32;
        Some(Self { from_layer: coarsen * to_finest_grid, from_canvas, is_atlas_grid })
    }

    /// Whether its pixels are exactly those of the canvas.
    pub fn is_aligned(self) -> bool {
        self.from_canvas == Affine2::IDENTITY
    }

    /// The whole pixels that an area of the layer touches.
    pub fn rect(self, area: Rect) -> Rect {
        PixelRect::covering(area.transformed(self.from_layer)).to_rect()
    }

    /// From lengths along the layer's axes to pixels.
    pub fn length(self, length: Vec2) -> Vec2 {
        self.from_layer.transform_vector2(length)
    }
}

/// SVG defines these primitives on the pixels of the device, so supersampling would change how they look.
fn works_on_device_pixels(step: &FilterStep) -> bool {
    matches!(
        step.primitive,
        Primitive::ConvolveMatrix(_) | Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_)
    )
}

/// How far from a pixel all the steps together may read, in the layer's units. Blurs are left out, since they
/// lower their own resolution.
fn total_reach(filter: &Filter) -> Vec2 {
    filter.steps.iter().map(|step| reach(step, filter)).sum()
}

fn reach(step: &FilterStep, filter: &Filter) -> Vec2 {
    let filter_size = filter.region.size();
    let input_size = match step.inputs.first() {
        Some(Input::Result(index)) => filter.steps[*index].region.intersection(filter.region).size(),
        _ => filter_size,
    };
    match &step.primitive {
        Primitive::Morphology(morphology) => {
            Vec2::new(morphology.radius_x, morphology.radius_y).max(Vec2::ZERO).min(filter_size)
        }
        Primitive::DisplacementMap(map) => Vec2::splat(map.scale.abs() / 2.0).min(filter_size),
        Primitive::Tile(_) => input_size / REACHES_PER_WHOLE_INPUT,
        Primitive::ConvolveMatrix(matrix) if matrix.edge_mode == EdgeMode::Wrap => {
            input_size / REACHES_PER_WHOLE_INPUT
        }
        _ => Vec2::ZERO,
    }
}
