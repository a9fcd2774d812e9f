//! Shapes that a shader draws from their distance functions.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::is_length;
use crate::internal::{Placement, Shown, SpriteKind, heading};
use crate::{Draw, DrawList, Rect, Sprite, SpriteId};

/// A circle, a ring, an arc, a pie, a capsule or a rounded rectangle, around the origin. It is white, so that a
/// tint gives it any colour.
///
/// Each is one quad in the sprites' draw call. It is smooth at any zoom and bakes nothing, so it can change in every
/// frame. A size that is negative or not finite draws nothing, and is counted as invalid.
///
/// ```
/// # use spritekiln_core::*;
/// # use std::f32::consts::{FRAC_PI_2, TAU};
/// # let (mut list, tower, charge) = (DrawList::new(), [0.0; 2], 0.4);
/// list.push(Sprite::new(Shape::circle(120.0).outlined_in_pixels(2.0)).at(tower));
/// let cooldown = Shape::arc(20.0, 5.0, -FRAC_PI_2, charge * TAU).with_round_ends();
/// list.push(Sprite::new(cooldown).at(tower).tinted(Color::hex(0xffc83d)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Shape {
    parameters: ShapeParameters,
    /// Where the middle of an arc or a pie points. The shader has it along x.
    middle: Option<Vec2>,
    is_valid: bool,
}

/// What the shaders read of a shape. Its twin is in `shape.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ShapeParameters {
    /// From the middle to the sides. Both are the outer radius of a ring or a sector.
    pub half_size: Vec2,
    /// The radius of a rectangle's corners, or of the hole in a ring or a sector.
    pub radius: f32,
    /// Any of the constants of this type.
    pub flags: u32,
    /// The unit vector at half of a sector's sweep.
    pub half_sweep: Vec2,
    /// The width of the outline, if there is one.
    pub outline_width: f32,
    /// How wide the edge's fade is, in design units.
    pub softness: f32,
}

impl ShapeParameters {
    /// The shape is a ring, and not a rectangle.
    pub const RING: u32 = 1;
    /// Only a sector of the ring is drawn.
    pub const SECTOR: u32 = 2;
    /// The sector's ends are half discs.
    pub const ROUND_ENDS: u32 = 4;
    /// Only the outline is drawn.
    pub const OUTLINED: u32 = 8;
    /// The outline's width is in pixels.
    pub const WIDTH_IN_PIXELS: u32 = 16;

    /// The square that [`Sprite::rect`] draws.
    pub fn unit_square() -> Self {
        Shape::rounded_rect(Vec2::ONE, 0.0).parameters
    }

    /// What it paints, but for an outline whose width is in pixels.
    pub fn bounds(&self) -> Rect {
        let outline = if self.flags & Self::WIDTH_IN_PIXELS == 0 { self.outline_width } else { 0.0 };
        Rect::centered(Vec2::ZERO, self.half_size * 2.0 + outline + self.softness)
    }

    /// How far such an outline paints outside those bounds.
    pub fn pixel_margin(&self) -> f32 {
        if self.flags & Self::WIDTH_IN_PIXELS == 0 { 0.0 } else { self.outline_width / 2.0 }
    }
}

impl Shape {
    /// A disc.
    #[inline]
    pub fn circle(radius: f32) -> Self {
        Self::rounded_rect(Vec2::splat(radius * 2.0), radius)
    }

    /// A rectangle. The radius of its corners is at most half of its shorter side.
    #[inline]
    pub fn rounded_rect(size: impl Into<Vec2>, corner_radius: f32) -> Self {
        let half_size = size.into() / 2.0;
        let radius = corner_radius.min(half_size.min_element());
        Self {
            parameters: ShapeParameters { half_size, radius, ..Zeroable::zeroed() },
            middle: None,
            is_valid: is_length(half_size.x) && is_length(half_size.y) && is_length(corner_radius),
        }
    }

    /// A line along x with round ends, whose centres are `length` apart. [`Sprite::capsule`] joins two points.
    #[inline]
    pub fn capsule(length: f32, width: f32) -> Self {
        Self::rounded_rect([length + width, width], width / 2.0).checking(length)
    }

