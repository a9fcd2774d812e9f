//! Reads a file of any kind, as the flags say.

use std::path::Path;

use clap::Args;
use spritekiln::map::TileMap;
use spritekiln::{Art, Color, Error, Library, Result, ldtk, sheet, tiled};

use crate::file_kind::FileKind;
use crate::flags::{BitmapFlags, MapFlags, SelectionFlags, SpecimenFlags, SvgFontFlags};

#[derive(Args, Clone)]
pub struct Reader {
    #[command(flatten)]
    bitmap: BitmapFlags,
    #[command(flatten)]
    specimen: SpecimenFlags,
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten)]
    pub svg_fonts: SvgFontFlags,
}

impl Reader {
    /// The file's kind, if the flags suit it.
    pub fn kind(&self, path: &Path, selection: &SelectionFlags) -> Result<FileKind> {
        let kind = FileKind::of(path)?;
        if let Some(mismatch) = self.mismatch(kind).or(selection.mismatch(kind)) {
            // A file whose kind cannot be told counts as a sheet, and that reader's error says more than the flag's.
            if kind == FileKind::Sheet {
                sheet::load(path)?;
            }
            let cause = format!("{mismatch}, and this is another kind of file; see --help");
            return Err(Error::file(path.display(), None, cause));
        }
        Ok(kind)
    }

    /// Why these flags do not suit a kind of file.
    fn mismatch(&self, kind: FileKind) -> Option<&'static str> {
        let has_bitmaps = kind == FileKind::Sheet || kind.is_map();
        if !has_bitmaps && self.bitmap != BitmapFlags::default() {
            Some("a flag is for bitmaps and sheets")
        } else if kind.is_map() && self.bitmap.has_sheet_flag() {
            Some("a flag is for files of sprites")
        } else if kind != FileKind::Font && self.specimen != SpecimenFlags::default() {
            Some("a flag is for fonts")
        } else if kind != FileKind::Ldtk && self.map.level.is_some() {
            Some("--level is for LDtk projects")
        } else if !kind.is_map() && self.map != MapFlags::default() {
            Some("a flag is for maps")
        } else {
            None
        }
    }

    /// Reads a file as sprites. `text_color` is the colour of a font's text, unless a flag gives one.
    pub fn load(&self, path: &Path, selection: &SelectionFlags, text_color: Color) -> Result<Art> {
        let art = match self.kind(path, selection)? {
            kind @ (FileKind::Svg | FileKind::Swf | FileKind::Lottie) => {
                return selection.load_vectors(path, kind, || self.svg_fonts.fonts());
            }
            FileKind::Sheet => self.bitmap.apply(selection.sheet_options(), selection.grid).load(path)?,
            FileKind::Font => self.specimen.load(path, text_color)?,
            FileKind::Tiled | FileKind::Ldtk => self.load_tiles(path)?,
        };
        selection.pick(art, path)
    }

    /// Reads the sprites that a map uses.
    fn load_tiles(&self, path: &Path) -> Result<Art> {
        let mut library = Library::new();
        self.load_map(path, &mut library)?;
        let mut art = Art::new(path.display().to_string());
        for (_, name, asset) in library.sprites() {
            art.push(name, asset.clone());
        }
        for warning in library.warnings() {
            art.warn(&warning.element, &warning.cause);
        }
        Ok(art)
    }

    /// Reads a Tiled map, or one level of an LDtk project.
    pub fn load_map(&self, path: &Path, library: &mut Library) -> Result<TileMap> {
        let mut map = match FileKind::of(path)? {
            FileKind::Ldtk => self.load_level(path, library)?,
            _ => self.load_tiled(path, library)?,
        };
        self.map.hide_layers(&mut map, path);
        Ok(map)
    }

    fn load_level(&self, path: &Path, library: &mut Library) -> Result<TileMap> {
        let mut options = ldtk::Options::new();
        if self.bitmap.pixel_art {
            options = options.pixel_art();
        }
        self.map.pick_level(options.load(path, library)?, path)
    }

    fn load_tiled(&self, path: &Path, library: &mut Library) -> Result<TileMap> {
        let mut options = tiled::Options::new();
        if self.bitmap.pixel_art {
            options = options.pixel_art();
        }
        options.load(path, library)
    }
}
