//! Which entry is where in the pages of an atlas.

use std::collections::HashMap;

use glam::UVec2;
use spritekiln_atlas::internal::{AtlasFormat, PageAllocator, Region, Slot};
use spritekiln_tessellate::PlanError;

use super::entries::{AtlasEntry, Entries, EntryKey};

/// An atlas that would be emptier than this is packed afresh, which gives its memory back.
const MIN_OCCUPANCY: f64 = 0.35;

pub(crate) struct Contents {
    pub allocator: PageAllocator,
    pub regions: HashMap<EntryKey, Vec<Region>>,
    /// The entries that could not be baked. They keep their room, and are never shown.
    pub failures: HashMap<EntryKey, PlanError>,
}

impl Contents {
    /// Packs entries into new pages, with about `spare` times their area left free.
    pub fn packed(wanted: &Entries, format: AtlasFormat, spare: f32) -> Self {
        let sizes: Vec<UVec2> = wanted.entries.iter().flat_map(AtlasEntry::sizes).collect();
        let (allocator, slots) = PageAllocator::pack(&sizes, format, spare);
        Self { allocator, regions: assign_slots(wanted.entries.iter(), slots), failures: HashMap::new() }
    }

    pub fn holds(&self, entry: &AtlasEntry) -> bool {
        self.regions.contains_key(&entry.key)
    }

    /// The same pages with the new entries added, if they fit.
    ///
    /// Entries that leave are on screen until the bake is done, so only the next bake can have their room.
    pub fn updated(&self, wanted: &Entries) -> Option<Self> {
        if (wanted.area() as f64) < self.allocator.area() as f64 * MIN_OCCUPANCY {
            return None;
        }
        let new_entries = wanted.entries.iter().filter(|entry| !self.holds(entry));
        let new_sizes: Vec<UVec2> = new_entries.clone().flat_map(AtlasEntry::sizes).collect();
        let mut allocator = self.allocator.clone();
        let slots = allocator.place_all(&new_sizes)?;
        let mut regions = assign_slots(new_entries, slots);
        for entry in &wanted.entries {
            if let Some(kept) = self.regions.get(&entry.key) {
                regions.insert(entry.key.clone(), kept.clone());
            }
        }

        let mut freed: Vec<Slot> = Vec::new();
        for (key, old_regions) in &self.regions {
            if !regions.contains_key(key) {
                freed.extend(old_regions.iter().map(|region| region.slot));
            }
        }
        // The order decides how free space merges, and the same calls must give the same atlas.
        freed.sort_by_key(|slot| slot.rect.min.to_array());
        for slot in freed {
            allocator.free(slot);
        }
        Some(Self { allocator, regions, failures: HashMap::new() })
    }
}

/// There is a slot for each window of each entry, in order.
fn assign_slots<'a>(
    entries: impl Iterator<Item = &'a AtlasEntry>,
    slots: Vec<Slot>,
) -> HashMap<EntryKey, Vec<Region>> {
    let mut slots = slots.into_iter();
    let mut regions = HashMap::new();
    for entry in entries {
        let pieces = entry.windows.iter().zip(&mut slots);
        let placed = pieces.map(|(&window, slot)| Region { window, scale: entry.scale, slot });
        regions.insert(entry.key.clone(), placed.collect());
    }
    regions
}
