//! What a world knows of the library's art.

use glam::Affine2;
use spritekiln_core::internal::LibraryExt;
use spritekiln_core::{HitShape, Library, Rect, SpriteId};

use crate::{Actor, Collider};

#[derive(Clone, Debug)]
struct Known {
    id: SpriteId,
    /// All that it paints, which can pass its bounds.
    brush: Rect,
    bounds: [HitShape; 1],
    hit_shapes: Vec<HitShape>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shapes {
    known: Vec<Option<Known>>,
    revision: Option<u64>,
}

impl Shapes {
    /// Returns whether the library has changed.
    pub fn sync(&mut self, library: &Library) -> bool {
        if self.revision.replace(library.revision()) == self.revision {
            return false;
        }
        self.known.clear();
        for (id, _, asset) in library.sprites() {
            let brush = asset.drawing().bounds().translated(-asset.origin()).union(asset.bounds());
            let hit_shapes = asset.hit_shapes().map(|(_, shape)| shape.clone()).collect();
            self.known.resize(self.known.len().max(id.index() + 1), None);
            self.known[id.index()] =
                Some(Known { id, brush, bounds: [HitShape::Rect(asset.bounds())], hit_shapes });
        }
        true
    }

    fn get(&self, id: SpriteId) -> Option<&Known> {
        self.known.get(id.index())?.as_ref().filter(|known| known.id == id)
    }

    /// Art of an unknown size could be anywhere, so it is never culled.
    pub fn brush(&self, id: SpriteId, pose: Affine2) -> Rect {
        self.get(id).map_or(Rect::centered([0.0; 2], [f32::MAX; 2]), |known| known.brush.transformed(pose))
    }

    /// In the actor's own space. `shown` is its present art.
    pub fn collider<'a>(&'a self, actor: &'a Actor, shown: Option<SpriteId>) -> &'a [HitShape] {
        match (&actor.collider, shown.and_then(|id| self.get(id))) {
            (Collider::Shape(shape), _) => std::slice::from_ref(shape),
            (Collider::Art, Some(art)) if !art.hit_shapes.is_empty() => &art.hit_shapes,
            (Collider::Art | Collider::Bounds, Some(art)) => &art.bounds,
            _ => &[],
        }
    }
}
