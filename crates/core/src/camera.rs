//! The camera, which fits a design area to a surface and then pans, zooms and turns it.

use glam::{Affine2, UVec2, Vec2};

use crate::Rect;
use crate::internal::PixelRect;

/// This is added to a centred origin before it is rounded down. The origin is often a whole or a half pixel,
/// and rounding error must not tip either of those to the next pixel.
const CENTERING_BIAS: f32 = 0.25;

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
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    surface: UVec2,
    viewport: Rect,
    /// Physical pixels to a design unit.
    scale: f32,
    /// The unit vector along the world's x axis on the surface.
    x_axis: Vec2,
    /// Where the world's origin is on the surface, in physical pixels.
    origin: Vec2,
    is_snapped: bool,
    /// The scale before any zoom.
    screen_scale: f32,
    /// The viewport of the whole picture, if this camera is for one tile of that.
    whole_viewport: Option<Rect>,
}

/// Two cameras are equal if they show the same pixels of the world, however they came to.
impl PartialEq for Camera {
    fn eq(&self, other: &Self) -> bool {
        let is_same_window = self.surface == other.surface && self.viewport == other.viewport;
        let is_same_pose =
            self.scale == other.scale && self.x_axis == other.x_axis && self.origin == other.origin;
        is_same_window && is_same_pose && self.is_snapped == other.is_snapped
    }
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
        let design = design_size.into();
        Self::centered(design, surface_size.into(), integer_scale).letterboxed(design).snapped(true)
    }

    /// Shrinks the viewport to the design area.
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
            x_axis: Vec2::X,
            origin: Vec2::ZERO,
            is_snapped: false,
            screen_scale: pixels_per_unit,
            whole_viewport: None,
        }
    }

    /// Centres the design area. `choose_scale` is given the scales that fill the surface's width and its height.
    fn centered(design: Vec2, surface: UVec2, choose_scale: fn(Vec2) -> f32) -> Self {
        let pixels = surface.max(UVec2::ONE).as_vec2();
        let scale = choose_scale(pixels / design);
        // The origin goes on a whole pixel, so that art there stays as sharp as it was baked.
        let origin = ((pixels - design * scale) / 2.0 + CENTERING_BIAS).floor();
        Self { origin, ..Self::with_scale(scale, surface) }
    }

    /// Puts a point of the world in the middle of the viewport.
    #[must_use]
    pub fn looking_at(self, center: impl Into<Vec2>) -> Self {
        let origin = self.viewport.center() - self.x_axis.rotate(center.into()) * self.scale;
        Self { origin, ..self }.snapped(self.is_snapped)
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
        let x_axis = Vec2::from_angle(-radians).rotate(self.x_axis);
        if radians != 0.0 && x_axis.is_finite() {
            Self { x_axis, ..self }.looking_at(self.center())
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
        let max = max.round().min(self.viewport.max).max(min);
        Self { viewport: Rect { min, max }, ..self }
    }

    /// The point of the world in the middle of the viewport.
    pub fn center(&self) -> Vec2 {
        self.pixel_to_world(self.viewport.center())
    }

    /// Says whether each sprite is moved by up to half a pixel, to put its texels on the screen's
    /// pixels. Sprites that stand still in the world then never shift against each other.
    #[must_use]
    pub fn snapped(self, is_on: bool) -> Self {
        let origin = if is_on { self.origin.round() } else { self.origin };
        Self { is_snapped: is_on, origin, ..self }
    }

    /// Whether it is [snapped](Self::snapped).
    pub fn is_snapped(&self) -> bool {
        self.is_snapped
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
        Affine2::from_cols(self.x_axis * self.scale, self.x_axis.perp() * self.scale, self.origin)
    }

    /// Where a point of the world is on the surface, in physical pixels.
    pub fn world_to_pixel(&self, point: impl Into<Vec2>) -> Vec2 {
        self.x_axis.rotate(point.into()) * self.scale + self.origin
    }

    /// Which point of the world is under a physical pixel of the surface. In an `App`, see `Input::pointer_in`.
    pub fn pixel_to_world(&self, pixel: impl Into<Vec2>) -> Vec2 {
        let inverse_rotation = self.x_axis.with_y(-self.x_axis.y);
        inverse_rotation.rotate(pixel.into() - self.origin) / self.scale
    }
}

/// The largest whole scale that fits both axes, or the largest scale that fits if that is below 1.
fn integer_scale(axis_scales: Vec2) -> f32 {
    let fit = axis_scales.min_element();
    let whole = fit.floor().max(1.0);
    fit.min(whole)
}

/// What the renderer asks a [`Camera`] and games do not.
pub trait CameraExt {
    /// A camera for one tile of the surface, or `None` if the tile is all letterbox.
    fn tile(&self, tile: PixelRect) -> Option<Camera>;

    /// The viewport. For a tile, it is that of the whole picture, in the tile's pixels.
    fn whole_viewport(&self) -> Rect;

    /// Physical pixels to a design unit, before any zoom.
    fn screen_scale(&self) -> f32;
}

#[doc(hidden)]
impl CameraExt for Camera {
    fn tile(&self, tile: PixelRect) -> Option<Camera> {
        let shift = -tile.min.as_vec2();
        let viewport = self.viewport.intersection(tile.to_rect()).translated(shift);
        if viewport.is_empty() {
            return None;
        }
        let whole_viewport = Some(self.whole_viewport().translated(shift));
        Some(Camera { surface: tile.size(), viewport, origin: self.origin + shift, whole_viewport, ..*self })
    }

    fn whole_viewport(&self) -> Rect {
        self.whole_viewport.unwrap_or(self.viewport)
    }

    fn screen_scale(&self) -> f32 {
        self.screen_scale
    }
}
