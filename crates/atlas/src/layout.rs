use std::cmp::Reverse;

use glam::{IVec2, UVec2};
use guillotiere::{AtlasAllocator, size2};
use spritekiln_core::PixelRect;

/// Room for one rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    /// Which page.
    pub page: u32,
    /// Its texels in that page.
    pub rect: PixelRect,
}

/// Which texels of which pages are taken.
#[derive(Clone)]
pub struct Layout {
    page_size: UVec2,
    pages: Vec<AtlasAllocator>,
}

impl Layout {
    /// Packs rectangles into as few pages as it can, or into one small page if that holds them all.
    /// None may have a side longer than `max_side`.
    pub fn pack(sizes: &[UVec2], max_side: u32) -> (Self, Vec<Slot>) {
        let largest = sizes.iter().fold(UVec2::ONE, |largest, size| largest.max(*size));
        let area: f32 = sizes.iter().map(|size| size.as_vec2().element_product()).sum();
        let mut room = area * 1.1;
        loop {
            let width = (room.sqrt() as u32).max((room / largest.y.max(room.sqrt() as u32) as f32) as u32);
            let width = width.clamp(largest.x, max_side);
            let page_size = UVec2::new(width, ((room / width as f32) as u32).clamp(largest.y, max_side));
            let mut layout = Self { page_size, pages: Vec::new() };
            let slots = layout.place_all(sizes);
            if layout.pages.len() <= 1 || page_size == UVec2::splat(max_side) {
                return (layout, slots);
            }
            room *= 1.2;
        }
    }

    fn place_all(&mut self, sizes: &[UVec2]) -> Vec<Slot> {
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|&index| Reverse((sizes[index].y, sizes[index].x)));
        let mut slots = vec![Slot::default(); sizes.len()];
        for index in order {
            slots[index] = self.place(sizes[index]);
        }
        slots
    }

    fn place(&mut self, size: UVec2) -> Slot {
        assert!(
            size.cmple(self.page_size).all() && size.min_element() > 0,
            "art is cut to the page size first"
        );
        for page in 0.. {
            if page == self.pages.len() {
                self.pages.push(AtlasAllocator::new(size2(self.page_size.x as i32, self.page_size.y as i32)));
            }
            if let Some(room) = self.pages[page].allocate(size2(size.x as i32, size.y as i32)) {
                return Slot {
                    page: page as u32,
                    rect: PixelRect::new(IVec2::from(room.rectangle.min.to_array()), size),
                };
            }
        }
        unreachable!("an empty page holds any size that passed the check")
    }

    /// The size of every page.
    pub fn page_size(&self) -> UVec2 {
        self.page_size
    }

    /// The number of pages in use.
    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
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
            let (layout, slots) = Layout::pack(&sizes, 256);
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
        let (layout, _) = Layout::pack(&[UVec2::new(300, 20), UVec2::new(40, 20)], 2048);
        assert_eq!(layout.page_count(), 1);
        assert!(layout.page_size().element_product() < 20_000, "{}", layout.page_size());
    }
}
