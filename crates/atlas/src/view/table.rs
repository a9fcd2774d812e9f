//! A view's entries: making them, finding them, and giving them their regions.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::Vec2;
use rustc_hash::FxHashMap;
use spritekiln_core::internal::{Detail, DrawListExt, GlyphArt, LibrarySnapshot, Placement, SpriteKind};
use spritekiln_core::{Borders, Camera, DrawList, Rect, SpriteId};

use super::entry::{DrawnArt, Entry, EntryKey, EntryPlace, Fit, GlyphKey};
use super::feedback::{Crowd, Feedback, Listed};
use super::lookup::{EntrySummary, Lookup, SquaredSize, Usage};
use crate::art::source::SourceArt;
use crate::pool::Pool;
use crate::pool::piece::PieceId;
use crate::regions::parameters::RegionParameters;
use crate::regions::table::RegionTable;
use crate::residency::scale::glyph_size_step;

/// An entry is dropped after this many lists without it. A clip's frames come round again within that time.
const SPRITE_ENTRY_LISTS: u64 = 600;
/// Text that changes size makes new entries in every frame, so other entries go sooner.
const OTHER_ENTRY_LISTS: u64 = 30;
/// An effect's second sprite is baked no larger than this on a side, since all of it is needed at any zoom.
const MAX_SECOND_TEXELS: f32 = 1024.0;

/// Why a sprite has no entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoEntry {
    /// Its id is stale, or its group is not loaded.
    Missing,
    /// Its art paints nothing.
    Empty,
    /// The table has no more regions.
    Full,
}

/// Where a sprite that is noted comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// It is one of the list's placements.
    List,
    /// It is a part of a composite.
    Composite,
}

/// From the sprites, glyphs and map chunks of one view to its regions.
#[derive(Debug, Default)]
pub struct ViewTable {
    /// The library that sprites are looked for in.
    pub(crate) library: Arc<LibrarySnapshot>,
    /// Finds the entries of sprites.
    pub lookup: Lookup,
    keyed: FxHashMap<EntryKey, u32>,
    /// By the same indices as the lookup's summaries.
    pub(crate) entries: Vec<Option<Entry>>,
    free_entries: Vec<u32>,
    /// By sprite index: the reciprocal of the size of art with no borders, and zero for other art.
    panel_stretches: FxHashMap<usize, Vec2>,
    /// What the present list has shown.
    pub feedback: Feedback,
    /// What the shaders read.
    pub regions: RegionTable,
    /// How many lists have been begun.
    pub(crate) list: u64,
    /// Whether an entry has got more or fewer regions since the list became instances.
    pub(crate) have_quads_changed: bool,
}

impl ViewTable {
    /// Starts a list, and drops the entries that are out of date or long unused.
    pub(crate) fn begin_list(&mut self, library: &Arc<LibrarySnapshot>, camera: &Camera, pool: &mut Pool) {
        self.list += 1;
        self.feedback.look_through(camera);
        if !self.library.is_same(library) {
            self.library = library.clone();
            self.panel_stretches.clear();
            self.remove_where(pool, |entry| {
                let sprite = entry.art.as_ref().and_then(|art| art.source.sprite());
                sprite.is_some_and(|sprite| library.get(sprite.id()).as_ref() != Some(sprite))
            });
        }
        let list = self.list;
        if list.is_multiple_of(OTHER_ENTRY_LISTS) {
            self.remove_where(pool, |entry| match entry.place {
                EntryPlace::Lookup(_) => entry.last_listed + SPRITE_ENTRY_LISTS < list,
                EntryPlace::Keyed(_) => entry.last_listed + OTHER_ENTRY_LISTS < list,
            });
        }
    }

    /// Forgets what was noted, for a pass over the list from its start.
    pub fn restart_list(&mut self) {
        self.have_quads_changed = false;
        self.feedback.clear(self.lookup.summaries.len());
    }

    /// Whether the list must become instances again, since some sprite has got more or fewer quads.
    pub fn have_quads_changed(&self) -> bool {
        self.have_quads_changed
    }

