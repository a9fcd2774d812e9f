use glam::Vec2;

use crate::{Drawing, Rect};

/// The art of one sprite: a drawing and the point that it is placed by and turns around.
///
/// A [`Drawing`] converts into an asset with the pivot at its origin.
#[derive(Clone, Debug)]
pub struct Asset {
    drawing: Drawing,
    frame: Rect,
    origin: Vec2,
}

impl Asset {
    /// An asset whose bounds are the drawing's, with the pivot at the drawing's origin.
    pub fn new(drawing: Drawing) -> Self {
        let frame = if drawing.bounds().is_empty() { Rect::default() } else { drawing.bounds() };
        Self { drawing, frame, origin: Vec2::ZERO }
    }

    /// Gives it other bounds, such as the page it was drawn on, in the drawing's coordinates.
    /// This crops nothing, and empty margins take no room in the atlas.
    #[must_use]
    pub fn with_frame(mut self, frame: Rect) -> Self {
        self.frame = frame;
        self
    }

    /// Moves the pivot to a point measured from the top left of the bounds.
    #[must_use]
    pub fn with_pivot(mut self, pivot: impl Into<Vec2>) -> Self {
        self.origin = self.frame.min + pivot.into();
        self
    }

    /// Moves the pivot to a point in the drawing's coordinates.
    #[must_use]
    pub fn with_origin(mut self, origin: impl Into<Vec2>) -> Self {
        self.origin = origin.into();
        self
    }

    /// The width and height of the bounds, in design units.
    pub fn size(&self) -> Vec2 {
        self.frame.size()
    }

    /// The pivot, measured from the top left of the bounds.
    pub fn pivot(&self) -> Vec2 {
        self.origin - self.frame.min
    }

    /// The pivot, in the drawing's coordinates.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The bounds in the sprite's own space, where the pivot is at (0, 0).
    pub fn bounds(&self) -> Rect {
        self.frame.translated(-self.origin)
    }

    /// The picture.
    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }
}

impl From<Drawing> for Asset {
    fn from(drawing: Drawing) -> Self {
        Self::new(drawing)
    }
}
