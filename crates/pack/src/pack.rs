//! An open pack, and the calls that open one.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use spritekiln_core::internal::{ArtExt, unknown_name};
use spritekiln_core::{Art, Error, Library, Result};
use spritekiln_files::internal::{Links, check_size};
use spritekiln_files::{Folder, limits};
use spritekiln_world::map::{Project, TileMap};

use crate::codec::{Budget, Decoded, Reader, Stored};
use crate::container::check;
use crate::index::{Index, inflate_index};
use crate::section::SectionReader;
use crate::tables::Tables;

/// What messages call a pack that came as bytes.
const UNNAMED: &str = "pack";

/// The contents of a `.kiln` file.
///
/// Opening it reads only its index. Each drawing is decoded when it is first baked, even if the `Pack` itself is gone by
/// then.
///
/// ```no_run
/// # use spritekiln_core::Library;
/// # use spritekiln_pack as pack;
/// let mut library = Library::new();
/// let pack = pack::load("art.kiln")?;
/// library.add(pack.art())?;
/// let level = pack.map("level1", &library)?;
/// # Ok::<(), spritekiln_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Pack {
    file: String,
    art: Art,
    pub(crate) len: u64,
    pub(crate) index: Index,
    pub(crate) tables: Arc<Tables>,
}

/// Opens a pack on a disk.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_pack as pack;
/// fn add_forest(library: &mut Library) -> Result<()> {
///     library.add(pack::load("forest.kiln")?.art())
/// }
/// ```
///
/// # Errors
/// It cannot be read, it is not a pack, it is cut short or damaged, it is of a newer version, or it is past one of the
/// [limits](spritekiln_files::limits).
pub fn load(path: impl AsRef<Path>) -> Result<Pack> {
    Pack::read(&Links::anywhere(), path.as_ref())
}

/// Opens a pack from its bytes.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_pack as pack;
/// let error = pack::parse(b"<svg/>").unwrap_err();
/// assert!(error.to_string().contains("it is not a Spritekiln pack"));
/// ```
///
/// # Errors
/// As for [`load`].
pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Pack> {
    Pack::parse_named(UNNAMED, bytes)
}

impl Pack {
    /// As [`parse`], with what the pack is called in messages. [`Library::reload`] knows a file by that name too.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn parse_named(file_name: &str, bytes: impl AsRef<[u8]>) -> Result<Self> {
        let bytes = bytes.as_ref();
        check_size(bytes, limits::FILE_BYTES, "it is")
            .map_err(|error| Error::file(file_name, None, error))?;
        Self::open(file_name, bytes.to_vec()).map_err(|cause| Error::file(file_name, None, cause))
    }

    /// Opens a pack in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`load`], or the file is not in the folder.
    pub fn load_confined(folder: &Folder, path: impl AsRef<Path>) -> Result<Self> {
        Self::read(&Links::confined(folder), path.as_ref())
    }

    /// Its sprites, clips, puppets and warnings, for [`Library::add`]. Each goes into the group that it was packed in,
    /// if it was packed in one.
    pub fn art(&self) -> Art {
        self.art.clone()
    }

    /// One of its tile maps. The library must hold the pack's [art](Self::art) already.
    ///
    /// # Errors
    /// It has no such map, or the library lacks one of the map's sprites.
    pub fn map(&self, name: &str, library: &Library) -> Result<TileMap> {
        self.decode_map(&self.index.maps, name, library)
    }

    /// One of its LDtk projects. The library must hold the pack's [art](Self::art) already.
    ///
    /// # Errors
    /// As for [`map`](Self::map).
    pub fn project(&self, name: &str, library: &Library) -> Result<Project> {
        self.decode_map(&self.index.projects, name, library)
    }

    /// The bytes of one of its fonts, for `Font::parse`.
    ///
    /// # Errors
    /// It has no such font.
    pub fn font(&self, name: &str) -> Result<&[u8]> {
        let bytes = self.tables.font(number_of(&self.index.fonts, name)?);
        bytes.map_err(|cause| Error::file(&self.file, Some(name), cause))
    }

    /// The names of its tile maps.
    pub fn maps(&self) -> impl Iterator<Item = &str> {
        names_in(&self.index.maps)
    }

    /// The names of its LDtk projects.
    pub fn projects(&self) -> impl Iterator<Item = &str> {
        names_in(&self.index.projects)
    }

    /// The names of its fonts.
    pub fn fonts(&self) -> impl Iterator<Item = &str> {
        names_in(&self.index.fonts)
    }

    fn read(links: &Links, path: &Path) -> Result<Self> {
        let source = links.source(path, None)?;
        Self::open(&source.file, source.bytes.into_owned())
            .map_err(|cause| Error::file(&source.file, None, cause))
    }

    fn open(file: &str, bytes: Vec<u8>) -> Decoded<Self> {
        let len = bytes.len() as u64;
        let checksum = check(&bytes)?;
        let budget = Budget::default();
        let (inflated, tables_start) = inflate_index(&bytes, &budget)?;
        let mut reader = Reader::new(&inflated, &budget, None);
        let index: Index = reader.get()?;
        let sections = &inflated[inflated.len() - reader.rest().len()..];
        let tables = Arc::new(Tables::new(bytes, tables_start, &index.directories, budget)?);

        let mut art = Art::new(file);
        let mut reader = Reader::new(sections, &tables.budget, None);
        let mut section_reader = SectionReader::new(file, checksum, &tables);
        for _ in 0..index.section_count {
            let (group, section) = section_reader.read(&mut reader)?;
            art.append_section(section, group);
        }
        Ok(Self { file: file.to_owned(), art, len, index, tables })
    }

    fn decode_map<T: Stored>(&self, numbers: &[(String, usize)], name: &str, library: &Library) -> Result<T> {
        let error = |cause: String| Error::file(&self.file, Some(name), cause);
        let bytes = self.tables.map(number_of(numbers, name)?).map_err(error)?;
        // The map belongs to the caller, who may ask for it any number of times. So it has a budget of its own.
        let budget = Budget::default();
        let mut reader = Reader::new(bytes, &budget, None);
        reader.library = Some(library);
        reader.get().map_err(error)
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Pack")
            .field("file", &self.file)
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}

fn names_in(numbers: &[(String, usize)]) -> impl Iterator<Item = &str> {
    numbers.iter().map(|(name, _)| name.as_str())
}

fn number_of(numbers: &[(String, usize)], name: &str) -> Result<usize> {
    let found = numbers.iter().find(|(known, _)| known == name);
    found.map(|(_, number)| *number).ok_or_else(|| unknown_name(name, names_in(numbers)))
}
