//! Picking and collisions.

use glam::Vec2;
use spritekiln_core::{HitShape, Rect};

use super::index::Entry;
use super::{ActorId, World};

impl World {
    /// The visible actors whose colliders hold a point, topmost first.
    pub fn at(&self, point: impl Into<Vec2>) -> Vec<ActorId> {
        let point = point.into();
        self.topmost_first(Rect { min: point, max: point }, |entry| {
            self.node(entry.slot).is_visible && self.shapes_in(entry.slot).any(|shape| shape.contains(point))
        })
    }

    /// The actors whose colliders overlap a [`Rect`] or any other shape, topmost first. Hidden ones count too.
    pub fn in_area(&self, area: impl Into<HitShape>) -> Vec<ActorId> {
        let area = area.into();
        self.topmost_first(area.bounds(), |entry| {
            self.shapes_in(entry.slot).any(|shape| shape.overlaps(&area))
        })
    }

    /// The pairs whose colliders overlap, where the first has one of the flags in `first` and the second
    /// one of those in `second`. A mask of 0 takes any actor. Each pair comes once.
    ///
    /// It is quickest with the rarer kind first. The same calls on a world always give the same order.
    pub fn overlaps(&self, first: u32, second: u32) -> Vec<(ActorId, ActorId)> {
        let has = |mask: u32, entry: &Entry| {
            (mask == 0 || entry.flags & mask != 0) && entry.hit.min.cmple(entry.hit.max).all()
        };
        let (mut pairs, mut near) = (Vec::new(), Vec::new());
        for cell in self.index.cells(|entry| has(first, entry)) {
            let wanted = || cell.iter().filter(|entry| has(first, entry));
            near.clear();
            self.index.visit(wanted().map(|entry| entry.hit).fold(Rect::EMPTY, Rect::union), |entry| {
                near.extend(has(second, entry).then_some(*entry));
            });
            for one in wanted() {
                for other in near.iter().filter(|other| {
                    one.hit.min.cmple(other.hit.max).all() && other.hit.min.cmple(one.hit.max).all()
                }) {
                    let comes_the_other_way = one.slot > other.slot && has(first, other) && has(second, one);
                    if one.slot != other.slot && !comes_the_other_way && self.collide(one, other) {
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
        self.slot(id).into_iter().flat_map(|slot| self.shapes_in(slot))
    }

    fn shapes_in(&self, slot: u32) -> impl Iterator<Item = HitShape> {
        let node = self.node(slot);
        self.shapes.collider(&node.actor, node.shown).iter().map(|shape| shape.transformed(node.pose))
    }

    fn collide(&self, one: &Entry, other: &Entry) -> bool {
        if one.is_box && other.is_box {
            return one.hit.overlaps(other.hit);
        }
        self.shapes_in(one.slot).any(|shape| self.shapes_in(other.slot).any(|other| shape.overlaps(&other)))
    }

    fn topmost_first(&self, area: Rect, is_hit: impl Fn(&Entry) -> bool) -> Vec<ActorId> {
        let mut hits = Vec::new();
        self.index.visit(area, |entry| hits.extend(is_hit(entry).then_some(entry.slot)));
        hits.sort_by_cached_key(|slot| std::cmp::Reverse(self.rank(*slot)));
        hits.into_iter().map(|slot| self.id(slot)).collect()
    }
}
