//! A cached chunk of a tile map, as a draw list carries it to the renderer.

use crate::DrawList;
use crate::internal::{GenerationalId, PixelRect};

/// Tiles that the renderer draws into the atlas once, and shows as one quad from then on.
///
/// A map keeps only a weak pointer to a chunk, so the chunk lasts for as long as the atlas or a list holds it.
/// Two chunks are equal if their ids are.
#[derive(Debug)]
pub struct CachedMapChunk {
    /// A chunk never changes. An edit of the map replaces it by one with another id.
    pub id: GenerationalId,
    /// The first of the layers that it shows. The chunks of those layers are either all cached or all drawn as tiles.
    pub first_layer: usize,
    /// The tiles to draw.
    pub list: DrawList,
    /// The pixels to keep, counted from the origin of the world.
    pub window: PixelRect,
    /// Pixels to a design unit.
    pub scale: f32,
    /// See [`Camera::snapped`](crate::Camera::snapped).
    pub is_snapped: bool,
}

impl CachedMapChunk {
    /// The side of a chunk in the atlas, in texels.
    pub const SIDE: u32 = 512;
    /// The texels of its neighbours that a chunk has on each side, so that filtering shows no seam.
    pub const GUTTER: u32 = 1;
}

impl PartialEq for CachedMapChunk {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
