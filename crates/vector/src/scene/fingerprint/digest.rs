//! Makes a fingerprint in two stages, so that a deferred drawing can keep the first in place of its tree.

use glam::Vec2;

use super::grid::Grid;
use super::tree::hash_tree;
use crate::internal::DrawingExt;
use crate::scene::Content;
use crate::stable_hash::StableHasher;
use crate::{ColorMap, Drawing, Rect};

/// All drawings that paint nothing have this fingerprint.
const EMPTY_FINGERPRINT: u64 = 0;
/// Bounds and pivots come from rounded arithmetic, so copies agree on them less closely than on their paths.
/// They are snapped to a grid that is this many times as coarse.
const BOUNDS_COARSENESS: f64 = 4.0;

/// A hash that is equal for drawings that look the same around their pivots.
pub(crate) fn fingerprint(drawing: &Drawing, pivot: Vec2) -> u64 {
    if let Content::Lazy(tree) = &drawing.content {
        // Its bounds are not known yet, and are not worked out for this.
        let mut hasher = StableHasher::new();
        hasher.write(&tree.identity);
        for point in [drawing.bounds.min, drawing.bounds.max, pivot] {
            hasher.write(&(point.x, point.y));
        }
        return hasher.finish();
    }
    let bounds = drawing.bounds();
    if bounds.is_empty() {
        return EMPTY_FINGERPRINT;
    }
    let digest = Digest::of(drawing);
    let mut grid = digest.grid.coarsened(BOUNDS_COARSENESS);
    let mut hasher = StableHasher::new();
    hasher.write(&digest.hash);
    for point in [bounds.min, bounds.max, pivot] {
        hasher.write(&grid.snap(point.as_dvec2()));
    }
    hasher.finish()
}

/// The hash of a drawing's tree, without its bounds or a pivot.
#[derive(Clone, Copy)]
pub(crate) struct Digest {
    hash: u64,
    /// The grid that the tree's points were snapped to. The bounds and the pivot are measured on it too.
    grid: Grid,
}

impl Digest {
    pub(crate) fn of(drawing: &Drawing) -> Self {
        match &drawing.content {
            Content::Tree(_) | Content::Lazy(_) => {
                let mut grid = Grid::for_size(drawing.bounds().size().max_element());
                let hash = hash_tree(&drawing.root(), &mut grid);
                Self { hash, grid }
            }
            Content::Deferred { digest, .. } => *digest,
        }
    }

    /// The digest of a drawing whose tree is not at hand, from a hash that stands for that tree.
    pub(crate) fn standing_for(hash: u64, bounds: Rect) -> Self {
        Self { hash, grid: Grid::for_size(bounds.size().max_element()) }
    }

    /// The digest of a deferred drawing after a colour map, found without making its tree.
    pub(crate) fn recolored(self, colors: &ColorMap) -> Self {
        let mut hasher = StableHasher::new();
        hasher.write(&self.hash);
        hasher.write(colors);
        Self { hash: hasher.finish(), ..self }
    }
}
