//! Parses a project's file, and the files of its levels.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use spritekiln_core::{Error, Result};
use spritekiln_files::internal::{Source, decode_text};

use super::budget::Budget;
use super::scalars::Name;
use super::schema::{Definitions, Layer, Level, Root, World};
use crate::json;
use crate::link_path::resolve;

/// A project whose levels are all in worlds, and all have their layers.
pub(super) struct Document {
    pub version: Option<Name>,
    pub definitions: Definitions,
    pub worlds: Vec<World>,
    /// The numbers of the entities, by their `iid`.
    pub entity_ids: HashMap<String, u32>,
    /// What the files have taken of the limits.
    pub budget: Budget,
}

impl Document {
    pub fn read(source: &Source<'_>) -> Result<Self> {
        let mut budget = Budget::default();
        let root: Root = parse(&source.bytes, &mut budget, explain_project)
            .map_err(|cause| Error::file(&source.file, None, cause))?;
        let mut worlds = root.worlds;
        if !root.levels.is_empty() {
            worlds.insert(
                0,
                World { identifier: Name::default(), world_layout: root.world_layout, levels: root.levels },
            );
        }
        for level in worlds.iter_mut().flat_map(|world| &mut world.levels) {
            let element = format!("level {}", level.identifier);
            complete_level(level, source, &mut budget)
                .map_err(|cause| Error::file(&source.file, Some(&element), cause))?;
        }
        let entity_ids = number_entities(&mut worlds);
        Ok(Self { version: root.json_version, definitions: root.defs, worlds, entity_ids, budget })
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.worlds.iter().flat_map(|world| &world.levels)
    }
}

/// `explain` may give a better cause than the parser's, for JSON that is not a `T`.
fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    budget: &mut Budget,
    explain: fn(&str) -> Option<&'static str>,
) -> Result<T, String> {
    let text = decode_text(bytes).map_err(|error| error.to_string())?;
    budget.count_json_values(json::count_values(&text))?;
    serde_json::from_str(&text).map_err(|error| match explain(&text) {
        Some(cause) => cause.to_owned(),
        None => json::cause(&error),
    })
}

/// The keys that tell a project from the files that are mistaken for one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TellingKeys {
    defs: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    unique_identifer: Option<IgnoredAny>,
}

/// What a file is, if it is not a project at all.
fn explain_project(text: &str) -> Option<&'static str> {
    if text.trim_start().starts_with('<') {
        return Some("it is XML and not an LDtk project; load a Tiled map with `tiled::load`");
    }
    let keys: TellingKeys = serde_json::from_str(text).ok()?;
    let cause = if keys.defs.is_some() {
        return None;
    } else if keys.layer_instances.is_some() {
        "it is one level of an LDtk project, and has no tilesets; load the project's `.ldtk` file"
    } else if keys.unique_identifer.is_some() {
        // LDtk spells this key so.
        "it is part of LDtk's simple export; load the project's `.ldtk` file"
    } else if keys.tilewidth.is_some() {
        "it is from Tiled and not from LDtk; load a map with `tiled::load`"
    } else {
        "it has no `defs`, so it is not an LDtk project"
    };
    Some(cause)
}

/// Reads the level's own file if it has one, and counts what the level holds.
fn complete_level(level: &mut Level, project: &Source<'_>, budget: &mut Budget) -> Result<(), String> {
    if level.layer_instances.is_none() {
        let path = level.external_rel_path.as_ref().ok_or("it has neither layers nor a file of its own")?;
        let whole = read_level_file(path, project, budget);
        *level = whole.map_err(|cause| format!("{}: {cause}", resolve(&project.file, path)))?;
    }
    let in_layers: usize = level.layers().iter().map(count_elements).sum();
    budget.count_elements(1 + level.neighbors.len() + level.field_instances.len() + in_layers)
}

fn read_level_file(path: &str, project: &Source<'_>, budget: &mut Budget) -> Result<Level, String> {
    let path = path.replace('\\', "/");
    let (bytes, _) = project.links.open(Path::new(&path)).map_err(|error| error.to_string())?;
    budget.count_linked_file(&bytes)?;
    let level: Level = parse(&bytes, budget, |_| None)?;
    if level.layer_instances.is_none() {
        return Err("it has no `layerInstances`".to_owned());
    }
    Ok(level)
}

fn count_elements(layer: &Layer) -> usize {
    let mut count = 1;
    for entity in &layer.entity_instances {
        count += 1 + entity.field_instances.len() + entity.tags.as_ref().map_or(0, Vec::len);
    }
    count
}

/// Numbers the entities from 1, through all the levels, since a field can refer to one in any level.
fn number_entities(worlds: &mut [World]) -> HashMap<String, u32> {
    let levels = worlds.iter_mut().flat_map(|world| &mut world.levels);
    let layers = levels.flat_map(|level| level.layer_instances.iter_mut().flatten());
    let mut ids = HashMap::new();
    for (entity, id) in layers.flat_map(|layer| &mut layer.entity_instances).zip(1..) {
        entity.id = id;
        ids.entry(entity.iid.to_string()).or_insert(id);
    }
    ids
}
