//! An actor, with all that is worked out from it and from its ancestors.

use glam::Affine2;
use spritekiln_core::{HitShape, Rect, SpriteId};

use super::art_shapes::{ArtShapes, PosedPuppet, collider_of};
use super::hierarchy::Links;
use super::spatial_index::{Entry, holds_a_point};
use super::{ActorId, World};
use crate::Actor;

/// What a world keeps in each slot.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub actor: Actor,
    /// Serials count the actors that have been spawned, so they are also the order within a layer.
    pub serial: u64,
    pub links: Links,
    /// The transform from the actor's own space to the world.
    pub pose: Affine2,
    /// The pose at the start of the step `posed_in_step`, which drawing interpolates from.
    pub previous_pose: Affine2,
    /// The last step in which the pose was worked out.
    pub posed_in_step: u32,
    spawned_in_step: u32,
    /// The actor's present art, whether or not it is visible.
    pub shown: Option<SpriteId>,
    /// The same for an actor that is a puppet.
    pub puppet: Option<Box<PosedPuppet>>,
    /// The sum of the layers of the actor and its ancestors.
    pub layer: i32,
    /// Whether the actor and all its ancestors are visible.
    pub is_visible: bool,
    /// Whether the slot is in the world's `active_slots`.
    pub is_in_active_list: bool,
    /// Whether the slot is among the scenery's loose ones, and so in none of its retained layers.
    pub is_loose: bool,
    /// The number of draws that there had been when the actor last changed.
    pub changed_in_draw: u32,
    pub root: Root,
}

/// A node's topmost ancestor, which the node is sorted with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub y: f32,
    pub serial: u64,
}

/// What a child takes from its parent.
#[derive(Clone, Copy)]
struct Inherited {
    pose: Affine2,
    layer: i32,
    is_visible: bool,
    root: Root,
}

impl Node {
    pub fn new(actor: Actor, serial: u64, step: u32) -> Self {
        Self {
            actor,
            serial,
            links: Links::default(),
            pose: Affine2::IDENTITY,
            previous_pose: Affine2::IDENTITY,
            posed_in_step: step,
            spawned_in_step: step,
            shown: None,
            puppet: None,
            layer: 0,
            is_visible: true,
            is_in_active_list: false,
            is_loose: false,
            changed_in_draw: 0,
            root: Root { y: 0.0, serial },
        }
    }

    /// The art to draw, which a hidden actor does not have.
    pub fn visible_art(&self) -> Option<SpriteId> {
        if self.is_visible { self.shown } else { None }
    }

    pub fn visible_puppet(&self) -> Option<&PosedPuppet> {
        self.puppet.as_deref().filter(|_| self.is_visible)
    }

    /// The shapes that it is hit on, in its own space.
    pub fn collider<'a>(&'a self, shapes: &'a ArtShapes) -> &'a [HitShape] {
        let art = match &self.puppet {
            Some(puppet) => Some(&puppet.shapes),
            None => self.shown.and_then(|id| shapes.get(id)),
        };
        collider_of(&self.actor, art)
    }

    /// The box around all that it paints in a pose, if it shows.
    fn paint_bounds(&self, pose: Affine2, shapes: &ArtShapes) -> Option<Rect> {
        match self.visible_puppet() {
            Some(puppet) => Some(puppet.paint_bounds(pose)),
            None => self.visible_art().map(|art| shapes.paint_bounds(art, pose)),
        }
    }

    fn inherited_by_children(&self) -> Inherited {
        Inherited { pose: self.pose, layer: self.layer, is_visible: self.is_visible, root: self.root }
    }

    /// Works out the node's fields from its actor and its parent.
    fn resolve(&mut self, parent: Option<Inherited>, step: u32) {
        if self.posed_in_step != step {
            self.posed_in_step = step;
            self.previous_pose = self.pose;
        }
        let actor = &self.actor;
        if let Some(parent) = parent {
            self.pose = parent.pose * actor.transform();
            self.layer = parent.layer.saturating_add(actor.layer);
            self.is_visible = parent.is_visible && actor.is_visible;
            self.root = parent.root;
        } else {
            self.pose = actor.transform();
            self.layer = actor.layer;
            self.is_visible = actor.is_visible;
            self.root = Root { y: actor.position.y, serial: self.serial };
        }
        // Half way through a flip or a sharp turn, a blend of the two poses would be flat.
        if self.previous_pose.x_axis.dot(self.pose.x_axis) <= 0.0
            || self.previous_pose.y_axis.dot(self.pose.y_axis) <= 0.0
        {
            self.previous_pose.matrix2 = self.pose.matrix2;
        }
        if self.spawned_in_step == step || !self.previous_pose.is_finite() {
            self.previous_pose = self.pose;
        }
        self.shown = actor.shown();
    }

    /// The node's entry for the spatial index. It has none if it can be neither seen nor hit.
    fn index_entry(&self, slot: u32, shapes: &ArtShapes) -> Option<Entry> {
        let collider = self.collider(shapes);
        let hit_bounds =
            collider.iter().map(|shape| shape.bounds_after(self.pose)).fold(Rect::EMPTY, Rect::union);
        let bounds =
            match self.paint_bounds(self.pose, shapes).zip(self.paint_bounds(self.previous_pose, shapes)) {
                Some((now, before)) => now.union(before).union(hit_bounds),
                None => hit_bounds,
            };
        if !self.pose.is_finite() || !holds_a_point(bounds) {
            return None;
        }
        let is_axis_aligned = self.pose.x_axis.y == 0.0 && self.pose.y_axis.x == 0.0;
        let is_box = matches!(collider, [HitShape::Rect(_)]) && is_axis_aligned;
        Some(Entry { bounds, hit_bounds, slot, flags: self.actor.flags, is_box })
    }
}

impl World {
    pub(super) fn node(&self, slot: u32) -> &Node {
        &self.nodes[slot as usize]
    }

    pub(super) fn node_mut(&mut self, slot: u32) -> &mut Node {
        &mut self.nodes[slot as usize]
    }

    pub(super) fn id(&self, slot: u32) -> ActorId {
        ActorId { slot, serial: self.node(slot).serial }
    }

    /// Brings a node, the active list, the scenery and the spatial index up to date after a change to the node's actor
    /// or to its parent.
    pub(super) fn refresh(&mut self, slot: u32) {
        self.loosen(slot);
        let parent = self.node(slot).links.parent.map(|parent| self.node(parent).inherited_by_children());
        let node = &mut self.nodes[slot as usize];
        node.resolve(parent, self.step);
        match node.actor.pose() {
            Some(pose) => {
                node.puppet.get_or_insert_default().set_pose(&pose, &mut self.evaluator, &self.shapes)
            }
            None => node.puppet = None,
        }
        if node.actor.is_active() && !node.is_in_active_list {
            node.is_in_active_list = true;
            self.active_slots.push(slot);
        }
        match node.index_entry(slot, &self.shapes) {
            Some(entry) => self.index.insert(entry),
            None => self.index.remove(slot),
        }
    }
}
