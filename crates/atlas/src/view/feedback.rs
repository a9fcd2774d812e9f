//! Notes which entries of a view were in sight, how large, and which parts of them.

use glam::{Affine2, Vec2, Vec4};
use spritekiln_core::internal::{Detail, Placement, SpriteKind};
use spritekiln_core::{Camera, Rect};

use super::lookup::{EntrySummary, SquaredSize};
use super::shortcuts::Shortcut;
use crate::art::grid::SCALE_TOLERANCE;

/// Art this many pixels outside the viewport counts as in sight, since snapping and filtering can bring it in.
const MARGIN_PIXELS: f32 = 2.0;
/// Of art that is drawn no larger than this, in pixels, all counts as in sight if any is.
const SMALL_ART_PIXELS: f32 = 256.0;
/// Rounding can move a point that is far from the world's origin by this share of its distance.
const ROUNDING_SHARE: f32 = 1.0 / (1 << 21) as f32;
/// With these signs, one maximum keeps the largest and the smallest of each axis.
const RANGE_SIGNS: Vec4 = Vec4::new(1.0, -1.0, 1.0, -1.0);

/// The largest and the smallest squared length that each axis has had, as (x, -x, y, -y).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SizeRange(Vec4);

impl SizeRange {
    pub const EMPTY: Self = Self(Vec4::NEG_INFINITY);
    const ALL: Self = Self(Vec4::INFINITY);

    #[inline(always)]
    pub fn contains(self, size: SquaredSize) -> bool {
        (size.0 * RANGE_SIGNS).cmple(self.0).all()
    }

    fn including(self, size: SquaredSize) -> Self {
        Self(self.0.max(size.0 * RANGE_SIGNS))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether two ranges are the same but for rounding.
    pub fn is_near(self, other: Self) -> bool {
        (self.0 - other.0).abs().cmple(self.0.abs() * SCALE_TOLERANCE).all()
    }

    pub fn largest(self) -> Vec2 {
        Vec2::new(self.0.x.sqrt(), self.0.z.sqrt())
    }

    pub fn smallest(self) -> Vec2 {
        Vec2::new((-self.0.y).sqrt(), (-self.0.w).sqrt())
    }
}

/// What a list has shown of one entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    /// The sizes at which all of the art is known to be in sight. A sprite of such a size tells nothing new.
    pub wholly_seen: SizeRange,
    /// The sizes at which any of it is.
    pub sizes: SizeRange,
    /// The sprites of the list that use the entry, whether in sight or not, but for those that took its shortcut.
    pub count: u32,
    /// Those of them that are parts of a composite, and so are not among the list's placements.
    pub part_count: u32,
}

impl Sighting {
    const NONE: Self =
        Self { wholly_seen: SizeRange::EMPTY, sizes: SizeRange::EMPTY, count: 0, part_count: 0 };

    /// Whether the list uses the entry. A crowd can use a clip's frame that none of its sprites shows just now.
    pub fn is_listed(&self) -> bool {
        self.count > 0 || !self.sizes.is_empty()
    }

    pub fn is_whole(&self) -> bool {
        !self.wholly_seen.is_empty()
    }
}

/// A part of an entry's art that is in sight, in design units around its pivot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeenArea {
    pub entry: u32,
    pub area: Rect,
}

/// What a camera sees.
#[derive(Clone, Copy, Debug, Default)]
struct Sight {
    to_pixels: Affine2,
    /// In pixels, with a margin.
    viewport: Rect,
    /// The box around the viewport in the world.
    world: Rect,
    scale: f32,
}

impl Sight {
    fn of(camera: &Camera) -> Self {
        let to_pixels = camera.transform();
        let margin = MARGIN_PIXELS + to_pixels.translation.abs().max_element() * ROUNDING_SHARE;
        let viewport = camera.viewport().expanded([margin; 2]);
        let is_blind = camera.viewport().is_empty() || !to_pixels.is_finite();
        let world = if is_blind { Rect::EMPTY } else { area_before(to_pixels, Affine2::IDENTITY, viewport) };
        Self { to_pixels, viewport, world, scale: camera.pixels_per_unit().abs() }
    }
}

/// The box around what two transforms, `inner` and then `outer`, take into an area. At a deep zoom their
/// translations nearly cancel, so this works in doubles.
fn area_before(outer: Affine2, inner: Affine2, area: Rect) -> Rect {
    let inverse = (outer.as_daffine2() * inner.as_daffine2()).inverse();
    if !inverse.is_finite() {
        return Rect::EMPTY;
    }
    Rect::around(area.corners().map(|corner| inverse.transform_point2(corner.as_dvec2()).as_vec2()))
}

/// What one list, or one thread's share of it, has shown. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub struct Feedback {
    sight: Sight,
    /// By the indices of the entries.
    pub(crate) sightings: Vec<Sighting>,
    pub(super) shortcuts: Vec<Shortcut>,
    pub(crate) areas: Vec<SeenArea>,
}

/// One sprite of a list, with its entry.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Listed<'a> {
    pub sprite: &'a Placement,
    pub detail: Option<&'a Detail>,
    pub size: SquaredSize,
    pub entry: u32,
    pub summary: &'a EntrySummary,
}

/// Sprites of one size class that are noted all at once, with no look at any one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crowd {
    /// The least length of each axis.
    pub smallest: Vec2,
    /// The greatest length of each axis.
    pub largest: Vec2,
    /// How many there are.
    pub count: u32,
}

impl Feedback {
    pub(crate) fn look_through(&mut self, camera: &Camera) {
        self.sight = Sight::of(camera);
    }

