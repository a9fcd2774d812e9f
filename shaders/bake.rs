//! The shaders that bake art. Each constant is a whole module, whose vertex entry point is `vertex_main`.

macro_rules! with_record {
    ($($file:literal),+) => { joined!("aabb.wgsl", "color.wgsl", "bake/record.wgsl", $($file),+) };
}

macro_rules! filter_pass {
    ($($file:literal),+) => { with_record!("filter/input.wgsl", "filter/pass.wgsl", $($file),+) };
}

/// Paints a mesh in one colour.
pub const SOLID: &str = joined!("bake/solid.wgsl");
/// Paints a mesh with a gradient.
pub const GRADIENT: &str = with_record!("bake/gradient.wgsl");
/// Paints a mesh with an earlier surface: as it is, through a mask, or with a blend mode.
pub const LAYER: &str = with_record!("bake/blend_mode.wgsl", "bake/layer.wgsl");
/// Paints a mesh with a bitmap or a pattern.
pub const IMAGE: &str = with_record!("bake/image.wgsl");
/// Paints a mesh with the result of a filter.
pub const FILTER_RESULT: &str = with_record!("filter/input.wgsl", "filter/result.wgsl");
/// Box-filters the scratch tile into its destination.
pub const DOWNSAMPLE: &str = with_record!("bake/downsample.wgsl");

/// The filter passes that put two images together.
pub const COMPOSITE: &str = filter_pass!("bake/blend_mode.wgsl", "filter/composite.wgsl");
/// The filter passes that change each pixel's colour.
pub const COLOR: &str = filter_pass!("filter/color.wgsl");
/// A Gaussian blur along one axis.
pub const BLUR: &str = filter_pass!("filter/blur.wgsl");
/// Erosion or dilation along one axis.
pub const MORPHOLOGY: &str = filter_pass!("filter/morphology.wgsl");
/// Convolution.
pub const CONVOLVE: &str = filter_pass!("filter/convolve.wgsl");
/// A displacement map.
pub const DISPLACE: &str = filter_pass!("filter/displace.wgsl");
/// One cell, repeated.
pub const TILE: &str = filter_pass!("filter/tile.wgsl");
/// Diffuse and specular lighting.
pub const LIGHTING: &str = filter_pass!("filter/lighting.wgsl");
/// Perlin noise.
pub const TURBULENCE: &str = filter_pass!("filter/turbulence.wgsl");
