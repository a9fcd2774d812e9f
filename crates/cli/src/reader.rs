//! Reads a file of any kind, as the flags say.

use std::path::Path;

use clap::Args;
use spritekiln::{Art, Color, Error, Library, Result};

use crate::flags::{BitmapFlags, SelectionFlags, SpecimenFlags, SvgFontFlags};
use crate::kind::Kind;

#[derive(Args, Clone)]
pub struct Reader {
    #[command(flatten)]
    bitmap: BitmapFlags,
    #[command(flatten)]
    specimen: SpecimenFlags,
    #[command(flatten)]
    pub svg_fonts: SvgFontFlags,
}

impl Reader {
    /// The file's kind, if the flags suit it.
    pub fn kind(&self, path: &Path, selection: &SelectionFlags) -> Result<Kind> {
        let cause = match Kind::of(path)? {
            Kind::Svg | Kind::Font if self.bitmap != BitmapFlags::default() => {
                "a flag is for bitmaps and sheets"
            }
            Kind::Svg | Kind::Sheet if self.specimen != SpecimenFlags::default() => "a flag is for fonts",
            Kind::Sheet | Kind::Font if selection.needs_svg() => "a flag is for SVG files",
            Kind::Font if selection.grid.is_some() => "--grid is for SVG files and bitmaps",
            kind => return Ok(kind),
        };
        Err(Error::file(
            path.display(),
            None,
            format!("{cause}, and this is another kind of file; see --help"),
        ))
    }

    /// `ink` is the colour of a font's text, unless a flag gives one.
    pub fn load(&self, path: &Path, selection: &SelectionFlags, ink: Color) -> Result<Art> {
        let art = match self.kind(path, selection)? {
            Kind::Svg => return selection.load_svg(path, self.svg_fonts.fonts()),
            Kind::Sheet => self.bitmap.apply(selection.sheet_options(), selection.grid).load(path)?,
            Kind::Font => self.specimen.load(path, ink)?,
        };
        selection.pick(art, path)
    }
}

pub fn print_warnings(library: &Library) {
    for warning in library.warnings() {
        eprintln!("warning: {warning}");
    }
}
