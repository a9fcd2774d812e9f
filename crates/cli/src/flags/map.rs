use std::path::Path;

use clap::Args;
use spritekiln::map::TileMap;
use spritekiln::{Library, Result, tiled};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Maps")]
pub struct MapFlags {
    /// Leave out the layers with this name, in any letter case. May be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
}

impl MapFlags {
    pub fn load(&self, path: &Path, is_pixel_art: bool, library: &mut Library) -> Result<TileMap> {
        let options = if is_pixel_art { tiled::Options::new().pixel_art() } else { tiled::Options::new() };
        let mut map = options.load(path, library)?;
        for name in &self.hide_layer {
            let named =
                map.layers_mut().iter_mut().filter(|layer| layer.name.to_lowercase() == name.to_lowercase());
            let hidden = named.map(|layer| layer.is_visible = false).count();
            if let (0, Err(error)) = (hidden, map.layer_named(name)) {
                eprintln!("warning: {}: --hide-layer: {error}", path.display());
            }
        }
        Ok(map)
    }
}
