//! Draws what a camera sees of a world, in order.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{DrawListExt, sort_key};
use spritekiln_core::{BlendMode, Camera, Color, DrawList, Rect, Sprite, SpriteId};

use super::node::Node;
use super::scenery::StillActors;
use super::{ActorId, World};
use crate::Actor;

/// Smooth sampling and snapping reach a little outside the art, so the view is widened by this many pixels.
const CULL_MARGIN_PIXELS: f32 = 2.0;

/// An actor with a greater order covers one with a lesser. The fields are compared from first to last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DrawOrder {
    pub layer: i32,
    /// The y of the actor's topmost ancestor as a sort key, or 0 in a layer that is not sorted by y.
    root_y: i32,
    /// The age of the topmost ancestor keeps a family together.
    root_serial: u64,
    serial: u64,
}

/// The buffers that one draw needs. They are empty between draws, and keep their memory.
#[derive(Clone, Debug, Default)]
pub(super) struct DrawScratch {
    slots: Vec<u32>,
    items: Vec<DrawItem>,
    sorted: Vec<SortEntry>,
}

#[derive(Clone, Copy, Debug)]
struct SortEntry {
    order: DrawOrder,
    /// The index of the actor's [`DrawItem`].
    item: u32,
}

/// What is drawn of one actor, copied out of its node.
#[derive(Clone, Copy, Debug)]
struct DrawItem {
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
        if is_on == self.y_sorted_layers.contains(&layer) {
            return;
        }
        self.scenery.forget_areas();
        self.y_sorted_layers.retain(|other| *other != layer);
        if is_on {
            self.y_sorted_layers.push(layer);
        }
    }

    /// Adds the actors that the camera sees.
    pub fn draw(&mut self, list: &mut DrawList, camera: &Camera) {
        self.draw_between(list, camera, 1.0);
    }

    /// Adds the actors that the camera sees, each a share of the way through the present step: at 0 it is where it was
    /// before the last [`update`](Self::update), and at 1 where it is now. It smooths a fixed time step.
    pub fn draw_between(&mut self, list: &mut DrawList, camera: &Camera, share: f32) {
        let view = camera.visible_area().expanded(Vec2::splat(CULL_MARGIN_PIXELS / camera.pixels_per_unit()));
        // Finding the actors borrows the whole world, so these are taken out of it meanwhile.
        let mut scratch = std::mem::take(&mut self.scratch);
        let mut areas = self.begin_scenery();
        // A sort by y needs each actor in the list by itself.
        let cached = if list.is_y_sorting() { None } else { areas.find(view) };
        let stills = cached
            .and_then(|cached| cached.content_for_view(|area| self.retain_stills(area)))
            .map(|stills| &*stills);

        match stills {
            Some(stills) => self.find_loose(view, stills, &mut scratch.slots),
            None => self.index.visit(view, |entry| scratch.slots.push(entry.slot)),
        }
        self.draw_in_order(list, view, share, &mut scratch, stills);
        let wants_area = self.count_stills(&scratch.slots, stills) && !list.is_y_sorting();
        if wants_area {
            areas.propose(view);
        }

        self.end_scenery(areas);
        scratch.slots.clear();
        self.scratch = scratch;
    }

    /// Adds the actors of the scratch's slots, each in its place among the still ones.
    fn draw_in_order(
        &self,
        list: &mut DrawList,
        view: Rect,
        share: f32,
        scratch: &mut DrawScratch,
        stills: Option<&StillActors>,
    ) {
        let DrawScratch { slots, items, sorted } = scratch;
        // In a large world each of these nodes misses the cache. Short loops let the misses overlap.
        sorted.extend(
            slots.iter().zip(0..).map(|(slot, item)| SortEntry { order: self.draw_order(*slot), item }),
        );
        items.extend(slots.iter().map(|slot| self.draw_item(*slot, share)));
        sorted.sort_unstable_by_key(|entry| entry.order);

        let mut stills_drawn = 0;
        for entry in sorted.drain(..) {
            let item = items[entry.item as usize];
            let mut draw_stills_below = |list: &mut DrawList| {
                if let Some(stills) = stills {
                    stills_drawn = stills.draw_below(Some(entry.order), stills_drawn, list, view);
                }
            };
            if let Some((sprite, bounds)) = self.sprite_of(item) {
                if bounds.overlaps(view) {
                    draw_stills_below(list);
                    list.push(sprite.layer(entry.order.layer));
                }
            } else if let Some(puppet) = self.node(slots[entry.item as usize]).visible_puppet()
                && puppet.paint_bounds(item.pose).overlaps(view)
            {
                draw_stills_below(list);
                let figure = Sprite::new(&puppet.outcome).transformed(item.pose);
                list.push(
                    figure.tinted(item.tint).flashed(item.flash).blend(item.blend).layer(entry.order.layer),
                );
            }
        }
        if let Some(stills) = stills {
            stills.draw_below(None, stills_drawn, list, view);
        }
        items.clear();
    }

    /// The sprite of an actor that shows, on layer 0, with the box around what it paints.
    #[inline]
    fn sprite_of(&self, item: DrawItem) -> Option<(Sprite, Rect)> {
        let DrawItem { art, pose, tint, flash, blend } = item;
        let sprite = Sprite::new(art?).transformed(pose).tinted(tint).flashed(flash).blend(blend);
        Some((sprite, self.shapes.paint_bounds(art?, pose)))
    }

    /// The same for an actor where it is now.
    pub(super) fn present_sprite(&self, slot: u32) -> Option<(Sprite, Rect)> {
        self.sprite_of(self.draw_item(slot, 1.0))
    }

    /// Where [`draw_between`](Self::draw_between) puts an actor's pivot, for a camera to follow.
    pub fn position_between(&self, id: ActorId, share: f32) -> Option<Vec2> {
        self.slot(id).map(|slot| self.pose_between(self.node(slot), share).translation)
    }

    /// Makes an actor's move in this step a jump, which is never drawn part of the way.
    pub fn skip_between(&mut self, id: ActorId) {
        let Some(slot) = self.slot(id) else { return };
        self.visit_subtree(slot, |world, slot| {
            let node = world.node_mut(slot);
            node.previous_pose = node.pose;
        });
    }

    #[inline]
    fn draw_item(&self, slot: u32, share: f32) -> DrawItem {
        let node = self.node(slot);
        let Actor { tint, flash, blend, .. } = node.actor;
        DrawItem { art: node.visible_art(), pose: self.pose_between(node, share), tint, flash, blend }
    }

    fn pose_between(&self, node: &Node, share: f32) -> Affine2 {
        if node.posed_in_step != self.step || !(0.0..1.0).contains(&share) {
            return node.pose;
        }
        let lerp = |from: Vec2, to: Vec2| from + (to - from) * share;
        Affine2::from_cols(
            lerp(node.previous_pose.x_axis, node.pose.x_axis),
            lerp(node.previous_pose.y_axis, node.pose.y_axis),
            lerp(node.previous_pose.translation, node.pose.translation),
        )
    }

    pub(super) fn draw_order(&self, slot: u32) -> DrawOrder {
        let Node { layer, root, serial, .. } = *self.node(slot);
        let root_y = if self.y_sorted_layers.contains(&layer) { sort_key(root.y) } else { 0 };
        DrawOrder { layer, root_y, root_serial: root.serial, serial }
    }
}
