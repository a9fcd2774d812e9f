//! Rectangles of whole pixels.

use glam::{IVec2, UVec2, Vec2};

use crate::Rect;

/// Coordinates are clamped to this, so that their sums and differences cannot overflow.
const MAX_COORDINATE: f32 = (1 << 28) as f32;
/// A side may reach this far into a pixel without covering it, so that rounding error costs no whole row.
const COVER_TOLERANCE: f32 = 1.0 / 512.0;

/// A rectangle of whole pixels. `max` is just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The top left pixel.
    pub min: IVec2,
    /// One past the bottom right pixel.
    pub max: IVec2,
}

impl PixelRect {
    /// From the top left pixel and the size.
    pub fn new(min: IVec2, size: UVec2) -> Self {
        Self { min, max: min + size.as_ivec2() }
    }

    /// The pixels that `rect` touches.
    pub fn covering(rect: Rect) -> Self {
        if rect.is_empty() {
            return Self::default();
        }
        // A tiny rectangle gets a smaller tolerance, so that it still covers a pixel.
        let tolerance = (rect.size() / 4.0).min(Vec2::splat(COVER_TOLERANCE));
        Self { min: to_pixel((rect.min + tolerance).floor()), max: to_pixel((rect.max - tolerance).ceil()) }
    }

    /// Width and height.
    pub fn size(self) -> UVec2 {
        (self.max - self.min).max(IVec2::ZERO).as_uvec2()
    }

    /// The number of pixels.
    pub fn area(self) -> u64 {
        u64::from(self.size().x) * u64::from(self.size().y)
    }

    /// Whether it holds no pixel.
    pub fn is_empty(self) -> bool {
        self.area() == 0
    }

    /// The pixels in both. An empty result has all coordinates zero.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let common = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if common.is_empty() { Self::default() } else { common }
    }

    /// The smallest rectangle that holds the pixels of both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// Whether the two share a pixel.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.max(other.min).cmplt(self.max.min(other.max)).all()
    }

    /// Moves each side outwards.
    #[must_use]
    pub fn expanded(self, margin: IVec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same rectangle in another place.
    #[must_use]
    pub fn translated(self, offset: IVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The same area on a grid that is `factor` times as fine.
    #[must_use]
    pub fn scaled(self, factor: u32) -> Self {
        Self { min: self.min * factor as i32, max: self.max * factor as i32 }
    }

    /// The same area in real coordinates.
    pub fn to_rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }

    /// Cuts it into squares of `side`, row by row, with smaller ones at the right and the bottom.
    pub fn tiles(self, side: u32) -> impl Iterator<Item = Self> {
        let step = side as usize;
        let rows = (self.min.y..self.max.y).step_by(step);
        rows.flat_map(move |y| {
            let columns = (self.min.x..self.max.x).step_by(step);
            columns.map(move |x| Self::new(IVec2::new(x, y), UVec2::splat(side)).intersection(self))
        })
    }
}

fn to_pixel(point: Vec2) -> IVec2 {
    point.clamp(Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE)).as_ivec2()
}
