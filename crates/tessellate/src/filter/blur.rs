//! Gaussian blur, as one pass along each axis, and the drop shadow that is built on it.
//!
//! A wide blur draws its input smaller and then halves it, and each tap reads two texels. So no texel ever takes
//! more than about 20 taps.

use glam::Vec2;
use spritekiln_vector::internal::filters::DropShadow;
use spritekiln_vector::internal::{BLUR_REACH, FilterStep};

use super::grid::Grid;
use super::request::Request;
use super::{Channels, FilterPlanner, StepResult, color, composite};
use crate::kernel::BlurParameters;
use crate::{FilterInput, Kernel, Tint};

/// The input is drawn so small that the standard deviation is under this many texels. At any less, the four samples
/// of a texel would misplace edges visibly.
const MAX_DRAWN_SIGMA: f32 = 12.0;
/// From this deviation on, the input is halved before it is blurred.
const HALVING_SIGMA: f32 = 6.0;
/// From this deviation on, the passes make only every other texel.
const STRIDING_SIGMA: f32 = 4.0;
/// From this deviation on, in atlas pixels, the result has nothing to gain from supersampling.
pub(super) const SMOOTH_SIGMA: f32 = 1.5;
/// Under this deviation, no neighbour gets any weight.
const MIN_SIGMA: f32 = 0.25;
/// A larger deviation, in pixels, looks the same and could overflow.
const MAX_DEVIATION: f32 = 1e8;
/// Halving an image blurs it by this variance, in its new texels, and reading between texels by the next. The
/// Gaussian is made that much narrower.
const HALVING_VARIANCE: f32 = 1.0 / 16.0;
const BILINEAR_VARIANCE: f32 = 1.0 / 6.0;
/// The last tap, and a shift that is left for later, can reach this many texels past the Gaussian.
const SPARE_REACH: f32 = 5.0;

/// How a blur works along one axis.
#[derive(Clone, Copy)]
struct AxisBlur {
    /// The texel of the input as it is drawn, and as it is blurred, in pixels of the grid.
    drawn_texel: f32,
    blurred_texel: f32,
    /// Blurred texels to one of the result.
    stride: f32,
    /// In blurred texels. It is 0 for an axis that is left as it is.
    variance: f32,
}

impl AxisBlur {
    /// `deviation` is in pixels of the grid, and `wanted_texel` is the largest that the reader asks for.
    fn new(deviation: f32, wanted_texel: f32, grid: Grid) -> Self {
        let drawn_texel = power_of_two_above(deviation / MAX_DRAWN_SIGMA).max(wanted_texel);
        let is_halved = deviation / drawn_texel >= HALVING_SIGMA;
        let blurred_texel = if is_halved { 2.0 * drawn_texel } else { drawn_texel };
        let sigma = deviation / blurred_texel;
        let striding_sigma =
            if blurred_texel < grid.atlas_pixel { 2.0 * SMOOTH_SIGMA } else { STRIDING_SIGMA };
        // Lighting and convolution measure slopes, and would show the facets of a coarser result.
        let stride = if sigma >= striding_sigma && !grid.has_device_pixels { 2.0 } else { 1.0 };

        let mut variance = if sigma < MIN_SIGMA { 0.0 } else { sigma * sigma };
        if is_halved {
            variance -= HALVING_VARIANCE;
        }
        if is_halved || stride > 1.0 {
            variance -= BILINEAR_VARIANCE * stride * stride;
        }
        Self { drawn_texel, blurred_texel, stride, variance }
    }

    /// How far from a point of the result its input is read, in pixels of the grid.
    fn reach(self) -> f32 {
        let texels =
            if self.variance > 0.0 { (self.variance.sqrt() * BLUR_REACH).ceil() + SPARE_REACH } else { 1.0 };
        texels * self.blurred_texel
    }
}

