use std::path::PathBuf;

use clap::Args;
use spritekiln::prelude::*;

use crate::art_flags::{FontFlags, QualityFlag, positive, print_warnings};
use crate::{Outcome, output};

/// 256 MiB. Drivers that offer larger textures cannot always allocate them.
const LARGEST_PAGE: u32 = 8192;
const MAX_PIXELS: f32 = (1u32 << 28) as f32;

/// Draw an SVG, or one sprite of it, to a PNG
#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Render {
    /// An SVG or SVGZ file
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
    #[arg(long, value_name = "COLOR")]
    background: Option<svgtypes::Color>,
    /// How finely edges are sampled
    #[arg(long, value_enum, default_value_t = QualityFlag::Standard)]
    quality: QualityFlag,
    /// Draw only this element, by name or id, at its bounds
    #[arg(long, value_name = "NAME")]
    sprite: Option<String>,
    /// Imitate a device whose textures are at most this many pixels on a side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(64..))]
    max_texture_size: Option<u32>,
    /// Print help
    #[arg(long, action = clap::ArgAction::Help)]
    help: Option<bool>,
    #[command(flatten)]
    fonts: FontFlags,
}

impl Render {
    pub fn run(self) -> Outcome {
        let options = svg::Options::new().fonts(self.fonts.fonts());
        let name = self.sprite.clone().unwrap_or_else(|| self.input.display().to_string());
        let options = if self.sprite.is_some() { options.only([&name]) } else { options.page(&name) };
        let art = options.pivot(&name, Vec2::ZERO).load(&self.input)?;
        let mut library = Library::new();
        library.add(art)?;
        let sprite = library.sprite(&name)?;
        let refuse =
            |cause: String| spritekiln::Error::file(self.input.display(), self.sprite.as_deref(), cause);

        let size = library[sprite].size();
        if size.min_element() <= 0.0 {
            return Err(refuse("it draws nothing".into()).into());
        }
        let fits = [self.width, self.height].into_iter().zip(size.to_array());
        let scale = fits
            .filter_map(|(pixels, length)| Some(pixels? as f32 / length))
            .reduce(f32::min)
            .unwrap_or(self.zoom);
        // Rounding error must not add a row of pixels.
        let pixels = (size * scale * (1.0 - 1e-6) - 2e-3).ceil().max(Vec2::ONE);
        if pixels.element_product() > MAX_PIXELS {
            let cause =
                format!("a picture of {} x {} is past the limit of {MAX_PIXELS} pixels", pixels.x, pixels.y);
            return Err(refuse(cause).into());
        }

        let limit = self.max_texture_size.unwrap_or(u32::MAX);
        let mut headless = Headless::with_max_texture_size(limit)?;
        headless.bake(
            &library,
            BakeOptions::new(scale).quality(self.quality.into()).page_size(limit.min(LARGEST_PAGE)),
        )?;
        let background = self
            .background
            .map_or(Color::TRANSPARENT, |color| Color::rgba(color.red, color.green, color.blue, color.alpha));
        let list = DrawList::from_iter([Sprite::new(sprite).sampling(Sampling::Nearest)]);
        let image = headless.render(&list, &Camera::with_scale(scale, pixels.as_uvec2()), background)?;
        output::write(&self.output, &output::png(&image)?)?;
        print_warnings(&library);
        Ok(())
    }
}
