//! A library as it was at one moment, which the renderer keeps so that it can bake without the library.

use std::collections::HashMap;
use std::sync::Arc;

use super::slots::Slots;
use super::{Entry, Library};
use crate::internal::ColorMapExt;
use crate::{Asset, AtlasGroup, Clip, ColorMap, Quality, SpriteId};

/// The sprites and groups of a library. It shares them with the library, so taking one copies no art.
#[derive(Clone, Debug, Default)]
pub struct LibrarySnapshot {
    slots: Slots,
    groups: Arc<HashMap<String, AtlasGroup>>,
    revision: u64,
}

/// A sprite whose group is loaded, with all that decides how it is baked.
#[derive(Clone, Debug)]
pub struct LoadedSprite {
    entry: Arc<Entry>,
    group: AtlasGroup,
}

/// What one slot of a library held before and after. `None` is a sprite that is absent or not loaded.
#[derive(Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct SpriteChange {
    pub old: Option<LoadedSprite>,
    pub new: Option<LoadedSprite>,
}

impl LibrarySnapshot {
    /// The library as it is now.
    pub fn of(library: &Library) -> Self {
        Self { slots: library.slots.clone(), groups: library.groups.clone(), revision: library.revision }
    }

    /// Whether the library has not been touched since this was taken.
    pub fn is_of(&self, library: &Library) -> bool {
        self.revision == library.revision
    }

    /// Whether both were taken with no change in between.
    pub fn is_same(&self, other: &Self) -> bool {
        self.revision == other.revision
    }

    /// A sprite, if it is there and loaded.
    pub fn get(&self, id: SpriteId) -> Option<LoadedSprite> {
        self.loaded(self.slots.get(id)?)
    }

    /// The sprite whose id has this index, if it is loaded.
    pub fn at(&self, index: usize) -> Option<LoadedSprite> {
        self.loaded(self.slots.at(index)?)
    }

    /// The id and the art of the sprite at an index, whether or not it is loaded.
    pub fn asset_at(&self, index: usize) -> Option<(SpriteId, &Asset)> {
        self.slots.at(index).map(|entry| (entry.id, &entry.asset))
    }

    /// The sprites of the groups that are loaded.
    pub fn sprites(&self) -> impl Iterator<Item = LoadedSprite> {
        self.slots.iter().filter_map(|entry| self.loaded(entry))
    }

    /// Whether any group is pinned or was asked to be preloaded.
    pub fn has_requested_groups(&self) -> bool {
        self.groups.values().any(AtlasGroup::is_requested)
    }

    /// The indices of the sprites that were added, edited or removed between two snapshots.
    pub fn edited_indices(&self, old: &Self) -> impl Iterator<Item = usize> {
        self.slots.differing_indices(&old.slots)
    }

    /// The sprites that are baked or drawn otherwise than in an older snapshot. Only a change to the settings of a
    /// group makes it look at every sprite.
    pub fn changes_since(&self, old: &Self) -> Vec<SpriteChange> {
        let change_at = |index: usize| {
            let change = SpriteChange { old: old.at(index), new: self.at(index) };
            (change.old != change.new).then_some(change)
        };
        if self.has_same_groups(old) {
            self.edited_indices(old).filter_map(change_at).collect()
        } else {
            self.slots.all_indices(&old.slots).filter_map(change_at).collect()
        }
    }

    fn has_same_groups(&self, other: &Self) -> bool {
        let mut names = self.groups.keys().chain(other.groups.keys());
        Arc::ptr_eq(&self.groups, &other.groups) || names.all(|name| self.group(name) == other.group(name))
    }

    fn group(&self, name: &str) -> AtlasGroup {
        self.groups.get(name).cloned().unwrap_or_default()
    }

    fn loaded(&self, entry: &Arc<Entry>) -> Option<LoadedSprite> {
        let group = self.group(&entry.group);
        group.is_loaded.then(|| LoadedSprite { entry: entry.clone(), group })
    }
}

