//! Reads maps from the Tiled editor: TMX, and TMJ or JSON, with their tilesets and templates in either form.
//!
//! ```no_run
//! # use spritekiln_core::Library;
//! # use spritekiln_import::tiled;
//! let mut library = Library::new();
//! let map = tiled::Options::new().pixel_art().load("levels/caves.tmx", &mut library)?;
//! let walls = map.layer_named("walls")?;
//! let start = map.objects().find(|object| object.name == "start").map(|object| object.position);
//! # Ok::<(), spritekiln_core::Error>(())
//! ```

// From files of either form to the plain TMX that the `tiled` crate parses.
mod attributes;
mod element;
mod json;
mod reader;

// From the crate's map to a `TileMap`.
mod cells;
mod convert;
mod geometry;
mod images;
mod objects;
mod tilesets;

use std::path::Path;

use spritekiln_core::{Library, Result, Sampling};
use spritekiln_files::internal::{Links, Source};
use spritekiln_files::{Files, Folder};
use spritekiln_world::map::TileMap;

use self::reader::MapReader;

/// Reads a map with the default [`Options`], and adds its tiles and its warnings to the library.
///
/// # Errors
/// The map, a tileset or a template cannot be read or understood, or it is past one of the
/// [limits](spritekiln_files::limits). The library is then unchanged.
pub fn load(path: impl AsRef<Path>, library: &mut Library) -> Result<TileMap> {
    Options::new().load(path, library)
}

/// How to read a map. Maps that use the same images share their sprites.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    sampling: Sampling,
    group: String,
    files: Files,
    file_name: Option<String>,
}

impl Options {
    /// Smooth sampling, and no group.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives bitmap tiles [`Sampling::Crisp`].
    pub fn pixel_art(mut self) -> Self {
        self.sampling = Sampling::Crisp;
        self
    }

    /// Puts the sprites that are new to the library in a [group](Library::group).
    pub fn group(mut self, name: impl Into<String>) -> Self {
        self.group = name.into();
        self
    }

    /// Gives [`parse`](Self::parse) the tilesets, templates and images, by their paths from the map.
    pub fn files(mut self, files: Files) -> Self {
        self.files = files;
        self
    }

    /// Sets what the map is called in messages. By default that is its path, or `map` for bytes.
    pub fn file_name(mut self, name: impl Into<String>) -> Self {
        self.file_name = Some(name.into());
        self
    }

    /// Reads a map from bytes. It touches no disk; see [`files`](Self::files).
    ///
    /// # Errors
    /// As for [`load`].
    pub fn parse(&self, bytes: impl AsRef<[u8]>, library: &mut Library) -> Result<TileMap> {
        let file = self.file_name.as_deref().unwrap_or("map");
        self.read(Source::of(file, bytes.as_ref(), Links::in_memory(&self.files))?, library)
    }

    /// Reads a map, and the files that it names.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn load(&self, path: impl AsRef<Path>, library: &mut Library) -> Result<TileMap> {
        self.read(Links::anywhere().source(path.as_ref(), self.file_name.as_deref())?, library)
    }

    /// Reads a map in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`load`], or the map is not in the folder.
    pub fn load_confined(
        &self,
        folder: &Folder,
        path: impl AsRef<Path>,
        library: &mut Library,
    ) -> Result<TileMap> {
        self.read(Links::confined(folder).source(path.as_ref(), self.file_name.as_deref())?, library)
    }

    fn read(&self, source: Source<'_>, library: &mut Library) -> Result<TileMap> {
        let links = source.links.clone();
        let mut reader = MapReader::new(&source.file, source.links, source.bytes.into_owned());
        let parsed = reader.parse()?;
        // The sprites go into a copy, so that an error leaves the library unchanged.
        let mut changed = library.clone();
        let mut map = convert::convert(&parsed, &reader, self, &mut changed)?;
        map.linked_files = links.linked_paths();
        *library = changed;
        Ok(map)
    }
}
