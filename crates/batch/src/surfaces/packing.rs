//! Puts rectangles on pages, in rows. It is done afresh for each list, so nothing is ever freed.

use glam::UVec2;

/// Where a surface is on its sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub page: u32,
    pub corner: UVec2,
}

/// The size of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SheetSize {
    pub page: UVec2,
    pub pages: u32,
}

/// The sides of a page are a multiple of this, so that a group can change a little in size and still fit.
const SIDE_STEP: u32 = 128;
/// A page is no larger than this on a side, unless one surface is.
const USUAL_MAX_SIDE: u32 = 2048;
const TEXEL_BYTES: u64 = 4;

impl SheetSize {
    /// A sheet that holds these rectangles, which are sorted from the tallest, with little to spare. Its sides are at
    /// most `max_side`.
    pub fn holding(sizes: impl Iterator<Item = UVec2> + Clone, max_side: u32) -> Self {
        let largest = sizes.clone().fold(UVec2::ONE, UVec2::max);
        let area: f32 = sizes.clone().map(|size| size.as_vec2().element_product()).sum();
        let side = (area.sqrt() as u32).min(USUAL_MAX_SIDE);
        let rounded = |size: UVec2| size.map(|side| side.next_multiple_of(SIDE_STEP).min(max_side));
        let page = rounded(largest.max(UVec2::new(side, USUAL_MAX_SIDE)));
        let mut rows = Rows::new(page);
        let mut used = Self { page: UVec2::ONE, pages: 1 };
        for size in sizes {
            let Some(slot) = rows.place(size) else { continue };
            used = Self { page: used.page.max(slot.corner + size), pages: slot.page + 1 };
        }
        Self { page: rounded(used.page), ..used }
    }

    pub fn holds(self, mut sizes: impl Iterator<Item = UVec2>) -> bool {
        let mut rows = Rows::new(self.page);
        sizes.all(|size| rows.place(size).is_some_and(|slot| slot.page < self.pages))
    }

    pub fn page_bytes(self) -> u64 {
        self.page.as_u64vec2().element_product() * TEXEL_BYTES
    }

    pub fn bytes(self) -> u64 {
        self.page_bytes() * u64::from(self.pages)
    }
}

/// Fills pages row by row, with rectangles that are sorted from the tallest.
pub(super) struct Rows {
    page_size: UVec2,
    next: Slot,
    row_height: u32,
}

impl Rows {
    pub fn new(page_size: UVec2) -> Self {
        Self { page_size, next: Slot { page: 0, corner: UVec2::ZERO }, row_height: 0 }
    }

    /// There is no slot for a rectangle that is larger than a page.
    pub fn place(&mut self, size: UVec2) -> Option<Slot> {
        if size.cmpgt(self.page_size).any() {
            return None;
        }
        if self.next.corner.x + size.x > self.page_size.x {
            self.next.corner = UVec2::new(0, self.next.corner.y + self.row_height);
            self.row_height = 0;
        }
        if self.next.corner.y + size.y > self.page_size.y {
            self.next = Slot { page: self.next.page + 1, corner: UVec2::ZERO };
            self.row_height = 0;
        }
        let slot = self.next;
        self.next.corner.x += size.x;
        self.row_height = self.row_height.max(size.y);
        Some(slot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_holds_what_it_was_sized_for_and_no_slots_overlap() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let longest = [20, 300, 2048][random.usize(..3)];
            let mut sizes = Vec::from_iter(
                (0..random.usize(1..60))
                    .map(|_| UVec2::new(random.u32(1..=longest), random.u32(1..=longest))),
            );
            sizes.sort_by_key(|size| std::cmp::Reverse(size.y));
            let sheet = SheetSize::holding(sizes.iter().copied(), 2048);
            assert!(sheet.holds(sizes.iter().copied()));
            let mut rows = Rows::new(sheet.page);
            let slots = Vec::from_iter(sizes.iter().map(|size| (rows.place(*size).unwrap(), *size)));
            for (index, (slot, size)) in slots.iter().enumerate() {
                assert!((slot.corner + size).cmple(sheet.page).all());
                for (other, other_size) in &slots[..index] {
                    let is_apart = (slot.corner + size).cmple(other.corner).any()
                        || (other.corner + other_size).cmple(slot.corner).any();
                    assert!(slot.page != other.page || is_apart);
                }
            }
        }
    }
}
