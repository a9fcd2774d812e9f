//! Reads projects from the LDtk editor, with their separate level files. Each level becomes a
//! [`TileMap`](spritekiln_world::map::TileMap).
//!
//! ```no_run
//! # use spritekiln_core::Library;
//! # use spritekiln_import::ldtk;
//! let mut library = Library::new();
//! let project = ldtk::Options::new().pixel_art().load("levels/world.ldtk", &mut library)?;
//! let map = &project.levels[project.level_named("Caves")?].map;
//! let walls = map.layer_named("Collisions")?;
//! let start = map.objects().find(|object| object.name == "Player").map(|object| object.position);
//! # Ok::<(), spritekiln_core::Error>(())
//! ```

// What a game gets.

// From the files to the types of LDtk's schema.
mod budget;
mod document;
mod scalars;
mod schema;

// From those types to a `Project`.
mod background;
mod context;
mod convert;
mod entities;
mod fields;
mod int_grid;
mod level;
mod stacking;
mod tile_layers;
mod tilesets;

use std::path::Path;

use spritekiln_core::{Library, Result, Sampling};
use spritekiln_files::internal::{Links, Source};
use spritekiln_files::{Files, Folder};
use spritekiln_world::map::Project;

use self::document::Document;

/// Reads a project with the default [`Options`], and adds its tiles and its warnings to the library.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_import::ldtk;
/// fn level_count(library: &mut Library) -> Result<usize> {
///     Ok(ldtk::load("world.ldtk", library)?.levels.len())
/// }
/// ```
///
/// # Errors
/// The project or one of its level files cannot be read or understood, or it is past one of the
/// [limits](spritekiln_files::limits). The library is then unchanged.
pub fn load(path: impl AsRef<Path>, library: &mut Library) -> Result<Project> {
    Options::new().load(path, library)
}

/// How to read a project. Projects and maps that use the same images share their sprites.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_import::ldtk;
/// fn load_world(library: &mut Library) -> Result<usize> {
///     let project = ldtk::Options::new().pixel_art().group("world").load("world.ldtk", library)?;
///     project.level_named("Caves")
/// }
/// ```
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

    /// Gives [`parse`](Self::parse) the level files and the images, by their paths from the project.
    pub fn files(mut self, files: Files) -> Self {
        self.files = files;
        self
    }

    /// Sets what the project is called in messages. By default that is its path, or `project` for bytes.
    pub fn file_name(mut self, name: impl Into<String>) -> Self {
        self.file_name = Some(name.into());
        self
    }

    /// Reads a project from bytes. It touches no disk; see [`files`](Self::files).
    ///
    /// # Errors
    /// As for [`load`].
    pub fn parse(&self, bytes: impl AsRef<[u8]>, library: &mut Library) -> Result<Project> {
        let file = self.file_name.as_deref().unwrap_or("project");
        self.read(&Source::of(file, bytes.as_ref(), Links::in_memory(&self.files))?, library)
    }

    /// Reads a project, and the files that it names.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn load(&self, path: impl AsRef<Path>, library: &mut Library) -> Result<Project> {
        self.read(&Links::anywhere().source(path.as_ref(), self.file_name.as_deref())?, library)
    }

    /// Reads a project in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`load`], or the project or one of its level files is not in the folder.
    pub fn load_confined(
        &self,
        folder: &Folder,
        path: impl AsRef<Path>,
        library: &mut Library,
    ) -> Result<Project> {
        self.read(&Links::confined(folder).source(path.as_ref(), self.file_name.as_deref())?, library)
    }

    fn read(&self, source: &Source<'_>, library: &mut Library) -> Result<Project> {
        let document = Document::read(source)?;
        // The sprites go into a copy, so that an error leaves the library unchanged.
        let mut changed = library.clone();
        let mut project = convert::convert(&document, source, self, &mut changed)?;
        project.linked_files = source.links.linked_paths();
        *library = changed;
        Ok(project)
    }
}
