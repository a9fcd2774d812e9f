//! How a sprite's texels are read, and how they are mixed with what is under them.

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

/// How a sprite's colour, S, is mixed with the colour under it, D.
///
/// Normal and additive sprites share a draw call. Each run of any other mode in a list takes one more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendMode {
    /// S covers D.
    #[default]
    Normal,
    /// S + D, for light and fire. Alpha stays as it was.
    Add,
    /// S x D, for shadows. On black and white it is AND. Alpha stays as it was.
    Multiply,
    /// S + D - S x D, a softer add.
    Screen,
    /// Takes alpha away where the sprite has some. It is for pictures that are drawn off screen.
    Erase,
    /// S replaces D all over the sprite's bounds, clear pixels too.
    Copy,
    /// S + D - 2 x S x D: white inverts and black does nothing. Where either is black or white it is XOR.
    /// Alpha stays as it was.
    Invert,
}
