//! Finds the entry for a sprite. This runs for every sprite of every frame, so it is three reads and no hash.

use glam::{Vec2, Vec4, Vec4Swizzles};
use spritekiln_core::internal::{Detail, SpriteKind, SpriteStyle};
use spritekiln_core::{BlendMode, Rect, Sampling, SpriteId};

/// Each class holds sizes within a factor of 2, and the first and last hold all that lie beyond.
const SIZE_CLASSES: usize = 32;
/// The class of sizes above 0.5 and up to 1.
const UNSCALED_CLASS: i32 = 12;
/// Classes end just above powers of 2, so that rounding error cannot split the sprites of such a size in two.
const UNSCALED_CLASS_START: f32 = 0.25 * 1.001;
/// A square's exponent grows by 2 for each doubling of the size.
const CLASS_SHIFT: u32 = f32::MANTISSA_DIGITS;

/// How a sprite is drawn, as far as that decides which texels suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// As it is.
    Plain,
    /// With texels that are meant to show, so its own scale does not make it finer.
    Blocky,
    /// As a tile with hard edges, which needs a whole number of texels.
    Tile,
    /// As a panel, or in another way that may read any of its texels for any pixel.
    Whole,
}

const USAGES: usize = 4;

impl Usage {
    /// The usage of a sprite of a library.
    #[inline(always)]
    pub fn of(style: SpriteStyle, detail: Option<&Detail>) -> Self {
        if style.is(SpriteKind::Tile) {
            return Self::Tile;
        }
        let has_effect = detail.is_some_and(|detail| detail.effect.is_some());
        if !style.is(SpriteKind::Plain) || has_effect || style.blend() == BlendMode::Copy {
            return Self::Whole;
        }
        match style.sampling() {
            None | Some(Sampling::Smooth) => Self::Plain,
            Some(_) => Self::Blocky,
        }
    }
}

/// The squared lengths of a sprite's axes, as (x, x, y, y).
#[derive(Clone, Copy, Debug)]
pub struct SquaredSize(pub(crate) Vec4);

impl SquaredSize {
    /// The size of a sprite with these axes.
    #[inline(always)]
    pub fn of(axes: [Vec2; 2]) -> Self {
        let components = Vec4::from_array(bytemuck::cast(axes));
        let squares = components * components;
        Self(squares + squares.yxwz())
    }

    /// The class of the longer axis. The bits of a float count its octaves, so this needs no logarithm.
    #[inline(always)]
    fn class(self) -> usize {
        let longer = self.0.max(self.0.zwxy()).x;
        let octaves =
            (longer.to_bits() as i32).wrapping_sub(UNSCALED_CLASS_START.to_bits() as i32) >> CLASS_SHIFT;
        (octaves + UNSCALED_CLASS).clamp(0, SIZE_CLASSES as i32 - 1) as usize
    }
}

/// What the loop over sprites reads of an entry.
#[derive(Clone, Copy, Debug)]
pub struct EntrySummary {
    /// The sprite. It is `None` in an entry of any other kind, and in one that is not in use.
    pub(crate) id: Option<SpriteId>,
    /// The entry's region, if it has just one.
    pub only_region: Option<u32>,
    /// The art's own sampling.
    pub sampling: Sampling,
    /// Whether it shows the same texels at any size and place, so that neither need be noted.
    pub(crate) is_fixed: bool,
    /// What the art paints around its pivot, or a tile's bounds.
    pub(crate) bounds: Rect,
}

impl EntrySummary {
    pub(crate) const UNUSED: Self =
        Self { id: None, only_region: None, sampling: Sampling::Smooth, is_fixed: true, bounds: Rect::EMPTY };
}

/// From a sprite, its usage and its size to an entry. On the web a table cannot be shared among threads, but this can.
#[derive(Debug)]
pub struct Lookup {
    /// For each usage and sprite index, a position in `blocks`.
    block_of_sprite: [Vec<u32>; USAGES],
    /// An entry for each size class. Block 0 is that of every sprite that has none, and entry 0 is never in use.
    blocks: Vec<[u32; SIZE_CLASSES]>,
    pub(crate) summaries: Vec<EntrySummary>,
}

/// Where a lookup keeps the index of an entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LookupPlace {
    block: usize,
    class: usize,
}

impl Default for Lookup {
    fn default() -> Self {
        Self {
            block_of_sprite: Default::default(),
            blocks: vec![[0; SIZE_CLASSES]],
            summaries: vec![EntrySummary::UNUSED],
        }
    }
}

impl Lookup {
    /// The index and the summary of a sprite's entry, if it has one.
    #[inline(always)]
    pub fn find(&self, id: SpriteId, usage: Usage, size: SquaredSize) -> Option<(u32, &EntrySummary)> {
        let block = *self.block_of_sprite[usage as usize].get(id.index())?;
        let index = self.blocks.get(block as usize)?[size.class()];
        let summary = self.summaries.get(index as usize)?;
        (summary.id == Some(id)).then_some((index, summary))
    }

    pub(crate) fn insert(
        &mut self,
        id: SpriteId,
        usage: Usage,
        size: SquaredSize,
        index: u32,
    ) -> LookupPlace {
        let block_of_sprite = &mut self.block_of_sprite[usage as usize];
        if block_of_sprite.len() <= id.index() {
            block_of_sprite.resize(id.index() + 1, 0);
        }
        if block_of_sprite[id.index()] == 0 {
            block_of_sprite[id.index()] = self.blocks.len() as u32;
            self.blocks.push([0; SIZE_CLASSES]);
        }
        let place = LookupPlace { block: block_of_sprite[id.index()] as usize, class: size.class() };
        self.blocks[place.block][place.class] = index;
        place
    }

    pub(crate) fn remove(&mut self, place: LookupPlace) {
        self.blocks[place.block][place.class] = 0;
    }

    /// The entry of another sprite, with the same usage and size class as the one in `place`.
    pub(crate) fn find_alike(&self, id: SpriteId, usage: Usage, place: LookupPlace) -> Option<u32> {
        let block = *self.block_of_sprite[usage as usize].get(id.index())?;
        let index = self.blocks[block as usize][place.class];
        (self.summaries[index as usize].id == Some(id)).then_some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_runs_from_just_above_one_power_of_2_to_just_above_the_next() {
        let class = |size: f32, angle: f32| {
            let axis = Vec2::from_angle(angle);
            SquaredSize::of([axis * size / 3.0, axis.perp() * size]).class() as i32 - UNSCALED_CLASS
        };
        for angle in (0..100).map(|step| step as f32 * 0.37) {
            let classes = [0.5, 0.51, 1.0, 1.01, 2.0, 5.0, 0.1].map(|size| class(size, angle));
            assert_eq!(classes, [-1, 0, 0, 1, 1, 3, -3]);
        }
        assert_eq!([0.0, 1e18, f32::INFINITY].map(|size| class(size, 0.3)), [-12, 19, 19]);
    }
}
