//! Tells the game what the atlas leaves out, draws softer or cannot pin.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use spritekiln_core::Warning;
use spritekiln_core::internal::WarningExt;

use super::Residency;
use crate::art::grid::TexelGrid;
use crate::art::source::{ArtKey, SourceArt};
use crate::view::entry::{Entry, Fit};

/// What the atlas's warnings have in place of a file.
pub const WARNING_SOURCE: &str = "atlas";
/// A warning names this many sprites.
pub const SPRITES_NAMED: usize = 3;
/// Art is not tried again on this many of the last grids that it failed on.
const GRIDS_REMEMBERED: usize = 16;

/// The art that could not be baked. It would fail again on the same grid, and only take the time to.
#[derive(Debug, Default)]
pub(super) struct Failures(FxHashMap<ArtKey, Failure>);

#[derive(Debug)]
struct Failure {
    element: String,
    cause: String,
    grids: Vec<TexelGrid>,
}

fn element_of(art: &SourceArt) -> String {
    if art.is_glyph() { art.name().to_owned() } else { format!("sprite `{}`", art.name()) }
}

impl Failures {
    pub fn add(&mut self, art: &SourceArt, grid: TexelGrid, cause: &str) {
        let new = || Failure { element: element_of(art), cause: cause.to_owned(), grids: Vec::new() };
        let grids = &mut self.0.entry(art.key).or_insert_with(new).grids;
        if !grids.contains(&grid) {
            grids.insert(0, grid);
            grids.truncate(GRIDS_REMEMBERED);
        }
    }

    pub fn cause(&self, art: ArtKey, grid: &TexelGrid) -> Option<&str> {
        self.0.get(&art).filter(|failure| failure.grids.contains(grid)).map(|failure| failure.cause.as_str())
    }

    pub fn has_any(&self, art: ArtKey) -> bool {
        self.0.contains_key(&art)
    }

    pub fn forget(&mut self, art: ArtKey) {
        self.0.remove(&art);
    }
}

impl Residency {
    /// Why some art could not be baked on a grid, if it has been tried.
    pub fn failure(&self, art: ArtKey, grid: &TexelGrid) -> Option<&str> {
        self.failures.cause(art, grid)
    }

    /// What is wrong with the atlas now. It costs nothing if nothing is.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for Failure { element, cause, .. } in self.failures.0.values() {
            let cause = format!("{cause}, so it and any copies of it are not drawn");
            warnings.push(Warning::new(WARNING_SOURCE, element, cause));
        }
        warnings.sort_by(|first, second| first.element.cmp(&second.element));
        warnings.extend(self.pressure_warnings());
        warnings.extend(self.pin_warning());
        warnings
    }

    fn budget_in_words(&self) -> String {
        let bytes = self.settings.format.bytes(self.pool.shape.max_area);
        format!("the atlas's budget of {:.2} MiB", bytes as f64 / f64::from(1 << 20))
    }

    fn pressure_warnings(&self) -> Vec<Warning> {
        if !self.has_cap() && self.pressure.flush_count() == 0 {
            return Vec::new();
        }
        let has_no_room = |entry: &Entry| entry.fit == Fit::Missing && entry.is_due;
        let cases = [
            (self.largest_in_sight(|entry| entry.is_softened), "its largest things are drawn softer"),
            (self.largest_in_sight(has_no_room), "some things are not drawn"),
        ];
        let mut warnings = Vec::new();
        for (element, result) in cases {
            let cause = format!("a frame needs more than {} can hold, so {result}", self.budget_in_words());
            warnings.extend(element.map(|element| Warning::new(WARNING_SOURCE, element, cause)));
        }
        warnings
    }

    /// Names the largest of the entries that pass a test, if any does.
    fn largest_in_sight(&self, is_counted: impl Fn(&Entry) -> bool) -> Option<String> {
        let entries = self.active_views().flat_map(|view| view.table.iter()).map(|(_, entry)| entry);
        let mut entries: Vec<&Entry> = entries.filter(|entry| is_counted(entry)).collect();
        entries.sort_by_key(|entry| Reverse(entry.demand));
        let mut names: Vec<String> = Vec::new();
        for art in entries.into_iter().filter_map(|entry| entry.art.as_ref()) {
            let name = element_of(&art.source);
            if !names.contains(&name) {
                names.push(name);
            }
            if names.len() == SPRITES_NAMED {
                break;
            }
        }
        // In order of their names, the warning stays the same while their sizes change.
        names.sort();
        (!names.is_empty()).then(|| names.join(", "))
    }

    fn pin_warning(&self) -> Option<Warning> {
        let first = self.ahead.unpinned.values().min()?;
        let element = match self.ahead.unpinned.len() - 1 {
            0 => format!("sprite `{first}`"),
            others => format!("sprite `{first}` and {others} more"),
        };
        let cause = format!(
            "pinned sprites can take only half of {}, so these can be evicted",
            self.budget_in_words()
        );
        Some(Warning::new(WARNING_SOURCE, element, cause))
    }
}
