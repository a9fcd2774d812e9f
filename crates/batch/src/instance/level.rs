//! How much of a shader some quads need.

/// Each level draws all that the ones before it do, and costs more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ShaderLevel {
    /// Smooth art with a tint.
    #[default]
    Tinted,
    /// Flashes, nearest sampling and mip levels.
    Plain,
    /// Rectangles, shapes, tiles, crisp sampling and snapping.
    Shaped,
    /// Panels, scissors, crops, effects and the copy blend mode.
    Full,
    /// Masks. Textures, meshes, pictures and lights have shaders of their own, which all count as this.
    Masked,
}

impl ShaderLevel {
    pub const ALL: [Self; 5] = [Self::Tinted, Self::Plain, Self::Shaped, Self::Full, Self::Masked];

    /// The level that a flash needs, if there is one.
    #[inline]
    pub fn of_flash(has_flash: bool) -> Self {
        if has_flash { Self::Plain } else { Self::Tinted }
    }
}
