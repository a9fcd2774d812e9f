use std::path::PathBuf;

use clap::Args;
use spritekiln::prelude::*;

use crate::flags::{AnimationFlags, QualityFlag, SelectionFlags, cell_size, color, frame, positive};
use crate::framing::Framed;
use crate::kind::Kind;
use crate::reader::{Reader, print_warnings};
use crate::{Outcome, output};

/// 256 MiB. Drivers that offer larger textures cannot always allocate them.
const LARGEST_PAGE: u32 = 8192;
const MAX_PIXELS: f32 = (1u32 << 28) as f32;

/// Draw a file, or one sprite of it, to a PNG
///
/// An SVG gives its page, a SWF its stage, a Lottie one frame, a sheet all its frames in rows, a font some text, and a map what
/// tmxrasterizer shows of it.
#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Render {
    /// An SVG, a SWF, a Lottie, a bitmap, a sheet's XML or JSON, a font or a Tiled map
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
    /// Draw only this sprite: an SVG's element at its bounds, or a sheet's frame upright and untrimmed
    #[arg(long, value_name = "NAME")]
    sprite: Option<String>,
    /// Draw a SWF or a Lottie after this many frames of play. 0 is the first, and a Lottie takes fractions
    #[arg(long, value_name = "N", value_parser = frame)]
    frame: Option<f32>,
    /// Cut the page or the image into cells of this size, such as 64x64
    #[arg(long, value_name = "WxH", value_parser = cell_size)]
    grid: Option<[f32; 2]>,
    /// Imitate a device whose textures are at most this many pixels on a side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(64..))]
    max_texture_size: Option<u32>,
    /// Print help
    #[arg(long, action = clap::ArgAction::Help)]
    help: Option<bool>,
    #[command(flatten)]
    reader: Reader,
}

impl Render {
    pub fn run(self) -> Outcome {
        let frame = self.frame.or(Kind::of(&self.input)?.is_animation().then_some(0.0));
        let selection = SelectionFlags::new(
            self.sprite.clone(),
            self.grid,
            frame.map(AnimationFlags::one_frame).unwrap_or_default(),
        );
        let (kind, mut library) = (self.reader.kind(&self.input, &selection)?, Library::new());
        let framed = if kind == Kind::Map {
            Framed::map(self.reader.load_map(&self.input, &mut library)?)
        } else {
            library.add(if kind == Kind::Svg && !selection.picks() {
                svg::Options::new().fonts(self.reader.svg_fonts.fonts()).page("page").load(&self.input)?
            } else {
                self.reader.load(&self.input, &selection, Color::BLACK)?
            })?;
            Framed::rows(&mut library, kind)?
        };
        let size = framed.size;
        let refuse =
            |cause: String| spritekiln::Error::file(self.input.display(), self.sprite.as_deref(), cause);

        if size.min_element() <= 0.0 {
            return Err(refuse("it draws nothing".into()).into());
        }
        let fits = [self.width, self.height].into_iter().zip(size.to_array());
        let scale = fits
            .filter_map(|(pixels, length)| Some(pixels? as f32 / length))
            .reduce(f32::min)
            .unwrap_or(self.zoom);
        // Rounding error must not add a row of pixels.
        let pixels = (size * scale * (1.0 - 1e-6) - 2e-3).ceil();
        // Players round to the nearest pixel.
        let pixels = if kind == Kind::Lottie { (size * scale).round() } else { pixels }.max(Vec2::ONE);
        if pixels.element_product() > MAX_PIXELS {
            let cause =
                format!("a picture of {} x {} is past the limit of {MAX_PIXELS} pixels", pixels.x, pixels.y);
            return Err(refuse(cause).into());
        }

        let limit = self.max_texture_size.unwrap_or(u32::MAX);
        let mut headless = Headless::with_max_texture_size(limit)?;
        let options = BakeOptions::new(scale).quality(self.quality.into()).page_size(limit.min(LARGEST_PAGE));
        let shrinks_bitmaps = matches!(kind, Kind::Sheet | Kind::Map) && scale < 1.0;
        headless.bake(&library, options.mip_levels(if shrinks_bitmaps { 4 } else { 0 }))?;
        let background = self.background.unwrap_or(Color::TRANSPARENT);
        let camera = Camera::with_scale(scale, pixels.as_uvec2());
        let image = headless.render(&framed.into_list(&camera), &camera, background)?;
        output::write(&self.output, &output::png(&image)?)?;
        print_warnings(&library);
        Ok(())
    }
}
