//! The sprite: some art, with where and how to draw it.

use glam::{Affine2, Mat2, Vec2};

use super::detail::{Composite, Detail};
use super::placement::Placement;
use super::sin_cos::heading;
use super::style::{SpriteKind, SpriteStyle};
use crate::{
    BlendMode, Color, Draw, DrawList, Emitter, Playback, Rect, RetainedLayer, Sampling, SpriteId, Text,
};

/// One copy of some art on the screen: a library's sprite, a [`Text`], a panel, a rectangle or a line.
/// It can also show a [`Shape`](crate::Shape), a [`DrawnPath`](crate::DrawnPath), a [`Mesh`](crate::Mesh), a
/// [`Light`](crate::Light), a puppet's pose, or a whole [`RetainedLayer`] or [`Emitter`].
///
/// Whatever the order of the calls, the art is flipped and scaled, then skewed, then rotated, all
/// around its pivot, and the pivot is put at the position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprite<A = SpriteId> {
    art: A,
    position: Vec2,
    /// The axes after rotations and parents' transforms. `None` in place of the identity lets the compiler drop
    /// the arithmetic, which for floats it otherwise may not.
    basis: Option<[Vec2; 2]>,
    scale: Vec2,
    /// The tangents of the skew's angles.
    skew: Option<Vec2>,
    tint: Color,
    flash: Color,
    layer: i32,
    style: SpriteStyle,
    /// The size of a rectangle, a panel or a tile.
    size: Vec2,
    /// How far the pattern of a tiled fill is moved.
    scroll: Vec2,
}

/// What a sprite can show. It is not exported, so no other type can be.
#[diagnostic::on_unimplemented(
    message = "a sprite shows a `SpriteId`, a `&Text`, a `Shape`, a `&DrawnPath`, a `&Mesh`, a `Light`, a `Pose`, a `&RetainedLayer`, an `&Emitter` or a `Playback`, not `{Self}`"
)]
pub trait Shown {}

impl Shown for SpriteId {}
impl Shown for &Text {}
impl Shown for &RetainedLayer {}
impl Shown for &Emitter {}
impl Shown for Playback<'_> {}

impl Sprite {
    /// A white rectangle to tint, with its pivot in the middle. Its edges are smooth, unless its
    /// sampling is [`Sampling::Nearest`].
    #[inline]
    pub fn rect(area: Rect) -> Self {
        Self::covering(SpriteId::NONE, SpriteKind::Solid, area)
    }

    /// A white line to tint, with square ends and its pivot in the middle.
    #[inline]
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32) -> Self {
        let from = from.into();
        let to = to.into();
        let direction = (to - from).normalize_or(Vec2::X);
        let area = Rect::centered(from.midpoint(to), [from.distance(to), width]);
        Self::rect(area).along(direction)
    }

    /// The art stretched over an area, with the pivot in the middle. Its [`Borders`](crate::Borders) keep
    /// their size, and shrink only if the area is too small for them.
    #[inline]
    pub fn panel(id: SpriteId, area: Rect) -> Self {
        Self::covering(id, SpriteKind::Panel, area)
    }

    /// The art repeated over an area from its top left, with the pivot in the middle. If it has
    /// [`Borders`](crate::Borders), they frame the area and what lies between them repeats.
    #[inline]
    pub fn tiled(id: SpriteId, area: Rect) -> Self {
        Self::covering(id, SpriteKind::Tiled, area)
    }

    /// The art stretched over an area, with hard edges and the pivot in the middle. Tiles that share an edge
    /// have no seam at any zoom or angle. For that their areas must be exact, as whole numbers are.
    #[inline]
    pub fn seamless(id: SpriteId, area: Rect) -> Self {
        Self::covering(id, SpriteKind::Tile, area)
    }

    #[inline]
    fn covering(id: SpriteId, kind: SpriteKind, area: Rect) -> Self {
        Self {
            size: area.size(),
            style: SpriteStyle::default().with_kind(kind),
            ..Self::new(id).at(area.center())
        }
    }

    /// Moves the pattern of a [tiled](Self::tiled) fill within its area.
    #[inline]
    pub fn scrolled(mut self, offset: impl Into<Vec2>) -> Self {
        self.scroll += offset.into();
        self
    }

    /// This is always inlined, so that in the caller's loop, what was left at its default folds away.
    #[inline(always)]
    pub(crate) fn placement(self) -> Placement {
        if self.is_unit_square() {
            self.stretched(self.size).placement_of(self.art)
        } else {
            self.placement_of(self.art)
        }
    }

    /// Whether the sprite has a size or a scroll that its placement cannot hold.
    #[inline(always)]
    pub(crate) fn needs_detail(&self) -> bool {
        self.style.is_panel()
    }

    #[inline]
    pub(crate) fn detail(&self) -> Detail {
        Detail { size: self.size, scroll: self.scroll, ..Detail::default() }
    }

    /// Rectangles and tiles are drawn as a unit square, so their size goes into their axes.
    #[inline(always)]
    fn is_unit_square(&self) -> bool {
        self.style.is(SpriteKind::Solid) || self.style.is(SpriteKind::Tile)
    }
}

