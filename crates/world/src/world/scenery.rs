//! Keeps the still actors around each view in a retained layer, so that a frame need not look at them.
//!
//! An actor that has changed is loose: it is hidden in those layers, and drawn by itself in its place among them.
//! Once many loose actors have come to rest, they are settled, and the layers are built again.

use spritekiln_core::internal::DrawListExt;
use spritekiln_core::{BlendMode, DrawList, Rect, RetainedId, RetainedLayer, Sprite};

use super::drawing::DrawOrder;
use super::node::Node;
use super::{VACANT, World};
use crate::area_cache::AreaCache;

/// Fewer still actors in view than this cost less to list than to retain.
const MIN_RETAINED: usize = 1024;
/// A shorter run of still actors between two loose ones is listed, since it would take a draw call.
const MIN_RETAINED_RUN: usize = 512;
/// An actor has come to rest once it has not changed in this many draws.
const DRAWS_TO_REST: u32 = 4;
/// Loose actors are settled once this many in view have come to rest, and one part in `SETTLED_PARTS` of the still.
const MIN_SETTLED: usize = 256;
const SETTLED_PARTS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Scenery {
    areas: AreaCache<StillActors>,
    loose_slots: Vec<u32>,
    draws: u32,
    should_settle: bool,
}

impl Scenery {
    pub fn forget_areas(&mut self) {
        self.areas = AreaCache::default();
    }
}

#[derive(Clone, Debug)]
struct StillActor {
    order: DrawOrder,
    id: RetainedId,
    sprite: Sprite,
    /// The box around what it paints. It is empty once the actor is hidden.
    bounds: Rect,
}

/// The actors of an area that were still when it was built.
#[derive(Clone, Debug)]
pub(super) struct StillActors {
    layer: RetainedLayer,
    /// In draw order, which is that of the layer too.
    actors: Vec<StillActor>,
    hidden: usize,
}

impl StillActors {
    /// Adds the actors from `start` on that are below an order, or else all the rest. Returns where it stopped.
    pub fn draw_below(
        &self,
        limit: Option<DrawOrder>,
        mut start: usize,
        list: &mut DrawList,
        view: Rect,
    ) -> usize {
        let is_below = |actor: &StillActor| limit.is_none_or(|limit| actor.order < limit);
        while let Some(first) = self.actors.get(start).filter(|first| is_below(first)) {
            let layer = first.order.layer;
            let end = start
                + self.actors[start..].partition_point(|actor| is_below(actor) && actor.order.layer == layer);
            if end - start >= MIN_RETAINED_RUN {
                list.push_layer_part(&self.layer, start..end, layer);
            } else {
                let in_view = self.actors[start..end].iter().filter(|actor| actor.bounds.overlaps(view));
                list.extend(in_view.map(|actor| actor.sprite.layer(layer)));
            }
            start = end;
        }
        start
    }

    /// An actor is flattened and not removed, so that the others keep their positions in the layer.
    fn hide(&mut self, order: DrawOrder) {
        let Ok(position) = self.actors.binary_search_by_key(&order, |actor| actor.order) else { return };
        let actor = &mut self.actors[position];
        self.layer.set(actor.id, actor.sprite.scaled(0.0));
        actor.bounds = Rect::EMPTY;
        self.hidden += 1;
    }
}

impl World {
    /// Notes that an actor is about to change or to go.
    #[inline]
    pub(super) fn loosen(&mut self, slot: u32) {
        let node = &mut self.nodes[slot as usize];
        node.changed_in_draw = self.scenery.draws;
        if node.is_loose {
            return;
        }
        node.is_loose = true;
        self.scenery.loose_slots.push(slot);
        let order = self.draw_order(slot);
        for stills in self.scenery.areas.iter_mut().filter_map(|cached| cached.content.as_mut()) {
            stills.hide(order);
        }
    }

