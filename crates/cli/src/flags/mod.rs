//! The flags that several commands share.

mod animation;
mod bitmap;
mod map;
mod selection;
mod specimen;
mod svg_fonts;

use clap::ValueEnum;
use spritekiln::{Color, Quality};

pub use self::animation::{AnimationFlags, frame};
pub use self::bitmap::BitmapFlags;
pub use self::map::MapFlags;
pub use self::selection::SelectionFlags;
pub use self::specimen::SpecimenFlags;
pub use self::svg_fonts::SvgFontFlags;

/// The side of a page in a game that does not choose one.
pub const DEFAULT_PAGE_SIZE: u32 = 2048;
/// The least that `--max-texture-size` takes.
pub const MIN_TEXTURE_SIZE: i64 = 64;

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
    match text.parse::<f32>() {
        Ok(number) if number.is_finite() && number > 0.0 => Ok(number),
        _ => Err("it must be a number above 0"),
    }
}

/// Parses two numbers, as in `64x32` or `4,2`. A single number stands for both.
fn pair<T>(text: &str, number: impl Fn(&str) -> Result<T, &'static str>) -> Result<[T; 2], &'static str> {
    let (x, y) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    Ok([number(x)?, number(y)?])
}

pub fn cell_size(text: &str) -> Result<[f32; 2], &'static str> {
    pair(text, positive)
}

/// Parses a CSS colour. The `#` may be left out, since a shell takes it for a comment.
pub fn color(text: &str) -> Result<Color, &'static str> {
    let parsed = text.parse::<svgtypes::Color>().or_else(|_| format!("#{text}").parse());
    let color = parsed.map_err(|_| "it must be a CSS colour, such as white or '#203040'")?;
    Ok(Color::rgba(color.red, color.green, color.blue, color.alpha))
}
