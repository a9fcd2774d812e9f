//! Decides how pages grow when a rectangle does not fit them.

use glam::UVec2;

use super::allocator::PageAllocator;
use crate::pool::shape::PoolShape;

/// Growing copies every texel, so a side grows by at least one part in this many.
const SIDE_GROWTH_PARTS: u32 = 2;
/// The number of pages grows by one part in this many, and by one at least.
const PAGE_GROWTH_PARTS: u32 = 4;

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
        let page_count = (count + (count / PAGE_GROWTH_PARTS).max(1)).min(most_pages as u32);
        let more_pages = (present == at_least).then_some(Growth { page_count, ..sized(present, true) });
        larger_pages.into_iter().chain(more_pages).find(is_allowed)
    }
}
