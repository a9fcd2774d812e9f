//! The flags for bitmaps and sprite sheets.

use clap::Args;
use spritekiln::Color;
use spritekiln::sheet::{Grid, Options};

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
    pub pixel_art: bool,
}

fn pixels(text: &str) -> Result<[u32; 2], &'static str> {
    pair(text, |number| number.trim().parse().map_err(|_| "it must be one or two whole numbers, such as 4,2"))
}

impl BitmapFlags {
    /// Whether any flag is given but `--pixel-art`, which is the only one that a map takes too.
    pub fn has_sheet_flag(&self) -> bool {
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
