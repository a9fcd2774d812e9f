//! Shapes: their parts, and the nodes that paint them.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{
    self, Bitmap, Brush, GradientBrush, GradientGeometry, Layer, Node, Outline, Pattern, StrokeStyle,
};
use spritekiln_core::{Color, FillRule, Rect, Sampling, Spread};
use swf::{
    FillStyle, GradientInterpolation, GradientSpread, LineCapStyle, LineJoinStyle, LineStyle, ShapeFlag,
};
use tiny_skia_path::{LineCap, LineJoin, Path, Stroke, Transform};

use super::edges::{self, Edge};
use super::filters;
use super::movie::{Character, Movie, affine, color};
use super::player::View;
use super::tint::Tint;
use crate::animation::{Outcome, Work, checked};
use crate::linear_light::mixed_in_linear_light;

/// A gradient spans twice this, before its matrix.
const GRADIENT_RADIUS: f32 = 819.2;
/// The id that Flash gives to a bitmap fill which no edge uses.
const NO_BITMAP: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct Shape {
    parts: Vec<Part>,
}

struct Part {
    path: Arc<Path>,
    fill: FillStyle,
    rule: FillRule,
    line: Option<LineStyle>,
}

pub(super) fn bitmap_ids(shape: &Shape) -> impl Iterator<Item = u16> {
    shape.parts.iter().filter_map(|part| match part.fill {
        FillStyle::Bitmap { id, .. } if id != NO_BITMAP => Some(id),
        _ => None,
    })
}

impl Shape {
    pub fn of(source: &swf::Shape) -> Self {
        let is_non_zero = source.flags.contains(ShapeFlag::NON_ZERO_WINDING_RULE);
        let (mut shape, rule) =
            (Self::default(), if is_non_zero { FillRule::NonZero } else { FillRule::EvenOdd });
        for (styles, edges) in edges::runs(&source.shape) {
            let styles = styles.unwrap_or(&source.styles);
            shape.extend(&edges, &styles.fill_styles, &styles.line_styles, rule);
        }
        shape
    }

    /// Lines lie over the fills of the same edges.
    pub fn extend(&mut self, edges: &[Edge], fills: &[FillStyle], lines: &[LineStyle], rule: FillRule) {
        self.parts.extend(edges::fills(edges).filter_map(|(style, path)| {
            Some(Part { path: path.into(), fill: fills.get(style as usize - 1)?.clone(), rule, line: None })
        }));
        let line = |style: u32| lines.get(style as usize - 1);
        let paths = edges::lines(edges, |style| line(style).is_some_and(LineStyle::allow_close));
        self.parts.extend(paths.filter_map(|(style, path)| {
            Some(Part {
                path: path.into(),
                fill: line(style)?.fill_style().clone(),
                rule,
                line: line(style).cloned(),
            })
        }));
    }

    pub fn draw(&self, movie: &Movie, view: View, work: &mut Work, nodes: &mut Vec<Node>) -> Outcome<()> {
        for part in &self.parts {
            work.part()?;
            work.spend(part.path.len() as u64)?;
            // A mask is the area of its fills, whatever their paint.
            let fill = if view.is_mask { &FillStyle::Color(swf::Color::WHITE) } else { &part.fill };
            nodes.extend(match &part.line {
                None => {
                    paint(Outline::Fill(part.path.clone(), part.rule), fill, Affine2::IDENTITY, view, movie)?
                }
                Some(_) if view.is_mask => None,
                // A line keeps an even width, however its shape is stretched.
                Some(line) => match transformed(&part.path, view.transform) {
                    Some(path) => {
                        let outline = Outline::Stroke(path, pen(line, view.transform));
                        paint(
                            outline,
                            fill,
                            view.transform,
                            View { transform: Affine2::IDENTITY, ..view },
                            movie,
                        )?
                    }
                    None => None,
                },
            });
        }
        Ok(())
    }
}

fn transformed(path: &Path, transform: Affine2) -> Option<Arc<Path>> {
    let [a, b, c, d, e, f] = transform.to_cols_array();
    path.clone().transform(Transform::from_row(a, b, c, d, e, f)).map(Arc::new)
}

fn pen(line: &LineStyle, transform: Affine2) -> StrokeStyle {
    let scales = transform.transform_vector2(Vec2::ONE).abs();
    let scale = match (line.allow_scale_x(), line.allow_scale_y()) {
        (true, true) => scales.length() / Vec2::ONE.length(),
        (true, false) => scales.x,
        (false, true) => scales.y,
        (false, false) => 1.0,
    };
    let line_cap = match line.start_cap() {
        LineCapStyle::Round => LineCap::Round,
        LineCapStyle::None => LineCap::Butt,
        LineCapStyle::Square => LineCap::Square,
    };
    let (line_join, miter_limit) = match line.join_style() {
        LineJoinStyle::Round => (LineJoin::Round, 1.0),
        LineJoinStyle::Bevel => (LineJoin::Bevel, 1.0),
        LineJoinStyle::Miter(limit) => (LineJoin::MiterClip, limit.to_f32().max(1.0)),
    };
    // A player draws no line thinner than a pixel, and artists count on it.
    let width = (line.width().to_pixels() as f32 * scale).max(1.0);
    StrokeStyle::new(Stroke { width, miter_limit, line_cap, line_join, dash: None }, &[])
}

