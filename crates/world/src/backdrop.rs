use glam::{BVec2, Vec2};
use spritekiln_core::{Camera, Color, DrawList, Library, Rect, Sprite, SpriteId};

/// A row has no more copies than this. Past it, where each is under a pixel, they are drawn wider.
const MOST_COPIES: f32 = 16_384.0;

/// A picture behind or before the world that scrolls at its own pace, and repeats to cover any view.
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
    /// The picture.
    pub sprite: SpriteId,
    /// Where one copy lies while the camera looks at (0, 0).
    pub area: Rect,
    /// Whether it repeats along x and along y.
    pub repeats: BVec2,
    /// At 1 it moves with the world, and at 0 it stays with the camera.
    pub parallax: Vec2,
    /// Design units a second that it scrolls by itself.
    pub velocity: Vec2,
    /// See [`Sprite::tinted`].
    pub tint: Color,
    /// See [`Sprite::layer`].
    pub layer: i32,
}

impl Backdrop {
    /// The art at its own size with its top left at (0, 0), repeating both ways and moving with the world.
    pub fn new(library: &Library, sprite: SpriteId) -> Self {
        let area = Rect::new(Vec2::ZERO, library.get(sprite).map_or(Vec2::ONE, |asset| asset.size()));
        Self {
            sprite,
            area,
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
        // Where it repeats, going round keeps the numbers small enough for slow drift to show.
        let (size, moved) = (on_lattice(self.area.size()), self.area.min + self.velocity * seconds.max(0.0));
        let corner = Vec2::select(self.repeats, moved % size, moved);
        if corner.is_finite() {
            self.area = Rect::new(corner, size);
        }
    }

    /// Adds what the camera sees of it.
    pub fn draw(&self, list: &mut DrawList, camera: &Camera) {
        self.draw_with(list, camera, Vec2::ZERO, |sprite| sprite.tinted(self.tint).layer(self.layer));
    }

    pub(crate) fn draw_with(
        &self,
        list: &mut DrawList,
        camera: &Camera,
        shift: Vec2,
        look: impl Fn(Sprite) -> Sprite,
    ) {
        let (view, size) = (camera.visible_area(), on_lattice(self.area.size()));
        let corner = settled(self.area.min + shift + camera.center() * (1.0 - self.parallax), camera);
        if self.repeats.all() {
            // Its edges lie on whole pixels, so the pattern is not moved by their rounding.
            let area = view.expanded(Vec2::splat(2.0 / camera.pixels_per_unit()));
            return list.push(look(Sprite::tiled(self.sprite, area).scrolled((corner - area.min) % size)));
        }
        let size = Vec2::select(self.repeats, size.max(view.size() / MOST_COPIES), size);
        let first = Vec2::select(self.repeats, ((view.min - corner) / size).floor(), Vec2::ZERO);
        let count = Vec2::select(self.repeats, ((view.max - corner) / size).ceil() - first, Vec2::ONE);
        for number in 0..count.max_element().min(MOST_COPIES + 2.0) as u32 {
            let area = Rect::new(corner + (first + Vec2::from(self.repeats) * number as f32) * size, size);
            if area.overlaps(view) {
                list.push(look(Sprite::seamless(self.sprite, area)));
            }
        }
    }
}

/// Sums of such lengths are exact, so two tiles agree to the bit on the edge that they share.
pub(crate) fn on_lattice(length: Vec2) -> Vec2 {
    (length * 256.0).round() / 256.0
}

/// An offset for tiles: on the lattice, and a whole number of pixels if the camera snaps.
pub(crate) fn settled(offset: Vec2, camera: &Camera) -> Vec2 {
    let scale = camera.pixels_per_unit();
    on_lattice(if camera.is_snapped() { (offset * scale).round() / scale } else { offset })
}
