//! Spritekiln's WGSL. It is a crate so that the files are packaged with the code that needs them.
//!
//! Games depend on the `spritekiln` crate. This one has no stable API.
//!
//! ```
//! use spritekiln_shaders::{INSTANCED, PLAIN_SPRITE};
//!
//! let module = [PLAIN_SPRITE, INSTANCED].concat();
//! assert!(module.contains("@vertex") && module.contains("@fragment"));
//! ```

macro_rules! joined {
    ($($file:literal),+) => { concat!($(include_str!($file)),+) };
}

macro_rules! effect {
    ($($file:literal),+) => { joined!("color.wgsl", "bake/record.wgsl", "filter/input.wgsl", $($file),+) };
}

macro_rules! sprite {
    ($($file:literal),+) => { joined!("color.wgsl", "sprite/instance.wgsl", $($file),+) };
}

/// Draws sprites that have no more than a tint, as cheaply as can be.
pub const TINTED_SPRITE: &str = sprite!("sprite/atlas.wgsl", "sprite/tinted.wgsl");
/// Draws plain sprites from the atlas.
pub const PLAIN_SPRITE: &str = sprite!("sprite/atlas.wgsl", "sprite/plain.wgsl");
/// Draws any kind of sprite from the atlases. It needs an effect before it.
pub const FULL_SPRITE: &str =
    sprite!("sprite/atlas.wgsl", "sprite/full_place.wgsl", "sprite/full_paint.wgsl");
/// The same, from a texture of the sprite's own.
pub const TEXTURE_SPRITE: &str =
    sprite!("sprite/texture.wgsl", "sprite/full_place.wgsl", "sprite/full_paint.wgsl");
/// One of these two goes after any of those four. This one works on every device.
pub const INSTANCED: &str = joined!("sprite/instanced.wgsl");
/// This one needs a storage buffer.
pub const PULLED: &str = joined!("sprite/pulled.wgsl");
/// The effect that changes nothing.
pub const NO_EFFECT: &str = joined!("sprite/no_effect.wgsl");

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
