//! Decides which loaded families the generic names of CSS mean.

use std::collections::BTreeSet;

use fontdb::{Database, Family};

const SANS_SERIF: [&str; 8] =
    ["Arial", "Helvetica", "Liberation Sans", "Arimo", "Nimbus Sans", "Roboto", "Noto Sans", "DejaVu Sans"];
const SERIF: [&str; 7] =
    ["Times New Roman", "Times", "Liberation Serif", "Tinos", "Nimbus Roman", "Noto Serif", "DejaVu Serif"];
const MONOSPACE: [&str; 6] =
    ["Courier New", "Menlo", "Liberation Mono", "Cousine", "DejaVu Sans Mono", "Noto Sans Mono"];

/// The families that were chosen for the generic names.
#[derive(Clone, Default)]
pub(super) struct GenericFamilies {
    pub serif: Option<String>,
    pub sans_serif: Option<String>,
    pub cursive: Option<String>,
    pub fantasy: Option<String>,
    pub monospace: Option<String>,
}

impl GenericFamilies {
    /// Sets the generic families of a database. One that was not chosen, or is missing, takes a common family.
    pub fn apply_to(&self, database: &mut Database) {
        let loaded = LoadedFamilies::of(database);
        let find = |chosen: &Option<String>, common: &[&str]| {
            loaded.first_of(chosen.as_deref().into_iter().chain(common.iter().copied()))
        };
        let sans_serif = find(&self.sans_serif, &SANS_SERIF).or_else(|| loaded.plainest());
        database.set_sans_serif_family(sans_serif.unwrap_or_default());
        let serif = find(&self.serif, &SERIF);
        database.set_serif_family(serif.unwrap_or_else(|| database.family_name(&Family::SansSerif).into()));
        if let Some(family) = find(&self.monospace, &MONOSPACE) {
            database.set_monospace_family(family);
        }
        if let Some(family) = &self.cursive {
            database.set_cursive_family(family);
        }
        if let Some(family) = &self.fantasy {
            database.set_fantasy_family(family);
        }
    }

    /// The family that stands in for those that are missing.
    pub fn stand_in<'a>(&self, database: &'a Database) -> &'a str {
        let serif = database.family_name(&Family::Serif);
        let is_chosen = self.serif.as_deref() == Some(serif);
        if is_chosen { serif } else { database.family_name(&Family::SansSerif) }
    }
}

struct LoadedFamilies(BTreeSet<String>);

impl LoadedFamilies {
    fn of(database: &Database) -> Self {
        Self(database.faces().flat_map(|face| &face.families).map(|(name, _)| name.clone()).collect())
    }

    fn first_of<'a>(&self, mut names: impl Iterator<Item = &'a str>) -> Option<String> {
        names.find(|name| self.0.contains(*name)).map(str::to_owned)
    }

    /// The family that is likeliest, by its name, to suit ordinary text. Text in any font is better than none.
    fn plainest(&self) -> Option<String> {
        let is_special =
            |name: &str| ["Math", "Symbol", "Emoji", "Mono"].iter().any(|word| name.contains(word));
        self.0.iter().min_by_key(|name| (is_special(name), !name.contains("Sans"))).cloned()
    }
}