impl FilterPlanner<'_, '_> {
    /// `deviation` is the standard deviation in the layer's units.
    pub(super) fn blur(
        &mut self,
        step: &FilterStep,
        deviation: Vec2,
        request: Request,
        channels: Channels,
    ) -> StepResult {
        let deviation = self.grid.length(deviation).clamp(Vec2::ZERO, Vec2::splat(MAX_DEVIATION));
        let axes = [0, 1].map(|axis| AxisBlur::new(deviation[axis], request.texel_size[axis], self.grid));
        let both = |value: fn(AxisBlur) -> f32| Vec2::from(axes.map(value));
        let blurred_texel = both(|axis| axis.blurred_texel);
        let output = Request { texel_size: blurred_texel * both(|axis| axis.stride), ..request };
        let needed = output.footprint().expanded(both(AxisBlur::reach));
        let drawn = Request { texel_size: both(|axis| axis.drawn_texel), ..needed };
        let Some(mut input) = self.nth_input(step, 0, drawn)? else { return Ok(None) };
        if channels == Channels::AlphaOnly {
            input = input.tinted(Tint::BLACK);
        }

        // A shift and a tint are the same before a blur and after it, so they are left to whatever reads the result.
        let FilterInput { shift, tint, .. } = input;
        let is_linear = request.is_linear && tint.is_none();
        let needed = Request { area: needed.area.translated(-shift), texel_size: blurred_texel, is_linear };
        let output = Request { area: output.area.translated(-shift), is_linear, ..output };
        let clip = input.clip.translated(-shift);
        let shape = FilterInput { shift: Vec2::ZERO, clip, tint: tint.and(Some(Tint::BLACK)), ..input };
        let Some(mut image) = self.resolved(shape, needed)? else { return Ok(None) };

        for axis in (0..2).filter(|axis| axes[*axis].variance > 0.0) {
            let mut pass = output;
            if axis == 0 && axes[1].variance > 0.0 {
                // The first pass makes only the rows that the second will read and that hold anything.
                let stored = self.stored_area(image);
                pass.texel_size.y = blurred_texel.y;
                pass.area.min.y = needed.area.min.y.max(stored.min.y);
                pass.area.max.y = needed.area.max.y.min(stored.max.y);
            }
            let kernel = blur_kernel(Vec2::AXES[axis], axes[axis]);
            let Some(blurred) = self.add_pass(kernel, [Some(image), None], pass)? else { return Ok(None) };
            image = blurred;
        }
        Ok(Some(FilterInput { shift, clip: FilterInput::NO_CLIP, tint, ..image }))
    }

    pub(super) fn drop_shadow(
        &mut self,
        step: &FilterStep,
        shadow: &DropShadow,
        request: Request,
    ) -> StepResult {
        let under = self.shadow_alone(step, shadow, request.footprint())?;
        let source = self.nth_input(step, 0, request.footprint())?;
        self.add_converting_pass(composite::over_kernel(), [source, under], request)
    }

    /// A drop shadow without the image that casts it.
    pub(super) fn shadow_alone(
        &mut self,
        step: &FilterStep,
        shadow: &DropShadow,
        request: Request,
    ) -> StepResult {
        let deviation = Vec2::new(shadow.std_dev_x, shadow.std_dev_y);
        let shape = self.offset(Vec2::new(shadow.dx, shadow.dy), request, |planner, moved| {
            planner.blur(step, deviation, moved, Channels::AlphaOnly)
        })?;
        Ok(shape.map(|shape| shape.tinted(color::tint(shadow.color, shadow.opacity))))
    }
}

fn power_of_two_above(number: f32) -> f32 {
    (number.log2().floor() + 1.0).exp2()
}

fn blur_kernel(axis: Vec2, blur: AxisBlur) -> Kernel {
    let AxisBlur { stride, variance, .. } = blur;
    let gaussian = |distance: f32| (-0.5 * distance * distance / variance).exp();
    // With a stride of two, the middle of a result lies between two texels.
    let first_distance = (stride - 1.0) / 2.0;
    let texels_per_side = (variance.sqrt() * BLUR_REACH - first_distance).ceil() as u32 + 1;
    let taps_per_side = texels_per_side.div_ceil(2);
    let side_weight: f32 = (0..2 * taps_per_side).map(|texel| gaussian(first_distance + texel as f32)).sum();
    // A texel in the very middle belongs to both sides, and counts once.
    let shared_weight = if first_distance == 0.0 { 1.0 } else { 0.0 };
    Kernel::Blur(BlurParameters {
        axis,
        stride: Vec2::ONE + axis * (stride - 1.0),
        first_distance,
        taps_per_side,
        first_weight: gaussian(first_distance) / (2.0 * side_weight - shared_weight),
        first_ratio: gaussian(first_distance + 1.0) / gaussian(first_distance),
        ratio_decay: (-variance.recip()).exp(),
    })
}
