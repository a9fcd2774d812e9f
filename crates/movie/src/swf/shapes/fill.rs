//! Paints an outline with a fill style: a colour, a gradient or a bitmap.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{
    Bitmap, Brush, GradientBrush, GradientGeometry, Layer, Node, Outline, Pattern, Shape as SceneShape,
    invert,
};
use spritekiln_core::{Rect, Sampling};

use crate::swf::{
    Character, ColorTransform, DrawContext, FillStyle, Gradient, GradientKind, Movie, TWIPS_PER_PIXEL,
    filtered_layer, transformed_path,
};
use crate::{FrameResult, layer_node, mixed_in_linear_light, shape_node};

/// Half the side of the gradient square, in pixels. Every gradient fills that square before its matrix
/// applies.
const GRADIENT_RADIUS: f32 = 819.2;
/// A focal point stays within this fraction of the radius, since a focus on the circle makes a cone.
const MAX_FOCAL_POINT: f32 = 0.99;
/// A focal point is given in this many steps to the radius.
const FOCAL_STEPS: f32 = 256.0;
/// An outline that overhangs its bitmap by no more than this many pixels needs no second tile.
const TILE_TOLERANCE: f32 = 0.5;

/// A shape in a layer that only transforms it.
pub fn transformed_shape(outline: Outline, brush: Brush, transform: Affine2) -> FrameResult<Node> {
    let shape = shape_node(SceneShape { outline, brush, opacity: 1.0 })?;
    layer_node(Layer { transform, ..Layer::of(vec![shape]) })
}

/// `to_outline` maps the coordinates that the fill style is given in to those of the outline. Returns `None`
/// if there is nothing to draw.
pub fn draw_fill(
    outline: Outline,
    style: &FillStyle,
    to_outline: Affine2,
    context: DrawContext,
    movie: &Movie,
) -> FrameResult<Option<Node>> {
    let color_transform = context.color_transform;
    let brush = match style {
        FillStyle::Color(color) => Brush::Solid(color_transform.apply(*color)),
        FillStyle::Gradient(gradient) => gradient_brush(gradient, to_outline, color_transform),
        FillStyle::Bitmap { id, matrix, is_smoothed, is_repeating } => {
            let Some(Character::Bitmap(bitmap)) = movie.characters.get(id) else { return Ok(None) };
            // The fill's matrix maps the bitmap's pixels to twips.
            let twips_to_pixels = Affine2::from_scale(Vec2::splat(1.0 / TWIPS_PER_PIXEL));
            let fill = BitmapFill {
                bitmap,
                sampling: if *is_smoothed { Sampling::Smooth } else { Sampling::Nearest },
                transform: to_outline * matrix.to_affine() * twips_to_pixels,
                is_repeating: *is_repeating,
            };
            return fill.draw(outline, context);
        }
    };
    transformed_shape(outline, brush, context.transform).map(Some)
}

fn linear_geometry() -> GradientGeometry {
    GradientGeometry::Linear { start: Vec2::X * -GRADIENT_RADIUS, end: Vec2::X * GRADIENT_RADIUS }
}

fn radial_geometry(focal_point: f32) -> GradientGeometry {
    GradientGeometry::Radial {
        focus: Vec2::X * focal_point.clamp(-MAX_FOCAL_POINT, MAX_FOCAL_POINT) * GRADIENT_RADIUS,
        focus_radius: 0.0,
        center: Vec2::ZERO,
        radius: GRADIENT_RADIUS,
    }
}

fn gradient_brush(gradient: &Gradient, to_outline: Affine2, color_transform: ColorTransform) -> Brush {
    let geometry = match gradient.kind {
        GradientKind::Linear => linear_geometry(),
        GradientKind::Radial(focus) => radial_geometry(focus as f32 / FOCAL_STEPS),
    };
    let mut stops = Vec::with_capacity(gradient.records.len());
    let mut ratio = 0;
    for &(own_ratio, color) in &gradient.records {
        // The scene needs its stops in order, so a ratio never falls below the one before it.
        ratio = own_ratio.max(ratio);
        stops.push((f32::from(ratio) / f32::from(u8::MAX), color_transform.apply(color)));
    }
    if gradient.is_in_linear_light {
        stops = mixed_in_linear_light(stops);
    }
    let transform = to_outline * gradient.matrix.to_affine();
    Brush::Gradient(Arc::new(GradientBrush { geometry, transform, spread: gradient.spread, stops }))
}

/// Draws a bitmap that is placed directly on a timeline, with no shape around it.
pub fn draw_bitmap(bitmap: &Arc<Bitmap>, context: DrawContext) -> FrameResult<Option<Node>> {
    let fill =
        BitmapFill { bitmap, sampling: Sampling::Smooth, transform: Affine2::IDENTITY, is_repeating: false };
    match Outline::rect(fill.bounds()) {
        Some(outline) => fill.draw(outline, context),
        None => Ok(None),
    }
}

struct BitmapFill<'a> {
    bitmap: &'a Arc<Bitmap>,
    sampling: Sampling,
    /// The transform from the bitmap's pixels to the outline's coordinates.
    transform: Affine2,
    is_repeating: bool,
}

impl BitmapFill<'_> {
    fn bounds(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.bitmap.size().as_vec2())
    }

    fn draw(&self, outline: Outline, context: DrawContext) -> FrameResult<Option<Node>> {
        let bounds = self.bounds();
        let Some(to_bitmap) = invert(self.transform) else { return Ok(None) };
        let Some(tile) = Outline::rect(bounds) else { return Ok(None) };
        let brush = Brush::Bitmap(self.bitmap.clone(), self.sampling);
        let painted_area = outline.loose_bounds().transformed(to_bitmap);
        let fits_one_tile = bounds.expanded([TILE_TOLERANCE; 2]).encloses(painted_area);
        let node = match outline {
            // A bitmap brush has no transform, so the path moves to the bitmap's coordinates.
            Outline::Fill(path, rule) if fits_one_tile || !self.is_repeating => {
                let Some(path) = transformed_path(&path, to_bitmap) else { return Ok(None) };
                transformed_shape(Outline::Fill(path, rule), brush, context.transform * self.transform)?
            }
            outline => {
                let cell = transformed_shape(tile, brush, Affine2::IDENTITY)?;
                let pattern = Pattern { cell, size: bounds.size(), transform: self.transform };
                transformed_shape(outline, Brush::Pattern(pattern.into()), context.transform)?
            }
        };
        // The colour transform cannot be folded into a bitmap brush, so a layer applies it.
        layer_node(filtered_layer(vec![node], &[], context.color_transform)).map(Some)
    }
}
