//! Finds the symbols and layers that contain themselves.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

/// Gives the links to cut so that no cycle is left, and the items with each after all that it then links to.
pub(crate) fn find_cycles<K: Copy + Hash + Ord>(
    items: impl IntoIterator<Item = K>,
    links: impl Fn(K) -> Vec<K>,
) -> (BTreeSet<(K, K)>, Vec<K>) {
    let (mut cuts, mut order, mut is_done) = (BTreeSet::new(), Vec::new(), HashMap::new());
    for item in items {
        // A stack of our own, since a chain can be longer than the thread's.
        let mut path = Vec::from_iter((!is_done.contains_key(&item)).then(|| (item, links(item))));
        while let Some((last, left)) = path.last_mut() {
            is_done.insert(*last, left.is_empty());
            match left.pop().map(|next| (next, is_done.get(&next))) {
                Some((next, None)) => path.push((next, links(next))),
                Some((next, Some(false))) => _ = cuts.insert((*last, next)),
                Some(_) => {}
                None => order.extend(path.pop().map(|(last, _)| last)),
            }
        }
    }
    (cuts, order)
}
