//! A scrolling, repeating image with parallax.

use glam::{BVec2, Vec2};
use spritekiln_core::{Camera, Color, DrawList, Library, Rect, Sprite, SpriteId};

pub(crate) use crate::quantize::quantized as on_lattice;
use crate::quantize::{quantized, quantized_offset};

/// The most copies that span the view. Past this count each would be under a pixel, so they are drawn wider.
const MAX_COPIES: f32 = 16_384.0;
/// Each end of the view can cut through one more copy.
const PARTIAL_COPIES: f32 = 2.0;
/// A tiled quad reaches this many pixels past the view.
const MARGIN_PIXELS: f32 = 2.0;

/// An image behind or in front of the world that scrolls at its own pace, and repeats to cover any view.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_world::Backdrop;
/// # let (mut library, mut list, camera) = (Library::new(), DrawList::new(), Camera::with_scale(1.0, [9, 9]));
/// # let clouds = library.insert("clouds", Asset::blank([400.0, 100.0]))?;
/// let mut sky = Backdrop::new(&library, clouds).repeating(true, false).with_parallax([0.2, 0.1]).moving([-8.0, 0.0]);
///
/// // Each frame:
/// sky.update(1.0 / 60.0);
/// sky.draw(&mut list, &camera);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Backdrop {
    /// The art that it repeats.
    pub sprite: SpriteId,
    /// Where one copy lies while the camera looks at (0, 0).
    pub area: Rect,
    /// Whether it repeats along x and along y.
    pub repeats: BVec2,
    /// The parallax along each axis. At 1 it moves with the world, and at 0 it stays with the camera.
    pub parallax: Vec2,
    /// How fast it scrolls by itself, in design units a second.
    pub velocity: Vec2,
    /// See [`Sprite::tinted`].
    pub tint: Color,
    /// See [`Sprite::layer`].
    pub layer: i32,
}

impl Backdrop {
    /// The art at its own size with its top left at (0, 0), repeating both ways and moving with the world.
    pub fn new(library: &Library, sprite: SpriteId) -> Self {
        let size = library.get(sprite).map_or(Vec2::ONE, |asset| asset.size());
        Self {
            sprite,
            area: Rect::new(Vec2::ZERO, size),
            repeats: BVec2::TRUE,
            parallax: Vec2::ONE,
            velocity: Vec2::ZERO,
            tint: Color::WHITE,
            layer: 0,
        }
    }

    /// Moves the top left of the first copy.
    pub fn at(mut self, top_left: impl Into<Vec2>) -> Self {
        self.area = Rect::new(top_left, self.area.size());
        self
    }

    /// Says along which axes it repeats.
    pub fn repeating(mut self, along_x: bool, along_y: bool) -> Self {
        self.repeats = BVec2::new(along_x, along_y);
        self
    }

    /// Sets the parallax.
    pub fn with_parallax(mut self, factors: impl Into<Vec2>) -> Self {
        self.parallax = factors.into();
        self
    }

    /// Sets the velocity.
    pub fn moving(mut self, velocity: impl Into<Vec2>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// Sets the layer.
    pub fn layer(mut self, layer: i32) -> Self {
        self.layer = layer;
        self
    }

    /// Scrolls it by its velocity.
    pub fn update(&mut self, seconds: f32) {
        let size = quantized(self.area.size());
        let moved = self.area.min + self.velocity * seconds.max(0.0);
        // Along an axis that repeats, wrapping keeps the numbers small enough for a slow drift to show.
        let corner = Vec2::select(self.repeats, moved % size, moved);
        if corner.is_finite() {
            self.area = Rect::new(corner, size);
        }
    }

    /// Adds what the camera sees of it.
    pub fn draw(&self, list: &mut DrawList, camera: &Camera) {
        self.draw_with(list, camera, Vec2::ZERO, |sprite| sprite.tinted(self.tint).layer(self.layer));
    }

    /// Draws the backdrop moved by `shift`. `style` gives each sprite its tint, blend mode and layer.
    pub(crate) fn draw_with(
        &self,
        list: &mut DrawList,
        camera: &Camera,
        shift: Vec2,
        style: impl Fn(Sprite) -> Sprite,
    ) {
        let view = camera.visible_area();
        let size = quantized(self.area.size());
        let parallax_shift = camera.center() * (1.0 - self.parallax);
        let corner = quantized_offset(self.area.min + shift + parallax_shift, camera);
        if self.repeats.all() {
            // One tiled quad covers the view. Its edges lie on whole pixels, so their rounding does not move
            // the pattern.
            let area = view.expanded(Vec2::splat(MARGIN_PIXELS / camera.pixels_per_unit()));
            let scroll = (corner - area.min) % size;
            list.push(style(Sprite::tiled(self.sprite, area).scrolled(scroll)));
            return;
        }

        // At most one axis repeats, so the copies form one row or one column.
        let size = Vec2::select(self.repeats, size.max(view.size() / MAX_COPIES), size);
        let first = Vec2::select(self.repeats, ((view.min - corner) / size).floor(), Vec2::ZERO);
        let counts = Vec2::select(self.repeats, ((view.max - corner) / size).ceil() - first, Vec2::ONE);
        let count = counts.max_element().min(MAX_COPIES + PARTIAL_COPIES) as u32;
        let direction = Vec2::from(self.repeats);
        for index in 0..count {
            let area = Rect::new(corner + (first + direction * index as f32) * size, size);
            if area.overlaps(view) {
                list.push(style(Sprite::seamless(self.sprite, area)));
            }
        }
    }
}
