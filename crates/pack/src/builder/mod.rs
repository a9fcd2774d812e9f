//! Makes packs, in a build script or in the `spritekiln` command.

mod file_kind;
mod fonts;
mod maps;
mod names;
mod output;

use std::path::{Path, PathBuf};

use spritekiln_core::internal::ArtExt;
use spritekiln_core::{Art, Error, Library, Result, Warning};
use spritekiln_import::{ldtk, lottie, sheet, svg, swf, tiled};

pub use self::file_kind::FileKind;
pub use self::fonts::Characters;
pub use self::output::replace_file;
use crate::Pack;
use crate::index::{Index, Source};
use crate::section::write_section;
use crate::tables::{BEST_COMPRESSION, TableWriters};

const PACKED_ALREADY: &str = "it is a pack already; pack its sources";

/// Compiles art into a pack. The same calls on the same files give the same bytes.
///
/// [`file`](Self::file) reads any file with its reader's default options. For other options, read the file yourself and
/// give the result to [`art`](Self::art), [`map`](Self::map) or [`project`](Self::project).
///
/// ```no_run
/// // build.rs
/// # use spritekiln_import::lottie;
/// # use spritekiln_pack as pack;
/// pack::Builder::new()
///     .file("art/ships.svg")?
///     .art(lottie::Options::new().puppets().load("art/pilot.json")?)?
///     .group("level 2")
///     .file("art/caves.tmx")?
///     .write_for_cargo("art")?;
/// # Ok::<(), spritekiln_core::Error>(())
/// ```
#[derive(Default)]
pub struct Builder {
    index: Index,
    sections: Vec<u8>,
    tables: TableWriters,
    /// All the art so far, which finds the names that are taken.
    library: Library,
    group: Option<String>,
    files: Vec<PathBuf>,
    warnings: Vec<Warning>,
}

impl Builder {
    /// An empty pack.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts the art that is added from now on into a [group](Library::group). An empty name ends that.
    pub fn group(&mut self, name: &str) -> &mut Self {
        self.group = Some(name.to_owned()).filter(|name| !name.is_empty());
        self
    }

    /// Adds a file of any kind that is read. A map, a project or a font is named after its file, without the extension.
    /// Text in art has none of the system's fonts, since those differ between machines.
    ///
    /// # Errors
    /// The file cannot be read, or one of its names is taken.
    pub fn file(&mut self, path: impl AsRef<Path>) -> Result<&mut Self> {
        let path = path.as_ref();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut library = Library::new();
        self.watch(path);
        match FileKind::of(path)? {
            FileKind::Svg => self.art(svg::Options::new().fonts(svg::Fonts::new()).load(path)?),
            FileKind::Lottie => self.art(lottie::Options::new().fonts(lottie::Fonts::new()).load(path)?),
            FileKind::Swf => self.art(swf::load(path)?),
            FileKind::Sheet => self.art(sheet::load(path)?),
            FileKind::Tiled => self.map(&stem, &tiled::load(path, &mut library)?, &library),
            FileKind::Ldtk => self.project(&stem, &ldtk::load(path, &mut library)?, &library),
            FileKind::Font => self.font_file(path, &Characters::all()),
            FileKind::Pack => Err(Error::file(path.display(), None, PACKED_ALREADY)),
        }
    }

    /// Adds what a reader has given.
    ///
    /// # Errors
    /// One of its names is taken; see [`Art::prefixed`].
    pub fn art(&mut self, art: Art) -> Result<&mut Self> {
        let file = art.file().to_owned();
        if art.has_sections() {
            return Err(Error::file(file, None, PACKED_ALREADY));
        }
        // The folder is left out, since it differs between machines.
        let source = file.rsplit(['/', '\\']).next().unwrap_or_default();
        self.add_source(source, |builder| builder.add_section(&art, source))?;
        if Path::new(&file).is_file() {
            self.watch(&file);
        }
        art.linked_files().iter().for_each(|path| self.watch(path));
        self.warnings.extend_from_slice(art.warnings());
        Ok(self)
    }

    /// Notes another file that the pack is made from, such as a font or a map that you have read yourself.
    pub fn watch(&mut self, path: impl AsRef<Path>) {
        if !self.files.iter().any(|known| known == path.as_ref()) {
            self.files.push(path.as_ref().to_owned());
        }
    }

    /// The files that the pack is made from, with those that they link to.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What the readers could not take as the artist meant it. The pack keeps these too.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The bytes of the pack.
    ///
    /// # Errors
    /// It would be past one of the [limits](spritekiln_files::limits), so that no game could open it.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.compressed(BEST_COMPRESSION)
    }

    pub(crate) fn compressed(&self, level: u8) -> Result<Vec<u8>> {
        const NAME: &str = "the pack";
        let error = |cause: String| Error::file(NAME, None, cause);
        let bytes = self.index.clone().assemble(&self.sections, &self.tables, level).map_err(error)?;
        Pack::parse_named(NAME, &bytes)?.tables.decode_all().map_err(error)?;
        Ok(bytes)
    }

    /// Notes how many bytes `add` has added, for a report of what takes the room.
    fn add_source(&mut self, name: &str, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let sizes_before = self.tables.sizes();
        let sections_before = self.sections.len();
        add(self)?;
        let sizes = self.tables.sizes();
        self.index.sources.push(Source {
            name: name.to_owned(),
            table_bytes: std::array::from_fn(|table| sizes[table] - sizes_before[table]),
            section_bytes: (self.sections.len() - sections_before) as u64,
        });
        Ok(())
    }

    fn add_section(&mut self, art: &Art, source: &str) -> Result<()> {
        let section = write_section(art, source, self.group.as_deref(), &mut self.tables);
        let section = section.map_err(|cause| Error::file(art.file(), None, cause))?;
        self.library.add(art.clone())?;
        self.sections.extend(section);
        self.index.section_count += 1;
        Ok(())
    }
}

/// All that has been added, which tells the names that are taken.
pub fn art_so_far(builder: &Builder) -> &Library {
    &builder.library
}

/// A pack whose blocks are only stored, so that a fuzzer's changes reach the values in them.
///
/// # Errors
/// As for [`Builder::to_bytes`].
pub fn without_compression(builder: &Builder) -> Result<Vec<u8>> {
    builder.compressed(0)
}

/// Fails if a name is among those that a table has.
fn check_name(names: &[(String, usize)], name: &str) -> Result<()> {
    if names.iter().any(|(known, _)| known == name) {
        return Err(Error::file(name, None, "the pack already holds this name"));
    }
    Ok(())
}
