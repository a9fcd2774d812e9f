//! Tells the game what a bake left out, or baked at a lower scale than it asked for.

use std::cmp::Reverse;

use spritekiln_core::Warning;
use spritekiln_core::internal::WarningExt;

use crate::packing::Packing;
use crate::packing::entries::AtlasEntry;

/// What a bake's warnings have in place of a file.
const SOURCE: &str = "atlas";
/// A lowered scale is blamed on this many sprites.
const LARGEST_NAMED: usize = 3;

pub(crate) fn of_bake(packing: &Packing) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for entry in &packing.too_large {
        warnings.push(left_out(entry, "at this scale it is larger than all that the GPU can hold"));
    }
    if !packing.contents.failures.is_empty() {
        for entry in &packing.wanted.entries {
            let cause = packing.contents.failures.get(&entry.key);
            warnings.extend(cause.map(|cause| left_out(entry, &cause.to_string())));
        }
    }
    if packing.scale != packing.options.scale {
        warnings.push(lowered_scale(packing));
    }
    warnings
}

fn left_out(entry: &AtlasEntry, cause: &str) -> Warning {
    let element = format!("sprite `{}`", entry.name);
    Warning::new(SOURCE, element, format!("{cause}, so it and any copies of it are not drawn"))
}

fn lowered_scale(packing: &Packing) -> Warning {
    let mut entries: Vec<&AtlasEntry> = packing.wanted.entries.iter().collect();
    entries.sort_by_key(|entry| Reverse(entry.area()));
    entries.truncate(LARGEST_NAMED);
    let total = packing.wanted.area().max(1) as f32;
    let describe =
        |entry: &&AtlasEntry| format!("`{}` ({:.0}%)", entry.name, entry.area() as f32 / total * 100.0);
    let largest: Vec<String> = entries.iter().map(describe).collect();
    let cause = format!(
        "the art does not fit the memory budget at {:.2}x, so all of it is baked at {:.2}x; these take the most room",
        packing.options.scale, packing.scale
    );
    Warning::new(SOURCE, format!("sprites {}", largest.join(", ")), cause)
}
