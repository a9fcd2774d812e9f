//! The `render` subcommand.

mod packed;
mod scene;

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use spritekiln::glam::UVec2;
use spritekiln::prelude::*;
use spritekiln::{Error, Result};
use spritekiln_pack::internal::{FileKind, replace_file};

use self::scene::Scene;
use crate::flags::{
    AnimationFlags, DEFAULT_PAGE_SIZE, MIN_TEXTURE_SIZE, QualityFlag, SelectionFlags, cell_size, color,
    frame, positive,
};
use crate::reader::Reader;
use crate::{CommandResult, output};

/// A page of this side takes 256 MiB. Drivers that offer larger textures cannot always allocate them.
const MAX_PAGE_SIZE: u32 = 8192;
/// An image of this many pixels takes 1 GiB.
const MAX_PIXELS: f32 = (1u32 << 28) as f32;
/// Rounding error must not add a row of pixels, so a size loses this fraction before it is rounded up.
const RELATIVE_TOLERANCE: f32 = 1e-6;
/// For the same reason, a size also loses this many pixels.
const PIXEL_TOLERANCE: f32 = 2e-3;
/// Bitmaps that are drawn smaller get this many mip levels, so that they do not alias.
const MIP_LEVELS: u32 = 4;

/// Draw a file, or one sprite of it, to a PNG
///
/// An SVG gives its page, a SWF its stage, a Lottie one frame, a sheet all its frames in rows, a font some text, a Tiled map what
/// tmxrasterizer shows of it, an LDtk project the tiles of one level, and a pack its sprites in rows or one of its maps.
#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Render {
    /// An SVG, a SWF, a Lottie, a bitmap, a sheet's XML or JSON, a font, a Tiled map, an LDtk project or a pack
    input: PathBuf,
    /// The PNG to write
    output: PathBuf,
    /// Scale to this width in pixels
    #[arg(short, long, value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
    /// Scale to this height in pixels. With --width, the picture fits in both
    #[arg(short, long, value_parser = clap::value_parser!(u32).range(1..))]
    height: Option<u32>,
    /// Scale by this factor, unless a width or a height is given
    #[arg(short, long, default_value_t = 1.0, value_parser = positive)]
    zoom: f32,
    /// A CSS colour to draw on, such as white or '#203040'. By default it is clear
    #[arg(long, value_name = "COLOR", value_parser = color)]
    background: Option<Color>,
    /// How finely edges are sampled
    #[arg(long, value_enum, default_value_t = QualityFlag::Standard)]
    quality: QualityFlag,
    /// Draw only this sprite: an SVG's element at its bounds, a sheet's frame upright and untrimmed, or a pack's sprite, clip or puppet
    #[arg(long, value_name = "NAME")]
    sprite: Option<String>,
    /// Draw a SWF or a Lottie after this many frames of play. 0 is the first, and a Lottie takes fractions. Of a pack, draw this frame of each clip
    #[arg(long, value_name = "N", value_parser = frame)]
    frame: Option<f32>,
    /// Apply this theme of a dotLottie
    #[arg(long, value_name = "ID")]
    theme: Option<String>,
    /// Draw through puppets, part by part. An SVG then gives its named sprites in rows, and not its page
    #[arg(long)]
    parts: bool,
    /// Cut the page or the image into cells of this size, such as 64x64
    #[arg(long, value_name = "WxH", value_parser = cell_size)]
    grid: Option<[f32; 2]>,
    /// Imitate a device whose textures are at most this many pixels on a side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(MIN_TEXTURE_SIZE..))]
    max_texture_size: Option<u32>,
    /// Print help
    #[arg(long, action = clap::ArgAction::Help)]
    help: Option<bool>,
    #[command(flatten)]
    reader: Reader,
}

impl Render {
    pub fn run(self) -> CommandResult {
        let selection = self.selection(self.frames())?;
        let kind = self.reader.kind(&self.input, &selection)?;
        let mut library = Library::new();
        let (scene, kind) = match kind {
            FileKind::Pack => self.load_pack(&selection, &mut library)?,
            _ => (self.load(kind, &selection, &mut library)?, kind),
        };
        if scene.size.min_element() <= 0.0 {
            return Err(self.input_error("it draws nothing").into());
        }
        let scale = self.scale(scene.size);
        let image_size = self.image_size(scene.size * scale, kind)?;

        let max_texture_size = self.max_texture_size.unwrap_or(u32::MAX);
        let mut headless = Headless::with_max_texture_size(max_texture_size)?;
        let shrinks_bitmaps =
            (matches!(kind, FileKind::Sheet | FileKind::Pack) || kind.is_map()) && scale < 1.0;
        let options = BakeOptions::new(scale)
            .quality(self.quality.into())
            .page_size(max_texture_size.min(MAX_PAGE_SIZE))
            .mip_levels(if shrinks_bitmaps { MIP_LEVELS } else { 0 });
        if self.parts || library.puppets().next().is_some() {
            // Only the live parts of this one frame are baked, as they are in a game.
            headless.renderer().keep_baked(
                &library,
                options.page_size(max_texture_size.min(DEFAULT_PAGE_SIZE)),
                Duration::ZERO,
            )?;
        } else {
            headless.bake(&library, options)?;
        }

        let background = self.background.unwrap_or(Color::TRANSPARENT);
        let camera = Camera::with_scale(scale, image_size);
        let image = headless.render(&scene.into_list(&camera), &camera, background)?;
        replace_file(&self.output, &output::encode_png(&image)?)?;
        output::print_warnings(&library);
        Ok(())
    }

