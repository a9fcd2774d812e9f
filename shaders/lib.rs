//! Spritekiln's WGSL. It is a crate so that the files are packaged with the code that needs them.
//!
//! Games depend on the `spritekiln` crate. This one has no stable API.

macro_rules! joined {
    ($($file:literal),+) => { concat!($(include_str!($file)),+) };
}

/// Draws instanced sprites from an atlas.
pub const SPRITE: &str = joined!("color.wgsl", "sprite.wgsl");

/// Paints a mesh in one colour.
pub const SOLID: &str = joined!("bake/solid.wgsl");
/// Paints a mesh with a gradient.
pub const GRADIENT: &str = joined!("bake/record.wgsl", "bake/gradient.wgsl");
/// Paints a mesh with earlier layers.
pub const LAYER: &str = joined!("color.wgsl", "bake/record.wgsl", "bake/layer.wgsl");
/// Box-filters the scratch tile into its destination.
pub const SHRINK: &str = joined!("bake/record.wgsl", "bake/shrink.wgsl");
