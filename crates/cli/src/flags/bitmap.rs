//! The flags for bitmaps and sprite sheets.

use clap::Args;
use spritekiln::sheet::{Grid, Options};
use spritekiln::{Color, ldtk, tiled};
use spritekiln_pack::internal::FileKind;

use super::{color, pair};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Bitmaps and sheets")]
pub struct BitmapFlags {
    /// Where the grid starts, in pixels
    #[arg(long, value_name = "X,Y", value_parser = pixels, requires = "grid")]
    origin: Option<[u32; 2]>,
    /// Pixels between there and the first cel
    #[arg(long, value_name = "X,Y", value_parser = pixels, requires = "grid")]
    margin: Option<[u32; 2]>,
    /// Pixels between cels
    #[arg(long, value_name = "X,Y", value_parser = pixels, requires = "grid")]
    spacing: Option<[u32; 2]>,
    /// Take this many cels
    #[arg(long, value_name = "N", requires = "grid")]
    count: Option<u32>,
    /// Make this CSS colour clear, such as magenta
    #[arg(long, value_name = "COLOR", value_parser = color)]
    color_key: Option<Color>,
    /// Take transparency from this image beside the file, which is black where the art shows
    #[arg(long, value_name = "IMAGE", group = "masks")]
    mask: Option<String>,
    /// Take transparency from the row under each row of cels
    #[arg(long, group = "masks")]
    mask_row: bool,
    /// The mask is white where the art shows
    #[arg(long, requires = "masks")]
    white_is_opaque: bool,
    /// Keep pixels square and crisp at any scale
    #[arg(long)]
    pixel_art: bool,
}

fn pixels(text: &str) -> Result<[u32; 2], &'static str> {
    pair(text, |number| number.trim().parse().map_err(|_| "it must be one or two whole numbers, such as 4,2"))
}

impl BitmapFlags {
    /// Whether any flag is given but `--pixel-art`, which is the only one that a map takes too.
    fn has_sheet_flag(&self) -> bool {
        *self != Self { pixel_art: self.pixel_art, ..Self::default() }
    }

    /// Adds these flags to a sheet's options. `cel_size` is the value of `--grid`.
    pub fn apply(&self, mut options: Options, cel_size: Option<[f32; 2]>) -> Options {
        if let Some(cel_size) = cel_size {
            options = options.grid(self.grid(cel_size));
        }
        if let Some(color) = self.color_key {
            options = options.color_key(color);
        }
        if let Some(mask) = &self.mask {
            options = options.mask(mask);
        }
        if self.mask_row {
            options = options.mask_row();
        }
        if self.white_is_opaque {
            options = options.white_is_opaque();
        }
        if self.pixel_art {
            options = options.pixel_art();
        }
        options
    }

    pub fn tiled_options(&self) -> tiled::Options {
        if self.pixel_art { tiled::Options::new().pixel_art() } else { tiled::Options::new() }
    }

    pub fn ldtk_options(&self) -> ldtk::Options {
        if self.pixel_art { ldtk::Options::new().pixel_art() } else { ldtk::Options::new() }
    }

    /// Why one of these flags suits none of these kinds of file.
    pub fn mismatch(&self, kinds: &[FileKind]) -> Option<&'static str> {
        if kinds.contains(&FileKind::Sheet) || *self == Self::default() {
            None
        } else if kinds.iter().any(|kind| kind.is_map()) {
            self.has_sheet_flag().then_some("a flag is for files of sprites")
        } else {
            Some("a flag is for bitmaps and sheets")
        }
    }

    fn grid(&self, cel_size: [f32; 2]) -> Grid {
        let grid = Grid::new(cel_size.map(|side| side.round() as u32))
            .origin(self.origin.unwrap_or_default())
            .margin(self.margin.unwrap_or_default())
            .spacing(self.spacing.unwrap_or_default());
        match self.count {
            Some(count) => grid.count(count),
            None => grid,
        }
    }
}
