//! The flags that say how to read a file, which all commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use spritekiln::svg::{Fonts, Options, Units};
use spritekiln::{Library, Quality};

/// The side of a page in a game that does not choose one.
pub const DEFAULT_PAGE: u32 = 2048;

#[derive(Args)]
#[command(next_help_heading = "Sprites")]
pub struct SheetFlags {
    /// Take only this element, by name or id. May be repeated
    #[arg(long = "sprite", value_name = "NAME", group = "selection")]
    pub sprites: Vec<String>,
    /// Take the file as one sprite
    #[arg(long, group = "selection")]
    whole: bool,
    /// Make a sprite of each top-level group
    #[arg(long, group = "selection")]
    split_groups: bool,
    /// Cut the page into cells of this size, such as 64x64
    #[arg(long, value_name = "WxH", value_parser = cell_size, group = "selection")]
    grid: Option<[f32; 2]>,
    /// Make clips of numbered sprites: run_0, run_1 and so on become run
    #[arg(long)]
    clips: bool,
    /// Make a clip of this group's layers. May be repeated
    #[arg(long, value_name = "GROUP")]
    layer_clip: Vec<String>,
    /// Frames a second of the clips
    #[arg(long, default_value_t = 12.0, value_parser = positive)]
    fps: f32,
    /// What one design unit is
    #[arg(long, value_enum, default_value_t = UnitsFlag::Px)]
    units: UnitsFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum UnitsFlag {
    /// A CSS pixel, at 96 to the inch
    Px,
    /// A unit of the root's viewBox
    Viewbox,
}

impl SheetFlags {
    pub fn options(&self, file: &std::path::Path, fonts: Fonts) -> Options {
        let units = match self.units {
            UnitsFlag::Px => Units::Pixels,
            UnitsFlag::Viewbox => Units::ViewBox,
        };
        let options = Options::new().fonts(fonts).units(units).frame_rate(self.fps);
        let options = self.layer_clip.iter().fold(options, Options::layer_clip);
        let options = if self.clips { options.numbered_clips() } else { options };
        match self.grid {
            Some(cell) => options.grid(cell),
            None if self.whole => options.whole(file.file_stem().unwrap_or_default().to_string_lossy()),
            None if self.split_groups => options.split_groups(),
            None if self.sprites.is_empty() => options,
            None => options.only(&self.sprites),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Fonts")]
pub struct FontFlags {
    /// Load the fonts in this folder. May be repeated
    #[arg(long, value_name = "DIR")]
    use_fonts_dir: Vec<PathBuf>,
    /// Load this font. May be repeated
    #[arg(long, value_name = "FILE")]
    use_font_file: Vec<PathBuf>,
    /// Do not load the system's fonts
    #[arg(long)]
    skip_system_fonts: bool,
    /// The family of text that names none
    #[arg(long, value_name = "FAMILY", default_value = "Times New Roman")]
    font_family: String,
    /// What `serif` means
    #[arg(long, value_name = "FAMILY", default_value = "Times New Roman")]
    serif_family: String,
    /// What `sans-serif` means
    #[arg(long, value_name = "FAMILY", default_value = "Arial")]
    sans_serif_family: String,
    /// What `cursive` means
    #[arg(long, value_name = "FAMILY", default_value = "Comic Sans MS")]
    cursive_family: String,
    /// What `fantasy` means
    #[arg(long, value_name = "FAMILY", default_value = "Impact")]
    fantasy_family: String,
    /// What `monospace` means
    #[arg(long, value_name = "FAMILY", default_value = "Courier New")]
    monospace_family: String,
}

impl FontFlags {
    pub fn fonts(&self) -> Fonts {
        let fonts = if self.skip_system_fonts { Fonts::new() } else { Fonts::system() };
        let paths = self.use_font_file.iter().chain(&self.use_fonts_dir);
        paths
            .fold(fonts, Fonts::path)
            .default_family(&self.font_family)
            .serif(&self.serif_family)
            .sans_serif(&self.sans_serif_family)
            .cursive(&self.cursive_family)
            .fantasy(&self.fantasy_family)
            .monospace(&self.monospace_family)
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum QualityFlag {
    /// 4 samples a pixel
    Fast,
    /// 16 samples a pixel
    Standard,
    /// 64 samples a pixel
    Best,
}

impl From<QualityFlag> for Quality {
    fn from(flag: QualityFlag) -> Self {
        match flag {
            QualityFlag::Fast => Self::Fast,
            QualityFlag::Standard => Self::Standard,
            QualityFlag::Best => Self::Best,
        }
    }
}

pub fn positive(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f32| number.is_finite() && *number > 0.0)
        .ok_or("it must be a number above 0")
}

fn cell_size(text: &str) -> Result<[f32; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    Ok([positive(width)?, positive(height)?])
}

pub fn print_warnings(library: &Library) {
    for warning in library.warnings() {
        eprintln!("warning: {warning}");
    }
}
