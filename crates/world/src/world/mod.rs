//! A world of retained actors: their ids, and the calls that add, change and remove them.

mod art_shapes;
mod drawing;
mod hierarchy;
mod node;
mod queries;
mod scenery;
mod spatial_index;
mod update;

use std::hash::{BuildHasher, RandomState};
use std::panic::{RefUnwindSafe, UnwindSafe};

use glam::Affine2;
use spritekiln_animate::internal::Evaluator;
use spritekiln_core::{Error, Library, Result};

use self::art_shapes::ArtShapes;
use self::drawing::DrawScratch;
use self::node::Node;
use self::scenery::Scenery;
use self::spatial_index::SpatialIndex;
use self::update::EventSource;
use crate::Actor;

/// The serial of a slot that holds no actor.
const VACANT: u64 = 0;

/// A handle to an [`Actor`] in a [`World`]. Once the actor is gone, it never stands for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActorId {
    slot: u32,
    serial: u64,
}

/// Sprites that stay from frame to frame, with parents, velocities and clips.
///
/// A frame costs in proportion to what moves and what is in view, however large the world is. Where a thousand or more
/// actors in view stand still, they stay on the GPU, in a [`RetainedLayer`](spritekiln_core::RetainedLayer).
#[derive(Clone, Debug)]
pub struct World {
    nodes: Vec<Node>,
    free_slots: Vec<u32>,
    next_serial: u64,
    shapes: ArtShapes,
    evaluator: Evaluator,
    index: SpatialIndex,
    /// The slots of the actors that time changes. An update visits only these.
    active_slots: Vec<u32>,
    event_sources: Vec<EventSource>,
    /// The number of updates so far.
    step: u32,
    /// The length of the last update.
    step_seconds: f32,
    y_sorted_layers: Vec<i32>,
    scenery: Scenery,
    scratch: DrawScratch,
}

// Programs may hold a world across `catch_unwind`. Only the art in it would forbid that, and it never changes that art.
impl UnwindSafe for World {}
impl RefUnwindSafe for World {}

impl World {
    /// An empty world, which takes the sizes and hit shapes of the library's art.
    pub fn new(library: &Library) -> Self {
        let mut world = Self {
            nodes: Vec::new(),
            free_slots: Vec::new(),
            next_serial: random_first_serial(),
            shapes: ArtShapes::default(),
            evaluator: Evaluator::default(),
            index: SpatialIndex::default(),
            active_slots: Vec::new(),
            event_sources: Vec::new(),
            step: 0,
            step_seconds: 0.0,
            y_sorted_layers: Vec::new(),
            scenery: Scenery::default(),
            scratch: DrawScratch::default(),
        };
        world.sync(library);
        world
    }

    /// Takes in art that was added or reloaded since. It costs nothing if the library is unchanged.
    /// Until then, new art is drawn without culling, and nothing hits it.
    pub fn sync(&mut self, library: &Library) {
        if self.shapes.is_behind(library) {
            self.shapes.copy_from(library);
            // An edit that changes nothing still refreshes each node's bounds.
            self.edit_all(|_, _| {});
        }
    }

    /// Adds an actor, above the earlier ones of its layer.
    pub fn spawn(&mut self, actor: Actor) -> ActorId {
        let mut node = Node::new(actor, self.next_serial, self.step);
        self.next_serial += 1;
        let slot = match self.free_slots.pop() {
            Some(slot) => {
                // The slot stays in the active list until the update after its last actor was despawned.
                node.is_in_active_list = self.node(slot).is_in_active_list;
                node.is_loose = self.node(slot).is_loose;
                *self.node_mut(slot) = node;
                slot
            }
            None => {
                self.nodes.push(node);
                self.nodes.len() as u32 - 1
            }
        };
        self.refresh(slot);
        self.id(slot)
    }

