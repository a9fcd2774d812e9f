//! The counters of a frame.

/// What one prepared frame holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Sprites in the list.
    pub sprites: usize,
    /// Sprites left out because their id is stale or their art is not baked.
    pub missing: usize,
    /// Quads drawn. Art larger than a page takes several, a text one for each glyph in view,
    /// and empty art none.
    pub quads: usize,
    /// Quads left out because they pass the device's largest buffer, or the 524,288 different
    /// panels, texts, scissors and effect parameters that a list can hold.
    pub overflow: usize,
    /// Draw calls that rendering the batch records: one, and more only for each run of sprites
    /// with an effect, a texture of their own or a blend mode other than normal and add.
    pub draw_calls: usize,
    /// Instance data sent to the GPU. What has stayed the same at either end of the list is not sent again.
    pub uploaded_bytes: usize,
    /// Whether the list was out of layer order, and had to be sorted.
    pub sorted: bool,
    /// Chunks of a cached tile map that had to be drawn.
    pub composed: usize,
}

/// The counters of several views together.
impl std::iter::Sum for FrameStats {
    fn sum<I: Iterator<Item = Self>>(views: I) -> Self {
        let mut total = Self::default();
        for view in views {
            total.sprites += view.sprites;
            total.missing += view.missing;
            total.quads += view.quads;
            total.overflow += view.overflow;
            total.draw_calls += view.draw_calls;
            total.uploaded_bytes += view.uploaded_bytes;
            total.sorted |= view.sorted;
            total.composed += view.composed;
        }
        total
    }
}
