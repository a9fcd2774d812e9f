//! Finds the symbols and layers that contain themselves, by depth-first search.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

pub(crate) struct Cycles<K> {
    /// The `(from, to)` links to remove so that no cycle is left.
    pub back_edges: BTreeSet<(K, K)>,
    /// The items reached. Once the back edges are removed, each item comes after all that it links to.
    pub post_order: Vec<K>,
}

enum VisitState {
    OnStack,
    Finished,
}

struct Visit<K> {
    item: K,
    links_left: Vec<K>,
}

/// Searches from each root in turn. `links` gives the items that an item refers to.
pub(crate) fn find_cycles<K: Copy + Hash + Ord>(
    roots: impl IntoIterator<Item = K>,
    links: impl Fn(K) -> Vec<K>,
) -> Cycles<K> {
    let mut cycles = Cycles { back_edges: BTreeSet::new(), post_order: Vec::new() };
    let mut states = HashMap::new();
    // The search does not recurse, since a long chain of links would overflow the thread's stack.
    let mut stack = Vec::new();
    for root in roots {
        if states.contains_key(&root) {
            continue;
        }
        states.insert(root, VisitState::OnStack);
        stack.push(Visit { item: root, links_left: links(root) });
        while let Some(visit) = stack.last_mut() {
            let item = visit.item;
            let Some(next) = visit.links_left.pop() else {
                states.insert(item, VisitState::Finished);
                cycles.post_order.push(item);
                stack.pop();
                continue;
            };
            match states.get(&next) {
                None => {
                    states.insert(next, VisitState::OnStack);
                    stack.push(Visit { item: next, links_left: links(next) });
                }
                Some(VisitState::OnStack) => {
                    cycles.back_edges.insert((item, next));
                }
                Some(VisitState::Finished) => {}
            }
        }
    }
    cycles
}
