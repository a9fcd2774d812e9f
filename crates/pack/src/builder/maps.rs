//! Adds maps and projects to a pack, with the sprites that they use.

use std::collections::HashMap;

use spritekiln_core::internal::AssetExt;
use spritekiln_core::{Art, Asset, Error, Library, Result, SpriteId};
use spritekiln_world::internal::{MapExt, TileExt};
use spritekiln_world::map::{Project, Tile, TileMap};

use super::{Builder, check_name};
use crate::codec::{Stored, Writer};
use crate::tables::Kind;

impl Builder {
    /// Adds a tile map, with the sprites of `library` that it uses and with that library's warnings.
    ///
    /// # Errors
    /// The pack has a map of this name already, or the library lacks one of the map's sprites.
    pub fn map(&mut self, name: &str, map: &TileMap, library: &Library) -> Result<&mut Self> {
        check_name(&self.index.maps, name)?;
        let number = self.add_with_sprites(name, map, sprites_of(map), library)?;
        self.index.maps.push((name.to_owned(), number));
        map.linked_files.iter().for_each(|path| self.watch(path));
        Ok(self)
    }

    /// The same for an LDtk project.
    ///
    /// # Errors
    /// As for [`map`](Self::map).
    pub fn project(&mut self, name: &str, project: &Project, library: &Library) -> Result<&mut Self> {
        check_name(&self.index.projects, name)?;
        let of_levels = project.levels.iter().flat_map(|level| sprites_of(&level.map));
        let sprites = of_levels.chain(project.tiles.iter().flat_map(sprites_of_tile));
        let number = self.add_with_sprites(name, project, sprites, library)?;
        self.index.projects.push((name.to_owned(), number));
        project.linked_files.iter().for_each(|path| self.watch(path));
        Ok(self)
    }

    /// Returns the map's number in its table.
    fn add_with_sprites(
        &mut self,
        name: &str,
        map: &impl Stored,
        sprites: impl Iterator<Item = SpriteId>,
        library: &Library,
    ) -> Result<usize> {
        let mut art = Art::new(name);
        let sprite_names = self.name_sprites(sprites, library, &mut art);
        let new_warnings =
            Vec::from_iter(library.warnings().iter().filter(|warning| !self.warnings.contains(warning)));
        for warning in &new_warnings {
            art.warn(&warning.element, &warning.cause);
        }

        let mut number = 0;
        self.add_source(name, |builder| {
            let mut writer = Writer::new(&mut builder.tables);
            writer.sprite_names = sprite_names;
            writer.put(map);
            let bytes = writer.finish().map_err(|cause| Error::file(name, None, cause))?;
            number = builder.tables.add(Kind::Maps, bytes);
            builder.add_section(&art, name)
        })?;
        self.warnings.extend(new_warnings.into_iter().cloned());
        Ok(number)
    }

    /// Finds what the pack calls each sprite. Those that it lacks are added to `new_art`.
    fn name_sprites(
        &self,
        sprites: impl Iterator<Item = SpriteId>,
        library: &Library,
        new_art: &mut Art,
    ) -> HashMap<SpriteId, String> {
        let mut names = HashMap::new();
        let mut added: HashMap<String, &Asset> = HashMap::new();
        for id in sprites {
            let (Some(own_name), Some(asset)) = (library.name(id), library.get(id)) else { continue };
            if names.contains_key(&id) {
                continue;
            }
            let holder =
                |name: &str| added.get(name).copied().or(self.library.find(name).map(|id| &self.library[id]));
            let is_packed = holder(own_name).is_some_and(|packed| is_same(packed, asset));
            // A reader names a tile after the path of its image, whose folder differs between machines.
            let stem =
                if is_packed { own_name } else { own_name.rsplit(['/', '\\']).next().unwrap_or_default() };
            let mut name = stem.to_owned();
            for copy in 2.. {
                if holder(&name).is_none_or(|packed| is_same(packed, asset)) {
                    break;
                }
                name = format!("{stem} ({copy})");
            }
            if holder(&name).is_none() {
                new_art.push(&name, asset.clone());
                added.insert(name.clone(), asset);
            }
            names.insert(id, name);
        }
        names
    }
}

fn is_same(one: &Asset, other: &Asset) -> bool {
    one.fingerprint() == other.fingerprint() && one.fields() == other.fields()
}

fn sprites_of(map: &TileMap) -> impl Iterator<Item = SpriteId> {
    let images = map.layers().iter().filter_map(|layer| layer.image).map(|image| image.sprite);
    map.tiles().iter().flat_map(sprites_of_tile).chain(images)
}

fn sprites_of_tile(tile: &Tile) -> impl Iterator<Item = SpriteId> {
    let frames = tile.clip().into_iter().flat_map(|clip| clip.frames()).map(|frame| frame.sprite);
    [tile.first_sprite()].into_iter().chain(frames)
}
