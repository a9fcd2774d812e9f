use glam::{Affine2, UVec2, Vec2};

use crate::Rect;
use crate::internal::PixelRect;

/// Maps a game's design units onto the pixels of a surface.
///
/// The design area runs from (0, 0) at the top left to the design size, and is centred on the surface.
///
/// ```
/// # use spritekiln_core::Camera;
/// let camera = Camera::fit([600.0, 800.0], [1920, 1080]);
/// assert_eq!(camera.pixels_per_unit(), 1.35);
/// assert_eq!(camera.world_to_pixel([0.0, 0.0]).to_array(), [555.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    surface: UVec2,
    viewport: Rect,
    scale: f32,
    /// Where the world's x axis points on the surface.
    heading: Vec2,
    origin: Vec2,
    snaps: bool,
}

impl Camera {
    /// Shows all of the design area and nothing else, with bars where the surface has another shape.
    pub fn fit(design_size: impl Into<Vec2>, surface_size: impl Into<UVec2>) -> Self {
        let design = design_size.into();
        Self::expand(design, surface_size).letterboxed(design)
    }

    /// For pixel art: the same as [`fit`](Self::fit) at the largest whole scale, with sprites
    /// [snapped](Self::snapped) to pixels. A surface smaller than the design size still shows all of it.
    pub fn integer(design_size: impl Into<Vec2>, surface_size: impl Into<UVec2>) -> Self {
        let whole = |ratios: Vec2| ratios.min_element().min(ratios.min_element().floor().max(1.0));
        let design = design_size.into();
        Self::centered(design, surface_size.into(), whole).letterboxed(design).snapped(true)
    }

    fn letterboxed(self, design: Vec2) -> Self {
        let area = Rect::new(self.origin, (design * self.scale).round().max(Vec2::ONE));
        let viewport = area.intersection(self.viewport);
        if viewport.is_empty() { self } else { Self { viewport, ..self } }
    }

    /// Covers the whole surface with the design area, and cuts off what does not fit.
    pub fn fill(design_size: impl Into<Vec2>, surface_size: impl Into<UVec2>) -> Self {
        Self::centered(design_size.into(), surface_size.into(), Vec2::max_element)
    }

    /// Shows all of the design area, and more of the world around it instead of bars.
    pub fn expand(design_size: impl Into<Vec2>, surface_size: impl Into<UVec2>) -> Self {
        Self::centered(design_size.into(), surface_size.into(), Vec2::min_element)
    }

    /// Puts (0, 0) at the top left of the surface, at a scale of your own.
    pub fn with_scale(pixels_per_unit: f32, surface_size: impl Into<UVec2>) -> Self {
        // A minimised window has no pixels, and that must not turn positions into NaN.
        let surface = surface_size.into().max(UVec2::ONE);
        Self {
            surface,
            viewport: Rect::new(Vec2::ZERO, surface.as_vec2()),
            scale: pixels_per_unit,
            heading: Vec2::X,
            origin: Vec2::ZERO,
            snaps: false,
        }
    }

    fn centered(design: Vec2, surface: UVec2, choose_ratio: fn(Vec2) -> f32) -> Self {
        let pixels = surface.max(UVec2::ONE).as_vec2();
        let scale = choose_ratio(pixels / design);
        // On a whole pixel, so that art at the origin stays as sharp as it was baked.
        let origin = ((pixels - design * scale) / 2.0 + 0.25).floor();
        Self { origin, ..Self::with_scale(scale, surface) }
    }

    /// Puts a point of the world in the middle of the viewport.
    #[must_use]
    pub fn looking_at(self, center: impl Into<Vec2>) -> Self {
        let origin = self.viewport.center() - self.heading.rotate(center.into()) * self.scale;
        Self { origin, ..self }.snapped(self.snaps)
    }

