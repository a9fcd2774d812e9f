//! How much of a shader some quads need.

/// Each level costs more than the ones before it, and draws all that they do, but that `Full` has no shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ShaderLevel {
    /// Smooth art with a tint.
    #[default]
    Tinted,
    /// Flashes, nearest sampling and mip levels.
    Plain,
    /// Rectangles, tiles, crisp sampling and snapping.
    Shaped,
    /// Shapes. A software driver runs every branch, so their code would double the cost of a tile.
    Distance,
    /// Panels, scissors, crops, effects and the copy blend mode.
    Full,
    /// Masks, and shapes with any of those. Textures, meshes, pictures and lights have shaders of their own, which all count as this.
    Masked,
}

impl ShaderLevel {
    pub const ALL: [Self; 6] =
        [Self::Tinted, Self::Plain, Self::Shaped, Self::Distance, Self::Full, Self::Masked];

    /// The cheapest level that draws all that two do.
    #[inline]
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::Distance, Self::Full) => Self::Masked,
            (_, higher) => higher,
        }
    }

    /// The level that a flash needs, if there is one.
    #[inline]
    pub fn of_flash(has_flash: bool) -> Self {
        if has_flash { Self::Plain } else { Self::Tinted }
    }
}
