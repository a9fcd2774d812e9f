//! Reads a file of any kind, as the flags say.

use std::path::Path;

use clap::Args;
use spritekiln::map::TileMap;
use spritekiln::{Art, Color, Error, Library, Result};

use crate::flags::{BitmapFlags, MapFlags, SelectionFlags, SpecimenFlags, SvgFontFlags};
use crate::kind::Kind;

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
    pub fn kind(&self, path: &Path, selection: &SelectionFlags) -> Result<Kind> {
        let kind = Kind::of(path)?;
        let cause = match kind {
            Kind::Svg | Kind::Font | Kind::Swf | Kind::Lottie if self.bitmap != BitmapFlags::default() => {
                "a flag is for bitmaps and sheets"
            }
            Kind::Map if self.bitmap.cuts() => "a flag is for files of sprites",
            _ if kind != Kind::Font && self.specimen != SpecimenFlags::default() => "a flag is for fonts",
            _ if kind != Kind::Map && self.map != MapFlags::default() => "a flag is for maps",
            _ if let Some(cause) = selection.objection(kind) => cause,
            kind => return Ok(kind),
        };
        Err(Error::file(
            path.display(),
            None,
            format!("{cause}, and this is another kind of file; see --help"),
        ))
    }

    /// `brush` is the colour of a font's text, unless a flag gives one.
    pub fn load(&self, path: &Path, selection: &SelectionFlags, brush: Color) -> Result<Art> {
        let art = match self.kind(path, selection)? {
            kind @ (Kind::Svg | Kind::Swf | Kind::Lottie) => {
                return selection.load_vectors(path, kind, || self.svg_fonts.fonts());
            }
            Kind::Sheet => self.bitmap.apply(selection.sheet_options(), selection.grid).load(path)?,
            Kind::Font => self.specimen.load(path, brush)?,
            Kind::Map => {
                let (mut tiles, mut art) = (Library::new(), Art::new(path.display().to_string()));
                self.load_map(path, &mut tiles)?;
                tiles.sprites().for_each(|(_, name, asset)| art.push(name, asset.clone()));
                tiles.warnings().iter().for_each(|warning| art.warn(&warning.element, &warning.cause));
                art
            }
        };
        selection.pick(art, path)
    }

    pub fn load_map(&self, path: &Path, library: &mut Library) -> Result<TileMap> {
        self.map.load(path, self.bitmap.pixel_art, library)
    }
}

pub fn print_warnings(library: &Library) {
    for warning in library.warnings() {
        eprintln!("warning: {warning}");
    }
}
