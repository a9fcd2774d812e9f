//! The parameters of draws, as the shaders read them. Those of filter kernels are in the tessellate crate.
//!
//! Each struct has a twin of the same name in `shaders/bake` or `shaders/filter`, and `layout_tests` compares them.
//! WGSL cannot load a `bool`, so a flag is a `u32` that is 0 or 1.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_core::internal::Aabb;

/// An affine map from the pixels of the scratch tile to the coordinates of a gradient, an image or a filter.
/// It is measured from the surface's own corner, so it rounds alike wherever that surface is placed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PixelMapping {
    /// The top left of the surface in the scratch tile.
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
    /// outer circle has a radius of 1.
    pub mapping: PixelMapping,
    /// These three are 0 in a linear gradient.
    pub focus_to_center: Vec2,
    pub focus_radius: f32,
    pub radius_growth: f32,
    /// The number of the texel of its first [`GradientSpan`].
    pub first_span: u32,
    pub span_count: u32,
    /// A `Spread`, as a number.
    pub spread: u32,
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
    /// The image's top left in the surface store.
    pub store_origin: Vec2,
    pub size: Vec2,
    /// A `Smoothing`, as a number.
    pub smoothing: u32,
    pub repeats: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LayerRecord {
    /// From a pixel of the scratch tile to the same pixel of the layer in the surface store.
    pub to_layer: Vec2,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MaskRecord {
    pub to_layer: Vec2,
    pub to_mask: Vec2,
    /// A `MaskKind`, as a number.
    pub kind: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BlendRecord {
    pub to_layer: Vec2,
    pub to_backdrop: Vec2,
    /// From `blend_mode_number`.
    pub mode: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DownsampleRecord {
    /// The top left of the pixels to write.
    pub target_origin: Vec2,
    /// The point of the scratch tile that lands there.
    pub source_origin: Vec2,
    /// The pixels of the scratch tile that were drawn. All others count as clear.
    pub source: Aabb,
    /// Source pixels across one target pixel.
    pub factor: f32,
}

/// It is followed by two [`FilterInputRecord`]s, and then by the kernel's parameters and its table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FilterPassRecord {
    /// From a pixel of the scratch tile to its texel of the result.
    pub to_texels: Vec2,
    pub texel_size: Vec2,
    pub is_linear: u32,
}

/// A `FilterInput`, and where its texels are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FilterInputRecord {
    pub texel_size: Vec2,
    pub shift: Vec2,
    /// The texels that are stored.
    pub window: Aabb,
    pub clip: Aabb,
    /// From one of those texels to its place in the surface store.
    pub to_store: Vec2,
    pub is_linear: u32,
    pub is_alpha_only: u32,
}

/// It is followed by the [`FilterInputRecord`] of the result.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FilterResultRecord {
    /// To the filter's grid.
    pub mapping: PixelMapping,
    pub is_on_atlas_grid: u32,
}
