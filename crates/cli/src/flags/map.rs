//! The flags for Tiled maps and LDtk projects.

use std::path::Path;

use clap::Args;
use spritekiln::ldtk::Project;
use spritekiln::map::TileMap;
use spritekiln::{Error, Result};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Maps")]
pub struct MapFlags {
    /// Leave out the layers with this name, in any letter case. May be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// Take this level of an LDtk project, and not the first. WORLD/NAME tells worlds apart
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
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
