//! Chooses the copy of some art that suits a need.

use std::f32::consts::SQRT_2;
use std::ops::RangeInclusive;

use glam::Vec2;
use spritekiln_core::internal::{AssetExt, DrawingExt, PixelRect};
use spritekiln_core::{Quality, Rect, Sampling};

use crate::art::cut::Cut;
use crate::art::grid::{SCALE_TOLERANCE, TexelGrid};
use crate::pool::piece::PieceKey;
use crate::pool::shape::PoolShape;
use crate::view::entry::{DrawnArt, Need};
use crate::view::feedback::SizeRange;
use crate::view::lookup::Usage;

/// A moving zoom is baked on a ladder with this many steps to each doubling. A step then has at most twice the
/// texels that are needed.
const LADDER_STEPS_PER_OCTAVE: f32 = 2.0;
/// A scale this little above a step, in steps, still gets that step.
const STEP_SLACK: f32 = 0.002;
/// While a zoom moves, a copy will do if its scale over the one that is needed is in this range.
const NEAR: RangeInclusive<f32> = 1.0 / 1.1..=2.0;
/// The same, when there is no room for the step above.
const NEAR_WHEN_TIGHT: RangeInclusive<f32> = 1.0 / 1.45..=1.0 + SCALE_TOLERANCE;
/// A size keeps all but this many bits, so that the rounding error of a rotation does not change it.
const DROPPED_SIZE_BITS: u32 = 8;
/// Further from the pivot than this, texels cannot be told apart in an `f32`.
const FARTHEST_TEXEL: f32 = (1 << 22) as f32;
/// The parts that are out of sight may reach this many times as far, and still have coordinates in an `i32`.
const FARTHEST_PAINT: f32 = 32.0;
/// Each step of softening halves the texels, and this many leave one of any art.
const MAX_SOFTENING: u32 = 120;

/// A part whose size is animated keeps a copy until it is this many times as large, as it can be between two frames.
const PART_OVERSHOOT: f32 = 1.06;
/// Shrinking a copy thins its hairlines, so a live part that has some is baked on a ladder this fine.
const HAIRLINE_STEPS_PER_OCTAVE: f32 = 8.0;

/// The sizes of glyphs are rounded to these steps. The error, about half a percent, is made up when they are drawn.
const GLYPH_STEPS_PER_OCTAVE: f32 = 64.0;
/// In pixels to the em. Smaller text is baked at this size and shrunk.
const MIN_GLYPH_SIZE: f32 = 2.0;
/// Up to this many pixels to the em, a glyph is baked at each subpixel position that it is placed at, and at the
/// best quality.
pub const MAX_SMALL_GLYPH_SIZE: f32 = 48.0;
/// A small glyph is placed to a quarter of a pixel along its line.
pub const SUBPIXEL_STEPS: f32 = 4.0;

/// The step of a logarithmic scale that is nearest to the size of a glyph.
pub(crate) fn glyph_size_step(size: f32) -> i32 {
    (size.log2() * GLYPH_STEPS_PER_OCTAVE).round() as i32
}

/// The lowest step of a ladder that is not under `scale`. The ladder has a step at 1.
fn step_above(scale: f32, steps_per_octave: f32) -> f32 {
    ((scale.log2() * steps_per_octave - STEP_SLACK).ceil() / steps_per_octave).exp2()
}

fn without_rounding_error(size: f32) -> f32 {
    let half = 1 << (DROPPED_SIZE_BITS - 1);
    f32::from_bits((size.to_bits() + half) >> DROPPED_SIZE_BITS << DROPPED_SIZE_BITS)
}

/// Whether two sizes are the same but for rounding.
pub(crate) fn is_same_size(first: Vec2, second: Vec2) -> bool {
    (first / second).abs_diff_eq(Vec2::ONE, SCALE_TOLERANCE)
}

/// The copy to bake for a need, and the copies that will do instead.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub grid: TexelGrid,
    pub cut: Cut,
    /// The scale that is needed, or the lower one that the budget allows.
    pub scale: Vec2,
    /// The scales that will do too, over that one. At rest there are none.
    pub near: Option<RangeInclusive<f32>>,
    /// How many times the budget has halved the texels.
    pub softening: u32,
}

/// What the choice of a copy depends on, besides the art and the need.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conditions {
    pub shape: PoolShape,
    pub quality: Quality,
    /// The most texels for one entry.
    pub cap: u64,
    /// Whether there is no room for copies that are finer than is needed.
    pub is_tight: bool,
}

