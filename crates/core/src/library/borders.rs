//! The borders of a nine-slice sprite.

use glam::Vec2;

/// The edges of a nine-slice sprite, which keep their size when it is drawn as a
/// [panel](crate::Sprite::panel). They are measured inwards from its bounds. A number gives all four.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Borders {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Borders {
    /// Clamps the borders so that none is below 0, and opposite ones together are no more than `size`.
    pub(crate) fn within(self, size: Vec2) -> Self {
        let top_left = Vec2::new(self.left.max(0.0), self.top.max(0.0)).min(size);
        let bottom_right = Vec2::new(self.right.max(0.0), self.bottom.max(0.0)).min(size - top_left);
        Self { left: top_left.x, top: top_left.y, right: bottom_right.x, bottom: bottom_right.y }
    }
}

impl From<f32> for Borders {
    fn from(width: f32) -> Self {
        Self { left: width, top: width, right: width, bottom: width }
    }
}