    /// Finds or makes the entry of a sprite of any kind, notes it, and returns its summary and its regions.
    ///
    /// # Errors
    /// The sprite has nothing in the atlas.
    #[inline]
    pub fn note(
        &mut self,
        sprite: &Placement,
        detail: Option<&Detail>,
        provenance: Provenance,
    ) -> Result<(&EntrySummary, &[u32]), NoEntry> {
        let size = self.size_of(sprite, detail);
        let entry = match self.find(sprite, detail, size) {
            Some(entry) => entry,
            None => self.insert_sprite(sprite.id, Usage::of(sprite.style, detail), size)?,
        };
        let summary = &self.lookup.summaries[entry as usize];
        self.feedback.note(Listed { sprite, detail, size, entry, summary });
        if provenance == Provenance::Composite {
            self.feedback.count_part(entry);
        }
        self.summary_and_regions(entry)
    }

    /// The same for a crowd of sprites that show one art, all of which counts as in sight.
    ///
    /// # Errors
    /// The sprite has nothing in the atlas.
    #[inline]
    pub fn note_crowd(
        &mut self,
        id: SpriteId,
        usage: Usage,
        crowd: &Crowd,
    ) -> Result<(&EntrySummary, &[u32]), NoEntry> {
        let entry = self.find_or_insert(id, usage, crowd.largest)?;
        self.feedback.note_crowd(entry, crowd);
        self.summary_and_regions(entry)
    }

    /// The same for art that a mesh shows. It would be this many pixels wide and high, and `parts` are those of its
    /// bounds in sight, from 0 to 1. Its regions are those of a tile.
    ///
    /// # Errors
    /// The sprite has nothing in the atlas.
    pub fn note_stretched(
        &mut self,
        id: SpriteId,
        pixels: Vec2,
        parts: impl Iterator<Item = Rect>,
    ) -> Result<(&EntrySummary, &[u32]), NoEntry> {
        let lengths = pixels / self.feedback.scale();
        if !SquaredSize::of_lengths(lengths).to_vec2().to_array().iter().all(|square| square.is_normal()) {
            return Err(NoEntry::Empty);
        }
        let entry = self.find_or_insert(id, Usage::Tile, lengths)?;
        let bounds = self.lookup.summaries[entry as usize].bounds;
        // Filtering reads a texel past a part in sight, which may be no more than a line.
        let areas = parts.map(|part| part.expanded(pixels.recip())).map(|uv| Rect {
            min: bounds.min + uv.min * bounds.size(),
            max: bounds.min + uv.max * bounds.size(),
        });
        self.feedback.note_areas(entry, lengths, areas);
        self.summary_and_regions(entry)
    }

    /// The same for an effect's second sprite, any of which may be read. It is baked at the view's scale, within limits.
    ///
    /// # Errors
    /// The sprite has nothing in the atlas.
    pub fn note_second(&mut self, id: SpriteId) -> Result<(&EntrySummary, &[u32]), NoEntry> {
        let size = self.library.get(id).ok_or(NoEntry::Missing)?.asset().size();
        let scale = self.feedback.scale().max(1.0).min(MAX_SECOND_TEXELS / size.max_element());
        self.note_stretched(id, size * scale, std::iter::once(Rect::new(Vec2::ZERO, Vec2::ONE)))
    }

    /// `lengths` are those of the sprite's axes.
    #[inline]
    fn find_or_insert(&mut self, id: SpriteId, usage: Usage, lengths: Vec2) -> Result<u32, NoEntry> {
        let size = SquaredSize::of_lengths(lengths);
        match self.lookup.find(id, usage, size) {
            Some((entry, _)) => Ok(entry),
            None => self.insert_sprite(id, usage, size),
        }
    }

    /// The library that sprites are looked for in.
    pub fn library(&self) -> &Arc<LibrarySnapshot> {
        &self.library
    }

    #[inline(always)]
    fn summary_and_regions(&self, entry: u32) -> Result<(&EntrySummary, &[u32]), NoEntry> {
        let summary = &self.lookup.summaries[entry as usize];
        let regions = match &summary.only_region {
            Some(region) => std::slice::from_ref(region),
            None => &self.entries[entry as usize].as_ref().ok_or(NoEntry::Full)?.regions,
        };
        Ok((summary, regions))
    }

