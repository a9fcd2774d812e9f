//! An actor's place in the tree, and all that is worked out from it.

use glam::Affine2;
use spritekiln_core::{HitShape, Rect, SpriteId};

use super::index::Entry;
use super::{ActorId, World};
use crate::Actor;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub actor: Actor,
    /// Counts the actors that have been spawned, so it is also the order within a layer.
    pub serial: u64,
    pub links: Links,
    pub pose: Affine2,
    /// The pose at the start of the step `posed_in`.
    pub before: Affine2,
    pub posed_in: u32,
    pub born_in: u32,
    pub shown: Option<SpriteId>,
    pub layer: i32,
    pub is_visible: bool,
    /// Whether it is on the list of those that time changes.
    pub is_listed: bool,
    /// The y and the serial of its topmost ancestor, which it is sorted with.
    pub root: (f32, u64),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Links {
    pub parent: Option<u32>,
    first_child: Option<u32>,
    previous: Option<u32>,
    next: Option<u32>,
}

impl Node {
    pub fn new(actor: Actor, serial: u64, step: u32) -> Self {
        let (pose, links) = (Affine2::IDENTITY, Links::default());
        Self {
            actor,
            serial,
            links,
            pose,
            before: pose,
            posed_in: step,
            born_in: step,
            shown: None,
            layer: 0,
            is_visible: true,
            is_listed: false,
            root: (0.0, serial),
        }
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

    /// Moves a node from its parent's children to those of another, or of none.
    pub(super) fn link(&mut self, slot: u32, parent: Option<u32>) {
        let Links { parent: old, first_child, previous, next } = self.node(slot).links;
        match (previous, old) {
            (Some(previous), _) => self.node_mut(previous).links.next = next,
            (None, Some(old)) => self.node_mut(old).links.first_child = next,
            (None, None) => {}
        }
        if let Some(next) = next {
            self.node_mut(next).links.previous = previous;
        }
        let next = parent.and_then(|parent| self.node_mut(parent).links.first_child.replace(slot));
        if let Some(next) = next {
            self.node_mut(next).links.previous = Some(slot);
        }
        self.node_mut(slot).links = Links { parent, first_child, previous: None, next };
    }

    /// Visits a node and its descendants, parents first. It needs no stack, however deep they are.
    pub(super) fn walk(&mut self, top: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut current = Some(top);
        while let Some(slot) = current {
            visit(self, slot);
            let ancestors = std::iter::successors(Some(slot), |slot| self.node(*slot).links.parent);
            let after =
                || ancestors.take_while(|slot| *slot != top).find_map(|slot| self.node(slot).links.next);
            current = self.node(slot).links.first_child.or_else(after);
        }
    }

    /// Works out one node from its actor and its parent, and files it in the index.
    pub(super) fn place(&mut self, slot: u32) {
        let parent = self.node(slot).links.parent.map(|parent| self.node(parent));
        let inherited = parent.map(|parent| (parent.pose, parent.layer, parent.is_visible, parent.root));
        let (node, step) = (&mut self.nodes[slot as usize], self.step);
        if std::mem::replace(&mut node.posed_in, step) != step {
            node.before = node.pose;
        }
        let actor = &node.actor;
        (node.pose, node.layer, node.is_visible, node.root) = match inherited {
            Some((pose, layer, is_visible, root)) => (
                pose * actor.transform(),
                layer.saturating_add(actor.layer),
                is_visible && actor.is_visible,
                root,
            ),
            None => (actor.transform(), actor.layer, actor.is_visible, (actor.position.y, node.serial)),
        };
        // Half way through a flip or a sharp turn, a blend of the two would be flat.
        if node.before.x_axis.dot(node.pose.x_axis) <= 0.0 || node.before.y_axis.dot(node.pose.y_axis) <= 0.0
        {
            node.before.matrix2 = node.pose.matrix2;
        }
        if node.born_in == step || !node.before.is_finite() {
            node.before = node.pose;
        }
        node.shown = actor.shown();
        if actor.is_lively() && !std::mem::replace(&mut node.is_listed, true) {
            self.lively.push(slot);
        }

        let collider = self.shapes.collider(actor, node.shown);
        let hit = collider.iter().map(|shape| shape.bounds_after(node.pose)).fold(Rect::EMPTY, Rect::union);
        let drawn = node.shown.filter(|_| node.is_visible);
        let reach = drawn.map_or(hit, |art| {
            self.shapes.brush(art, node.pose).union(self.shapes.brush(art, node.before)).union(hit)
        });
        let is_box =
            matches!(collider, [HitShape::Rect(_)]) && node.pose.x_axis.y == 0.0 && node.pose.y_axis.x == 0.0;
        if node.pose.is_finite() && reach.min.cmple(reach.max).all() {
            self.index.put(Entry { reach, hit, slot, flags: actor.flags, is_box });
        } else {
            self.index.remove(slot);
        }
    }
}
