//! The flags that say which sprites and clips to take from a file.

use std::path::Path;

use clap::{Args, ValueEnum};
use spritekiln::svg::{self, Units};
use spritekiln::{Art, Error, Library, Result, sheet};
use spritekiln_pack::internal::FileKind;

use super::{AnimationFlags, cell_size, positive};

/// Frames a second of a clip that has no durations of its own. The help of `--fps` gives this number.
const DEFAULT_FRAME_RATE: f32 = 12.0;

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
    /// Whether the file is taken as puppets. The commands that can show those set it.
    #[arg(skip)]
    pub as_parts: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum UnitsFlag {
    /// A CSS pixel, at 96 to the inch
    Px,
    /// A unit of the root's viewBox
    Viewbox,
}

impl SelectionFlags {
    /// The selection of `render`, which has flags for only these three.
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
            as_parts: false,
        }
    }

    fn needs_svg(&self) -> bool {
        self.whole || self.split_groups || !self.layer_clip.is_empty() || self.units != UnitsFlag::Px
    }

    /// Why one of these flags suits none of these kinds of file.
    pub fn mismatch(&self, kinds: &[FileKind]) -> Option<&'static str> {
        let all = |test: fn(FileKind) -> bool| kinds.iter().copied().all(test);
        let has_no_puppets = all(|kind| !kind.can_be_puppets() && kind != FileKind::Pack);
        if all(|kind| kind != FileKind::Svg) && self.needs_svg() {
            Some("a flag is for SVG files")
        } else if all(|kind| !kind.is_animation()) && self.animation != AnimationFlags::default() {
            Some("a flag is for SWF and Lottie files")
        } else if all(|kind| kind != FileKind::Lottie) && self.animation.needs_lottie() {
            Some("--size and --theme are for Lottie files")
        } else if self.as_parts && (has_no_puppets || self.grid.is_some() || self.split_groups) {
            Some("--parts is for SWF and Lottie files, and the named sprites of SVG files")
        } else if all(|kind| matches!(kind, FileKind::Font | FileKind::Pack) || kind.is_animation())
            && self.grid.is_some()
        {
            Some("--grid is for SVG files and bitmaps")
        } else if all(|kind| kind == FileKind::Pack || kind.is_animation()) && self.clips {
            Some("--clips is for SVG files and sheets")
        } else if all(|kind| kind == FileKind::Pack) && self.fps.is_some() {
            Some("--fps is for the files that go into a pack")
        } else if all(FileKind::is_map) && self.picks_sprites() {
            Some("a flag is for files of sprites")
        } else {
            None
        }
    }

    /// The same flags, with a SWF or a Lottie taken as a player shows it.
    pub fn with_stage(mut self) -> Self {
        self.animation.takes_stage = true;
        self
    }

    /// Reads an SVG, a SWF or a Lottie.
    pub fn load_vectors(
        &self,
        file: &Path,
        kind: FileKind,
        fonts: impl FnOnce() -> svg::Fonts,
    ) -> Result<Art> {
        match kind {
            FileKind::Swf => self.animation.load_swf(file, &self.sprites, self.fps, self.as_parts),
            FileKind::Lottie => {
                self.animation.load_lottie(file, &self.sprites, self.fps, self.as_parts, fonts())
            }
            _ => self.load_svg(file, fonts()),
        }
    }

    /// Whether a flag names sprites, cuts them from a grid or makes clips of them.
    pub fn picks_sprites(&self) -> bool {
        !self.sprites.is_empty() || self.grid.is_some() || self.clips
    }

    fn load_svg(&self, file: &Path, fonts: svg::Fonts) -> Result<Art> {
        let units = match self.units {
            UnitsFlag::Px => Units::Pixels,
            UnitsFlag::Viewbox => Units::ViewBox,
        };
        let frame_rate = self.fps.unwrap_or(DEFAULT_FRAME_RATE);
        let mut options = svg::Options::new().fonts(fonts).units(units).frame_rate(frame_rate);
        for group in &self.layer_clip {
            options = options.layer_clip(group);
        }
        if self.as_parts {
            options = options.puppets();
        }
        if self.clips {
            options = options.numbered_clips();
        }
        if let Some(cell_size) = self.grid {
            // The cells have names only once they are cut, so `--sprite` picks from them afterwards.
            let art = options.grid(cell_size).load(file)?;
            return self.pick(art, file);
        }
        if self.whole {
            options = options.whole(file.file_stem().unwrap_or_default().to_string_lossy());
        } else if self.split_groups {
            options = options.split_groups();
        } else if !self.sprites.is_empty() {
            options = options.only(&self.sprites);
        }
        options.load(file)
    }

    /// Keeps the sprites that were asked for, or all if none was.
    pub fn pick(&self, art: Art, file: &Path) -> Result<Art> {
        if self.sprites.is_empty() {
            return Ok(art);
        }
        let mut picked = Art::new(file.display().to_string());
        for linked in art.linked_files() {
            picked.link_file(linked);
        }
        let mut all = Library::new();
        all.add(art)?;
        for name in &self.sprites {
            all.sprite(name).map_err(|error| Error::file(file.display(), None, error))?;
        }
        for (_, name, asset) in all.sprites() {
            if self.sprites.iter().any(|wanted| wanted == name) {
                picked.push(name, asset.clone());
            }
        }
        for warning in all.warnings() {
            picked.warn(&warning.element, &warning.cause);
        }
        Ok(picked)
    }

    pub fn sheet_options(&self) -> sheet::Options {
        let options = sheet::Options::new().frame_rate(self.fps.unwrap_or(DEFAULT_FRAME_RATE));
        if self.clips { options.numbered_clips() } else { options }
    }
}
