//! The blend modes of sprites.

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
