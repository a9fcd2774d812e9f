//! The flags for Tiled maps.

use std::path::Path;

use clap::Args;
use spritekiln::map::TileMap;

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Maps")]
pub struct MapFlags {
    /// Leave out the layers with this name, in any letter case. May be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
}

impl MapFlags {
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
