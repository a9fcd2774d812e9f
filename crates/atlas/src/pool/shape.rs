//! The most pages that a pool may have, and the sizes of pieces that pack well in them.

use glam::UVec2;

use crate::art::cut::Cut;
use crate::packing::format::AtlasFormat;

/// Every pool may have a page of this size, whatever its budget.
const MIN_PAGE_SIDE: u32 = 64;
/// A cell of this size takes about a millisecond of a phone's GPU, and a screen shows few enough of them.
const CELL_SIDE: u32 = 512;
/// A small pool gets smaller cells, so that it still holds this many along each side.
const MIN_CELLS_ACROSS: u32 = 4;
/// Art stays whole up to this many cells across, since one quad is cheaper to draw than several.
const WHOLE_CELLS: u32 = 2;

/// The pages that a budget pays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolShape {
    pub(crate) format: AtlasFormat,
    pub(crate) page_size: UVec2,
    pub(crate) page_count: u32,
    /// The most pages that the device allows.
    pub(crate) max_pages: u32,
    /// The texels that the budget pays for. Pages of another size can come closer to that.
    pub(crate) max_area: u64,
}

impl PoolShape {
    /// The fewest pages that use most of `bytes`.
    pub fn within(bytes: u64, format: AtlasFormat, max_pages: u32) -> Self {
        let side = u64::from(format.page_side());
        let paid_for = format.texels_in(bytes).min(side * side * u64::from(max_pages));
        let max_area = paid_for.max(u64::from(MIN_PAGE_SIDE).pow(2));
        let page_count = max_area.div_ceil(side * side);
        let width = max_area.isqrt().next_power_of_two().min(side);
        let height = max_area / page_count / width;
        let gutter = format.gutter();
        let page_size = UVec2::new(width as u32, height as u32) / gutter * gutter;
        Self { format, page_size, page_count: page_count as u32, max_pages, max_area }
    }

    /// The texels of all the pages.
    pub(crate) fn area(self) -> u64 {
        self.page_size.as_u64vec2().element_product() * u64::from(self.page_count)
    }

    /// How art is cut when only what is in view is baked.
    pub(crate) fn cut(self) -> Cut {
        let short_side = self.page_size.min_element();
        let across = 1 << self.area().isqrt().ilog2();
        let cell_side = CELL_SIDE.min(across / MIN_CELLS_ACROSS).min(short_side);
        Cut::new((cell_side * WHOLE_CELLS).min(short_side), cell_side, self.format)
    }

    /// How art is cut when it is needed in as few pieces as can be.
    pub(crate) fn page_cut(self) -> Cut {
        let short_side = self.page_size.min_element();
        Cut::new(short_side, short_side, self.format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_stays_within_its_budget_uses_most_of_it() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let format = AtlasFormat::new(random.u32(64..5000), random.u32(..5));
            let bytes = (1 << 17) + (random.u64(..1 << 30) >> random.u32(..14));
            let shape = PoolShape::within(bytes, format, u32::MAX);
            let used = format.bytes(shape.area());
            assert!(used <= bytes && used > bytes * 2 / 3, "{shape:?} for {bytes}");
            assert!(shape.page_size.max_element() <= format.page_side());
        }
        let shape = PoolShape::within(24 << 20, AtlasFormat::new(2048, 0), 256);
        assert_eq!((shape.page_size.to_array(), shape.page_count), ([2048, 1536], 2));
        assert_eq!(shape.cut().cell_side(), 512);
    }
}