    #[inline(always)]
    fn find(&self, sprite: &Placement, detail: Option<&Detail>, size: SquaredSize) -> Option<u32> {
        if sprite.style.is(SpriteKind::Entry) {
            return Some(sprite.entry());
        }
        self.lookup.find(sprite.id, Usage::of(sprite.style, detail), size).map(|(entry, _)| entry)
    }

    /// How many sprites of the list show a copy that is not at the scale that they are drawn at.
    pub fn wrong_scale_count(&mut self, list: &DrawList) -> usize {
        let mut noted = 0;
        let mut parts = 0;
        let mut may_have_taken_shortcuts = false;
        for (index, entry) in self.iter().filter(|(_, entry)| entry.fit == Fit::WrongScale) {
            let sighting = self.feedback.sightings[index];
            let is_plain = |art: &DrawnArt| art.usage == Usage::Plain && !art.source.is_glyph();
            noted += sighting.count as usize;
            parts += sighting.part_count as usize;
            may_have_taken_shortcuts |= sighting.is_whole() && entry.art.as_ref().is_some_and(is_plain);
        }
        if !may_have_taken_shortcuts {
            return noted;
        }
        let is_wrong = |sprite: &&Placement| {
            let detail = sprite.style.detail().and_then(|index| list.details().get(index));
            let size = self.size_of(sprite, detail);
            let entry =
                self.find(sprite, detail, size).and_then(|index| self.entries.get(index as usize)?.as_ref());
            entry.is_some_and(|entry| entry.fit == Fit::WrongScale)
        };
        parts + list.all_placements().filter(is_wrong).count()
    }

    /// A panel with no borders is its art stretched over its area, so that adds to its size.
    #[inline]
    fn size_of(&mut self, sprite: &Placement, detail: Option<&Detail>) -> SquaredSize {
        let Some(panel) = detail.filter(|_| sprite.style.is(SpriteKind::Panel)) else {
            return SquaredSize::of(sprite.axes);
        };
        let per_unit = *self.panel_stretches.entry(sprite.id.index()).or_insert_with(|| {
            let asset = self.library.asset_at(sprite.id.index()).map(|(_, asset)| asset);
            let stretched = asset.filter(|asset| asset.borders() == Borders::default());
            stretched.map_or(Vec2::ZERO, |asset| asset.size().recip())
        });
        let stretch = if per_unit == Vec2::ZERO { Vec2::ONE } else { panel.size * per_unit };
        SquaredSize::of([sprite.axes[0] * stretch.x, sprite.axes[1] * stretch.y])
    }

    #[cold]
    fn insert_sprite(&mut self, id: SpriteId, usage: Usage, size: SquaredSize) -> Result<u32, NoEntry> {
        let source = SourceArt::of_sprite(self.library.get(id).ok_or(NoEntry::Missing)?);
        if source.asset().drawing().bounds().is_empty() {
            return Err(NoEntry::Empty);
        }
        let region = self.regions.allocate().ok_or(NoEntry::Full)?;
        let index = self.free_index();
        let place = self.lookup.insert(id, usage, size, index);
        self.fill(index, EntryPlace::Lookup(place), Some(DrawnArt { source, usage, subpixel: 0 }), region);
        Ok(index)
    }

    /// The entry of a glyph that is `size` design units to the em. If the table is full, it is one that is not in use.
    pub fn glyph_entry(&mut self, glyph: &Arc<GlyphArt>, size: f32, subpixel: u8) -> u32 {
        let art = SourceArt::key_of_glyph(glyph);
        let key = EntryKey::Glyph(GlyphKey { art, size_step: glyph_size_step(size), subpixel });
        self.keyed_entry(key, || {
            Some(DrawnArt { source: SourceArt::of_glyph(glyph), usage: Usage::Plain, subpixel })
        })
    }

    /// The entry of a whole page.
    pub fn page_entry(&mut self, page: u32) -> u32 {
        self.keyed_entry(EntryKey::Page(page), || None)
    }

