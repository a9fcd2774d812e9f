//! What a scene's picture must hold, and how a picture can miss that.

use std::ops::RangeInclusive;

use image::RgbaImage;
use spritekiln::glam::{UVec2, Vec2, Vec4, uvec2};

use super::color::{BACKDROP, over, straight_levels, to_bytes};

/// The side of every scene's picture, in pixels.
pub const SIDE: u32 = 64;

/// How many levels of 255 a correct GPU may lose by rounding to 8 bits in each of several passes.
const ROUNDING_LEVELS: f32 = 3.0;

/// The levels that each channel of one pixel may have.
#[derive(Clone, Copy)]
pub struct Expected {
    min: Vec4,
    max: Vec4,
}

impl Expected {
    pub fn exactly(color: Vec4) -> Self {
        let levels = straight_levels(color);
        Self { min: levels, max: levels }.widened(ROUNDING_LEVELS)
    }

    /// A colour over the backdrop.
    pub fn painted(color: Vec4) -> Self {
        Self::exactly(over(color, BACKDROP))
    }

    /// Either of the two, or anything between them.
    pub fn or(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn widened(self, levels: f32) -> Self {
        Self { min: self.min - levels, max: self.max + levels }
    }
}

/// A figure of a whole picture, for what is known on average but not for each pixel.
pub struct Statistic {
    pub name: &'static str,
    pub measure: fn(&RgbaImage) -> f32,
    pub range: RangeInclusive<f32>,
}

pub struct Expectation {
    /// Row by row.
    pixels: Vec<Expected>,
    pub statistics: Vec<Statistic>,
}

/// Why a scene failed.
#[derive(Debug, PartialEq)]
pub enum Fault {
    Pixels {
        count: usize,
        first: WrongPixel,
    },
    Statistic {
        name: &'static str,
        range: RangeInclusive<f32>,
        actual: f32,
    },
    /// There is no picture to compare.
    Error {
        cause: String,
    },
}

/// The colours are RGBA, with straight alpha.
#[derive(Debug, PartialEq)]
pub struct WrongPixel {
    pub place: UVec2,
    pub min: [u8; 4],
    pub max: [u8; 4],
    pub actual: [u8; 4],
}

impl Expectation {
    /// `expect` is given the centre of each pixel.
    pub fn new(expect: impl Fn(Vec2) -> Expected) -> Self {
        let centers = (0..SIDE * SIDE).map(|number| uvec2(number % SIDE, number / SIDE).as_vec2() + 0.5);
        Self { pixels: centers.map(expect).collect(), statistics: Vec::new() }
    }

    pub fn fault_in(&self, picture: &RgbaImage) -> Option<Fault> {
        if picture.dimensions() != (SIDE, SIDE) {
            let cause = format!("the picture is {} x {}", picture.width(), picture.height());
            return Some(Fault::Error { cause });
        }
        self.wrong_pixels(picture).or_else(|| self.wrong_statistic(picture))
    }

    fn wrong_pixels(&self, picture: &RgbaImage) -> Option<Fault> {
        let mut wrong =
            picture.enumerate_pixels().zip(&self.pixels).filter_map(|((x, y, pixel), expected)| {
                let min = to_bytes(expected.min);
                let max = to_bytes(expected.max);
                let actual = pixel.0;
                let is_right =
                    (0..actual.len()).all(|channel| (min[channel]..=max[channel]).contains(&actual[channel]));
                (!is_right).then_some(WrongPixel { place: uvec2(x, y), min, max, actual })
            });
        let first = wrong.next()?;
        Some(Fault::Pixels { count: 1 + wrong.count(), first })
    }

    fn wrong_statistic(&self, picture: &RgbaImage) -> Option<Fault> {
        self.statistics.iter().find_map(|Statistic { name, measure, range }| {
            let actual = measure(picture);
            (!range.contains(&actual)).then(|| Fault::Statistic { name, range: range.clone(), actual })
        })
    }
}
