//! The levels of anti-aliasing that a bake offers.

/// How much work a bake spends on edges. It does not change the cost of drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// 4 samples a pixel.
    Fast,
    /// 16 samples a pixel.
    #[default]
    Standard,
    /// 64 samples a pixel.
    Best,
}
