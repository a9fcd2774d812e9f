//! Draws what a camera sees of a world, in order.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::sort_key;
use spritekiln_core::{BlendMode, Camera, Color, DrawList, Sprite, SpriteId};

use super::node::Node;
use super::{ActorId, World};
use crate::Actor;

/// Higher covers lower: by layer, by y where the layer is sorted so, then by family and by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(i32, i32, u64, u64);

/// Empty between draws. It keeps their memory.
#[derive(Clone, Debug, Default)]
pub(super) struct InView {
    slots: Vec<u32>,
    seen: Vec<Seen>,
    order: Vec<(Rank, u32)>,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    art: Option<SpriteId>,
    pose: Affine2,
    tint: Color,
    flash: Color,
    blend: BlendMode,
}

impl World {
    /// Says whether actors of a layer cover those whose pivots are higher up the screen. Children are
    /// sorted with their topmost ancestor.
    pub fn set_y_sorted(&mut self, layer: i32, is_on: bool) {
        self.y_sorted_layers.retain(|other| *other != layer);
        self.y_sorted_layers.extend(is_on.then_some(layer));
    }

    /// Adds the actors that the camera sees.
    pub fn draw(&mut self, list: &mut DrawList, camera: &Camera) {
        self.draw_between(list, camera, 1.0);
    }

    /// The same, with each actor a share of the way through the present step: at 0 it is where it was
    /// before the last [`update`](Self::update), and at 1 where it is now. It smooths a fixed time step.
    pub fn draw_between(&mut self, list: &mut DrawList, camera: &Camera, share: f32) {
        // Smooth sampling and snapping reach a little outside the art.
        let view = camera.visible_area().expanded(Vec2::splat(2.0 / camera.pixels_per_unit()));
        let InView { mut slots, mut seen, mut order } = std::mem::take(&mut self.in_view);
        // In a large world each of these nodes misses the cache. Short loops let the misses overlap.
        self.index.visit(view, |entry| slots.push(entry.slot));
        order.extend(slots.iter().zip(0..).map(|(slot, position)| (self.rank(*slot), position)));
        seen.extend(slots.drain(..).map(|slot| self.node(slot)).map(|node| {
            let Actor { tint, flash, blend, .. } = node.actor;
            let art = node.shown.filter(|_| node.is_visible);
            Seen { art, pose: self.pose_between(node, share), tint, flash, blend }
        }));
        order.sort_unstable_by_key(|(rank, _)| *rank);
        for (Rank(layer, ..), position) in order.drain(..) {
            let Seen { art, pose, tint, flash, blend } = seen[position as usize];
            if let Some(art) = art.filter(|art| self.shapes.brush(*art, pose).overlaps(view)) {
                list.push(
                    Sprite::new(art).transformed(pose).tinted(tint).flashed(flash).blend(blend).layer(layer),
                );
            }
        }
        seen.clear();
        self.in_view = InView { slots, seen, order };
    }

    /// Where [`draw_between`](Self::draw_between) puts an actor's pivot, for a camera to follow.
    pub fn position_between(&self, id: ActorId, share: f32) -> Option<Vec2> {
        self.slot(id).map(|slot| self.pose_between(self.node(slot), share).translation)
    }

    /// Makes an actor's move in this step a jump, which is never drawn part of the way.
    pub fn skip_between(&mut self, id: ActorId) {
        if let Some(slot) = self.slot(id) {
            self.walk(slot, |world, slot| world.node_mut(slot).before = world.node(slot).pose);
        }
    }

    fn pose_between(&self, node: &Node, share: f32) -> Affine2 {
        if node.posed_in != self.step || !(0.0..1.0).contains(&share) {
            return node.pose;
        }
        let (from, to) = (node.before, node.pose);
        let mix = |from: Vec2, to: Vec2| from + (to - from) * share;
        Affine2::from_cols(
            mix(from.x_axis, to.x_axis),
            mix(from.y_axis, to.y_axis),
            mix(from.translation, to.translation),
        )
    }

    pub(super) fn rank(&self, slot: u32) -> Rank {
        let Node { layer, root: (y, family), serial, .. } = *self.node(slot);
        let y = if self.y_sorted_layers.contains(&layer) { sort_key(y) } else { 0 };
        Rank(layer, y, family, serial)
    }
}
