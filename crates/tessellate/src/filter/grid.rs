//! The pixels that a filter works on. They follow the layer's axes, as its blurs and offsets do.

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::Primitive;
use spritekiln_vector::internal::{Filter, FilterStep, PixelRect, axis_scales, invert};

use super::reach::total_reach;

/// The farthest, in grid pixels, that all steps but blurs may reach together. A grid is made coarser to keep to it.
const MAX_REACH: f32 = 256.0;
/// The most grid pixels that one pixel of the canvas may stretch across under a skew.
const MAX_STRETCH: f32 = 8.0;

/// A grid depends on nothing but the filter and its transform, so all tiles agree on it.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub from_layer: Affine2,
    pub from_canvas: Affine2,
    /// Whether its pixels are exactly those of the atlas, and so need no smoothing.
    pub is_atlas_grid: bool,
    /// Whether the filter has steps that SVG defines on the pixels of the device.
    pub has_device_pixels: bool,
    /// Whether its axes are those of the canvas.
    pub is_upright: bool,
    /// How many of its pixels span an atlas pixel, if that is a power of two. Otherwise 1.
    pub atlas_pixel: f32,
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
        let has_device_pixels = filter.steps.iter().any(works_on_device_pixels);
        let for_device_pixels = if has_device_pixels { supersampling } else { 1 };
        let for_reach = (total_reach(filter) * scales).max_element() / MAX_REACH;
        let for_stretch = axis_scales(to_finest_grid * to_layer).max_element() / MAX_STRETCH;
        let pixel_size = (for_device_pixels as f32).max(for_reach).max(for_stretch);

        let coarsen = Affine2::from_scale(Vec2::splat(pixel_size.recip()));
        let from_canvas = if is_upright { coarsen } else { coarsen * to_finest_grid * to_layer };
        if !from_canvas.is_finite() {
            return None;
        }
        let is_atlas_grid = is_upright && pixel_size == supersampling as f32;
        let atlas_pixel = if pixel_size == 1.0 { supersampling as f32 } else { 1.0 };
        Some(Self {
            from_layer: coarsen * to_finest_grid,
            from_canvas,
            is_atlas_grid,
            has_device_pixels,
            is_upright,
            atlas_pixel,
        })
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
