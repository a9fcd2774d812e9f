//! How large a part is shown and how much of it, and the sprite that suits that.

use glam::{Affine2, Vec2};
use spritekiln_core::Rect;

/// The bounds of art that has not been drawn.
pub(super) const ANYWHERE: Rect = Rect { min: Vec2::splat(-1e12), max: Vec2::splat(1e12) };
/// In design units. A pivot that is farther from its art would cost precision.
const FARTHEST_PIVOT: f32 = 8192.0;
/// Scales that differ by less than this share are the same but for rounding.
const SAME_SCALE: f32 = 1e-4;
/// A sprite is made at a scale in this range, whatever its part reaches, so that its numbers stay finite.
const MIN_SCALE: f32 = 1e-6;
const MAX_SCALE: f32 = 1e6;
/// After this many halvings, any part is a few texels.
const MAX_HALVINGS: f32 = 10.0;
/// A window is widened by this share of its size on each side, for the times between two frames.
const WINDOW_MARGIN: f32 = 0.03;

/// How large some art is shown, and how much of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// The scales along its own axes.
    pub smallest: Vec2,
    pub largest: Vec2,
    /// What its clips ever leave of its own space.
    pub window: Rect,
    /// The longest time for which it stands still and upright.
    pub rest: Rest,
}

/// Some frames in a row for which art has one transform. Its texels are laid out to fall on the screen's pixels then,
/// so that it is as sharp as a whole frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rest {
    pub frame_count: u32,
    pub scale: Vec2,
    /// The corner of the composition, or else the puppet's origin, in the art's own space.
    pub corner: Vec2,
}

impl Extent {
    pub fn join(&mut self, other: Self) {
        self.smallest = self.smallest.min(other.smallest);
        self.largest = self.largest.max(other.largest);
        self.window = self.window.union(other.window);
        if other.rest.frame_count > self.rest.frame_count {
            self.rest = other.rest;
        }
    }

    /// The scale that its sprite is made at.
    pub fn scale(self) -> Vec2 {
        let is_one = (self.largest - 1.0).abs().cmplt(Vec2::splat(SAME_SCALE / 10.0));
        Vec2::select(is_one, Vec2::ONE, self.largest.clamp(Vec2::splat(MIN_SCALE), Vec2::splat(MAX_SCALE)))
    }

    /// Where its sprite has its pivot, and so the corner of a texel, in its own space.
    pub fn pivot(self) -> Vec2 {
        let Rest { scale, corner, .. } = self.rest;
        let is_exact = (scale / self.largest).abs_diff_eq(Vec2::ONE, SAME_SCALE);
        if is_exact && (corner * scale).length() <= FARTHEST_PIVOT { corner } else { Vec2::ZERO }
    }

    /// How often its size halves, if that changes.
    pub fn halvings(self) -> Option<u8> {
        let shrinking = self.largest / self.smallest;
        let halvings = shrinking.min_element().log2().min(MAX_HALVINGS);
        (shrinking.max_element() > 1.0 + SAME_SCALE).then_some(halvings as u8)
    }

    /// The area of its sprite that is ever seen.
    pub fn scaled_window(self) -> Rect {
        let window = self.window.expanded(self.window.size() * WINDOW_MARGIN).intersection(ANYWHERE);
        window.transformed(Affine2::from_scale(self.scale()))
    }
}