    /// Starts a draw, and lends it the areas until [`end_scenery`](Self::end_scenery).
    pub(super) fn begin_scenery(&mut self) -> AreaCache<StillActors> {
        self.scenery.draws = self.scenery.draws.wrapping_add(1);
        if self.scenery.should_settle {
            self.settle();
        }
        let mut areas = std::mem::take(&mut self.scenery.areas);
        areas.retain(|cached| {
            cached.content.as_ref().is_none_or(|stills| stills.hidden * 2 < stills.actors.len())
        });
        areas
    }

    pub(super) fn end_scenery(&mut self, areas: AreaCache<StillActors>) {
        self.scenery.areas = areas;
    }

    fn has_come_to_rest(&self, node: &Node) -> bool {
        let is_between_poses = node.posed_in_step == self.step && node.previous_pose != node.pose;
        let still_draws = self.scenery.draws.wrapping_sub(node.changed_in_draw);
        // Other blend modes would need pipelines that `build_pipelines` does not build.
        let is_common = matches!(node.actor.blend, BlendMode::Normal | BlendMode::Add);
        // A retained layer holds one sprite for each actor.
        is_common
            && node.puppet.is_none()
            && still_draws >= DRAWS_TO_REST
            && !is_between_poses
            && !node.actor.is_active()
    }

    fn settle(&mut self) {
        let mut slots = std::mem::take(&mut self.scenery.loose_slots);
        slots.retain(|&slot| {
            let node = self.node(slot);
            let is_loose = node.serial != VACANT && !self.has_come_to_rest(node);
            self.node_mut(slot).is_loose = is_loose;
            is_loose
        });
        self.scenery.loose_slots = slots;
        self.scenery.should_settle = false;
        for cached in self.scenery.areas.iter_mut() {
            cached.content = None;
        }
    }

    pub(super) fn retain_stills(&self, area: Rect) -> StillActors {
        let mut found: Vec<(DrawOrder, u32)> = Vec::new();
        self.index.visit(area, |entry| {
            if !self.node(entry.slot).is_loose {
                found.push((self.draw_order(entry.slot), entry.slot));
            }
        });
        found.sort_unstable();
        let mut layer = RetainedLayer::new();
        let mut actors = Vec::with_capacity(found.len());
        for (order, slot) in found {
            let Some((sprite, bounds)) = self.present_sprite(slot) else { continue };
            actors.push(StillActor { order, id: layer.push(sprite), sprite, bounds });
        }
        StillActors { layer, actors, hidden: 0 }
    }

    /// Adds the slots of the loose actors that may be in view, by whichever way looks at fewer actors.
    pub(super) fn find_loose(&self, view: Rect, stills: &StillActors, slots: &mut Vec<u32>) {
        let loose_slots = &self.scenery.loose_slots;
        if loose_slots.len() <= stills.actors.len() {
            slots.extend(loose_slots.iter().filter(|slot| self.index.touches(**slot, view)));
            return;
        }
        self.index.visit(view, |entry| slots.push(entry.slot));
        slots.retain(|slot| self.node(*slot).is_loose);
    }

    /// Looks at the actors that a draw has listed one by one, and decides whether to settle before the next draw.
    /// Returns whether the view had no area, and would gain by one.
    pub(super) fn count_stills(&mut self, listed_slots: &[u32], stills: Option<&StillActors>) -> bool {
        if listed_slots.len() < MIN_SETTLED {
            return false;
        }
        let mut settled = 0;
        let mut resting = 0;
        for node in
            listed_slots.iter().map(|slot| self.node(*slot)).filter(|node| node.visible_art().is_some())
        {
            settled += usize::from(!node.is_loose);
            resting += usize::from(node.is_loose && self.has_come_to_rest(node));
        }
        let retained = stills.map_or(settled, |stills| stills.actors.len());
        let is_worth_retaining = retained + resting >= MIN_RETAINED;
        self.scenery.should_settle |=
            is_worth_retaining && resting >= MIN_SETTLED.max(retained / SETTLED_PARTS);
        stills.is_none() && is_worth_retaining
    }
}
