//! One sprite's art, with its pivot, its bounds and what an artist marked on it.

use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2};

use crate::internal::{Bitmap, Brush, DrawingExt, HitShapeExt, Layer, Node, Outline, Shape, unknown_name};
use crate::{Borders, Drawing, HitShape, Rect, Result, Sampling};

/// The art of one sprite: a drawing and the point that it is placed by and turns around.
///
/// A [`Drawing`] converts into an asset with the pivot at its origin.
#[derive(Clone, Debug)]
pub struct Asset {
    drawing: Drawing,
    /// The bounds, in the drawing's coordinates.
    frame: Rect,
    /// The pivot, in the drawing's coordinates.
    origin: Vec2,
    /// Hit shapes are measured from the pivot, so they are shifted when it moves.
    hit_shapes: Vec<(String, HitShape)>,
    /// Points are measured from the pivot too.
    points: Vec<(String, Vec2)>,
    borders: Borders,
    sampling: Sampling,
    /// For a bitmap, its pixels to a design unit.
    density: Option<f32>,
    part: Option<PartBaking>,
}

/// All that an [`Asset`] holds besides its drawing.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the asset's own fields have the docs")]
pub struct AssetFields {
    pub frame: Rect,
    pub origin: Vec2,
    pub hit_shapes: Vec<(String, HitShape)>,
    pub points: Vec<(String, Vec2)>,
    pub borders: Borders,
    pub sampling: Sampling,
    pub density: Option<f32>,
    pub part: Option<PartBaking>,
}

/// How a part of a puppet is baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartBaking {
    /// Whether it is one frame of a live part, which is baked only when it is about to show.
    pub is_live: bool,
    /// For a part whose size is animated: how often that halves on its way from 1, the largest, to the smallest.
    /// Such a part is baked only at powers of 2, unless it is live and has hairlines.
    pub halvings: Option<u8>,
}

impl Asset {
    /// An asset whose bounds are the drawing's, with the pivot at the drawing's origin.
    pub fn new(drawing: Drawing) -> Self {
        let frame = if drawing.bounds().is_empty() { Rect::default() } else { drawing.bounds() };
        Self {
            drawing,
            frame,
            origin: Vec2::ZERO,
            hit_shapes: Vec::new(),
            points: Vec::new(),
            borders: Borders::default(),
            sampling: Sampling::Smooth,
            density: None,
            part: None,
        }
    }

    /// An asset of this size with no art and the pivot in the middle, for a texture or a list to be shown on.
    pub fn blank(size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self::new(Drawing::default()).with_frame(Rect::new(size / -2.0, size))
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
    pub fn with_pivot(self, pivot: impl Into<Vec2>) -> Self {
        let origin = self.frame.min + pivot.into();
        self.with_origin(origin)
    }

    /// Moves the pivot to a point in the drawing's coordinates.
    #[must_use]
    pub fn with_origin(mut self, origin: impl Into<Vec2>) -> Self {
        let origin = origin.into();
        let shift = self.origin - origin;
        for (_, shape) in &mut self.hit_shapes {
            shape.translate(shift);
        }
        for (_, point) in &mut self.points {
            *point += shift;
        }
        self.origin = origin;
        self
    }

    /// Makes it a nine-slice, for [`Sprite::panel`](crate::Sprite::panel).
    #[must_use]
    pub fn with_borders(mut self, borders: impl Into<Borders>) -> Self {
        self.borders = borders.into();
        self
    }

    /// Sets the sampling of the sprites that choose none.
    #[must_use]
    pub fn with_sampling(mut self, sampling: Sampling) -> Self {
        self.sampling = sampling;
        self
    }

    /// The edges that keep their size in a panel. They are 0 unless it is a nine-slice.
    pub fn borders(&self) -> Borders {
        self.borders.within(self.size())
    }

    /// The sampling of the sprites that choose none.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// Adds a hit shape, in the drawing's coordinates.
    #[must_use]
    pub fn with_hit_shape(mut self, name: impl Into<String>, mut shape: HitShape) -> Self {
        shape.translate(-self.origin);
        self.hit_shapes.push((name.into(), shape));
        self
    }

    /// Adds an attachment point, in the drawing's coordinates.
    #[must_use]
    pub fn with_point(mut self, name: impl Into<String>, point: impl Into<Vec2>) -> Self {
        self.points.push((name.into(), point.into() - self.origin));
        self
    }

    /// The hit shapes and their names, in the sprite's own space.
    pub fn hit_shapes(&self) -> impl ExactSizeIterator<Item = (&str, &HitShape)> {
        self.hit_shapes.iter().map(|(name, shape)| (name.as_str(), shape))
    }

    /// The attachment points and their names, in the sprite's own space.
    pub fn points(&self) -> impl ExactSizeIterator<Item = (&str, Vec2)> {
        self.points.iter().map(|(name, point)| (name.as_str(), *point))
    }

    /// One attachment point, by its whole name, such as `point_muzzle`, in the sprite's own space.
    /// [`Sprite::transform`](crate::Sprite::transform) takes it to the world.
    ///
    /// # Errors
    /// It has no such point. The error suggests the closest ones.
    pub fn point(&self, name: &str) -> Result<Vec2> {
        match self.points().find(|(other, _)| *other == name) {
            Some((_, point)) => Ok(point),
            None => Err(unknown_name(name, self.points().map(|(name, _)| name))),
        }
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

    /// Whether two assets with the same art give the same quads.
    pub(crate) fn is_placed_like(&self, other: &Self) -> bool {
        self.bounds() == other.bounds()
            && self.borders == other.borders
            && self.sampling == other.sampling
            && self.density == other.density
            && self.part == other.part
    }

    /// What the sprite shows.
    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }
}

impl From<Drawing> for Asset {
    fn from(drawing: Drawing) -> Self {
        Self::new(drawing)
    }
}

/// What importers and the bake know of an [`Asset`] and games do not.
pub trait AssetExt {
    /// An asset that is baked one texel to a pixel at every scale. `corner` is where the bitmap's top left
    /// lies, in pixels from the drawing's origin, and `density` is pixels to a design unit.
    fn from_bitmap(bitmap: Arc<Bitmap>, corner: IVec2, density: f32) -> Self;

