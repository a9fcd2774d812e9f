//! Masks, which let sprites show only where other sprites are.

use std::ops::Range;

use super::nesting::{MAX_NESTING, MAX_SCOPES, Scope};
use crate::internal::DrawListExt;
use crate::{Draw, DrawList};

/// A mask as a list keeps it.
#[derive(Clone, Debug)]
pub struct ListedMask {
    /// What it is made of, among the list's nested placements.
    pub placements: Range<usize>,
    /// Whether it keeps what is outside those.
    pub is_inverted: bool,
    /// The index of the mask that it is inside.
    pub outer: Option<u32>,
}

/// A mask that has been begun, and is still being filled.
#[derive(Clone, Copy, Debug)]
pub struct OpenMask {
    /// It has none if it is past a limit.
    index: Option<u32>,
    /// The first placement that it applies to.
    start: usize,
    outer_scope: Scope,
}

impl DrawList {
    /// Shows all that `fill` adds only as far as `mask` is opaque. The mask is not drawn itself. It is any sprite, text,
    /// shape, path or mesh, and a soft edge of it fades what it shows.
    ///
    /// The sprites keep their layers and blend modes, and each is masked alone. Calls can be nested 8 deep, and then
    /// only what is inside all the masks shows.
    ///
    /// ```
    /// # use spritekiln_core::*;
    /// # let (mut list, map) = (DrawList::new(), Sprite::rect(Rect::new([0.0; 2], [200.0; 2])));
    /// list.masked(Sprite::new(Shape::circle(60.0)).at([80.0, 80.0]), |list| list.push(map));
    /// ```
    pub fn masked<T>(&mut self, mask: impl Draw, fill: impl FnOnce(&mut Self) -> T) -> T {
        let open = OpenMask::begin(self, mask, false);
        let result = fill(self);
        open.end(self);
        result
    }

    /// The same with the mask inverted, so that it cuts a hole in all that `fill` adds.
    pub fn masked_outside<T>(&mut self, mask: impl Draw, fill: impl FnOnce(&mut Self) -> T) -> T {
        let open = OpenMask::begin(self, mask, true);
        let result = fill(self);
        open.end(self);
        result
    }
}

impl OpenMask {
    /// Starts a mask, which applies to all that is added until it ends.
    pub fn begin(list: &mut DrawList, mask: impl Draw, is_inverted: bool) -> Self {
        let outer_scope = list.nesting.scope;
        let start = list.placements.len();
        list.push(mask);
        let placements = list.nest_from(start);

        let nesting = &mut list.nesting;
        let has_room = outer_scope.mask_depth < MAX_NESTING && nesting.masks.len() < MAX_SCOPES;
        let index = has_room.then_some(nesting.masks.len() as u32);
        if has_room {
            nesting.masks.push(ListedMask { placements, is_inverted, outer: outer_scope.mask });
            nesting.scope = Scope { mask: index, mask_depth: outer_scope.mask_depth + 1, ..outer_scope };
        }
        Self { index, start, outer_scope }
    }

    /// Applies the mask. `list` is the one that it was begun in.
    pub fn end(self, list: &mut DrawList) {
        list.nesting.scope = self.outer_scope;
        match self.index {
            // A sprite names only its innermost mask, which names the next.
            Some(index) => list.edit_details(self.start, |detail| detail.mask = detail.mask.or(Some(index))),
            None => list.overflow_from(self.start),
        }
    }
}