#[expect(missing_docs, reason = "they are the library's settings of the same names")]
impl LoadedSprite {
    pub fn id(&self) -> SpriteId {
        self.entry.id
    }

    pub fn name(&self) -> &str {
        &self.entry.name
    }

    pub fn asset(&self) -> &Asset {
        &self.entry.asset
    }

    pub fn fingerprint(&self) -> u64 {
        self.entry.fingerprint
    }

    pub fn drawn_scale(&self) -> f32 {
        self.entry.drawn_scale
    }

    pub fn group_scale(&self) -> f32 {
        self.group.scale
    }

    pub fn quality(&self) -> Option<Quality> {
        self.group.quality
    }

    pub fn colors(&self) -> ColorMap {
        self.entry.colors.or(&self.group.colors)
    }

    pub fn is_pinned(&self) -> bool {
        self.group.is_pinned
    }

    /// Whether its group is pinned or was asked to be preloaded.
    pub fn is_requested(&self) -> bool {
        self.group.is_requested()
    }

    /// The first clip of the library that shows it, and its first position among that clip's frames.
    pub fn clip(&self) -> Option<(&Clip, usize)> {
        self.entry.clips.first().map(|place| (&place.clip, place.position))
    }
}

/// Two are equal if they are one sprite, and it is baked and drawn in the same way.
impl PartialEq for LoadedSprite {
    fn eq(&self, other: &Self) -> bool {
        let [first, second] = [&self.entry, &other.entry];
        let is_drawn_alike = || {
            first.id == second.id
                && first.fingerprint == second.fingerprint
                && first.drawn_scale == second.drawn_scale
                && first.colors == second.colors
                && first.asset.is_placed_like(&second.asset)
        };
        self.group == other.group && (Arc::ptr_eq(first, second) || is_drawn_alike())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Drawing, Group, Path};

    fn disc(radius: f32) -> Drawing {
        Drawing::new(Group::new().fill(Path::circle([0.0, 0.0], radius), Color::WHITE)).unwrap()
    }

    #[test]
    fn the_changes_are_those_that_a_walk_of_both_libraries_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut library = Library::new();
        let mut ids = Vec::new();
        for round in 0..60 {
            let before = LibrarySnapshot::of(&library);
            for edit in 0..random.usize(..40) {
                let group = random.u8(..3).to_string();
                let art = disc(random.u8(1..4).into());
                match (random.u8(..40), random.choice(&ids).copied()) {
                    (0, _) => _ = library.group(&group).unload(),
                    (1..3, _) => _ = library.group(&group).load(),
                    (3..7, Some(id)) => _ = library.remove(id),
                    (7..12, Some(id)) => _ = library.replace(id, art),
                    _ => ids.push(library.insert_into(&group, format!("{round} {edit}"), art).unwrap()),
                }
            }
            let after = LibrarySnapshot::of(&library);
            let summary =
                |sprite: &Option<LoadedSprite>| Some((sprite.as_ref()?.id(), sprite.as_ref()?.fingerprint()));
            let walked = (0..ids.len()).map(|index| [&before, &after].map(|side| summary(&side.at(index))));
            let found = after
                .changes_since(&before)
                .into_iter()
                .map(|change| [summary(&change.old), summary(&change.new)]);
            assert!(found.eq(walked.filter(|[old, new]| old != new)), "round {round}");
        }
        assert!(ids.len() > 600);
    }

    #[test]
    fn an_edit_leaves_all_the_other_sprites_shared() {
        let mut library = Library::new();
        let ids =
            Vec::from_iter((0..1000).map(|number| library.insert(number.to_string(), disc(1.0)).unwrap()));
        let before = LibrarySnapshot::of(&library);
        library.set_drawn_scale(ids[700], 1.0).unwrap();
        library.group("").set_scale(1.0);
        let after = LibrarySnapshot::of(&library);
        assert_eq!(Vec::from_iter(after.edited_indices(&before)), [700]);
        assert!(after.has_same_groups(&before) && after.changes_since(&before).is_empty());
    }
}
