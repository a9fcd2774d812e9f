//! A cached chunk of a tile map, as a draw list carries it to the renderer.

use crate::DrawList;
use crate::internal::{GenerationalId, PixelRect};

/// Tiles that the renderer draws to a texture once, and shows as one quad from then on. The renderer keeps the
/// texture for as long as a map or a list holds the chunk. Two chunks are equal if their ids are.
#[derive(Debug)]
pub struct CachedMapChunk {
    /// A chunk never changes. An edit of the map replaces it by one with another id.
    pub id: GenerationalId,
    /// The tiles to draw.
    pub list: DrawList,
    /// The pixels to keep, counted from the origin of the world.
    pub window: PixelRect,
    /// Pixels to a design unit.
    pub scale: f32,
    /// See [`Camera::snapped`](crate::Camera::snapped).
    pub is_snapped: bool,
}

impl PartialEq for CachedMapChunk {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
