//! Paths, and the colours, gradients and patterns that paint them.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{
    Brush, GradientBrush, GradientGeometry, Layer, Node, Outline, Pattern, Shape, StrokeStyle,
};
use spritekiln_core::{Color, FillRule, Rect, Result, Spread};
use usvg::{ColorInterpolation, Paint, PaintOrder, SpreadMethod};

use super::{Converter, affine, rect};
use crate::linear_light::mixed_in_linear_light;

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
        let fill = path
            .fill()
            .map(|fill| (Outline::Fill(data.clone(), fill_rule(fill.rule())), fill.paint(), fill.opacity()));
        let stroke = path.stroke().map(|stroke| {
            let pen = StrokeStyle::new(stroke.to_tiny_skia(), stroke.dasharray().unwrap_or_default());
            (Outline::Stroke(data.clone(), pen), stroke.paint(), stroke.opacity())
        });
        let parts =
            if path.paint_order() == PaintOrder::FillAndStroke { [fill, stroke] } else { [stroke, fill] };
        for (outline, paint, opacity) in
            parts.into_iter().flatten().filter(|(.., opacity)| opacity.get() > 0.0)
        {
            let shape = Shape { outline, brush: self.brush(paint)?, opacity: opacity.get() };
            nodes.extend(self.checked(Node::shape(shape))?);
        }
        Ok(())
    }

    fn brush(&mut self, paint: &'a Paint) -> Result<Brush> {
        match paint {
            Paint::Color(color) => Ok(Brush::Solid(Color::rgb(color.red, color.green, color.blue))),
            Paint::LinearGradient(linear) => self.shared_ink(Arc::as_ptr(linear).addr(), |_| {
                let (start, end) = (Vec2::new(linear.x1(), linear.y1()), Vec2::new(linear.x2(), linear.y2()));
                Ok(gradient(linear, GradientGeometry::Linear { start, end }))
            }),
            Paint::RadialGradient(radial) => self.shared_ink(Arc::as_ptr(radial).addr(), |_| {
                let shape = GradientGeometry::Radial {
                    focus: Vec2::new(radial.fx(), radial.fy()),
                    focus_radius: radial.fr().get(),
                    center: Vec2::new(radial.cx(), radial.cy()),
                    radius: radial.r().get(),
                };
                Ok(gradient(radial, shape))
            }),
            Paint::Pattern(pattern) => self.shared_ink(Arc::as_ptr(pattern).addr(), |converter| {
                let area = rect(pattern.rect());
                let clip = Outline::rect(Rect::new(Vec2::ZERO, area.size()));
                let content = vec![converter.group(pattern.root())?];
                let cell = converter.layer(Layer { clip, ..Layer::of(content) })?;
                let transform = affine(pattern.transform()) * Affine2::from_translation(area.min);
                Ok(Brush::Pattern(Arc::new(Pattern { cell, size: area.size(), transform })))
            }),
        }
    }

    fn shared_ink(
        &mut self,
        address: usize,
        convert: impl FnOnce(&mut Self) -> Result<Brush>,
    ) -> Result<Brush> {
        if let Some(brush) = self.inks.get(&address) {
            return Ok(brush.clone());
        }
        let brush = convert(self)?;
        self.inks.insert(address, brush.clone());
        Ok(brush)
    }
}

fn gradient(base: &usvg::BaseGradient, shape: GradientGeometry) -> Brush {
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
    Brush::Gradient(Arc::new(GradientBrush { shape, transform: affine(base.transform()), spread, stops }))
}