    /// The pixels to a design unit of an asset that was made [from a bitmap](Self::from_bitmap).
    fn pixel_density(&self) -> Option<f32>;

    /// A hash that is equal for assets that look the same around their pivots.
    fn fingerprint(&self) -> u64;

    /// An asset for a part of a puppet, with the pivot at the origin. A live part's drawing is not measured, so its
    /// asset has no size.
    fn from_part(drawing: Drawing, baking: PartBaking) -> Self;

    /// How it is baked, if it is [a part of a puppet](Self::from_part).
    fn part(&self) -> Option<PartBaking>;

    /// What a pack stores of it, besides its drawing.
    fn fields(&self) -> AssetFields;

    /// The asset that those were stored of. The drawing is not measured.
    fn from_fields(drawing: Drawing, fields: AssetFields) -> Self;
}

#[doc(hidden)]
impl AssetExt for Asset {
    fn from_bitmap(bitmap: Arc<Bitmap>, corner: IVec2, density: f32) -> Self {
        let transform =
            Affine2::from_scale(Vec2::splat(density.recip())) * Affine2::from_translation(corner.as_vec2());
        let drawing = bitmap_drawing(bitmap, transform).unwrap_or_default();
        Asset { density: Some(density), ..Asset::new(drawing) }
    }

    fn pixel_density(&self) -> Option<f32> {
        self.density
    }

    fn fingerprint(&self) -> u64 {
        self.drawing.fingerprint(self.origin)
    }

    fn from_part(drawing: Drawing, baking: PartBaking) -> Self {
        let measured = if baking.is_live { Drawing::default() } else { drawing.clone() };
        Self { drawing, part: Some(baking), ..Self::new(measured) }
    }

    fn part(&self) -> Option<PartBaking> {
        self.part
    }

    fn fields(&self) -> AssetFields {
        let Self { drawing: _, frame, origin, hit_shapes, points, borders, sampling, density, part } =
            self.clone();
        AssetFields { frame, origin, hit_shapes, points, borders, sampling, density, part }
    }

    fn from_fields(drawing: Drawing, fields: AssetFields) -> Self {
        let AssetFields { frame, origin, hit_shapes, points, borders, sampling, density, part } = fields;
        Self { drawing, frame, origin, hit_shapes, points, borders, sampling, density, part }
    }
}

/// A drawing of one bitmap, or `None` if the transform or the area that it gives is not finite.
fn bitmap_drawing(bitmap: Arc<Bitmap>, transform: Affine2) -> Option<Drawing> {
    let outline = Outline::rect(Rect::new(Vec2::ZERO, bitmap.size().as_vec2()))?;
    let brush = Brush::Bitmap(bitmap, Sampling::Nearest);
    let shape = Node::shape(Shape { outline, brush, opacity: 1.0 }).ok()?;
    let root = Node::layer(Layer { transform, ..Layer::of(vec![shape]) }).ok()?;
    Some(Drawing::from_root(root))
}