impl<A: Shown> Sprite<A> {
    /// A [`SpriteId`], a [`&Text`](Text) or any other art [that a sprite can show](Self) as it was made, with its pivot
    /// at (0, 0), on layer 0. In a retained layer, the art can be a clip's [`Playback`] too.
    #[inline]
    pub fn new(art: A) -> Self {
        Self {
            art,
            position: Vec2::ZERO,
            basis: None,
            scale: Vec2::ONE,
            skew: None,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            layer: 0,
            style: SpriteStyle::default(),
            size: Vec2::ZERO,
            scroll: Vec2::ZERO,
        }
    }

    /// Puts the pivot at a point of the world, in design units.
    #[inline]
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.position = position.into();
        self
    }

    /// Turns it clockwise, in radians.
    #[inline]
    pub fn rotated(mut self, radians: f32) -> Self {
        let rotation = heading(radians);
        self.basis = match self.basis {
            Some(basis) => Some(basis.map(|axis| rotation.rotate(axis))),
            None => Some([rotation, rotation.perp()]),
        };
        self
    }

    /// Scales it. `App` and `keep_baked` bake it for the size that it is drawn at.
    #[inline]
    pub fn scaled(self, factor: f32) -> Self {
        self.stretched([factor, factor])
    }

    /// Scales its width and its height apart.
    #[inline]
    pub fn stretched(mut self, factors: impl Into<Vec2>) -> Self {
        self.scale *= factors.into();
        self
    }

    /// Sets the slant along x and along y, in radians, like CSS `skew`.
    #[inline]
    pub fn skewed(mut self, radians: impl Into<Vec2>) -> Self {
        self.skew = Some(radians.into().map(f32::tan));
        self
    }

    /// Mirrors it left to right if `flip` is true.
    #[inline]
    pub fn flipped_x(self, flip: bool) -> Self {
        self.stretched([if flip { -1.0 } else { 1.0 }, 1.0])
    }

    /// Mirrors it top to bottom if `flip` is true.
    #[inline]
    pub fn flipped_y(self, flip: bool) -> Self {
        self.stretched([1.0, if flip { -1.0 } else { 1.0 }])
    }

    /// Applies a transform, such as a parent's, on top of what is set so far.
    #[inline]
    pub fn transformed(mut self, transform: Affine2) -> Self {
        self.position = transform.transform_point2(self.position);
        self.basis = match self.basis {
            Some(basis) => Some(basis.map(|axis| transform.transform_vector2(axis))),
            None => Some([transform.x_axis, transform.y_axis]),
        };
        self
    }

    /// Multiplies its colour and its alpha. `Color::WHITE.with_alpha(0.5)` fades it by half.
    #[inline]
    pub fn tinted(mut self, multiply: Color) -> Self {
        self.tint = multiply;
        self
    }

    /// Adds a colour after the tint, as strongly as that colour's alpha, and keeps the sprite's
    /// own alpha. `Color::WHITE` gives the white silhouette of a hit flash.
    #[inline]
    pub fn flashed(mut self, add: Color) -> Self {
        self.flash = add;
        self
    }

    /// Higher layers cover lower ones. Within a layer, later sprites cover earlier ones.
    #[inline]
    pub fn layer(mut self, layer: i32) -> Self {
        self.layer = layer;
        self
    }

    /// Chooses smooth or blocky texels, in place of the art's own choice.
    #[inline]
    pub fn sampling(mut self, sampling: Sampling) -> Self {
        self.style = self.style.with_sampling(sampling);
        self
    }

    /// Chooses how it is mixed with what is under it.
    #[inline]
    pub fn blend(mut self, mode: BlendMode) -> Self {
        self.style = self.style.with_blend(mode);
        self
    }

    /// From the sprite's own space to the world.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        let [x, y] = self.axes();
        Affine2::from_mat2_translation(Mat2::from_cols(x, y), self.position)
    }

    #[inline]
    fn axes(&self) -> [Vec2; 2] {
        let [x, y] = self.basis.unwrap_or(Vec2::AXES);
        let [x, y] = match self.skew {
            Some(skew) => [x + y * skew.y, x * skew.x + y],
            None => [x, y],
        };
        [x * self.scale.x, y * self.scale.y]
    }

    /// Points the x axis of a sprite that has not been turned along a unit vector.
    #[inline]
    pub(crate) fn along(self, direction: Vec2) -> Self {
        Self { basis: Some([direction, direction.perp()]), ..self }
    }

    #[inline]
    pub(crate) fn art(&self) -> &A {
        &self.art
    }

    #[inline]
    pub(crate) fn art_mut(&mut self) -> &mut A {
        &mut self.art
    }

    #[inline]
    pub(crate) fn placement_of(&self, id: SpriteId) -> Placement {
        let Self { position, tint, flash, layer, style, .. } = *self;
        Placement { id, axes: self.axes(), position, tint, flash, layer, style }
    }
}

impl Draw for Sprite {
    #[inline(always)]
    fn draw(self, list: &mut DrawList) {
        let placement = self.placement();
        if self.needs_detail() {
            list.push_detailed(placement, self.detail());
        } else {
            list.placements.push(placement);
        }
    }
}

impl Draw for Sprite<&Text> {
    fn draw(self, list: &mut DrawList) {
        list.push_composite(self.placement_of(SpriteId::NONE), Composite::Text(self.art.clone()), 1);
    }
}

/// The placement of a rectangle in one colour, for what the renderer adds to a list's own sprites.
pub fn solid_placement(area: Rect, color: Color) -> Placement {
    Sprite::rect(area).tinted(color).placement()
}