    /// A band whose middle is `radius` from the origin.
    #[inline]
    pub fn ring(radius: f32, width: f32) -> Self {
        let parameters = ShapeParameters {
            half_size: Vec2::splat(radius + width / 2.0),
            radius: (radius - width / 2.0).max(0.0),
            flags: ShapeParameters::RING,
            ..Zeroable::zeroed()
        };
        let is_valid = is_length(radius) && is_length(width) && is_length(parameters.half_size.x);
        Self { parameters, middle: None, is_valid }
    }

    /// A part of a [ring](Self::ring). `start` is in radians clockwise from the x axis, so the top is at -π/2.
    /// A negative `sweep` runs anticlockwise, and one of a turn or more is the whole ring.
    #[inline]
    pub fn arc(radius: f32, width: f32, start: f32, sweep: f32) -> Self {
        let mut shape = Self::ring(radius, width).checking(start.abs()).checking(sweep.abs());
        if sweep.abs() < TAU {
            shape.parameters.flags |= ShapeParameters::SECTOR;
            shape.parameters.half_sweep = heading(sweep.abs() / 2.0);
            shape.middle = Some(heading(start + sweep / 2.0));
        }
        shape
    }

    /// A slice of a disc, with the angles of an [arc](Self::arc).
    #[inline]
    pub fn pie(radius: f32, start: f32, sweep: f32) -> Self {
        Self::arc(radius / 2.0, radius, start, sweep)
    }

    /// Adds a half disc to each end of an arc.
    #[inline]
    pub fn with_round_ends(mut self) -> Self {
        self.parameters.flags |= ShapeParameters::ROUND_ENDS;
        self
    }

    /// Draws only a line that is centred on its edge, with a width in design units. The line turns sharply at the
    /// corners of a rectangle with no radius, and is round outside all other corners.
    #[inline]
    pub fn outlined(mut self, width: f32) -> Self {
        self.parameters.flags |= ShapeParameters::OUTLINED;
        self.parameters.flags &= !ShapeParameters::WIDTH_IN_PIXELS;
        self.parameters.outline_width = width;
        self.checking(width)
    }

    /// The same, with a width in physical pixels, which no zoom or scale changes.
    #[inline]
    pub fn outlined_in_pixels(self, width: f32) -> Self {
        let mut shape = self.outlined(width);
        shape.parameters.flags |= ShapeParameters::WIDTH_IN_PIXELS;
        shape
    }

    /// Fades its edge over this many design units, half inside it and half outside, for a glow or a shadow.
    #[inline]
    pub fn softened(mut self, width: f32) -> Self {
        self.parameters.softness = width;
        self.checking(width)
    }

    #[inline]
    fn checking(mut self, length: f32) -> Self {
        self.is_valid &= is_length(length);
        self
    }
}

impl Shown for Shape {}

impl Sprite<Shape> {
    /// A white line to tint, with round ends and its pivot in the middle.
    #[inline]
    pub fn capsule(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32) -> Self {
        let from = from.into();
        let to = to.into();
        let capsule = Shape::capsule(from.distance(to), width);
        Self::new(capsule).at(from.midpoint(to)).along((to - from).normalize_or(Vec2::X))
    }

    /// The same as [`Shape::softened`], such as for a capsule that glows.
    #[inline]
    pub fn softened(mut self, width: f32) -> Self {
        *self.art_mut() = self.art().softened(width);
        self
    }
}

impl Draw for Sprite<Shape> {
    #[inline(always)]
    fn draw(self, list: &mut DrawList) {
        let shape = self.art();
        let mut placement = self.placement_of(SpriteId::carrying(list.shapes.len() as u32));
        if !shape.is_valid {
            list.placements.push(placement.invalidated());
            return;
        }
        if let Some(middle) = shape.middle {
            let transform = placement.transform();
            placement.axes = [middle, middle.perp()].map(|axis| transform.transform_vector2(axis));
        }
        list.shapes.push(shape.parameters);
        list.placements.push(Placement { style: placement.style.with_kind(SpriteKind::Shape), ..placement });
    }
}
