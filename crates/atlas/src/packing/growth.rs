//! Decides how pages grow when a rectangle does not fit them.

use glam::UVec2;

use super::allocator::PageAllocator;
use crate::pool::shape::PoolShape;

/// Growing copies every texel, so a side grows by at least one part in this many.
const SIDE_GROWTH_PARTS: u32 = 2;

/// The size and the number of pages after one step of growth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    pub page_size: UVec2,
    pub page_count: u32,
    /// Whether the pages get a strip along their whole bottom, and not along their whole right side.
    pub is_downwards: bool,
}

impl Growth {
    fn area(self) -> u64 {
        self.page_size.as_u64vec2().element_product() * u64::from(self.page_count)
    }
}

impl PageAllocator {
    /// The next step towards room for a rectangle, unless the pages are as large as `shape` allows.
    pub(crate) fn growth_for(&self, rectangle: UVec2, shape: PoolShape) -> Option<Growth> {
        let present = self.page_size();
        let largest = shape.page_size.max(present).max(rectangle);
        if largest.max_element() > self.format().page_side() {
            return None;
        }
        let count = self.page_count().max(1);
        let gutter = self.format().gutter();
        let at_least = present.max(rectangle);
        let with_strip =
            (present + rectangle.max(present / SIDE_GROWTH_PARTS / gutter * gutter)).min(largest);
        let sized =
            |page_size: UVec2, is_downwards: bool| Growth { page_size, page_count: count, is_downwards };
        let is_allowed = |growth: &Growth| growth.area() > self.area() && growth.area() <= shape.max_area;

        let mut larger_pages =
            [sized(at_least.with_y(with_strip.y), true), sized(at_least.with_x(with_strip.x), false)];
        // Pages stay near to a square, which suits the most rectangles.
        larger_pages.sort_by_key(|growth| growth.page_size.max_element());
        let most_pages =
            (shape.max_area / present.as_u64vec2().element_product()).min(shape.max_pages.into());
        let page_count = next_page_count(count, most_pages as u32);
        let more_pages = (present == at_least).then_some(Growth { page_count, ..sized(present, true) });
        larger_pages.into_iter().chain(more_pages).find(is_allowed)
    }
}

/// Old and new pages are both there while texels are copied. Halving down from the most that are allowed keeps that
/// to one and a half times the budget.
fn next_page_count(count: u32, most: u32) -> u32 {
    let mut next = most;
    while next > 1 && next.div_ceil(2) > count {
        next = next.div_ceil(2);
    }
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_step_starts_from_half_of_the_pages() {
        assert_eq!([1, 2, 3, 4, 6].map(|count| next_page_count(count, 6)), [2, 3, 6, 6, 6]);
        assert_eq!([1, 5].map(|count| next_page_count(count, 256)), [2, 8]);
    }
}
