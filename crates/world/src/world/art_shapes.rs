//! A world's copy of the bounds and hit shapes of the library's art.

use glam::Affine2;
use spritekiln_animate::Pose;
use spritekiln_animate::internal::{Evaluator, Outcome};
use spritekiln_core::internal::{AssetExt, LibrarySnapshot};
use spritekiln_core::{Asset, HitShape, Library, Rect, SpriteId};

use crate::{Actor, Collider};

/// The shapes of a sprite, or of a puppet in one pose.
#[derive(Clone, Debug)]
pub(super) struct SpriteShapes {
    id: Option<SpriteId>,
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
            id: Some(id),
            paint_bounds: drawing_bounds.union(asset.bounds()),
            bounds: HitShape::Rect(asset.bounds()),
            hit_shapes: asset.hit_shapes().map(|(_, shape)| shape.clone()).collect(),
        }
    }
}

/// A puppet's pose, worked out.
#[derive(Clone, Debug)]
pub(super) struct PosedPuppet {
    pub outcome: Outcome,
    pub shapes: SpriteShapes,
}

impl Default for PosedPuppet {
    fn default() -> Self {
        let bounds = HitShape::Rect(Rect::EMPTY);
        let shapes = SpriteShapes { id: None, paint_bounds: Rect::EMPTY, bounds, hit_shapes: Vec::new() };
        Self { outcome: Outcome::default(), shapes }
    }
}

impl PosedPuppet {
    /// The box around all that it paints under a transform.
    pub fn paint_bounds(&self, transform: Affine2) -> Rect {
        let bounds = self.shapes.paint_bounds;
        if bounds.encloses(everywhere()) { bounds } else { bounds.transformed(transform) }
    }

    pub fn set_pose(&mut self, pose: &Pose, evaluator: &mut Evaluator, art: &ArtShapes) {
        let Self { outcome, shapes } = self;
        evaluator.measure(pose, outcome);
        let swapped = outcome.swapped.iter().map(|(id, transform)| art.paint_bounds(*id, *transform));
        let own_bounds = if outcome.painted.is_empty() { Rect::default() } else { outcome.painted };
        shapes.paint_bounds = swapped.fold(own_bounds, Rect::union);
        shapes.bounds = HitShape::Rect(outcome.stated_bounds.unwrap_or(own_bounds));
        shapes.hit_shapes.clear();
        shapes.hit_shapes.extend(outcome.hit_shapes.iter().map(|(_, shape)| shape.clone()));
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
            // Measuring the frames of a live part would mean working all of them out.
            let sprite =
                library.asset_at(index).filter(|(_, asset)| !asset.part().is_some_and(|part| part.is_live));
            self.sprites[index] = sprite.map(|(id, asset)| SpriteShapes::of(id, asset));
        }
        self.library = library;
    }

    pub fn get(&self, id: SpriteId) -> Option<&SpriteShapes> {
        self.sprites.get(id.index())?.as_ref().filter(|sprite| sprite.id == Some(id))
    }

    /// The box around all that a sprite paints in a pose.
    pub fn paint_bounds(&self, id: SpriteId, pose: Affine2) -> Rect {
        match self.get(id) {
            Some(sprite) => sprite.paint_bounds.transformed(pose),
            None => everywhere(),
        }
    }
}

/// Art of an unknown size could be anywhere, so it is never culled.
fn everywhere() -> Rect {
    Rect::centered([0.0; 2], [f32::MAX; 2])
}

/// The shapes that an actor is hit on, in its own space. `art` is that of its present art.
pub(super) fn collider_of<'a>(actor: &'a Actor, art: Option<&'a SpriteShapes>) -> &'a [HitShape] {
    match (&actor.collider, art) {
        (Collider::Shape(shape), _) => std::slice::from_ref(shape),
        (Collider::Art, Some(art)) if !art.hit_shapes.is_empty() => &art.hit_shapes,
        (Collider::Art | Collider::Bounds, Some(art)) => std::slice::from_ref(&art.bounds),
        _ => &[],
    }
}
