mod drawing;
mod index;
mod node;
mod queries;
mod shapes;

use std::hash::{BuildHasher, RandomState};

use glam::Affine2;
use spritekiln_core::{Clip, ClipEvent, ClipPlayer, Error, Library, Result};

use self::drawing::InView;
use self::index::Index;
use self::node::Node;
use self::shapes::Shapes;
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
/// A frame costs in proportion to what moves and what is in view, however large the world is.
#[derive(Clone, Debug)]
pub struct World {
    nodes: Vec<Node>,
    free_slots: Vec<u32>,
    next_serial: u64,
    shapes: Shapes,
    index: Index,
    lively: Vec<u32>,
    /// The players whose last step had events, as they were before it.
    eventful: Vec<(ActorId, Clip, ClipPlayer)>,
    step: u32,
    step_seconds: f32,
    y_sorted_layers: Vec<i32>,
    in_view: InView,
}

impl World {
    /// An empty world, which takes the sizes and hit shapes of the library's art.
    pub fn new(library: &Library) -> Self {
        let mut world = Self {
            nodes: Vec::new(),
            free_slots: Vec::new(),
            // A random start keeps the ids of two worlds apart.
            next_serial: RandomState::new().hash_one(()) >> 2 | 1,
            shapes: Shapes::default(),
            index: Index::default(),
            lively: Vec::new(),
            eventful: Vec::new(),
            step: 0,
            step_seconds: 0.0,
            y_sorted_layers: Vec::new(),
            in_view: InView::default(),
        };
        world.sync(library);
        world
    }

    /// Takes in art that was added or reloaded since. It costs nothing if the library is unchanged.
    /// Until then, new art is drawn without culling, and nothing hits it.
    pub fn sync(&mut self, library: &Library) {
        if self.shapes.sync(library) {
            self.edit_all(|_, _| {});
        }
    }

    /// Adds an actor, above the earlier ones of its layer.
    pub fn spawn(&mut self, actor: Actor) -> ActorId {
        let node = Node::new(actor, self.next_serial, self.step);
        self.next_serial += 1;
        let slot = self.free_slots.pop().unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(slot as usize) {
            // The slot may still be on the list of the lively.
            Some(old) => *old = Node { is_listed: old.is_listed, ..node },
            None => self.nodes.push(node),
        }
        self.place(slot);
        self.id(slot)
    }

    /// Removes an actor and all its descendants.
    pub fn despawn(&mut self, id: ActorId) -> Option<Actor> {
        let slot = self.slot(id)?;
        let actor = std::mem::take(&mut self.node_mut(slot).actor);
        self.link(slot, None);
        self.walk(slot, |world, slot| {
            world.index.remove(slot);
            world.free_slots.push(slot);
            let node = world.node_mut(slot);
            (node.serial, node.actor) = (VACANT, Actor::default());
        });
        Some(actor)
    }

    /// Makes an actor the child of another, or of none. Its own fields stay, and now count from that parent.
    ///
    /// # Errors
    /// One of the two is gone, or the parent is the child or one of its descendants.
    pub fn set_parent(&mut self, child: ActorId, parent: impl Into<Option<ActorId>>) -> Result<()> {
        let slot = |id: ActorId| self.slot(id).ok_or(Error::StaleId);
        let (child, parent) = (slot(child)?, parent.into().map(slot).transpose()?);
        if std::iter::successors(parent, |slot| self.node(*slot).links.parent).any(|slot| slot == child) {
            return Err(Error::OwnAncestor);
        }
        self.link(child, parent);
        self.walk(child, Self::place);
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

    /// From an actor's own space to the world, through all its parents.
    pub fn transform(&self, id: ActorId) -> Option<Affine2> {
        self.slot(id).map(|slot| self.node(slot).pose)
    }

    /// Changes an actor, unless it is gone.
    pub fn edit<T>(&mut self, id: ActorId, edit: impl FnOnce(&mut Actor) -> T) -> Option<T> {
        let slot = self.slot(id)?;
        let outcome = edit(&mut self.node_mut(slot).actor);
        self.walk(slot, Self::place);
        Some(outcome)
    }

    /// Changes every actor.
    pub fn edit_all(&mut self, mut edit: impl FnMut(ActorId, &mut Actor)) {
        for top in 0..self.nodes.len() as u32 {
            if self.node(top).serial != VACANT && self.node(top).links.parent.is_none() {
                self.walk(top, |world, slot| {
                    edit(world.id(slot), &mut world.node_mut(slot).actor);
                    world.place(slot);
                });
            }
        }
    }

    /// Removes the actors that fail the test, with their descendants.
    pub fn retain(&mut self, mut keep: impl FnMut(ActorId, &Actor) -> bool) {
        for slot in 0..self.nodes.len() as u32 {
            if self.node(slot).serial != VACANT && !keep(self.id(slot), &self.node(slot).actor) {
                self.despawn(self.id(slot));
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

    /// Whether it has no actor.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Begins a step: moves actors by their velocities and advances their clips. A time that is not a
    /// number above 0 counts as 0.
    pub fn update(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        (self.step, self.step_seconds) = (self.step.wrapping_add(1), seconds);
        self.eventful.clear();
        let mut lively = std::mem::take(&mut self.lively);
        lively.retain(|&slot| {
            let Node { actor, serial, is_listed, .. } = &mut self.nodes[slot as usize];
            if !actor.is_lively() {
                *is_listed = false;
                return false;
            }
            actor.position += actor.velocity * seconds;
            actor.rotation += actor.spin * seconds;
            if let (Some(clip), before) = (&actor.clip, actor.player)
                && actor.player.advance(clip, seconds).next().is_some()
            {
                self.eventful.push((ActorId { slot, serial: *serial }, clip.clone(), before));
            }
            self.walk(slot, Self::place);
            true
        });
        lively.append(&mut self.lively);
        self.lively = lively;
    }

    /// What the clips reached in the last [`update`](Self::update).
    pub fn events(&self) -> impl Iterator<Item = (ActorId, ClipEvent<'_>)> {
        self.eventful.iter().flat_map(|(id, clip, player)| {
            { *player }.advance(clip, self.step_seconds).map(|event| (*id, event))
        })
    }

    fn slot(&self, id: ActorId) -> Option<u32> {
        self.nodes.get(id.slot as usize).filter(|node| node.serial == id.serial).map(|_| id.slot)
    }
}

impl std::ops::Index<ActorId> for World {
    type Output = Actor;

    fn index(&self, id: ActorId) -> &Actor {
        self.get(id).expect("the actor was despawned, or belongs to another world")
    }
}
