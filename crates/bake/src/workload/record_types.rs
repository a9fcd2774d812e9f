//! The parameters of draws, as the shaders read them. Those of filter kernels are in the tessellate crate.
//!
//! Each struct has a twin of the same name in `shaders/bake` or `shaders/filter`, and `layout_tests` compares them.
//! A uniform cannot hold a `bool`, so a flag is a `u32` that is 0 or 1.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_core::internal::Aabb;

/// An affine map from the pixels of a target to the coordinates of a gradient, an image or a filter.
/// It is measured from the surface's own corner, so it rounds alike wherever that surface is placed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PixelMapping {
    /// The top left of the surface in the target.
    pub origin: Vec2,
    /// Where that point lands.
    pub mapped_origin: Vec2,
    pub x_axis: Vec2,
    pub y_axis: Vec2,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GradientRecord {
    /// For a linear gradient, x is then the offset. For a radial one, the focus is then at the origin, and the
    /// outer circle has a radius of 1. For a sweep, the centre is then at the origin.
    pub mapping: PixelMapping,
    /// These three are 0 unless the gradient is radial.
    pub focus_to_center: Vec2,
    pub focus_radius: f32,
    pub radius_growth: f32,
    /// The number of the table's texel that holds its first [`GradientSpan`].
    pub first_span: u32,
    pub span_count: u32,
    /// A `Spread`, as a number.
    pub spread: u32,
    pub opacity: f32,
    /// The angle at which a sweep's offset is 0, and how far on it is 1, in turns.
    pub sweep_start: f32,
    pub sweep_length: f32,
    pub padding: Vec2,
}

/// A gradient with two spans, of which the second may change nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SimpleGradientRecord {
    /// As in a [`GradientRecord`].
    pub mapping: PixelMapping,
    /// The gradient's offset times a span's slope, plus that span's offset, runs from 0 to 1 over the span.
    pub span_slopes: Vec2,
    pub span_offsets: Vec2,
    /// Colours are straight, and have the draw's opacity in their alpha.
    pub first_color: [f32; 4],
    /// The change of colour over each span.
    pub first_step: [f32; 4],
    pub second_step: [f32; 4],
}

/// The part of a gradient between two stops.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GradientSpan {
    pub start: f32,
    pub end: f32,
    /// Straight RGBA, with red in the lowest byte.
    pub start_color: u32,
    pub end_color: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ImageRecord {
    /// To texels from the image's top left.
    pub mapping: PixelMapping,
    /// The image's top left in its scratch texture.
    pub texture_origin: Vec2,
    pub size: Vec2,
    /// A `Smoothing`, as a number.
    pub smoothing: u32,
    pub repeats: u32,
    pub opacity: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LayerRecord {
    /// From a pixel of the target to the same pixel of the layer, in its scratch texture.
    pub to_layer: Vec2,
    /// The same for the mask or the backdrop, if there is one.
    pub to_second: Vec2,
    pub opacity: f32,
    /// A `MaskKind`, as a number.
    pub mask_kind: u32,
    /// From `blend_mode_number`.
    pub blend_mode: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DownsampleRecord {
    /// Source pixels across one target pixel.
    pub factor: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FilterPassRecord {
    pub first: FilterInputRecord,
    pub second: FilterInputRecord,
    /// From a pixel of the target to its texel of the result.
    pub to_texels: Vec2,
    pub texel_size: Vec2,
    /// The number of the first texel of the kernel's table.
    pub table_start: u32,
}

/// A `FilterInput`, and where its texels are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FilterInputRecord {
    pub texels_per_pixel: Vec2,
    pub shift: Vec2,
    /// The texels that are stored.
    pub window: Aabb,
    pub clip: Aabb,
    /// From one of those texels to its place in the scratch texture.
    pub to_texture: Vec2,
    /// One over that texture's size.
    pub texture_texel_size: Vec2,
    /// A texel reads as itself times this, plus its alpha times the tint. One of the two is zero.
    pub color_weight: [f32; 4],
    pub tint: [f32; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FilterResultRecord {
    /// To the filter's grid.
    pub mapping: PixelMapping,
    pub result: FilterInputRecord,
    /// The size of a pixel of the target on that grid.
    pub span: Vec2,
    pub is_on_atlas_grid: u32,
    pub is_inverse: u32,
    pub opacity: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct UnclippedResultRecord {
    /// To the result's texels.
    pub mapping: PixelMapping,
    /// From the centre of the first texel that is stored to that of the last.
    pub centers: Aabb,
    /// This and the next three are as in a [`FilterInputRecord`], and the last two have the draw's opacity.
    pub to_texture: Vec2,
    pub texture_texel_size: Vec2,
    pub tint: [f32; 4],
    pub color_weight: f32,
    /// 0 or 1. It is interpolated, so it cannot be an integer.
    pub is_inverse: f32,
}
