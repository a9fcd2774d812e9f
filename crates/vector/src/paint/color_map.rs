//! Palette swaps.

use crate::Color;
use crate::stable_hash::{StableHash, StableHasher};

/// Colours to swap as art is baked, for teams and themes.
///
/// It applies to fills, strokes, gradient stops, patterns, floods and shadows, and not to bitmaps or
/// masks. A colour matches by its red, green and blue, and keeps its own transparency.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct ColorMap {
    swaps: Vec<Swap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Swap {
    /// This colour is always opaque, since alpha plays no part in a match.
    from: Color,
    to: Color,
}

impl ColorMap {
    /// A map that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a swap. If a colour is given twice, the last swap counts.
    pub fn swap(mut self, from: Color, to: Color) -> Self {
        self.swaps.push(Swap { from: from.with_alpha(1.0), to });
        self
    }

    /// What a colour becomes.
    pub fn apply(&self, color: Color) -> Color {
        let opaque = color.with_alpha(1.0);
        match self.swaps.iter().rfind(|swap| swap.from == opaque) {
            Some(swap) => swap.to.with_alpha(swap.to.alpha() * color.alpha()),
            None => color,
        }
    }
}

impl StableHash for ColorMap {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { swaps } = self;
        hasher.write_len(swaps.len());
        for Swap { from, to } in swaps {
            hasher.write(from);
            hasher.write(to);
        }
    }
}

/// Combines [`ColorMap`]s.
pub trait ColorMapExt {
    /// This map, with the swaps of `fallback` for the colours that it leaves alone.
    fn or(&self, fallback: &Self) -> Self;

    /// The fingerprint of art in these colours, given that of the art in its own.
    fn recolored_fingerprint(&self, fingerprint: u64) -> u64;
}

#[doc(hidden)]
impl ColorMapExt for ColorMap {
    fn or(&self, fallback: &Self) -> Self {
        // The last swap of a colour counts, so the fallback goes first.
        Self { swaps: [&fallback.swaps[..], &self.swaps].concat() }
    }

    fn recolored_fingerprint(&self, fingerprint: u64) -> u64 {
        if self.swaps.is_empty() {
            return fingerprint;
        }
        let mut hasher = StableHasher::new();
        hasher.write(&fingerprint);
        hasher.write(self);
        hasher.finish()
    }
}
