//! Packs rectangles into pages, and frees their room again.

use std::cmp::Reverse;
use std::fmt;

use glam::{IVec2, UVec2};
use guillotiere::{AllocId, AtlasAllocator, size2};
use spritekiln_core::internal::PixelRect;

use super::format::AtlasFormat;
use super::growth::Growth;
use crate::pool::shape::PoolShape;

/// No packing is perfect, so the first try has this many times the area of the rectangles.
const FIRST_TRY_AREA: f32 = 1.05;
/// After a try that does not fit, the pages grow by this factor.
const AREA_GROWTH: f32 = 1.03;

/// Room for one rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// Which page.
    pub page: u32,
    /// Its texels in that page.
    pub rect: PixelRect,
    allocation: AllocId,
}

/// Which texels of which pages are taken. It works in cells of one gutter, which keeps mip levels aligned.
#[derive(Clone)]
pub struct PageAllocator {
    format: AtlasFormat,
    /// The size of every page, in cells.
    page_cells: UVec2,
    pages: Vec<AtlasAllocator>,
}

impl fmt::Debug for PageAllocator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} pages of {}", self.page_count(), self.page_size())
    }
}

/// What to do with a rectangle that fits in no page.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WhenFull {
    AddPage,
    Fail,
}

fn empty_page(cells: UVec2) -> AtlasAllocator {
    AtlasAllocator::new(size2(cells.x as i32, cells.y as i32))
}

impl PageAllocator {
    /// Packs rectangles into as few pages as it can, each as small as it can, leaving about `spare`
    /// times their area free. None may be larger than a page.
    pub fn pack(sizes: &[UVec2], format: AtlasFormat, spare: f32) -> (Self, Vec<Slot>) {
        let max_side = format.page_side() / format.gutter();
        let mut largest = UVec2::ONE;
        let mut total_area = 0.0;
        for size in sizes {
            let cells = *size / format.gutter();
            largest = largest.max(cells);
            total_area += cells.as_vec2().element_product();
        }
        assert!(largest.max_element() <= max_side, "art is cut to the page size first");

        // Pages of the full size tell how many are needed.
        let mut full_size = Self::empty(format, UVec2::splat(max_side), 0);
        let full_size_slots = full_size.place_each(sizes, WhenFull::AddPage).unwrap_or_default();
        let page_count = full_size.pages.len();

        // The pages are all one size, so they shrink together until the last is as full as the first.
        let mut page_area = total_area * (FIRST_TRY_AREA + spare) / page_count.max(1) as f32;
        while page_area < (max_side as f32).powi(2) {
            // A single page is as near to a square as its tallest rectangle allows.
            let width = if page_count > 1 {
                max_side
            } else {
                (page_area / page_area.sqrt().max(largest.y as f32)) as u32
            };
            let width = width.clamp(largest.x, max_side);
            let height = ((page_area / width as f32) as u32).clamp(largest.y, max_side);
            let mut smaller = Self::empty(format, UVec2::new(width, height), page_count);
            let slots = smaller.place_all(sizes);
            if let Some(slots) = slots {
                return (smaller, slots);
            }
            page_area *= AREA_GROWTH;
        }
        (full_size, full_size_slots)
    }

    /// One page of one cell.
    pub(crate) fn smallest(format: AtlasFormat) -> Self {
        Self::empty(format, UVec2::ONE, 1)
    }

    /// All the pages that a shape allows, with nothing in them.
    pub(crate) fn of_shape(shape: PoolShape) -> Self {
        Self::empty(shape.format, shape.page_size / shape.format.gutter(), shape.page_count as usize)
    }

    /// Makes the pages larger or more. All that they hold stays where it is.
    pub(crate) fn grow(&mut self, growth: Growth) {
        let cells = growth.page_size / self.format.gutter();
        // Only the second of two strips spans the whole page, so the one that is needed comes second.
        let halfway = if growth.is_downwards {
            self.page_cells.with_x(cells.x)
        } else {
            self.page_cells.with_y(cells.y)
        };
        for page in &mut self.pages {
            if page.is_empty() {
                *page = empty_page(cells);
                continue;
            }
            for step in [halfway, cells] {
                page.grow(size2(step.x as i32, step.y as i32));
            }
        }
        self.page_cells = cells;
        self.pages.resize(growth.page_count as usize, empty_page(cells));
    }

