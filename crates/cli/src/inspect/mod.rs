//! The `inspect` subcommand.

mod json;
mod pack;
mod parts;
mod text;

use std::path::PathBuf;

use clap::Args;
use spritekiln::{AtlasSize, BakeOptions, Color, Error, Library, Puppets};
use spritekiln_pack::internal::FileKind;

use self::pack::PackContents;
use self::parts::PuppetSurvey;
use crate::flags::{DEFAULT_PAGE_SIZE, MIN_TEXTURE_SIZE, SelectionFlags, positive};
use crate::reader::Reader;
use crate::{CommandResult, output};

/// List a file's sprites, clips and warnings, what its atlas would take, and what takes the room in a pack. It needs no GPU
#[derive(Args)]
pub struct Inspect {
    /// An SVG, a SWF, a Lottie, a bitmap, a sheet's XML or JSON, a font, a Tiled map, an LDtk project or a pack
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The bake scale to measure the atlas at, in pixels to a design unit
    #[arg(short, long, default_value_t = 1.0, value_parser = positive)]
    zoom: f32,
    /// Take the file as puppets. List their parts, why any is live, and the atlas that playing them needs
    #[arg(long)]
    parts: bool,
    /// Fail if the file has any warning
    #[arg(long)]
    deny_warnings: bool,
    /// Imitate a device whose textures are at most this many pixels on a side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(MIN_TEXTURE_SIZE..))]
    max_texture_size: Option<u32>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    reader: Reader,
}

/// What a file's atlas would take.
#[derive(Clone, Copy)]
enum AtlasEstimate {
    Fits(AtlasSize),
    /// No device could hold the atlas, so only the bytes that it needs are known.
    TooLarge {
        bytes: u64,
    },
}

impl AtlasEstimate {
    fn bytes(self) -> u64 {
        match self {
            Self::Fits(size) => size.bytes,
            Self::TooLarge { bytes } => bytes,
        }
    }
}

impl Inspect {
    pub fn run(mut self) -> CommandResult {
        self.selection.as_parts = self.parts;
        let mut library = Library::new();
        let kind = self.reader.kind(&self.file, &self.selection)?;
        let pack = (kind == FileKind::Pack).then(|| spritekiln::pack::load(&self.file)).transpose()?;
        library.add(match &pack {
            Some(pack) => self.selection.pick(pack.art(), &self.file)?,
            None => self.reader.load(&self.file, kind, &self.selection, Color::BLACK)?,
        })?;
        let pack = pack.as_ref().map(PackContents::of);
        let has_puppets = self.parts || library.puppets().next().is_some();
        let puppets = has_puppets.then(|| PuppetSurvey::of(&library, self.zoom)).transpose()?;
        let atlas =
            self.estimate_atlas(puppets.as_ref().map_or(&library, |puppets| &puppets.needed_at_once))?;
        let report = if self.json {
            format!("{:#}\n", json::report(&library, puppets.as_ref(), pack.as_ref(), atlas))
        } else {
            text::report(&library, puppets.as_ref(), pack.as_ref(), atlas, self.zoom)
        };
        output::print(&report)?;

        let warning_count = library.warnings().len();
        if self.deny_warnings && warning_count > 0 {
            return Err(
                format!("{}: --deny-warnings, and it has {warning_count}", self.file.display()).into()
            );
        }
        Ok(())
    }

    fn estimate_atlas(&self, library: &Library) -> CommandResult<AtlasEstimate> {
        let page_size = self.max_texture_size.unwrap_or(u32::MAX).min(DEFAULT_PAGE_SIZE);
        match BakeOptions::new(self.zoom).page_size(page_size).measure(library) {
            Ok(size) => Ok(AtlasEstimate::Fits(size)),
            Err(Error::OverBudget { needed, .. }) => Ok(AtlasEstimate::TooLarge { bytes: needed }),
            Err(error) => Err(error.into()),
        }
    }
}

/// Rounds a length in design units. Digits past a thousandth of a unit are rounding error.
fn to_thousandths(length: f32) -> f64 {
    output::rounded(f64::from(length), 1e3)
}
