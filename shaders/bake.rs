//! The shaders that bake art.

macro_rules! effect {
    ($($file:literal),+) => { joined!("color.wgsl", "bake/record.wgsl", "filter/input.wgsl", $($file),+) };
}

/// Paints a mesh in one colour.
pub const SOLID: &str = joined!("bake/solid.wgsl");
/// Paints a mesh with a gradient.
pub const GRADIENT: &str = joined!("color.wgsl", "bake/record.wgsl", "bake/gradient.wgsl");
/// Paints a mesh with earlier layers.
pub const LAYER: &str = joined!("color.wgsl", "bake/record.wgsl", "bake/blend.wgsl", "bake/layer.wgsl");
/// Paints a mesh with a bitmap or a pattern.
pub const IMAGE: &str = joined!("bake/record.wgsl", "bake/image.wgsl");
/// Filter effects that work on one pixel at a time, and the painting of a filter's result.
pub const RECOLOR: &str = effect!("bake/blend.wgsl", "filter/recolor.wgsl");
/// Filter effects that gather other pixels.
pub const NEIGHBOURS: &str = effect!("filter/neighbours.wgsl");
/// Diffuse and specular lighting.
pub const LIGHTING: &str = effect!("filter/lighting.wgsl");
/// Perlin noise.
pub const TURBULENCE: &str = effect!("filter/turbulence.wgsl");
/// Box-filters the scratch tile into its destination.
pub const SHRINK: &str = joined!("bake/record.wgsl", "bake/shrink.wgsl");
