//! The view that a list is drawn in, and where things are in its pixels.

use glam::{DAffine2, Vec2};
use spritekiln_atlas::internal::{GpuContext, ViewTable};
use spritekiln_core::internal::{Placement, ShapeParameters};
use spritekiln_core::{Camera, Rect};

use crate::textures::Textures;

/// The view that a list is drawn in. Its pixels are counted from the top left of the viewport.
pub(crate) struct ViewContext<'a> {
    pub gpu: &'a GpuContext,
    /// Gives each sprite its regions, and is told of it.
    pub table: &'a mut ViewTable,
    pub textures: &'a Textures,
    pub camera: &'a Camera,
}

impl ViewContext<'_> {
    pub fn viewport(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.camera.viewport().size())
    }

    /// At a deep zoom this and a sprite's own translation nearly cancel, so it is in doubles.
    pub fn world_to_pixels(&self) -> DAffine2 {
        DAffine2::from_translation(-self.camera.viewport().min.as_dvec2())
            * self.camera.transform().as_daffine2()
    }

    /// From a sprite's own space to pixels.
    pub fn to_pixels(&self, sprite: &Placement) -> DAffine2 {
        self.world_to_pixels() * sprite.transform().as_daffine2()
    }

    /// The box around an area of a sprite's own space.
    pub fn pixels_of(&self, sprite: &Placement, area: Rect) -> Rect {
        area.transformed(self.to_pixels(sprite).as_affine2())
    }

    /// The box around a shape.
    pub fn shape_pixels(&self, sprite: &Placement, shape: &ShapeParameters) -> Rect {
        self.pixels_of(sprite, shape.bounds()).expanded(Vec2::splat(shape.pixel_margin()))
    }
}
