//! Picking and collisions.

use std::cmp::Reverse;

use glam::Vec2;
use spritekiln_core::internal::touch;
use spritekiln_core::{HitShape, Rect};

use super::spatial_index::{Entry, holds_a_point};
use super::{ActorId, World};

impl World {
    /// The visible actors whose colliders hold a point, topmost first.
    pub fn at(&self, point: impl Into<Vec2>) -> Vec<ActorId> {
        let point = point.into();
        self.topmost_first(Rect { min: point, max: point }, |entry| {
            self.node(entry.slot).is_visible
                && self.collider_in_world(entry.slot).any(|shape| shape.contains(point))
        })
    }

    /// The actors whose colliders overlap a [`Rect`] or any other shape, topmost first. Hidden ones count too.
    pub fn in_area(&self, area: impl Into<HitShape>) -> Vec<ActorId> {
        let area = area.into();
        self.topmost_first(area.bounds(), |entry| {
            self.collider_in_world(entry.slot).any(|shape| shape.overlaps(&area))
        })
    }

    /// The pairs whose colliders overlap, where the first has one of the flags in `first` and the second
    /// one of those in `second`. A mask of 0 takes any actor. Each pair comes once.
    ///
    /// The search is quickest with the rarer kind first. The same calls on a world always give the same order.
    pub fn overlaps(&self, first: u32, second: u32) -> Vec<(ActorId, ActorId)> {
        let mut pairs = Vec::new();
        let mut candidates = Vec::new();
        for cell in self.index.cells_with(|entry| matches_mask(entry, first)) {
            // One search of the index serves all the first actors of a cell.
            let firsts = cell.iter().filter(|entry| matches_mask(entry, first));
            let area = firsts.clone().map(|entry| entry.hit_bounds).fold(Rect::EMPTY, Rect::union);
            candidates.clear();
            self.index.visit(area, |entry| {
                if matches_mask(entry, second) {
                    candidates.push(*entry);
                }
            });
            for one in firsts {
                for other in &candidates {
                    if !touch(one.hit_bounds, other.hit_bounds) {
                        continue;
                    }
                    // A pair that fits the masks both ways round is given only with its lower slot first.
                    let is_duplicate =
                        one.slot > other.slot && matches_mask(other, first) && matches_mask(one, second);
                    if one.slot != other.slot && !is_duplicate && self.collide(one, other) {
                        pairs.push((one.slot, other.slot));
                    }
                }
            }
        }
        pairs.sort_unstable();
        pairs.into_iter().map(|(one, other)| (self.id(one), self.id(other))).collect()
    }

    /// An actor's collider, in the world.
    pub fn hit_shapes(&self, id: ActorId) -> impl Iterator<Item = HitShape> {
        self.slot(id).into_iter().flat_map(|slot| self.collider_in_world(slot))
    }

    fn collider_in_world(&self, slot: u32) -> impl Iterator<Item = HitShape> {
        let node = self.node(slot);
        node.collider(&self.shapes).iter().map(|shape| shape.transformed(node.pose))
    }

    fn collide(&self, one: &Entry, other: &Entry) -> bool {
        if one.is_box && other.is_box {
            return one.hit_bounds.overlaps(other.hit_bounds);
        }
        self.collider_in_world(one.slot)
            .any(|shape| self.collider_in_world(other.slot).any(|other| shape.overlaps(&other)))
    }

    fn topmost_first(&self, area: Rect, is_hit: impl Fn(&Entry) -> bool) -> Vec<ActorId> {
        let mut hits = Vec::new();
        self.index.visit(area, |entry| {
            if is_hit(entry) {
                hits.push(entry.slot);
            }
        });
        hits.sort_by_cached_key(|slot| Reverse(self.draw_order(*slot)));
        hits.into_iter().map(|slot| self.id(slot)).collect()
    }
}

/// Whether an entry has a collider and one of the flags in a mask. A mask of 0 takes any flags.
#[inline]
fn matches_mask(entry: &Entry, mask: u32) -> bool {
    (mask == 0 || entry.flags & mask != 0) && holds_a_point(entry.hit_bounds)
}
