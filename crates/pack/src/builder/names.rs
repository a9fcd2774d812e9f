//! Writes the names in a pack as Rust constants, so that a wrong one fails to compile.

use std::collections::{BTreeSet, HashSet};

use spritekiln_animate::Puppets;
use spritekiln_core::internal::AssetExt;

use super::Builder;

const HEADER: &str =
    "// The names in a Spritekiln pack. This file is written with the pack, so do not edit it.\n";

impl Builder {
    /// Rust source with a constant for each name, in the modules `sprites`, `clips`, `puppets`, `maps`, `projects` and
    /// `fonts`. The sprite `big ship` is `sprites::BIG_SHIP`.
    pub fn rust_names(&self) -> String {
        let library = &self.library;
        let sprites = library.sprites().filter(|(.., asset)| asset.part().is_none()).map(|(_, name, _)| name);
        let names_in =
            |numbers: &[(String, usize)]| BTreeSet::from_iter(numbers.iter().map(|(name, _)| name.clone()));
        let modules = [
            ("sprites", sprites.map(str::to_owned).collect()),
            ("clips", library.clips().map(|(name, _)| name.to_owned()).collect()),
            ("puppets", library.puppets().map(|(name, _)| name.to_owned()).collect()),
            ("maps", names_in(&self.index.maps)),
            ("projects", names_in(&self.index.projects)),
            ("fonts", names_in(&self.index.fonts)),
        ];
        let modules = modules.iter().filter(|(_, names)| !names.is_empty());
        modules.fold(HEADER.to_owned(), |source, (kind, names)| source + &module(kind, names))
    }
}

fn module(kind: &str, names: &BTreeSet<String>) -> String {
    let mut source = format!(
        "\n/// The names of the pack's {kind}.\n#[allow(dead_code, missing_docs)]\npub mod {kind} {{\n"
    );
    let plain: HashSet<String> = names.iter().map(|name| identifier(name)).collect();
    let mut used = HashSet::new();
    for name in names {
        let stem = identifier(name);
        let mut constant = stem.clone();
        // Where two names give one identifier, the later gets a number that no other name leads to.
        for number in 2.. {
            if !used.contains(&constant) && (constant == stem || !plain.contains(&constant)) {
                break;
            }
            constant = format!("{stem}_{number}");
        }
        source += &format!("    pub const {constant}: &str = \"{}\";\n", name.escape_default());
        used.insert(constant);
    }
    source + "}\n"
}

/// A name in capitals, with `_` between its words. A letter or a sign outside ASCII is spelt as its code, such as `UE9`.
fn identifier(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        match letter {
            _ if letter.is_ascii_alphanumeric() => spaced.push(letter.to_ascii_uppercase()),
            _ if letter.is_ascii() => spaced.push(' '),
            _ => spaced += &format!(" U{:X} ", u32::from(letter)),
        }
    }
    let joined = Vec::from_iter(spaced.split_whitespace()).join("_");
    match joined.chars().next() {
        None => "UNNAMED".to_owned(),
        Some('0'..='9') => format!("_{joined}"),
        Some(_) => joined,
    }
}
