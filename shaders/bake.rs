//! The shaders that bake art. Each constant is a whole module, whose vertex entry point is `vertex_main`.

macro_rules! with_draw {
    ($($file:literal),+) => { joined!("aabb.wgsl", "color.wgsl", "bake/draw.wgsl", $($file),+) };
}

macro_rules! with_plain_vertex {
    ($($file:literal),+) => { with_draw!("bake/plain_vertex.wgsl", $($file),+) };
}

macro_rules! filter_pass {
    ($($file:literal),+) => { with_plain_vertex!("filter/input.wgsl", "filter/pass.wgsl", $($file),+) };
}

/// Paints a mesh in one colour.
pub const SOLID: &str = joined!("bake/solid.wgsl");
/// Paints a mesh with one of the commonest gradients.
pub const SIMPLE_GRADIENT: &str = with_draw!("bake/simple_gradient.wgsl");
/// Paints a mesh with any gradient.
pub const GRADIENT: &str = with_plain_vertex!("bake/gradient.wgsl");
/// Paints a mesh with an earlier surface: as it is, through a mask, or with a blend mode.
pub const LAYER: &str = with_plain_vertex!("bake/blend_mode.wgsl", "bake/layer.wgsl");
/// Paints a mesh with a bitmap or a pattern.
pub const IMAGE: &str = with_plain_vertex!("bake/image.wgsl");
/// Paints a mesh with the result of a filter.
pub const FILTER_RESULT: &str = with_plain_vertex!("filter/input.wgsl", "filter/result.wgsl");
/// The same, for a result that no clip cuts within the mesh.
pub const UNCLIPPED_RESULT: &str = with_draw!("filter/input.wgsl", "filter/unclipped_result.wgsl");
/// Box-filters a scratch texture into a smaller one.
pub const DOWNSAMPLE: &str = with_plain_vertex!("bake/downsample.wgsl");

/// The filter passes that copy an image, perhaps into the other colour space.
pub const COPY: &str = filter_pass!("filter/copy.wgsl");
/// A weighted sum of two images.
pub const COMPOSITE: &str = filter_pass!("filter/composite.wgsl");
/// One image over another, with a blend mode.
pub const BLEND: &str = filter_pass!("bake/blend_mode.wgsl", "filter/blend.wgsl");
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
