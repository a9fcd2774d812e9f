//! What tells one baked copy of a glyph from another: its art, its size and its subpixel position.

/// Sizes are rounded to these steps. The error, about half a percent, is made up when the glyph is drawn.
const STEPS_PER_OCTAVE: f32 = 64.0;
/// In pixels to the em. Smaller text is baked at this size and shrunk.
const MIN_SIZE: f32 = 2.0;
/// In pixels to the em. Larger text is baked at this size and stretched.
const MAX_SIZE: f32 = 512.0;
/// Up to this many pixels to the em, a glyph is baked at each subpixel position that it is placed at, and at
/// the best quality.
pub(super) const MAX_SMALL_SIZE: f32 = 48.0;
/// A small glyph is placed to a quarter of a pixel along its line.
pub(super) const SUBPIXEL_STEPS: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    /// The key of the glyph's art.
    pub art: u64,
    /// See [`size_step`].
    pub size_step: i32,
    /// How many [subpixel steps](SUBPIXEL_STEPS) the glyph is moved to the right.
    pub subpixel: u8,
}

impl GlyphKey {
    /// The size to bake at, in pixels to the em.
    pub fn size(self) -> f32 {
        (self.size_step as f32 / STEPS_PER_OCTAVE).exp2()
    }
}

/// The step of a logarithmic scale that is nearest to a size in pixels to the em.
pub(super) fn size_step(size: f32) -> i32 {
    (size.clamp(MIN_SIZE, MAX_SIZE).log2() * STEPS_PER_OCTAVE).round() as i32
}
