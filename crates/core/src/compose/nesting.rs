//! Where a list keeps its masks and its groups.

use std::ops::Range;

use super::group::ListedGroup;
use super::mask::ListedMask;
use crate::DrawList;
use crate::internal::Placement;

/// Masks nest this deep, and so do groups. Its twin is in `mask.wgsl`.
pub const MAX_NESTING: u32 = 8;
/// A list holds this many masks, and as many groups.
pub const MAX_SCOPES: usize = 4096;

/// The masks and the groups of a list.
#[derive(Clone, Debug, Default)]
pub struct Nesting {
    /// The sprites of the groups, and those that make up the masks.
    pub placements: Vec<Placement>,
    /// Each comes after the one that it is inside.
    pub masks: Vec<ListedMask>,
    /// Each comes before the one that it is inside.
    pub groups: Vec<ListedGroup>,
    /// Sprites that were left out for passing a limit.
    pub overflow: usize,
    /// Where the sprites that are added now go.
    pub(super) scope: Scope,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scope {
    /// The innermost mask that is open. Those outside a group apply to its picture, and so are not open inside it.
    pub mask: Option<u32>,
    pub mask_depth: u32,
    pub group_depth: u32,
}

impl Nesting {
    pub(crate) fn clear(&mut self) {
        self.placements.clear();
        self.masks.clear();
        self.groups.clear();
        self.overflow = 0;
        self.scope = Scope::default();
    }
}

impl DrawList {
    /// Moves the placements from `start` on out of the list's own order, and returns where they went.
    pub(super) fn nest_from(&mut self, start: usize) -> Range<usize> {
        let first = self.nesting.placements.len();
        self.nesting.placements.extend_from_slice(self.placements.get(start..).unwrap_or_default());
        self.truncate(start);
        first..self.nesting.placements.len()
    }

    /// Leaves out the placements from `start` on, and counts them.
    pub(super) fn overflow_from(&mut self, start: usize) {
        self.nesting.overflow += self.placements.len().saturating_sub(start);
        self.truncate(start);
    }

    fn truncate(&mut self, length: usize) {
        self.placements.truncate(length);
        let figures = &mut self.figures.sorted;
        figures.truncate(figures.partition_point(|figure| figure.placements.start < length));
    }
}
