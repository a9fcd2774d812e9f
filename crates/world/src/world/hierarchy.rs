//! The tree of parents and children, kept as links between slots.

use super::World;

/// The slots of a node's relatives. The children of one parent form a doubly linked list.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Links {
    pub parent: Option<u32>,
    first_child: Option<u32>,
    previous_sibling: Option<u32>,
    next_sibling: Option<u32>,
}

impl World {
    /// Moves a node from its parent's children to those of another, or of none.
    pub(super) fn reparent(&mut self, slot: u32, parent: Option<u32>) {
        self.unlink(slot);
        let mut next_sibling = None;
        if let Some(parent) = parent {
            let links = &mut self.node_mut(parent).links;
            next_sibling = links.first_child;
            links.first_child = Some(slot);
        }
        if let Some(next) = next_sibling {
            self.node_mut(next).links.previous_sibling = Some(slot);
        }
        let links = &mut self.node_mut(slot).links;
        links.parent = parent;
        links.previous_sibling = None;
        links.next_sibling = next_sibling;
    }

    /// Makes a node's parent and siblings skip it.
    fn unlink(&mut self, slot: u32) {
        let Links { parent, previous_sibling, next_sibling, .. } = self.node(slot).links;
        if let Some(previous) = previous_sibling {
            self.node_mut(previous).links.next_sibling = next_sibling;
        } else if let Some(parent) = parent {
            self.node_mut(parent).links.first_child = next_sibling;
        }
        if let Some(next) = next_sibling {
            self.node_mut(next).links.previous_sibling = previous_sibling;
        }
    }

    /// Whether a node is `root` or one of its descendants.
    pub(super) fn is_in_subtree(&self, slot: u32, root: u32) -> bool {
        let mut ancestors = std::iter::successors(Some(slot), |slot| self.node(*slot).links.parent);
        ancestors.any(|ancestor| ancestor == root)
    }

    /// Visits a node and its descendants, parents first. It needs no stack, however deep they are.
    pub(super) fn visit_subtree(&mut self, root: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut current = Some(root);
        while let Some(slot) = current {
            visit(self, slot);
            current = self.next_in_subtree(slot, root);
        }
    }

    /// The node after this one in a depth-first walk that stays under `root`.
    #[inline]
    fn next_in_subtree(&self, slot: u32, root: u32) -> Option<u32> {
        if let Some(child) = self.node(slot).links.first_child {
            return Some(child);
        }
        let mut ancestor = slot;
        while ancestor != root {
            let links = &self.node(ancestor).links;
            if links.next_sibling.is_some() {
                return links.next_sibling;
            }
            ancestor = links.parent?;
        }
        None
    }
}
