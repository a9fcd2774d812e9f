//! The grid of texels that one copy of some art is baked on.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{AssetExt, DrawingExt, LoadedSprite, PixelRect};
use spritekiln_core::{Asset, Quality, Rect};

use super::source::SourceArt;

/// Scales that differ by less than this share are the same but for rounding.
pub(crate) const SCALE_TOLERANCE: f32 = 4e-5;
/// Points that are closer than this, in texels, are the same but for rounding.
const TEXEL_TOLERANCE: f32 = 1.0 / 256.0;

/// How finely art is baked, and where the texels lie on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TexelGrid {
    /// Texels to a design unit, along each axis.
    pub scale: Vec2,
    /// From the art's pivot to the corner of texel (0, 0), in design units.
    pub origin: Vec2,
    /// How finely each texel is sampled.
    pub quality: Quality,
}

impl TexelGrid {
    /// The grid of a sprite in a bake that does not know how it will be drawn.
    pub fn ahead_of_need(sprite: &LoadedSprite, bake_scale: f32, bake_quality: Quality) -> Self {
        if let Some(density) = sprite.asset().pixel_density() {
            return Self::of_bitmap(sprite.asset(), density);
        }
        let scale = bake_scale * (sprite.group_scale() * sprite.drawn_scale());
        Self::at_pivot(Vec2::splat(scale), sprite.quality().unwrap_or(bake_quality))
    }

    pub(crate) fn at_pivot(scale: Vec2, quality: Quality) -> Self {
        Self { scale, origin: Vec2::ZERO, quality }
    }

    /// A bitmap is copied as it is, so its pivot may have to lie inside a texel.
    pub(crate) fn of_bitmap(asset: &Asset, density: f32) -> Self {
        let pivot = asset.origin();
        let origin = (pivot * density).round() / density - pivot;
        Self { scale: Vec2::splat(density), origin, quality: Quality::Fast }
    }

    /// Nearly the same grid, with a whole number of texels in `bounds`. A tile shows only whole texels, so on any
    /// other grid it would lose the art along its edges.
    pub(crate) fn fitted_to(self, bounds: Rect) -> Self {
        if bounds.is_empty() || self.fits(bounds) {
            return self;
        }
        let texels = (bounds.size() * self.scale).round().max(Vec2::ONE);
        Self { scale: texels / bounds.size(), origin: bounds.min, ..self }
    }

    /// Whether the edges of `bounds` lie between texels.
    pub(crate) fn fits(&self, bounds: Rect) -> bool {
        [bounds.min, bounds.max].into_iter().all(|corner| self.has_corner_at(corner))
    }

    fn has_corner_at(&self, point: Vec2) -> bool {
        let texel = (point - self.origin) * self.scale;
        texel.abs_diff_eq(texel.round(), TEXEL_TOLERANCE)
    }

    /// Whether both give the same texels, but for rounding.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.quality == other.quality
            && (self.scale / other.scale).abs_diff_eq(Vec2::ONE, SCALE_TOLERANCE)
            && self.has_corner_at(other.origin)
    }

    /// Whether its scale is a number above 0.
    pub fn is_valid(&self) -> bool {
        self.scale.is_finite() && self.scale.min_element() > 0.0
    }

    /// From the coordinates of the art's drawing to texels.
    pub fn transform(&self, art: &SourceArt) -> Affine2 {
        Affine2::from_scale(self.scale) * Affine2::from_translation(-(art.asset().origin() + self.origin))
    }

    /// The texels that the art paints.
    pub(crate) fn content(&self, art: &SourceArt) -> PixelRect {
        let transform = self.transform(art);
        PixelRect::covering(art.asset().drawing().bounds_under(transform).transformed(transform))
    }

    /// An area of the grid, in design units around the pivot.
    pub(crate) fn to_design(self, texels: Rect) -> Rect {
        Rect { min: texels.min / self.scale + self.origin, max: texels.max / self.scale + self.origin }
    }

    /// An area around the pivot, in texels.
    pub(crate) fn to_texels(self, area: Rect) -> Rect {
        Rect { min: (area.min - self.origin) * self.scale, max: (area.max - self.origin) * self.scale }
    }

    /// The work of baking a texel, in pixels that the GPU draws.
    pub(crate) fn pixels_per_texel(&self) -> u64 {
        match self.quality {
            Quality::Fast => 1,
            Quality::Best => 16,
            _ => 4,
        }
    }
}