    /// Forgets all that was noted.
    pub(crate) fn clear(&mut self, entry_count: usize) {
        self.sightings.clear();
        self.shortcuts.clear();
        self.make_room(entry_count);
        self.areas.clear();
    }

    pub(crate) fn make_room(&mut self, entry_count: usize) {
        self.sightings.resize(entry_count, Sighting::NONE);
        self.shortcuts.resize(entry_count, Shortcut::CLOSED);
    }

    /// Starts to note a share of the list that `whole` is for.
    pub fn begin_share_of(&mut self, whole: &Self) {
        self.sight = whole.sight;
        self.clear(whole.sightings.len());
    }

    /// Adds what was noted of a share of the list.
    pub fn merge(&mut self, share: &Self) {
        for (total, part) in self.sightings.iter_mut().zip(&share.sightings) {
            total.wholly_seen = SizeRange(total.wholly_seen.0.max(part.wholly_seen.0));
            total.sizes = SizeRange(total.sizes.0.max(part.sizes.0));
            total.count += part.count;
        }
        self.areas.extend(&share.areas);
    }

    /// Notes one sprite. Most are the size of one that was in sight before them, and are only counted.
    #[inline(always)]
    pub fn note(&mut self, listed: Listed<'_>) {
        let sighting = &mut self.sightings[listed.entry as usize];
        sighting.count += 1;
        if !sighting.wholly_seen.contains(listed.size) {
            self.note_place(listed.sprite, listed.detail, listed.size, listed.entry, listed.summary);
        }
    }

    /// Counts a sprite that has been noted as a part of a composite.
    #[inline]
    pub(super) fn count_part(&mut self, entry: u32) {
        self.sightings[entry as usize].part_count += 1;
    }

    /// Notes that all of an entry's art is in sight, for each sprite of a crowd.
    #[inline]
    pub(super) fn note_crowd(&mut self, entry: u32, crowd: &Crowd) {
        let sighting = &mut self.sightings[entry as usize];
        sighting.count = sighting.count.saturating_add(crowd.count);
        sighting.part_count = sighting.part_count.saturating_add(crowd.count);
        for size in [crowd.smallest, crowd.largest].map(SquaredSize::of_lengths) {
            sighting.sizes = sighting.sizes.including(size);
            sighting.wholly_seen = sighting.wholly_seen.including(size);
        }
    }

    /// Physical pixels to a design unit.
    pub(super) fn scale(&self) -> f32 {
        self.sight.scale
    }

    /// Notes one use of an entry that is no placement's, with the parts of its art that are in sight.
    pub(super) fn note_areas(&mut self, entry: u32, lengths: Vec2, areas: impl Iterator<Item = Rect>) {
        if lengths.max_element() * self.sight.scale <= SMALL_ART_PIXELS {
            self.note_crowd(entry, &Crowd { smallest: lengths, largest: lengths, count: 1 });
            return;
        }
        let sighting = &mut self.sightings[entry as usize];
        sighting.count += 1;
        sighting.part_count += 1;
        sighting.sizes = sighting.sizes.including(SquaredSize::of_lengths(lengths));
        self.areas.extend(areas.map(|area| SeenArea { entry, area }));
    }

    /// The arguments are apart so that the loop which calls this keeps them in registers.
    #[cold]
    #[inline(never)]
    fn note_place(
        &mut self,
        sprite: &Placement,
        detail: Option<&Detail>,
        size: SquaredSize,
        entry: u32,
        summary: &EntrySummary,
    ) {
        let sighting = &mut self.sightings[entry as usize];
        if summary.is_fixed {
            sighting.wholly_seen = SizeRange::ALL;
            return;
        }
        let Footprint { to_world, bounds } = Footprint::of(sprite, detail, summary.bounds);
        let in_world = bounds.transformed(to_world);
        let scissor = detail.and_then(|detail| detail.scissor);
        let visible = scissor.map_or(self.sight.world, |scissor| scissor.intersection(self.sight.world));
        // Rounding can leave a tiny sprite with no area, so touching counts.
        let is_in_sight = in_world.min.cmple(visible.max).all() && visible.min.cmple(in_world.max).all();
        if !is_in_sight
            || !to_world.is_finite()
            || !size.0.is_finite()
            || to_world.matrix2.determinant() == 0.0
        {
            return;
        }
        sighting.sizes = sighting.sizes.including(size);
        if in_world.size().max_element() * self.sight.scale <= SMALL_ART_PIXELS {
            sighting.wholly_seen = sighting.wholly_seen.including(size);
            return;
        }
        let mut area = area_before(self.sight.to_pixels, to_world, self.sight.viewport);
        if let Some(scissor) = scissor {
            area = area.intersection(area_before(Affine2::IDENTITY, to_world, scissor));
        }
        self.areas.push(SeenArea { entry, area });
    }
}

/// Where a sprite can paint.
struct Footprint {
    /// From design units around the art's pivot.
    to_world: Affine2,
    bounds: Rect,
}

impl Footprint {
    fn of(sprite: &Placement, detail: Option<&Detail>, art_bounds: Rect) -> Self {
        let to_world = sprite.transform();
        if sprite.style.is(SpriteKind::Tile) {
            let to_unit_square = Affine2::from_scale(art_bounds.size().recip())
                * Affine2::from_translation(-art_bounds.center());
            return Self { to_world: to_world * to_unit_square, bounds: art_bounds };
        }
        let Some(detail) = detail else { return Self { to_world, bounds: art_bounds } };
        let bounds =
            if sprite.style.is_panel() { Rect::centered(Vec2::ZERO, detail.size.abs()) } else { art_bounds };
        Self { to_world, bounds: bounds.expanded([detail.effect_margin.max(0.0); 2]) }
    }
}