impl DrawnArt {
    /// The scale that the art has of its own, given the lengths of the axes that it was drawn with. Sprites of
    /// different sizes share the power of 2 above them.
    pub fn own_size(&self, sizes: SizeRange) -> Vec2 {
        let largest = sizes.largest();
        let asset = self.source.asset();
        let Some(sprite) = self.source.sprite() else { return Vec2::splat(largest.max_element()) };
        if self.usage != Usage::Tile && self.is_blocky() && !self.source.is_bitmap() {
            return Vec2::splat(sprite.drawn_scale());
        }
        if self.halvings().is_some() {
            let is_live = asset.part().is_some_and(|part| part.is_live);
            let steps =
                if is_live && asset.drawing().has_hairlines() { HAIRLINE_STEPS_PER_OCTAVE } else { 1.0 };
            return Vec2::splat(step_above(largest.max_element() / PART_OVERSHOOT, steps));
        }
        let is_uniform = (largest / sizes.smallest()).cmplt(Vec2::splat(1.0 + SCALE_TOLERANCE));
        let per_axis = if self.usage == Usage::Tile { largest / asset.size() } else { largest };
        let shared = per_axis.map(|size| step_above(size, 1.0));
        let size = Vec2::select(is_uniform, per_axis.map(without_rounding_error), shared);
        if is_same_size(size, Vec2::splat(size.x)) { Vec2::splat(size.x) } else { size }
    }

    /// For a part of a puppet whose size is animated, how often that halves.
    pub fn halvings(&self) -> Option<u8> {
        self.source.asset().part()?.halvings
    }

    fn is_blocky(&self) -> bool {
        self.usage == Usage::Blocky || self.source.asset().sampling() != Sampling::Smooth
    }

    /// The part of the art that is ever drawn.
    fn extent(&self, need: &Need) -> Rect {
        if self.usage == Usage::Tile {
            return self.source.painted().intersection(self.source.asset().bounds());
        }
        // A cell may hold only the edge of a hairline. While a scale changes, finer copies must do, which lack that.
        if need.is_at_rest { self.source.painted_at(self.finest_scale(need)) } else { self.source.painted() }
    }

    /// The parts of the art that a need has in sight.
    pub fn areas(&self, need: &Need) -> Vec<Rect> {
        let extent = self.extent(need);
        let mut areas = match &need.areas {
            Some(areas) if self.usage != Usage::Whole => {
                areas.iter().map(|area| area.intersection(extent)).collect()
            }
            _ => vec![extent],
        };
        areas.retain(|area| !area.is_empty());
        areas
    }

    /// The copy that puts a texel on each pixel, whatever it costs.
    pub fn exact_target(&self, need: &Need, conditions: &Conditions) -> Target {
        let scale = self.usable_scale(need);
        let cut =
            if self.usage == Usage::Whole { conditions.shape.page_cut() } else { conditions.shape.cut() };
        Target { grid: self.grid_at(scale, conditions), cut, scale, near: None, softening: 0 }
    }

    /// The scale of a need, but no finer than a bitmap's pixels, and no coarser than gives the art one texel.
    fn finest_scale(&self, need: &Need) -> Vec2 {
        let coarsest = self.source.painted().size().max_element().recip().min(1.0);
        let finest = self.source.asset().pixel_density().unwrap_or(f32::MAX);
        need.scale.map(|scale| scale.max(coarsest).min(finest))
    }

    /// That scale, as far as floats can follow it.
    fn usable_scale(&self, need: &Need) -> Vec2 {
        let painted = self.source.painted();
        let reach = |area: Rect| area.min.abs().max(area.max.abs());
        let mut scale = self.finest_scale(need);
        if (reach(painted) * scale).max_element() > FARTHEST_TEXEL {
            let farthest = self.areas(need).into_iter().map(reach).fold(Vec2::ZERO, Vec2::max);
            let largest = |axis: f32| step_above(FARTHEST_TEXEL / axis, 1.0) / 2.0;
            scale = scale.min(farthest.max(reach(painted) / FARTHEST_PAINT).map(largest));
        }
        scale
    }

    /// The copy that a need gets, within the cap on texels.
    pub fn target(&self, need: &Need, conditions: &Conditions) -> Target {
        let mut target = self.exact_target(need, conditions);
        if conditions.cap < u64::MAX {
            target = self.softened_to(target, &self.areas(need), conditions);
        }
        if need.is_at_rest || self.source.is_bitmap() { target } else { self.on_ladder(target, conditions) }
    }

    /// The finest copy, from a target down, in which some areas are within the cap on texels.
    pub fn softened_to(&self, mut target: Target, areas: &[Rect], conditions: &Conditions) -> Target {
        while target.softening < MAX_SOFTENING && self.estimate(&target, areas) > conditions.cap {
            let Some(softer) = self.softer(&target, conditions) else { break };
            target = softer;
        }
        target
    }

    /// Whether the exact copy for a need is one piece, so that it does not matter which parts are in sight.
    pub fn stays_whole(&self, need: &Need, conditions: &Conditions) -> bool {
        let target = self.exact_target(need, conditions);
        self.usage == Usage::Whole
            || (target.scale == self.finest_scale(need)
                && target.cut.keeps_whole(target.grid.content(&self.source)))
    }

    /// The copy with half the texels, unless the art is down to one.
    fn softer(&self, target: &Target, conditions: &Conditions) -> Option<Target> {
        if (self.source.painted().size() * target.scale).max_element() <= 1.0 {
            return None;
        }
        let scale = target.scale / SQRT_2;
        let softening = target.softening + 1;
        // Cells shrink with the scale, or a little of some large art would always take a large cell.
        let halves_cells = softening.is_multiple_of(2) && self.usage != Usage::Whole;
        let cut = target.cut.halved(halves_cells.into());
        Some(Target { grid: self.grid_at(scale, conditions), cut, scale, near: None, softening })
    }

