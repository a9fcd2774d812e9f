//! The shaders that draw sprites.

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
