//! Finds the entry for a sprite. This runs for every sprite of every frame, so it is a few reads and no hash.

use glam::{Vec2, Vec4, Vec4Swizzles};
use spritekiln_core::internal::{Detail, SpriteKind, SpriteStyle};
use spritekiln_core::{BlendMode, Rect, Sampling, SpriteId};

/// Each class holds sizes within a factor of 2. Sizes that are this many doublings apart share one, which is harmless.
const SIZE_CLASSES: usize = 32;
/// Class 0 is of sizes above 0.5 and up to 1. Classes end just above powers of 2,
/// so that rounding error cannot split the sprites of such a size in two.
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

    /// The size of a sprite whose axes have these lengths.
    #[inline]
    pub fn of_lengths(lengths: Vec2) -> Self {
        Self::of([lengths * Vec2::X, lengths * Vec2::Y])
    }

    /// The same size if a point is finite. This takes no branch.
    #[inline(always)]
    #[must_use]
    pub fn or_nan_unless_finite(self, point: Vec2) -> Self {
        Self(self.0 + Vec4::new(point.x, point.y, point.x, point.y) * 0.0)
    }

    /// The squared length of each axis.
    #[inline]
    pub fn to_vec2(self) -> Vec2 {
        self.0.xz()
    }

    /// The class of the longer axis. The bits of a float count its octaves, so this needs no logarithm.
    #[inline(always)]
    pub fn class(self) -> usize {
        let longer = self.0.max(self.0.zwxy()).x;
        let octaves = longer.to_bits().wrapping_sub(UNSCALED_CLASS_START.to_bits()) >> CLASS_SHIFT;
        octaves as usize % SIZE_CLASSES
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
    pub bounds: Rect,
}

impl EntrySummary {
    pub(crate) const UNUSED: Self =
        Self { id: None, only_region: None, sampling: Sampling::Smooth, is_fixed: true, bounds: Rect::EMPTY };
}

/// From a sprite, its usage and its size to an entry. On the web a table cannot be shared among threads, but this can.
#[derive(Debug)]
pub struct Lookup {
    /// For each usage, by sprite index.
    sprites: [Vec<SpriteEntries>; USAGES],
    /// An entry for each size class. Block 0 is that of every sprite that has had none, and entry 0 is never in use.
    blocks: Vec<[u32; SIZE_CLASSES]>,
    pub(crate) summaries: Vec<EntrySummary>,
}

#[derive(Clone, Copy, Debug, Default)]
struct SpriteEntries {
    /// A position among the blocks.
    block: u32,
    /// Its entry if it has just one, which saves working out the class for most sprites. It is otherwise 0.
    only_entry: u32,
}

/// The part of a lookup for one usage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpriteBlocks<'a> {
    sprites: &'a [SpriteEntries],
    blocks: &'a [[u32; SIZE_CLASSES]],
}

impl SpriteBlocks<'_> {
    /// The only entry that could be a sprite's at a size. The caller must check its id and its sizes.
    #[inline(always)]
    pub fn likely_entry(self, id: SpriteId, size: SquaredSize) -> Option<u32> {
        let sprite = self.sprites.get(id.index())?;
        if sprite.only_entry != 0 {
            return Some(sprite.only_entry);
        }
        Some(self.blocks.get(sprite.block as usize)?[size.class()])
    }
}

/// Where a lookup keeps the index of an entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LookupPlace {
    usage: Usage,
    sprite: usize,
    class: usize,
}

impl Default for Lookup {
    fn default() -> Self {
        Self {
            sprites: Default::default(),
            blocks: vec![[0; SIZE_CLASSES]],
            summaries: vec![EntrySummary::UNUSED],
        }
    }
}

impl Lookup {
    #[inline(always)]
    pub(crate) fn blocks(&self, usage: Usage) -> SpriteBlocks<'_> {
        SpriteBlocks { sprites: &self.sprites[usage as usize], blocks: &self.blocks }
    }

    /// The index and the summary of a sprite's entry, if it has one.
    #[inline(always)]
    pub fn find(&self, id: SpriteId, usage: Usage, size: SquaredSize) -> Option<(u32, &EntrySummary)> {
        self.find_in_class(id, usage, size.class())
    }

    /// The entry of another sprite, with the same usage and size class as the one in `place`.
    pub(crate) fn find_alike(&self, id: SpriteId, place: LookupPlace) -> Option<u32> {
        self.find_in_class(id, place.usage, place.class).map(|(index, _)| index)
    }

    #[inline(always)]
    fn find_in_class(&self, id: SpriteId, usage: Usage, class: usize) -> Option<(u32, &EntrySummary)> {
        let sprite = self.sprites[usage as usize].get(id.index())?;
        let index = self.blocks.get(sprite.block as usize)?[class];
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
        let sprites = &mut self.sprites[usage as usize];
        if sprites.len() <= id.index() {
            sprites.resize(id.index() + 1, SpriteEntries::default());
        }
        if sprites[id.index()].block == 0 {
            sprites[id.index()].block = self.blocks.len() as u32;
            self.blocks.push([0; SIZE_CLASSES]);
        }
        let place = LookupPlace { usage, sprite: id.index(), class: size.class() };
        self.set(place, index);
        place
    }

    pub(crate) fn remove(&mut self, place: LookupPlace) {
        self.set(place, 0);
    }

    fn set(&mut self, place: LookupPlace, index: u32) {
        let sprite = &mut self.sprites[place.usage as usize][place.sprite];
        let block = &mut self.blocks[sprite.block as usize];
        block[place.class] = index;
        let mut entries = block.iter().copied().filter(|entry| *entry != 0);
        let first = entries.next().unwrap_or(0);
        sprite.only_entry = if entries.next().is_none() { first } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_runs_from_just_above_one_power_of_2_to_just_above_the_next() {
        let class = |size: f32, angle: f32| {
            let axis = Vec2::from_angle(angle);
            SquaredSize::of([axis * size / 3.0, axis.perp() * size]).class()
        };
        for angle in (0..100).map(|step| step as f32 * 0.37) {
            let classes = [0.5, 0.51, 1.0, 1.01, 2.0, 5.0, 0.1].map(|size| class(size, angle));
            assert_eq!(classes, [31, 0, 0, 1, 1, 3, 29]);
        }
    }
}
