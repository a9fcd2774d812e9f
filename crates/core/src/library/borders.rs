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
    /// None below 0, and opposite ones together no more than `size`.
    pub(crate) fn within(self, size: Vec2) -> Self {
        let near = Vec2::new(self.left.max(0.0), self.top.max(0.0)).min(size);
        let far = Vec2::new(self.right.max(0.0), self.bottom.max(0.0)).min(size - near);
        Self { left: near.x, top: near.y, right: far.x, bottom: far.y }
    }
}

impl From<f32> for Borders {
    fn from(width: f32) -> Self {
        Self { left: width, top: width, right: width, bottom: width }
    }
}
