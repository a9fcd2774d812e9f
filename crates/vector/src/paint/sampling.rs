//! The texture filters that a sprite can be drawn with.

/// How texels are read when a sprite does not line up with the screen's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// Blend the nearest four.
    #[default]
    Smooth,
    /// Take the nearest one. At a scale that is not whole, some texels come out wider than others.
    Nearest,
    /// For pixel art: flat, even squares at any scale or angle, blended only in the screen pixels that
    /// straddle two of them.
    Crisp,
}
