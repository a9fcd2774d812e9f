//! A cache that forgets what has not been asked for lately.

use std::collections::HashMap;
use std::hash::Hash;

/// A value is forgotten once this many others have been asked for twice over. A text keeps the art that it shows.
const VALUES_PER_GENERATION: usize = 4096;

pub(crate) struct Cache<K, V> {
    recent: HashMap<K, V>,
    /// What `recent` held when it was last full.
    older: HashMap<K, V>,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { recent: HashMap::new(), older: HashMap::new() }
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn get_or_make(&mut self, key: K, make: impl FnOnce(&K) -> V) -> V {
        if self.recent.len() >= VALUES_PER_GENERATION {
            self.older = std::mem::take(&mut self.recent);
        }
        let find = |key: &K| self.older.remove(key).unwrap_or_else(|| make(key));
        self.recent.entry(key).or_insert_with_key(find).clone()
    }
}