    /// The frames to read. A puppet is cut up as a game would have it, for the whole of its animation.
    fn frames(&self) -> Option<Range<f32>> {
        let frame = self.frame.unwrap_or(0.0);
        (!self.parts).then_some(frame..frame + 1.0)
    }

    fn selection(&self, frames: Option<Range<f32>>) -> Result<SelectionFlags> {
        let kind = FileKind::of(&self.input)?;
        let is_played =
            (self.frame.is_some() && kind != FileKind::Pack) || self.theme.is_some() || kind.is_animation();
        let animation = if is_played {
            AnimationFlags::as_played(frames, self.theme.clone())
        } else {
            AnimationFlags::default()
        };
        let mut selection = SelectionFlags::new(self.sprite.clone(), self.grid, animation);
        selection.as_parts = self.parts;
        Ok(selection)
    }

    /// Reads the input's puppets into the library, and lays them out.
    fn load_puppets(
        &self,
        kind: FileKind,
        selection: &SelectionFlags,
        library: &mut Library,
    ) -> Result<Scene> {
        library.add(self.reader.load(&self.input, kind, selection, Color::BLACK)?)?;
        let frame_counts =
            whole_puppets(library, kind).into_iter().map(|puppet| puppet.clip().frames().len());
        let frame_count = frame_counts.min().unwrap_or(1) as f32;
        let frame = self.frame.unwrap_or(0.0);
        let frame = if kind == FileKind::Swf { frame.floor() } else { frame };
        let position = frame.floor().min(frame_count - 1.0);
        if position != frame {
            // Live parts change only at a puppet's frames, so those are shifted until one is the wanted frame.
            let start = frame - position;
            *library = Library::new();
            library.add(self.reader.load(
                &self.input,
                kind,
                &self.selection(Some(start..start + frame_count))?,
                Color::BLACK,
            )?)?;
        }
        let is_symbol = kind == FileKind::Swf && self.sprite.is_some();
        Ok(Scene::default().with_puppets(&whole_puppets(library, kind), position as usize, is_symbol))
    }

    /// Reads the input's art into the library, and lays it out.
    fn load(&self, kind: FileKind, selection: &SelectionFlags, library: &mut Library) -> Result<Scene> {
        if kind.is_map() {
            return Ok(Scene::of_map(self.reader.load_map(&self.input, library)?, kind));
        }
        if self.parts {
            return self.load_puppets(kind, selection, library);
        }
        let art = if kind == FileKind::Svg && !selection.picks_sprites() {
            svg::Options::new().fonts(self.reader.svg_fonts.fonts()).page("page").load(&self.input)?
        } else {
            self.reader.load(&self.input, kind, selection, Color::BLACK)?
        };
        library.add(art)?;
        Scene::of_sprites(library, kind)
    }

    /// The pixels to a design unit that the flags ask for, for a scene of this size.
    fn scale(&self, size: Vec2) -> f32 {
        match (self.width, self.height) {
            (Some(width), Some(height)) => (width as f32 / size.x).min(height as f32 / size.y),
            (Some(width), None) => width as f32 / size.x,
            (None, Some(height)) => height as f32 / size.y,
            (None, None) => self.zoom,
        }
    }

    /// Rounds the scaled size of a scene to whole pixels.
    fn image_size(&self, exact: Vec2, kind: FileKind) -> Result<UVec2> {
        let rounded = if kind == FileKind::Lottie {
            // Lottie players round to the nearest pixel.
            exact.round()
        } else {
            (exact * (1.0 - RELATIVE_TOLERANCE) - PIXEL_TOLERANCE).ceil()
        };
        let pixels = rounded.max(Vec2::ONE);
        if pixels.element_product() > MAX_PIXELS {
            let cause =
                format!("a picture of {} x {} is past the limit of {MAX_PIXELS} pixels", pixels.x, pixels.y);
            return Err(self.input_error(&cause));
        }
        Ok(pixels.as_uvec2())
    }

    fn input_error(&self, cause: &str) -> Error {
        Error::file(self.input.display(), self.sprite.as_deref(), cause)
    }
}

/// The puppets of a library, but not those of a Lottie's markers, which are sections of another.
fn whole_puppets(library: &Library, kind: FileKind) -> Vec<Puppet> {
    let names: HashSet<&str> = library.puppets().map(|(name, _)| name).collect();
    let is_section = |name: &str| {
        let mut owners = name.match_indices('.').map(|(end, _)| &name[..end]);
        kind == FileKind::Lottie && owners.any(|owner| names.contains(owner))
    };
    library.puppets().filter(|(name, _)| !is_section(name)).map(|(_, puppet)| puppet).collect()
}
