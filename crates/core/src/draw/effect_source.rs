//! A user's effect, as a draw list carries it to the renderer.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Tells effects apart. It is a hash of the WGSL, so two effects that were made from the same text share a
/// pipeline and a draw call. An effect never changes, so its id needs no generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectId(u64);

/// The checked WGSL of an effect. Two are equal if their ids are.
#[derive(Debug)]
pub struct EffectSource {
    id: EffectId,
    name: String,
    wgsl: String,
}

impl EffectSource {
    /// Gives the WGSL its id.
    pub fn new(name: &str, wgsl: String) -> Self {
        let mut hasher = DefaultHasher::new();
        wgsl.hash(&mut hasher);
        Self { id: EffectId(hasher.finish()), name: name.to_owned(), wgsl }
    }

    /// The effect's id.
    #[inline]
    pub fn id(&self) -> EffectId {
        self.id
    }

    /// What the user called the effect, for the labels of its GPU objects.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text to put in a sprite shader.
    pub fn wgsl(&self) -> &str {
        &self.wgsl
    }
}

impl PartialEq for EffectSource {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