    fn empty(format: AtlasFormat, page_cells: UVec2, page_count: usize) -> Self {
        Self { format, page_cells, pages: vec![empty_page(page_cells); page_count] }
    }

    /// Finds room in the pages that there are. A failure leaves some of the rectangles placed, so the allocator
    /// is then of no more use.
    pub fn place_all(&mut self, sizes: &[UVec2]) -> Option<Vec<Slot>> {
        self.place_each(sizes, WhenFull::Fail)
    }

    /// Places the tallest rectangles first, and returns the slots in the order of `sizes`.
    fn place_each(&mut self, sizes: &[UVec2], when_full: WhenFull) -> Option<Vec<Slot>> {
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|&index| Reverse((sizes[index].y, sizes[index].x)));
        let mut slots = vec![None; sizes.len()];
        for index in order {
            let mut slot = self.place(sizes[index]);
            if slot.is_none() && when_full == WhenFull::AddPage {
                self.pages.push(empty_page(self.page_cells));
                slot = self.place(sizes[index]);
            }
            slots[index] = Some(slot?);
        }
        slots.into_iter().collect()
    }

    /// Takes room in the first page that has enough.
    pub(crate) fn place(&mut self, size: UVec2) -> Option<Slot> {
        let cell_side = self.format.gutter();
        let cells = (size / cell_side).as_ivec2();
        for (page, allocator) in (0..).zip(&mut self.pages) {
            let Some(allocation) = allocator.allocate(size2(cells.x, cells.y)) else { continue };
            let corner = IVec2::from(allocation.rectangle.min.to_array()) * cell_side as i32;
            return Some(Slot { page, rect: PixelRect::new(corner, size), allocation: allocation.id });
        }
        None
    }

    /// Makes a slot's texels available again.
    pub fn free(&mut self, slot: Slot) {
        self.pages[slot.page as usize].deallocate(slot.allocation);
    }

    /// The format that the pages were packed for.
    pub fn format(&self) -> AtlasFormat {
        self.format
    }

    /// The size of every page.
    pub fn page_size(&self) -> UVec2 {
        self.page_cells * self.format.gutter()
    }

    /// The number of pages.
    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    /// The texels of all the pages, without their mip levels.
    pub fn area(&self) -> u64 {
        PixelRect::new(IVec2::ZERO, self.page_size()).area() * u64::from(self.page_count())
    }

    /// The GPU memory of all the pages.
    pub fn bytes(&self) -> u64 {
        self.format.bytes(self.area())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_stay_inside_their_pages_and_never_overlap() {
        for seed in 0..50 {
            let mut random = fastrand::Rng::with_seed(seed);
            let longest = random.u32(2..=256);
            let sizes: Vec<_> = (0..random.usize(0..200))
                .map(|_| UVec2::new(random.u32(1..=longest), random.u32(1..=longest)))
                .collect();
            let (allocator, slots) = PageAllocator::pack(&sizes, AtlasFormat::new(256, 0), 0.0);
            let page = PixelRect::new(IVec2::ZERO, allocator.page_size());
            for (index, slot) in slots.iter().enumerate() {
                assert_eq!(slot.rect.intersection(page).size(), sizes[index]);
                assert!(slot.page < allocator.page_count());
                let mut same_page = slots[..index].iter().filter(|other| other.page == slot.page);
                assert!(same_page.all(|other| other.rect.intersection(slot.rect).is_empty()), "seed {seed}");
            }
        }
    }

    #[test]
    fn a_little_art_gets_a_little_page() {
        let (allocator, _) =
            PageAllocator::pack(&[UVec2::new(300, 20), UVec2::new(40, 20)], AtlasFormat::new(2048, 0), 0.0);
        assert_eq!(allocator.page_count(), 1);
        assert!(allocator.page_size().element_product() < 20_000, "{}", allocator.page_size());
    }
}
