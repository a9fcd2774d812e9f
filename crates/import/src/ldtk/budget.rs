//! Counts what a project takes against the limits, before it is allocated.

use spritekiln_files::limits;
use spritekiln_world::map::{CHUNK_SIDE, Property, Tile};

/// About what the first node of a map of properties takes.
const PROPERTIES_BYTES: usize = 1024;

/// What all the levels of a project have taken so far. Each method fails with the cause.
#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    pub linked_bytes: u64,
    json_values: usize,
    elements: usize,
    cells: u64,
    sprites: u64,
    tile_bytes: usize,
}

impl Budget {
    /// Counts a level's own file.
    pub fn count_linked_file(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.linked_bytes += bytes.len() as u64;
        if self.linked_bytes > limits::LINKED_BYTES {
            return Err(format!(
                "the project's files are past the limit of {} MiB",
                limits::LINKED_BYTES >> 20
            ));
        }
        Ok(())
    }

    /// Counts the values of one file.
    pub fn count_json_values(&mut self, count: usize) -> Result<(), String> {
        if count > limits::MAP_JSON_VALUES {
            let limit = limits::MAP_JSON_VALUES;
            return Err(format!(
                "it is past the limit of {limit} JSON values in a file; LDtk can save levels to separate files"
            ));
        }
        self.json_values += count;
        if self.json_values > limits::PROJECT_JSON_VALUES {
            return Err(past_limit(limits::PROJECT_JSON_VALUES as u64, "JSON values"));
        }
        Ok(())
    }

    /// Counts levels, layers, entities, fields and the items of their lists.
    pub fn count_elements(&mut self, count: usize) -> Result<(), String> {
        self.elements += count;
        if self.elements > limits::ELEMENTS as usize {
            return Err(past_limit(limits::ELEMENTS.into(), "elements"));
        }
        Ok(())
    }

    pub fn count_chunks(&mut self, count: usize) -> Result<(), String> {
        self.cells += count as u64 * CHUNK_SIDE.pow(2) as u64;
        if self.cells > limits::MAP_CELLS {
            return Err(past_limit(limits::MAP_CELLS, "cells"));
        }
        Ok(())
    }

    /// Counts the tiles that are cut from tilesets.
    pub fn count_sprites(&mut self, count: u64) -> Result<(), String> {
        self.sprites += count;
        if self.sprites > limits::MAP_TILES as u64 {
            return Err(past_limit(limits::MAP_TILES as u64, "tiles"));
        }
        Ok(())
    }

    /// Counts a kind of tile. Each level has its own copies, so a small file could ask for a great many.
    pub fn count_tile(&mut self, tile: &Tile) -> Result<(), String> {
        let tags: usize = tile.tags.iter().map(|tag| size_of::<String>() + tag.len()).sum();
        let texts: usize = tile.properties.values().filter_map(Property::as_str).map(str::len).sum();
        let properties = if tile.properties.is_empty() { 0 } else { PROPERTIES_BYTES + texts };
        self.tile_bytes += size_of::<Tile>() + tile.name.len() + tile.class.len() + tags + properties;
        if self.tile_bytes > limits::PROJECT_TILE_BYTES {
            return Err(past_limit(limits::PROJECT_TILE_BYTES as u64 >> 20, "MiB for kinds of tile"));
        }
        Ok(())
    }
}

fn past_limit(limit: u64, unit: &str) -> String {
    format!("it takes the project past the limit of {limit} {unit}")
}
