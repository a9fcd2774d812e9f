//! Converts paths, and the colours, gradients and patterns that paint them.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{
    Brush, GradientBrush, GradientGeometry, Layer, Node, Outline, Pattern, Shape, StrokeStyle,
};
use spritekiln_core::{Color, FillRule, Rect, Result, Spread};
use spritekiln_movie::mixed_in_linear_light;
use usvg::tiny_skia_path::Path;
use usvg::{ColorInterpolation, Paint, PaintOrder, SpreadMethod};

use super::{Converter, affine, rect};
use crate::svg::css::SWEEP_ID_PREFIX;

pub(super) fn fill_rule(rule: usvg::FillRule) -> FillRule {
    match rule {
        usvg::FillRule::NonZero => FillRule::NonZero,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    }
}

impl<'a> Converter<'a> {
    pub(super) fn path(&mut self, path: &'a usvg::Path, nodes: &mut Vec<Node>) -> Result<()> {
        if !path.is_visible() {
            return Ok(());
        }
        let data = Arc::new(path.data().clone());
        if path.paint_order() == PaintOrder::FillAndStroke {
            nodes.extend(self.fill(path, &data)?);
            nodes.extend(self.stroke(path, &data)?);
        } else {
            nodes.extend(self.stroke(path, &data)?);
            nodes.extend(self.fill(path, &data)?);
        }
        Ok(())
    }

    fn fill(&mut self, path: &'a usvg::Path, data: &Arc<Path>) -> Result<Option<Node>> {
        let Some(fill) = path.fill() else { return Ok(None) };
        let outline = Outline::Fill(data.clone(), fill_rule(fill.rule()));
        self.shape(outline, fill.paint(), fill.opacity().get())
    }

    fn stroke(&mut self, path: &'a usvg::Path, data: &Arc<Path>) -> Result<Option<Node>> {
        let Some(stroke) = path.stroke() else { return Ok(None) };
        let dashes = stroke.dasharray().unwrap_or_default();
        let style = StrokeStyle::dashed(stroke.to_tiny_skia(), dashes, stroke.dashoffset());
        self.shape(Outline::Stroke(data.clone(), style), stroke.paint(), stroke.opacity().get())
    }

    fn shape(&mut self, outline: Outline, paint: &'a Paint, opacity: f32) -> Result<Option<Node>> {
        if opacity <= 0.0 {
            return Ok(None);
        }
        let brush = self.brush(paint)?;
        self.ok_or_warn(Node::shape(Shape { outline, brush, opacity }))
    }

    fn brush(&mut self, paint: &'a Paint) -> Result<Brush> {
        match paint {
            Paint::Color(color) => Ok(Brush::Solid(Color::rgb(color.red, color.green, color.blue))),
            Paint::LinearGradient(linear) => {
                self.cached_brush(Arc::as_ptr(linear).addr(), |_| Ok(linear_gradient(linear)))
            }
            Paint::RadialGradient(radial) => {
                self.cached_brush(Arc::as_ptr(radial).addr(), |_| Ok(radial_gradient(radial)))
            }
            Paint::Pattern(pattern) => {
                self.cached_brush(Arc::as_ptr(pattern).addr(), |converter| converter.pattern(pattern))
            }
        }
    }

    fn cached_brush(
        &mut self,
        address: usize,
        convert: impl FnOnce(&mut Self) -> Result<Brush>,
    ) -> Result<Brush> {
        if let Some(brush) = self.brushes.get(&address) {
            return Ok(brush.clone());
        }
        let brush = convert(self)?;
        self.brushes.insert(address, brush.clone());
        Ok(brush)
    }

    fn pattern(&mut self, pattern: &'a usvg::Pattern) -> Result<Brush> {
        let area = rect(pattern.rect());
        let clip = Outline::rect(Rect::new(Vec2::ZERO, area.size()));
        let content = vec![self.group(pattern.root())?];
        let cell = self.layer(Layer { clip, ..Layer::of(content) })?;
        let transform = affine(pattern.transform()) * Affine2::from_translation(area.min);
        Ok(Brush::Pattern(Arc::new(Pattern { cell, size: area.size(), transform })))
    }
}

fn linear_gradient(linear: &usvg::LinearGradient) -> Brush {
    if linear.id().starts_with(SWEEP_ID_PREFIX) {
        let sweep = GradientGeometry::Sweep { center: Vec2::ZERO, start: linear.x1(), end: linear.x2() };
        return gradient(linear, sweep);
    }
    let start = Vec2::new(linear.x1(), linear.y1());
    let end = Vec2::new(linear.x2(), linear.y2());
    gradient(linear, GradientGeometry::Linear { start, end })
}

fn radial_gradient(radial: &usvg::RadialGradient) -> Brush {
    let shape = GradientGeometry::Radial {
        focus: Vec2::new(radial.fx(), radial.fy()),
        focus_radius: radial.fr().get(),
        center: Vec2::new(radial.cx(), radial.cy()),
        radius: radial.r().get(),
    };
    gradient(radial, shape)
}

fn gradient(base: &usvg::BaseGradient, geometry: GradientGeometry) -> Brush {
    let spread = match base.spread_method() {
        SpreadMethod::Pad => Spread::Pad,
        SpreadMethod::Reflect => Spread::Reflect,
        SpreadMethod::Repeat => Spread::Repeat,
    };
    let stop = |stop: &usvg::Stop| {
        let usvg::Color { red, green, blue } = stop.color();
        (stop.offset().get(), Color::rgb(red, green, blue).with_alpha(stop.opacity().get()))
    };
    let mut stops: Vec<(f32, Color)> = base.stops().iter().map(stop).collect();
    if base.color_interpolation() == ColorInterpolation::LinearRGB {
        stops = mixed_in_linear_light(stops);
    }
    Brush::Gradient(Arc::new(GradientBrush { geometry, transform: affine(base.transform()), spread, stops }))
}
