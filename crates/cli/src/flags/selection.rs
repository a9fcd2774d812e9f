use std::path::Path;

use clap::{Args, ValueEnum};
use spritekiln::svg::{self, Units};
use spritekiln::{Art, Error, Library, Result, sheet};

use super::{AnimationFlags, cell_size, positive};
use crate::kind::Kind;

const DEFAULT_RATE: f32 = 12.0;

#[derive(Args, Clone)]
#[command(next_help_heading = "Sprites")]
pub struct SelectionFlags {
    /// Take only this sprite, SVG element or SWF symbol, by name or id. May be repeated
    #[arg(long = "sprite", value_name = "NAME", group = "selection")]
    sprites: Vec<String>,
    /// Take an SVG as one sprite
    #[arg(long, group = "selection", conflicts_with = "grid")]
    whole: bool,
    /// Make a sprite of each top-level group of an SVG
    #[arg(long, group = "selection", conflicts_with = "grid")]
    split_groups: bool,
    /// Cut the page or the image into cells of this size, such as 64x64
    #[arg(long, value_name = "WxH", value_parser = cell_size)]
    pub grid: Option<[f32; 2]>,
    /// Make clips of numbered sprites: run_0, run_1 and so on become run
    #[arg(long)]
    clips: bool,
    /// Make a clip of this SVG group's layers. May be repeated
    #[arg(long, value_name = "GROUP")]
    layer_clip: Vec<String>,
    /// Frames a second of the clips that have no durations of their own (12 by default), or to take
    /// from a SWF or a Lottie (by default all)
    #[arg(long, value_parser = positive)]
    fps: Option<f32>,
    /// What one design unit of an SVG is
    #[arg(long, value_enum, default_value_t = UnitsFlag::Px)]
    units: UnitsFlag,
    #[command(flatten)]
    animation: AnimationFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum UnitsFlag {
    /// A CSS pixel, at 96 to the inch
    Px,
    /// A unit of the root's viewBox
    Viewbox,
}

impl SelectionFlags {
    /// For `render`, which has only these.
    pub fn new(sprite: Option<String>, grid: Option<[f32; 2]>, animation: AnimationFlags) -> Self {
        let sprites = Vec::from_iter(sprite);
        Self {
            sprites,
            whole: false,
            split_groups: false,
            grid,
            clips: false,
            layer_clip: Vec::new(),
            fps: None,
            animation,
            units: UnitsFlag::Px,
        }
    }

    fn needs_svg(&self) -> bool {
        self.whole || self.split_groups || !self.layer_clip.is_empty() || self.units != UnitsFlag::Px
    }

    /// Why these flags do not suit a kind of file.
    pub fn objection(&self, kind: Kind) -> Option<&'static str> {
        match kind {
            _ if kind != Kind::Svg && self.needs_svg() => Some("a flag is for SVG files"),
            _ if !kind.is_animation() && self.animation != AnimationFlags::default() => {
                Some("a flag is for SWF and Lottie files")
            }
            Kind::Font | Kind::Swf | Kind::Lottie if self.grid.is_some() => {
                Some("--grid is for SVG files and bitmaps")
            }
            Kind::Swf | Kind::Lottie if self.clips => Some("--clips is for SVG files and sheets"),
            Kind::Map if self.picks() => Some("a flag is for files of sprites"),
            _ => None,
        }
    }

    /// Reads an SVG, a SWF or a Lottie.
    pub fn load_vectors(&self, file: &Path, kind: Kind, fonts: impl FnOnce() -> svg::Fonts) -> Result<Art> {
        match kind {
            Kind::Swf => self.animation.load_swf(file, &self.sprites, self.fps),
            Kind::Lottie => self.animation.load_lottie(file, &self.sprites, self.fps),
            _ => self.load_svg(file, fonts()),
        }
    }

    pub fn picks(&self) -> bool {
        !self.sprites.is_empty() || self.grid.is_some() || self.clips
    }

    fn load_svg(&self, file: &Path, fonts: svg::Fonts) -> Result<Art> {
        let units = match self.units {
            UnitsFlag::Px => Units::Pixels,
            UnitsFlag::Viewbox => Units::ViewBox,
        };
        let options =
            svg::Options::new().fonts(fonts).units(units).frame_rate(self.fps.unwrap_or(DEFAULT_RATE));
        let options = self.layer_clip.iter().fold(options, svg::Options::layer_clip);
        let options = if self.clips { options.numbered_clips() } else { options };
        match self.grid {
            Some(cell) => return self.pick(options.grid(cell).load(file)?, file),
            None if self.whole => options.whole(file.file_stem().unwrap_or_default().to_string_lossy()),
            None if self.split_groups => options.split_groups(),
            None if self.sprites.is_empty() => options,
            None => options.only(&self.sprites),
        }
        .load(file)
    }

    /// Leaves the sprites that were asked for, or all if none was.
    pub fn pick(&self, art: Art, file: &Path) -> Result<Art> {
        if self.sprites.is_empty() {
            return Ok(art);
        }
        let (mut all, mut picked) = (Library::new(), Art::new(file.display().to_string()));
        all.add(art)?;
        for name in &self.sprites {
            all.sprite(name).map_err(|error| Error::file(file.display(), None, error))?;
        }
        for (_, name, asset) in
            all.sprites().filter(|(_, name, _)| self.sprites.iter().any(|other| other == name))
        {
            picked.push(name, asset.clone());
        }
        all.warnings().iter().for_each(|warning| picked.warn(&warning.element, &warning.cause));
        Ok(picked)
    }

    pub fn sheet_options(&self) -> sheet::Options {
        let options = sheet::Options::new().frame_rate(self.fps.unwrap_or(DEFAULT_RATE));
        if self.clips { options.numbered_clips() } else { options }
    }
}
