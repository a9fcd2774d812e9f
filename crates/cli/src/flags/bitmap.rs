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
    /// Whether it has any flag but `--pixel-art`.
    pub fn cuts(&self) -> bool {
        *self != Self { pixel_art: self.pixel_art, ..Self::default() }
    }

    pub fn apply(&self, options: Options, cel: Option<[f32; 2]>) -> Options {
        let grid = cel.map(|cel| {
            let [origin, margin, spacing] =
                [self.origin, self.margin, self.spacing].map(Option::unwrap_or_default);
            let grid =
                Grid::new(cel.map(|side| side.round() as u32)).origin(origin).margin(margin).spacing(spacing);
            self.count.into_iter().fold(grid, Grid::count)
        });
        let options = grid.into_iter().fold(options, Options::grid);
        let options = self.color_key.into_iter().fold(options, Options::color_key);
        let options = self.mask.iter().fold(options, Options::mask);
        let options = if self.mask_row { options.mask_row() } else { options };
        let options = if self.white_is_opaque { options.white_is_opaque() } else { options };
        if self.pixel_art { options.pixel_art() } else { options }
    }
}
