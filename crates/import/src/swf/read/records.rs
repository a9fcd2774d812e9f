//! Converts the format's basic records: rectangles, matrices, colours, styles and blend modes.

use glam::{Affine2, Vec2, vec2};
use spritekiln_core::internal::LayerBlend;
use spritekiln_core::internal::filters::BlendMode as MixMode;
use spritekiln_core::{Color, Rect, Spread};
use spritekiln_movie::swf::{
    BlendMode, ColorTransform, FillStyle, Gradient, GradientKind, LineStyle, Matrix, TWIPS_PER_PIXEL,
};
use swf::{GradientInterpolation, GradientSpread, LineCapStyle, LineJoinStyle, Rectangle, Twips};
use tiny_skia_path::{LineCap, LineJoin};

/// No miter is shorter than its line is wide, so a lower limit has no meaning.
const MIN_MITER_LIMIT: f32 = 1.0;

fn to_point(x: Twips, y: Twips) -> Vec2 {
    vec2(x.get() as f32, y.get() as f32) / TWIPS_PER_PIXEL
}

pub(super) fn to_rect(rect: &Rectangle<Twips>) -> Rect {
    Rect { min: to_point(rect.x_min, rect.y_min), max: to_point(rect.x_max, rect.y_max) }
}

fn to_matrix(matrix: &swf::Matrix) -> Matrix {
    let factors = [matrix.a, matrix.b, matrix.c, matrix.d].map(|factor| factor.get());
    Matrix { factors, translation: [matrix.tx.get(), matrix.ty.get()] }
}

pub(super) fn to_affine(matrix: &swf::Matrix) -> Affine2 {
    to_matrix(matrix).to_affine()
}

pub(super) fn to_color(color: swf::Color) -> Color {
    Color::rgba(color.r, color.g, color.b, color.a)
}

pub(super) fn to_color_transform(record: &swf::ColorTransform) -> ColorTransform {
    ColorTransform {
        mult_terms: record.mult_rgba_normalized().into(),
        add_terms: record.add_rgba_normalized().into(),
    }
}

pub(super) fn to_fill_style(style: &swf::FillStyle) -> FillStyle {
    match style {
        swf::FillStyle::Color(color) => FillStyle::Color(to_color(*color)),
        swf::FillStyle::LinearGradient(gradient) => to_gradient(gradient, GradientKind::Linear),
        swf::FillStyle::RadialGradient(gradient) => to_gradient(gradient, GradientKind::Radial(0)),
        swf::FillStyle::FocalGradient { gradient, focal_point } => {
            to_gradient(gradient, GradientKind::Radial(focal_point.get().into()))
        }
        &swf::FillStyle::Bitmap { id, ref matrix, is_smoothed, is_repeating } => {
            FillStyle::Bitmap { id, matrix: to_matrix(matrix), is_smoothed, is_repeating }
        }
    }
}

fn to_gradient(gradient: &swf::Gradient, kind: GradientKind) -> FillStyle {
    FillStyle::Gradient(Gradient {
        kind,
        matrix: to_matrix(&gradient.matrix),
        spread: match gradient.spread {
            GradientSpread::Pad => Spread::Pad,
            GradientSpread::Reflect => Spread::Reflect,
            GradientSpread::Repeat => Spread::Repeat,
        },
        is_in_linear_light: gradient.interpolation == GradientInterpolation::LinearRgb,
        records: gradient.records.iter().map(|record| (record.ratio, to_color(record.color))).collect(),
    })
}

pub(super) fn to_line_style(line: &swf::LineStyle) -> LineStyle {
    let (join, miter_limit) = match line.join_style() {
        LineJoinStyle::Round => (LineJoin::Round, MIN_MITER_LIMIT),
        LineJoinStyle::Bevel => (LineJoin::Bevel, MIN_MITER_LIMIT),
        LineJoinStyle::Miter(limit) => (LineJoin::MiterClip, limit.to_f32().max(MIN_MITER_LIMIT)),
    };
    LineStyle {
        width: line.width().get(),
        fill_style: to_fill_style(line.fill_style()),
        cap: match line.start_cap() {
            LineCapStyle::Round => LineCap::Round,
            LineCapStyle::None => LineCap::Butt,
            LineCapStyle::Square => LineCap::Square,
        },
        join,
        miter_limit,
        scales_with_x: line.allow_scale_x(),
        scales_with_y: line.allow_scale_y(),
        may_close: line.allow_close(),
    }
}

pub(super) fn to_blend_mode(mode: swf::BlendMode) -> BlendMode {
    BlendMode::Blend(match mode {
        swf::BlendMode::Normal => return BlendMode::Normal,
        swf::BlendMode::Layer => return BlendMode::Layer,
        swf::BlendMode::Alpha => return BlendMode::Alpha,
        swf::BlendMode::Erase => return BlendMode::Erase,
        swf::BlendMode::Add => LayerBlend::Plus,
        swf::BlendMode::Subtract => LayerBlend::Minus,
        swf::BlendMode::Invert => LayerBlend::Invert,
        swf::BlendMode::Multiply => LayerBlend::Mix(MixMode::Multiply),
        swf::BlendMode::Screen => LayerBlend::Mix(MixMode::Screen),
        swf::BlendMode::Lighten => LayerBlend::Mix(MixMode::Lighten),
        swf::BlendMode::Darken => LayerBlend::Mix(MixMode::Darken),
        swf::BlendMode::Difference => LayerBlend::Mix(MixMode::Difference),
        swf::BlendMode::Overlay => LayerBlend::Mix(MixMode::Overlay),
        swf::BlendMode::HardLight => LayerBlend::Mix(MixMode::HardLight),
    })
}
