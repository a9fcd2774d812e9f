//! A world's copy of the bounds and hit shapes of the library's art.

use glam::Affine2;
use spritekiln_core::internal::LibrarySnapshot;
use spritekiln_core::{Asset, HitShape, Library, Rect, SpriteId};

use crate::{Actor, Collider};

#[derive(Clone, Debug)]
struct SpriteShapes {
    id: SpriteId,
    /// The box around all that the sprite paints, which can reach past its bounds.
    paint_bounds: Rect,
    /// The sprite's bounds, as a collider.
    bounds: HitShape,
    hit_shapes: Vec<HitShape>,
}

impl SpriteShapes {
    fn of(id: SpriteId, asset: &Asset) -> Self {
        let drawing_bounds = asset.drawing().bounds().translated(-asset.origin());
        Self {
            id,
            paint_bounds: drawing_bounds.union(asset.bounds()),
            bounds: HitShape::Rect(asset.bounds()),
            hit_shapes: asset.hit_shapes().map(|(_, shape)| shape.clone()).collect(),
        }
    }
}

/// The shapes of every sprite, so that updates and queries need no library.
#[derive(Clone, Debug, Default)]
pub(super) struct ArtShapes {
    /// Each sprite is at the index of its id.
    sprites: Vec<Option<SpriteShapes>>,
    /// The library that was copied.
    library: LibrarySnapshot,
}

impl ArtShapes {
    pub fn is_behind(&self, library: &Library) -> bool {
        !self.library.is_of(library)
    }

    /// Copies the shapes of the sprites that have changed.
    pub fn copy_from(&mut self, library: &Library) {
        let library = LibrarySnapshot::of(library);
        for index in library.edited_indices(&self.library) {
            if index >= self.sprites.len() {
                self.sprites.resize(index + 1, None);
            }
            self.sprites[index] = library.asset_at(index).map(|(id, asset)| SpriteShapes::of(id, asset));
        }
        self.library = library;
    }

    fn get(&self, id: SpriteId) -> Option<&SpriteShapes> {
        self.sprites.get(id.index())?.as_ref().filter(|sprite| sprite.id == id)
    }

    /// The box around all that a sprite paints in a pose.
    pub fn paint_bounds(&self, id: SpriteId, pose: Affine2) -> Rect {
        match self.get(id) {
            Some(sprite) => sprite.paint_bounds.transformed(pose),
            // Art of an unknown size could be anywhere, so it is never culled.
            None => Rect::centered([0.0; 2], [f32::MAX; 2]),
        }
    }

    /// The shapes that an actor is hit on, in its own space. `shown` is its present art.
    pub fn collider<'a>(&'a self, actor: &'a Actor, shown: Option<SpriteId>) -> &'a [HitShape] {
        let art = shown.and_then(|id| self.get(id));
        match (&actor.collider, art) {
            (Collider::Shape(shape), _) => std::slice::from_ref(shape),
            (Collider::Art, Some(art)) if !art.hit_shapes.is_empty() => &art.hit_shapes,
            (Collider::Art | Collider::Bounds, Some(art)) => std::slice::from_ref(&art.bounds),
            _ => &[],
        }
    }
}
