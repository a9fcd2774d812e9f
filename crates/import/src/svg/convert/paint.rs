//! Paths, and the colours, gradients and patterns that paint them.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::scene::{Ink, Layer, Node, Outline, Pattern, Pen, Ramp, RampShape, Shape};
use spritekiln_core::{Color, FillRule, Rect, Result, Spread};
use usvg::{ColorInterpolation, Paint, PaintOrder, SpreadMethod};

use super::{Converter, affine, rect};

/// A span that mixes in linear light is cut into this many that mix in sRGB.
const LINEAR_SPANS: u8 = 32;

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
            let pen = Pen::new(stroke.to_tiny_skia(), stroke.dasharray().unwrap_or_default());
            (Outline::Stroke(data.clone(), pen), stroke.paint(), stroke.opacity())
        });
        let parts =
            if path.paint_order() == PaintOrder::FillAndStroke { [fill, stroke] } else { [stroke, fill] };
        for (outline, paint, opacity) in
            parts.into_iter().flatten().filter(|(.., opacity)| opacity.get() > 0.0)
        {
            let shape = Shape { outline, ink: self.ink(paint)?, opacity: opacity.get() };
            nodes.extend(self.checked(Node::shape(shape))?);
        }
        Ok(())
    }

    fn ink(&mut self, paint: &'a Paint) -> Result<Ink> {
        match paint {
            Paint::Color(color) => Ok(Ink::Solid(Color::rgb(color.red, color.green, color.blue))),
            Paint::LinearGradient(linear) => self.shared_ink(Arc::as_ptr(linear).addr(), |_| {
                let (start, end) = (Vec2::new(linear.x1(), linear.y1()), Vec2::new(linear.x2(), linear.y2()));
                Ok(gradient(linear, RampShape::Linear { start, end }))
            }),
            Paint::RadialGradient(radial) => self.shared_ink(Arc::as_ptr(radial).addr(), |_| {
                let shape = RampShape::Radial {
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
                Ok(Ink::Pattern(Arc::new(Pattern { cell, size: area.size(), transform })))
            }),
        }
    }

    fn shared_ink(&mut self, address: usize, convert: impl FnOnce(&mut Self) -> Result<Ink>) -> Result<Ink> {
        if let Some(ink) = self.inks.get(&address) {
            return Ok(ink.clone());
        }
        let ink = convert(self)?;
        self.inks.insert(address, ink.clone());
        Ok(ink)
    }
}

fn gradient(base: &usvg::BaseGradient, shape: RampShape) -> Ink {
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
    if base.color_interpolation() == ColorInterpolation::LinearRGB && stops.len() > 1 {
        stops = stops.windows(2).flat_map(|span| mix_in_linear_light(span[0], span[1])).collect();
    }
    Ink::Gradient(Arc::new(Ramp { shape, transform: affine(base.transform()), spread, stops }))
}

fn mix_in_linear_light(from: (f32, Color), to: (f32, Color)) -> impl Iterator<Item = (f32, Color)> {
    let light =
        |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    let srgb =
        |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    let (first, last) = (from.1.to_f32(), to.1.to_f32());
    (0..=LINEAR_SPANS).map(move |step| {
        // Closer together at the ends, where one of the colours may be dark and change fast.
        let along = 0.5 - 0.5 * (f32::from(step) / f32::from(LINEAR_SPANS) * std::f32::consts::PI).cos();
        let mix = |a: f32, b: f32| a + (b - a) * along;
        let [red, green, blue] = [0, 1, 2]
            .map(|channel| (srgb(mix(light(first[channel]), light(last[channel]))) * 255.0).round() as u8);
        (mix(from.0, to.0), Color::rgb(red, green, blue).with_alpha(mix(first[3], last[3])))
    })
}
