//! Ids for things that are replaced by newer versions of themselves.

use std::hash::{BuildHasher, RandomState};

/// One version of something, such as an atlas, which each bake replaces. Two are equal only if they stand for
/// the same version of the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GenerationalId {
    /// The lineage is random, which keeps unrelated things apart with no global counter.
    lineage: u64,
    generation: u64,
}

impl GenerationalId {
    /// The first version of a new thing.
    pub fn unique() -> Self {
        Self { lineage: RandomState::new().hash_one(()), generation: 0 }
    }

    /// The version that replaces this one.
    #[must_use]
    pub fn next(self) -> Self {
        Self { generation: self.generation + 1, ..self }
    }
}