    /// Magnifies the view around its middle. A factor that is not a number above 0 changes nothing.
    #[must_use]
    pub fn zoomed(self, factor: f32) -> Self {
        let scale = self.scale * factor;
        if factor != 1.0 && scale.is_normal() && scale > 0.0 {
            Self { scale, ..self }.looking_at(self.center())
        } else {
            self
        }
    }

    /// Turns the camera clockwise around its middle, in radians, so that the world turns the other way.
    #[must_use]
    pub fn rotated(self, radians: f32) -> Self {
        let heading = Vec2::from_angle(-radians).rotate(self.heading);
        if radians != 0.0 && heading.is_finite() {
            Self { heading, ..self }.looking_at(self.center())
        } else {
            self
        }
    }

    /// Draws only where this camera shows `area`, for a split screen or a minimap.
    ///
    /// ```
    /// # use spritekiln_core::*;
    /// let screen = Camera::fit([800.0, 600.0], [1600, 1200]);
    /// let right_half = screen.inset(Rect::new([400.0, 0.0], [400.0, 600.0])).looking_at([5000.0, 0.0]);
    /// assert_eq!(right_half.world_to_pixel([5000.0, 0.0]).to_array(), [1200.0, 600.0]);
    /// ```
    #[must_use]
    pub fn inset(self, area: Rect) -> Self {
        let Rect { min, max } = area.transformed(self.transform());
        let min = min.round().max(self.viewport.min).min(self.viewport.max);
        Self { viewport: Rect { min, max: max.round().min(self.viewport.max).max(min) }, ..self }
    }

    /// The point of the world in the middle of the viewport.
    pub fn center(&self) -> Vec2 {
        self.pixel_to_world(self.viewport.center())
    }

    /// Says whether each sprite is moved by up to half a pixel, to put its texels on the screen's
    /// pixels. Sprites that stand still in the world then never shift against each other.
    #[must_use]
    pub fn snapped(self, is_on: bool) -> Self {
        Self { snaps: is_on, origin: if is_on { self.origin.round() } else { self.origin }, ..self }
    }

    /// Whether it is [snapped](Self::snapped).
    pub fn is_snapped(&self) -> bool {
        self.snaps
    }

    /// Physical pixels to a design unit: the scale to bake at.
    pub fn pixels_per_unit(&self) -> f32 {
        self.scale
    }

    /// The size of the surface, in physical pixels.
    pub fn surface_size(&self) -> UVec2 {
        self.surface
    }

    /// The part of the surface that is drawn on, in physical pixels.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The part of the world that shows, in design units. If the camera is turned, it is the box around that.
    pub fn visible_area(&self) -> Rect {
        Rect::around(self.viewport.corners().map(|corner| self.pixel_to_world(corner)))
    }

    /// From the world to physical pixels.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_cols(self.heading * self.scale, self.heading.perp() * self.scale, self.origin)
    }

    /// Where a point of the world is on the surface, in physical pixels.
    pub fn world_to_pixel(&self, point: impl Into<Vec2>) -> Vec2 {
        self.heading.rotate(point.into()) * self.scale + self.origin
    }

    /// Which point of the world is under a physical pixel of the surface. In an `App`, see `Input::pointer_in`.
    pub fn pixel_to_world(&self, pixel: impl Into<Vec2>) -> Vec2 {
        self.heading.with_y(-self.heading.y).rotate(pixel.into() - self.origin) / self.scale
    }
}

/// Cuts a [`Camera`] into tiles, for pictures that are larger than a texture.
pub trait CameraExt {
    /// A camera for one tile of the surface, or `None` if the tile is all letterbox.
    fn tile(&self, tile: PixelRect) -> Option<Camera>;
}

#[doc(hidden)]
impl CameraExt for Camera {
    fn tile(&self, tile: PixelRect) -> Option<Camera> {
        let shift = -tile.min.as_vec2();
        let viewport = self.viewport.intersection(tile.to_rect()).translated(shift);
        let part = Camera { surface: tile.size(), viewport, origin: self.origin + shift, ..*self };
        (!viewport.is_empty()).then_some(part)
    }
}