/// `to_outline` takes the coordinates that the fill is given in to those of the outline.
fn paint(
    outline: Outline,
    fill: &FillStyle,
    to_outline: Affine2,
    view: View,
    movie: &Movie,
) -> Outcome<Option<Node>> {
    let radial = |focus: f32| GradientGeometry::Radial {
        focus: Vec2::X * focus.clamp(-0.99, 0.99) * GRADIENT_RADIUS,
        focus_radius: 0.0,
        center: Vec2::ZERO,
        radius: GRADIENT_RADIUS,
    };
    let ramp =
        |gradient: &swf::Gradient, shape: GradientGeometry| ramp(gradient, shape, to_outline, view.tint);
    let brush = match fill {
        FillStyle::Color(plain) => Brush::Solid(view.tint.apply(color(*plain))),
        FillStyle::LinearGradient(gradient) => ramp(
            gradient,
            GradientGeometry::Linear { start: Vec2::X * -GRADIENT_RADIUS, end: Vec2::X * GRADIENT_RADIUS },
        ),
        FillStyle::RadialGradient(gradient) => ramp(gradient, radial(0.0)),
        FillStyle::FocalGradient { gradient, focal_point } => ramp(gradient, radial(focal_point.to_f32())),
        FillStyle::Bitmap { id, matrix, is_smoothed, is_repeating } => {
            let Some(Character::Bitmap(bitmap)) = movie.characters.get(id) else { return Ok(None) };
            // The matrix takes a bitmap's pixels to twips.
            let transform = to_outline * affine(matrix) * Affine2::from_scale(Vec2::splat(0.05));
            let sampling = if *is_smoothed { Sampling::Smooth } else { Sampling::Nearest };
            return paint_bitmap(outline, (bitmap, sampling), transform, *is_repeating, view);
        }
    };
    placed(outline, brush, view.transform).map(Some)
}

pub(super) fn placed(outline: Outline, brush: Brush, transform: Affine2) -> Outcome<Node> {
    let shape = checked(Node::shape(internal::Shape { outline, brush, opacity: 1.0 }))?;
    checked(Node::layer(Layer { transform, ..Layer::of(vec![shape]) }))
}

fn ramp(gradient: &swf::Gradient, shape: GradientGeometry, to_outline: Affine2, tint: Tint) -> Brush {
    let spread = match gradient.spread {
        GradientSpread::Pad => Spread::Pad,
        GradientSpread::Reflect => Spread::Reflect,
        GradientSpread::Repeat => Spread::Repeat,
    };
    let stops = gradient.records.iter().scan(0, |offset: &mut u8, record| {
        *offset = record.ratio.max(*offset);
        Some((f32::from(*offset) / 255.0, tint.apply(color(record.color))))
    });
    let mut stops: Vec<(f32, Color)> = stops.collect();
    if gradient.interpolation == GradientInterpolation::LinearRgb {
        stops = mixed_in_linear_light(stops);
    }
    Brush::Gradient(Arc::new(GradientBrush {
        shape,
        transform: to_outline * affine(&gradient.matrix),
        spread,
        stops,
    }))
}

/// `transform` takes the bitmap's pixels to the outline's coordinates.
pub(super) fn paint_bitmap(
    outline: Outline,
    (bitmap, sampling): (&Arc<Bitmap>, Sampling),
    transform: Affine2,
    repeats: bool,
    view: View,
) -> Outcome<Option<Node>> {
    let (brush, area) =
        (Brush::Bitmap(bitmap.clone(), sampling), Rect::new(Vec2::ZERO, bitmap.size().as_vec2()));
    let (Some(to_bitmap), Some(cell)) = (internal::invert(transform), Outline::rect(area)) else {
        return Ok(None);
    };
    let fits = area.expanded([0.5; 2]).encloses(outline.loose_bounds().transformed(to_bitmap));
    let node = match outline {
        Outline::Fill(path, rule) if fits || !repeats => {
            let Some(path) = transformed(&path, to_bitmap) else { return Ok(None) };
            placed(Outline::Fill(path, rule), brush, view.transform * transform)?
        }
        outline => {
            let pattern =
                Pattern { cell: placed(cell, brush, Affine2::IDENTITY)?, size: area.size(), transform };
            placed(outline, Brush::Pattern(pattern.into()), view.transform)?
        }
    };
    checked(Node::layer(filters::layer(vec![node], &[], view.tint))).map(Some)
}