    pub(crate) fn keyed_entry(&mut self, key: EntryKey, art: impl FnOnce() -> Option<DrawnArt>) -> u32 {
        if let Some(&index) = self.keyed.get(&key) {
            return index;
        }
        let Some(region) = self.regions.allocate() else { return 0 };
        let index = self.free_index();
        self.keyed.insert(key, index);
        self.fill(index, EntryPlace::Keyed(key), art(), region);
        index
    }

    fn free_index(&mut self) -> u32 {
        if let Some(index) = self.free_entries.pop() {
            return index;
        }
        self.lookup.summaries.push(EntrySummary::UNUSED);
        let count = self.lookup.summaries.len();
        self.entries.resize_with(count, || None);
        self.feedback.make_room(count);
        count as u32 - 1
    }

    fn fill(&mut self, index: u32, place: EntryPlace, art: Option<DrawnArt>, region: u32) {
        let mut summary = EntrySummary { only_region: Some(region), ..EntrySummary::UNUSED };
        if let Some(DrawnArt { source, usage, .. }) = &art {
            let asset = source.asset();
            summary.id = source.sprite().map(|sprite| sprite.id());
            summary.sampling = asset.sampling();
            summary.is_fixed = false;
            summary.bounds = match usage {
                Usage::Plain | Usage::Blocky => source.painted(),
                Usage::Tile => asset.bounds(),
                Usage::Whole => source.painted().union(asset.bounds()),
            };
        }
        self.lookup.summaries[index as usize] = summary;
        self.entries[index as usize] = Some(Entry::new(place, art, region, self.list));
    }

    /// Drops entries, and releases what they hold.
    pub(crate) fn remove_where(&mut self, pool: &mut Pool, is_dropped: impl Fn(&Entry) -> bool) {
        // Going backwards hands the same indices out again in the same order, so a list's instances stay the same.
        for (index, slot) in self.entries.iter_mut().enumerate().rev() {
            let Some(entry) = slot.take_if(|entry| is_dropped(entry)) else { continue };
            match entry.place {
                EntryPlace::Lookup(place) => self.lookup.remove(place),
                EntryPlace::Keyed(key) => _ = self.keyed.remove(&key),
            }
            for piece in entry.held {
                pool.release(piece);
            }
            for region in entry.regions {
                self.regions.free(region);
            }
            self.lookup.summaries[index] = EntrySummary::UNUSED;
            self.free_entries.push(index as u32);
        }
    }

    /// Whether an entry has come into sight in the present list.
    pub(crate) fn has_just_arrived(&self, index: usize) -> bool {
        self.entries[index].as_ref().is_some_and(|entry| entry.arrived == self.list)
    }

    /// The entries that are in use, with their indices.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.as_ref()?)))
    }

    /// Makes an entry show these regions and hold these pieces, in place of those that it had.
    pub(crate) fn show(
        &mut self,
        index: usize,
        regions: &[RegionParameters],
        held: Vec<PieceId>,
        pool: &mut Pool,
    ) {
        let Some(entry) = &mut self.entries[index] else { return };
        if held != entry.held {
            for &piece in &held {
                pool.hold(piece);
            }
            for piece in std::mem::replace(&mut entry.held, held) {
                pool.release(piece);
            }
        }

        // A change in the number of quads costs a second pass over the list, so a few spare ones stay.
        let had = entry.regions.len();
        let count = match entry.fit {
            Fit::Missing => 0,
            Fit::WholeBake => regions.len(),
            _ if (regions.len()..=2 * regions.len()).contains(&had) && regions.len() > 1 => had,
            _ => regions.len().max(1),
        };
        while entry.regions.len() < count {
            let Some(region) = self.regions.allocate() else { break };
            entry.regions.push(region);
        }
        for region in entry.regions.drain(count.min(entry.regions.len())..) {
            self.regions.free(region);
        }
        self.have_quads_changed |= entry.regions.len() != had;
        self.lookup.summaries[index].only_region =
            entry.regions.first().copied().filter(|_| entry.regions.len() == 1);

        let parameters = regions.iter().copied().chain(std::iter::repeat(RegionParameters::zeroed()));
        for (&region, parameters) in entry.regions.iter().zip(parameters) {
            self.regions.set(region, parameters);
        }
    }
}
