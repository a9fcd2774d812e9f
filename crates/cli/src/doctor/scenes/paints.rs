//! Scenes of gradients, a bitmap and a pattern.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{Rgba, RgbaImage};
use spritekiln::glam::{UVec2, Vec2, Vec4, uvec2, vec2};
use spritekiln::{DrawList, Headless, Library, Rect, Sprite};

use crate::doctor::color::{CLEAR, ORANGE, PLUM, TEAL, WHITE, css, to_color};
use crate::doctor::coverage::cell_centers;
use crate::doctor::expectation::{Expected, SIDE};
use crate::doctor::scene::{PICTURE, Scene, add_svg, area, placed, rect, rect_at, render};
use crate::output::encode_png;

const TWO_STOPS: [Vec4; 2] = [ORANGE, TEAL];
const EIGHT_STOPS: [Vec4; 8] = [ORANGE, PLUM, TEAL, WHITE, ORANGE, TEAL, PLUM, WHITE];

pub fn scenes() -> Vec<Scene> {
    vec![
        linear("linear gradient, 2 stops", &TWO_STOPS),
        linear("linear gradient, 8 stops", &EIGHT_STOPS),
        radial("radial gradient, 2 stops", &TWO_STOPS),
        radial("radial gradient, 8 stops", &EIGHT_STOPS),
        bitmap(),
        pattern(),
    ]
}

fn linear(name: &'static str, stops: &[Vec4]) -> Scene {
    const START: Vec2 = vec2(6.0, 10.0);
    const END: Vec2 = vec2(60.0, 50.0);
    let attributes = format!(r#"x1="{}" y1="{}" x2="{}" y2="{}""#, START.x, START.y, END.x, END.y);
    let axis = END - START;
    let offset_at = |point: Vec2| (point - START).dot(axis) / axis.length_squared();
    Scene::svg(name, gradient("linearGradient", &attributes, stops), |center| {
        gradient_pixel(center, stops, offset_at)
    })
}

fn radial(name: &'static str, stops: &[Vec4]) -> Scene {
    const CENTER: Vec2 = vec2(20.0, 24.0);
    const RADIUS: f32 = 52.0;
    let attributes = format!(r#"cx="{}" cy="{}" r="{RADIUS}""#, CENTER.x, CENTER.y);
    let offset_at = |point: Vec2| point.distance(CENTER) / RADIUS;
    Scene::svg(name, gradient("radialGradient", &attributes, stops), |center| {
        gradient_pixel(center, stops, offset_at)
    })
}

/// Fills the picture with a gradient whose stops are evenly spaced.
fn gradient(tag: &str, attributes: &str, stops: &[Vec4]) -> String {
    let mut elements = format!(r#"<{tag} id="paint" gradientUnits="userSpaceOnUse" {attributes}>"#);
    for (number, color) in stops.iter().enumerate() {
        let offset = number as f32 / (stops.len() - 1) as f32;
        elements += &format!(r#"<stop offset="{offset}" stop-color="{}"/>"#, css(*color));
    }
    elements + &format!(r#"</{tag}><rect {} fill="url(#paint)"/>"#, placed(PICTURE))
}

/// Next to a stop, the colour at a pixel's centre is not its mean colour, and either is right.
fn gradient_pixel(center: Vec2, stops: &[Vec4], offset_at: impl Fn(Vec2) -> f32) -> Expected {
    const CELLS: u32 = 4;
    let color_at = |point| gradient_color(stops, offset_at(point));
    let sum: Vec4 = cell_centers(center, CELLS).map(color_at).sum();
    let mean = sum / (CELLS * CELLS) as f32;
    Expected::painted(color_at(center)).or(Expected::painted(mean))
}

fn gradient_color(stops: &[Vec4], offset: f32) -> Vec4 {
    let spans = stops.len() - 1;
    let place = offset.clamp(0.0, 1.0) * spans as f32;
    let span = (place as usize).min(spans - 1);
    stops[span].lerp(stops[span + 1], place - span as f32)
}

/// A bitmap with translucent texels, enlarged without smoothing.
fn bitmap() -> Scene {
    const TEXELS: u32 = 8;
    const PIXELS_PER_TEXEL: u32 = SIDE / TEXELS;
    let palette = [ORANGE, TEAL, PLUM * 0.6, WHITE, CLEAR];
    let texel_color = move |texel: UVec2| palette[(texel.x + 2 * texel.y) as usize % palette.len()];
    let draw = move |headless: &mut Headless| {
        let image =
            RgbaImage::from_fn(TEXELS, TEXELS, |x, y| Rgba(to_color(texel_color(uvec2(x, y))).to_array()));
        let data = STANDARD.encode(encode_png(&image)?);
        let place = placed(PICTURE);
        let element = format!(
            r#"<image {place} image-rendering="optimizeSpeed" href="data:image/png;base64,{data}"/>"#
        );
        let mut library = Library::new();
        let page = add_svg(&mut library, "bitmap", SIDE, &element)?;
        headless.bake(&library, 1.0)?;
        render(headless, &DrawList::from_iter([Sprite::new(page)]))
    };
    Scene::new("bitmap", draw, |point| Expected::painted(texel_color(point.as_uvec2() / PIXELS_PER_TEXEL)))
}

fn pattern() -> Scene {
    const CELL: Rect = area(0.0, 0.0, 20.0, 12.0);
    const BRICK: Rect = area(2.0, 3.0, 14.0, 10.0);
    let elements = format!(
        r#"<pattern id="paint" patternUnits="userSpaceOnUse" {}>{}</pattern><rect {} fill="url(#paint)"/>"#,
        placed(CELL),
        rect(BRICK, ORANGE),
        placed(PICTURE)
    );
    Scene::svg("pattern", elements, |point| Expected::painted(rect_at(point % CELL.size(), BRICK, ORANGE)))
}
