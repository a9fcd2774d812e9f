//! The flags for Tiled maps and LDtk projects, as files or in a pack.

use std::path::Path;

use clap::Args;
use spritekiln::map::{Project, TileMap};
use spritekiln::pack::Pack;
use spritekiln::{Error, Library, Result};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Maps")]
pub struct MapFlags {
    /// Leave out the layers with this name, in any letter case. May be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// Take this level of an LDtk project, and not the first. WORLD/NAME tells worlds apart
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Take this map or LDtk project of a pack
    #[arg(long = "map", value_name = "NAME")]
    pub packed_map: Option<String>,
}

impl MapFlags {
    /// The map of the level that the flags name, with all the project's linked files.
    pub fn pick_level(&self, mut project: Project, path: &Path) -> Result<TileMap> {
        if project.levels.is_empty() {
            return Err(Error::file(path.display(), None, "it has no level"));
        }
        let position = match &self.level {
            Some(name) => project
                .level_named(name)
                .map_err(|error| Error::file(path.display(), Some("--level"), error))?,
            None => 0,
        };
        let mut map = project.levels.swap_remove(position).map;
        map.linked_files = project.linked_files;
        Ok(map)
    }

    /// The name of the pack's map or project that the flags ask for. By default it is the first.
    pub fn name_in<'a>(&'a self, pack: &'a Pack) -> &'a str {
        let maps = pack.maps().filter(|_| self.level.is_none());
        self.packed_map.as_deref().or(maps.chain(pack.projects()).next()).unwrap_or_default()
    }

    /// That map, or the level of that project. The library gains the pack's art.
    pub fn pick_from_pack(&self, pack: &Pack, path: &Path, library: &mut Library) -> Result<TileMap> {
        library.reload(pack.art())?;
        let name = self.name_in(pack);
        if pack.projects().any(|project| project == name) {
            return self.pick_level(pack.project(name, library)?, path);
        }
        if name.is_empty() || self.level.is_some() {
            let lacked = if self.level.is_some() { "such LDtk project, which --level is for" } else { "map" };
            return Err(Error::file(path.display(), None, format!("it holds no {lacked}")));
        }
        pack.map(name, library).map_err(|error| Error::file(path.display(), Some("--map"), error))
    }

    /// Hides the layers that the flags name, and warns of each name that no layer has.
    pub fn hide_layers(&self, map: &mut TileMap, path: &Path) {
        for name in &self.hide_layer {
            let mut was_found = false;
            for layer in map.layers_mut() {
                if layer.name.to_lowercase() == name.to_lowercase() {
                    layer.is_visible = false;
                    was_found = true;
                }
            }
            // The map's own error suggests the closest names.
            if !was_found && let Err(error) = map.layer_named(name) {
                eprintln!("warning: {}: --hide-layer: {error}", path.display());
            }
        }
    }
}
