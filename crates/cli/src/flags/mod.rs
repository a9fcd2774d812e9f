//! The flags that several commands share.

mod animation;
mod bitmap;
mod map;
mod selection;
mod specimen;
mod svg_fonts;

pub use animation::{AnimationFlags, frame};
pub use bitmap::BitmapFlags;
pub use map::MapFlags;
pub use selection::SelectionFlags;
pub use specimen::SpecimenFlags;
pub use svg_fonts::SvgFontFlags;

use clap::ValueEnum;
use spritekiln::{Color, Quality};

/// The side of a page in a game that does not choose one.
pub const DEFAULT_PAGE: u32 = 2048;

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

/// `64x32`, or `64` for both.
fn pair<T>(text: &str, number: impl Fn(&str) -> Result<T, &'static str>) -> Result<[T; 2], &'static str> {
    let (x, y) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    Ok([number(x)?, number(y)?])
}

pub fn cell_size(text: &str) -> Result<[f32; 2], &'static str> {
    pair(text, positive)
}

/// A CSS colour. The `#` may be left out, since a shell takes it for a comment.
pub fn color(text: &str) -> Result<Color, &'static str> {
    let parsed = text.parse::<svgtypes::Color>().or_else(|_| format!("#{text}").parse());
    let color = parsed.map_err(|_| "it must be a CSS colour, such as white or '#203040'")?;
    Ok(Color::rgba(color.red, color.green, color.blue, color.alpha))
}