    /// Removes an actor and all its descendants.
    pub fn despawn(&mut self, id: ActorId) -> Option<Actor> {
        let slot = self.slot(id)?;
        let actor = std::mem::take(&mut self.node_mut(slot).actor);
        self.reparent(slot, None);
        self.visit_subtree(slot, |world, slot| {
            world.loosen(slot);
            world.index.remove(slot);
            world.free_slots.push(slot);
            let node = world.node_mut(slot);
            node.serial = VACANT;
            node.actor = Actor::default();
            node.puppet = None;
        });
        Some(actor)
    }

    /// Makes an actor the child of another, or of none. Its own fields stay, and now count from that parent.
    ///
    /// # Errors
    /// One of the two is gone, or the parent is the child or one of its descendants.
    pub fn set_parent(&mut self, child: ActorId, parent: impl Into<Option<ActorId>>) -> Result<()> {
        let child = self.slot(child).ok_or(Error::StaleId)?;
        let parent = match parent.into() {
            Some(parent) => Some(self.slot(parent).ok_or(Error::StaleId)?),
            None => None,
        };
        if parent.is_some_and(|parent| self.is_in_subtree(parent, child)) {
            return Err(Error::OwnAncestor);
        }
        self.reparent(child, parent);
        self.visit_subtree(child, Self::refresh);
        Ok(())
    }

    /// An actor's parent.
    pub fn parent(&self, id: ActorId) -> Option<ActorId> {
        self.node(self.slot(id)?).links.parent.map(|parent| self.id(parent))
    }

    /// An actor. `world[id]` gives the same, and panics if it is gone.
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.slot(id).map(|slot| &self.node(slot).actor)
    }

    /// The transform from an actor's own space to the world, through all its parents.
    pub fn transform(&self, id: ActorId) -> Option<Affine2> {
        self.slot(id).map(|slot| self.node(slot).pose)
    }

    /// Changes an actor, unless it is gone.
    pub fn edit<T>(&mut self, id: ActorId, edit: impl FnOnce(&mut Actor) -> T) -> Option<T> {
        let slot = self.slot(id)?;
        let result = edit(&mut self.node_mut(slot).actor);
        self.visit_subtree(slot, Self::refresh);
        Some(result)
    }

    /// Changes every actor.
    pub fn edit_all(&mut self, mut edit: impl FnMut(ActorId, &mut Actor)) {
        for root in 0..self.nodes.len() as u32 {
            if self.node(root).serial != VACANT && self.node(root).links.parent.is_none() {
                self.visit_subtree(root, |world, slot| {
                    edit(world.id(slot), &mut world.node_mut(slot).actor);
                    world.refresh(slot);
                });
            }
        }
    }

    /// Removes the actors that fail the test, with their descendants.
    pub fn retain(&mut self, mut keep: impl FnMut(ActorId, &Actor) -> bool) {
        for slot in 0..self.nodes.len() as u32 {
            if self.node(slot).serial == VACANT {
                continue;
            }
            let id = self.id(slot);
            let is_kept = keep(id, &self.node(slot).actor);
            if !is_kept {
                self.despawn(id);
            }
        }
    }

    /// Every actor, in no set order.
    pub fn actors(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        let living = self.nodes.iter().zip(0..).filter(|(node, _)| node.serial != VACANT);
        living.map(|(node, slot)| (ActorId { slot, serial: node.serial }, &node.actor))
    }

    /// The number of actors.
    pub fn len(&self) -> usize {
        self.nodes.len() - self.free_slots.len()
    }

    /// Whether the world has no actor.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The slot of an actor, unless it is gone.
    fn slot(&self, id: ActorId) -> Option<u32> {
        let node = self.nodes.get(id.slot as usize)?;
        if node.serial == id.serial { Some(id.slot) } else { None }
    }
}

impl std::ops::Index<ActorId> for World {
    type Output = Actor;

    fn index(&self, id: ActorId) -> &Actor {
        self.get(id).expect("the actor was despawned, or belongs to another world")
    }
}

/// A random start keeps the ids of two worlds apart.
fn random_first_serial() -> u64 {
    let random = RandomState::new().hash_one(());
    // The shift leaves room to count up, and an odd number is never `VACANT`.
    (random >> 2) | 1
}
