use std::cmp::Reverse;

use glam::{IVec2, UVec2};
use guillotiere::{AllocId, AtlasAllocator, size2};
use spritekiln_core::internal::PixelRect;

use crate::internal::AtlasFormat;

/// Room for one rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// Which page.
    pub page: u32,
    /// Its texels in that page.
    pub rect: PixelRect,
    id: AllocId,
}

/// Which texels of which pages are taken. It works in cells of one gutter, which keeps mip levels aligned.
#[derive(Clone)]
pub struct PageAllocator {
    format: AtlasFormat,
    cells: UVec2,
    pages: Vec<AtlasAllocator>,
}

impl PageAllocator {
    /// Packs rectangles into as few pages as it can, each as small as it can, leaving about `spare`
    /// times their area free. None may be larger than a page.
    pub fn pack(sizes: &[UVec2], format: AtlasFormat, spare: f32) -> (Self, Vec<Slot>) {
        let (cell, side) = (format.gutter(), format.page_side() / format.gutter());
        let largest = sizes.iter().fold(UVec2::ONE, |largest, size| largest.max(*size / cell));
        assert!(largest.max_element() <= side, "art is cut to the page size first");
        let area: f32 = sizes.iter().map(|size| (*size / cell).as_vec2().element_product()).sum();
        let with_pages = |cells: UVec2, count: usize| {
            let empty = AtlasAllocator::new(size2(cells.x as i32, cells.y as i32));
            Self { format, cells, pages: vec![empty; count] }
        };
        let mut fullest = with_pages(UVec2::splat(side), 0);
        let fullest_slots = fullest.place_each(sizes, true).unwrap_or_default();
        let count = fullest.pages.len();
        // The pages are all one size, so they shrink together until the last is as full as the first.
        let mut share = area * (1.05 + spare) / count.max(1) as f32;
        while share < (side as f32).powi(2) {
            let width = if count > 1 { side } else { (share / share.sqrt().max(largest.y as f32)) as u32 };
            let width = width.clamp(largest.x, side);
            let mut layout =
                with_pages(UVec2::new(width, ((share / width as f32) as u32).clamp(largest.y, side)), count);
            if let Some(slots) = layout.place_all(sizes) {
                return (layout, slots);
            }
            share *= 1.03;
        }
        (fullest, fullest_slots)
    }

    /// Finds room in the pages that there are. After a failure the layout is of no more use.
    pub fn place_all(&mut self, sizes: &[UVec2]) -> Option<Vec<Slot>> {
        self.place_each(sizes, false)
    }

    fn place_each(&mut self, sizes: &[UVec2], adds_pages: bool) -> Option<Vec<Slot>> {
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|&index| Reverse((sizes[index].y, sizes[index].x)));
        let mut slots = vec![None; sizes.len()];
        for index in order {
            slots[index] = Some(self.place(sizes[index]).or_else(|| {
                let empty = adds_pages
                    .then(|| AtlasAllocator::new(size2(self.cells.x as i32, self.cells.y as i32)))?;
                self.pages.push(empty);
                self.place(sizes[index])
            })?);
        }
        slots.into_iter().collect()
    }

    fn place(&mut self, size: UVec2) -> Option<Slot> {
        let cell = self.format.gutter();
        let cells = (size / cell).as_ivec2();
        self.pages.iter_mut().zip(0..).find_map(|(allocator, page)| {
            let room = allocator.allocate(size2(cells.x, cells.y))?;
            let corner = IVec2::from(room.rectangle.min.to_array()) * cell as i32;
            Some(Slot { page, rect: PixelRect::new(corner, size), id: room.id })
        })
    }

    /// Makes a slot's texels available again.
    pub fn free(&mut self, slot: Slot) {
        self.pages[slot.page as usize].deallocate(slot.id);
    }

    /// The format that it was made for.
    pub fn format(&self) -> AtlasFormat {
        self.format
    }

    /// The size of every page.
    pub fn page_size(&self) -> UVec2 {
        self.cells * self.format.gutter()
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
            let (layout, slots) = PageAllocator::pack(&sizes, AtlasFormat::new(256, 0), 0.0);
            let page = PixelRect::new(IVec2::ZERO, layout.page_size());
            for (index, slot) in slots.iter().enumerate() {
                assert_eq!(slot.rect.intersection(page).size(), sizes[index]);
                assert!(slot.page < layout.page_count());
                let mut same_page = slots[..index].iter().filter(|other| other.page == slot.page);
                assert!(same_page.all(|other| other.rect.intersection(slot.rect).is_empty()), "seed {seed}");
            }
        }
    }

    #[test]
    fn a_little_art_gets_a_little_page() {
        let (layout, _) =
            PageAllocator::pack(&[UVec2::new(300, 20), UVec2::new(40, 20)], AtlasFormat::new(2048, 0), 0.0);
        assert_eq!(layout.page_count(), 1);
        assert!(layout.page_size().element_product() < 20_000, "{}", layout.page_size());
    }
}