    /// The copy for a scale that is changing, which lasts for a while.
    fn on_ladder(&self, target: Target, conditions: &Conditions) -> Target {
        let above = target.scale.map(|scale| step_above(scale, LADDER_STEPS_PER_OCTAVE));
        let (step, near) =
            if conditions.is_tight { (above / SQRT_2, NEAR_WHEN_TIGHT) } else { (above, NEAR) };
        let mut grid = self.grid_at(step, conditions);
        if self.source.is_glyph() {
            grid = TexelGrid::at_pivot(grid.scale, Quality::Standard);
        }
        // The copy is filtered anyway, and large art is most of the work.
        if !target.cut.keeps_whole(grid.content(&self.source)) {
            grid.quality = Quality::Fast;
        }
        Target { grid, near: Some(near), ..target }
    }

    fn grid_at(&self, scale: Vec2, conditions: &Conditions) -> TexelGrid {
        let asset = self.source.asset();
        let grid = match (asset.pixel_density(), self.source.sprite()) {
            (Some(density), _) => {
                let whole = TexelGrid::of_bitmap(asset, density);
                let halvings = self.bitmap_halvings(density / scale.max_element(), conditions);
                if halvings == 0.0 {
                    return whole;
                }
                TexelGrid { scale: whole.scale / halvings.exp2(), origin: self.source.painted().min, ..whole }
            }
            (None, Some(sprite)) => {
                TexelGrid::at_pivot(scale, sprite.quality().unwrap_or(conditions.quality))
            }
            (None, None) => self.glyph_grid(scale.max_element()),
        };
        if self.usage == Usage::Tile { grid.fitted_to(asset.bounds()) } else { grid }
    }

    /// A bitmap is halved for as long as it stays as fine as the screen. That leaves mip levels their own share.
    fn bitmap_halvings(&self, texels_per_pixel: f32, conditions: &Conditions) -> f32 {
        let halvings = (texels_per_pixel.log2() + STEP_SLACK).floor();
        if conditions.cap < u64::MAX {
            return halvings.max(0.0);
        }
        if self.is_blocky() { 0.0 } else { (halvings - conditions.shape.format.mip_levels() as f32).max(0.0) }
    }

    fn glyph_grid(&self, size: f32) -> TexelGrid {
        let size = (glyph_size_step(size.max(MIN_GLYPH_SIZE)) as f32 / GLYPH_STEPS_PER_OCTAVE).exp2();
        TexelGrid {
            scale: Vec2::splat(size),
            origin: Vec2::NEG_X * f32::from(self.subpixel) / SUBPIXEL_STEPS / size,
            quality: if size <= MAX_SMALL_GLYPH_SIZE { Quality::Best } else { Quality::Standard },
        }
    }

    /// Whether a piece will do for a target, so that what it shows need not be baked.
    pub fn accepts(&self, target: &Target, piece: &PieceKey) -> bool {
        if self.usage == Usage::Whole && piece.is_cell {
            return false;
        }
        if piece.grid.is_like(&target.grid) {
            return true;
        }
        let Some(near) = &target.near else { return false };
        let ratio = piece.grid.scale / target.scale;
        let is_near = near.contains(&ratio.x) && near.contains(&ratio.y);
        is_near && (self.usage != Usage::Tile || piece.grid.fits(self.source.asset().bounds()))
    }

    /// About how many texels some areas take in a copy.
    pub fn estimate(&self, target: &Target, areas: &[Rect]) -> u64 {
        target.cut.estimate(
            target.grid.content(&self.source),
            areas.iter().map(|area| target.grid.to_texels(*area)),
        )
    }

    /// The pieces of a copy that hold some areas.
    pub fn pieces(&self, target: &Target, areas: &[Rect]) -> impl Iterator<Item = PieceKey> + use<> {
        let Target { grid, cut, .. } = *target;
        let content = grid.content(&self.source);
        let is_cell = self.usage != Usage::Whole && !cut.keeps_whole(content);
        let art = self.source.key;
        let windows: Vec<PixelRect> = cut.windows(content, areas.iter().map(|area| grid.to_texels(*area)));
        windows.into_iter().map(move |window| PieceKey { art, grid, window, is_cell })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_at_or_above_its_scale_and_less_than_a_step_away() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let scale = (random.f32() * 30.0 - 15.0).exp2();
            assert!((0.999..SQRT_2).contains(&(step_above(scale, LADDER_STEPS_PER_OCTAVE) / scale)));
        }
        assert_eq!(
            [0.5, 1.0, 1.0000002, 1.1, 5.0].map(|size| step_above(size, 1.0)),
            [0.5, 1.0, 1.0, 2.0, 8.0]
        );
        assert_eq!([0.9999999, 1.0000002, 5.0000005].map(without_rounding_error), [1.0, 1.0, 5.0]);
    }
}
