//! What the region table keeps of an asset.

use glam::Vec2;
use spritekiln_core::{Asset, Borders, Rect, Sampling};

/// All that is known of a sprite besides its texels.
#[derive(Clone, Copy, Debug)]
pub struct SpriteMetrics {
    /// The sprite's bounds, around its pivot.
    pub bounds: Rect,
    /// See [`Asset::borders`].
    pub borders: Borders,
    /// See [`Asset::sampling`].
    pub sampling: Sampling,
    /// From the pivot to the origin of the sprite's grid of texels. A bitmap's pivot can lie inside a pixel.
    pub grid_origin: Vec2,
}

impl SpriteMetrics {
    /// The metrics of an asset.
    pub fn of(asset: &Asset, grid_origin: Vec2) -> Self {
        Self { bounds: asset.bounds(), borders: asset.borders(), sampling: asset.sampling(), grid_origin }
    }

    /// The part of the bounds that lies inside the borders.
    pub(crate) fn middle(&self) -> Rect {
        Rect {
            min: self.bounds.min + Vec2::new(self.borders.left, self.borders.top),
            max: self.bounds.max - Vec2::new(self.borders.right, self.borders.bottom),
        }
    }
}
