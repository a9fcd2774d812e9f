//! Scenes of the filter primitives that work on each pixel alone.

use image::RgbaImage;
use spritekiln::Rect;
use spritekiln::glam::{Vec3, Vec4, vec3, vec4};

use super::sample_art::{cards, cards_at, filtered};
use crate::doctor::color::{CLEAR, PLUM, css, mix_channels, to_linear, to_srgb};
use crate::doctor::expectation::{Expected, Statistic};
use crate::doctor::scene::{PICTURE, Scene, area, placed, rect_at};

/// The area of the flood that is the second input of a composite.
const BAND: Rect = area(2.0, 16.0, 62.0, 44.0);

pub fn scenes() -> Vec<Scene> {
    vec![color_matrix(), transfer(), linear_light(), composite_xor(), arithmetic(), blend(), turbulence()]
}

/// The cards, through a primitive that changes their colours and leaves what is clear alone.
fn recolored(name: &'static str, primitive: &str, recolor: fn(Vec3) -> Vec4) -> Scene {
    Scene::svg(name, filtered(primitive, &cards()), |point| {
        let source = cards_at(point);
        Expected::painted(if source == CLEAR { CLEAR } else { recolor(source.truncate()) })
    })
}

fn color_matrix() -> Scene {
    let primitive = r#"<feColorMatrix values="0 0.5 0.5 0 0  0.6 0 0 0 0.2  0 -1 0 0 1  0 0 0 0.8 0"/>"#;
    recolored("colour matrix", primitive, |Vec3 { x: red, y: green, z: blue }| {
        vec4(0.5 * green + 0.5 * blue, 0.6 * red + 0.2, 1.0 - green, 1.0) * 0.8
    })
}

fn transfer() -> Scene {
    let primitive = r#"<feComponentTransfer><feFuncR type="table" tableValues="1 0 1"/>
        <feFuncG type="gamma" exponent="2"/><feFuncB type="discrete" tableValues="0.9 0.3"/>
        <feFuncA type="linear" slope="0.8"/></feComponentTransfer>"#;
    recolored("component transfer", primitive, |Vec3 { x: red, y: green, z: blue }| {
        let table = (2.0 * red - 1.0).abs();
        let discrete = if blue < 0.5 { 0.9 } else { 0.3 };
        vec4(table, green * green, discrete, 1.0) * 0.8
    })
}

/// Averages pairs of channels, which gives far lighter colours in linear light than in sRGB.
fn linear_light() -> Scene {
    let primitive = r#"<feColorMatrix color-interpolation-filters="linearRGB"
        values="0.5 0.5 0 0 0  0 0.5 0.5 0 0  0.5 0 0.5 0 0  0 0 0 1 0"/>"#;
    recolored("filter in linear light", primitive, |color| {
        let light = color.map(to_linear);
        let mixed = light.midpoint(vec3(light.y, light.z, light.x));
        mixed.map(to_srgb).extend(1.0)
    })
}

/// The cards and a band, put together by a primitive. `start_tag` is its name and its own attributes.
fn combined(name: &'static str, start_tag: &str, combine: fn(Vec4, Vec4) -> Vec4) -> Scene {
    let primitives = format!(
        r#"<feFlood {} flood-color="{}" result="band"/><{start_tag} {} in="SourceGraphic" in2="band"/>"#,
        placed(BAND),
        css(PLUM),
        placed(PICTURE)
    );
    Scene::svg(name, filtered(&primitives, &cards()), |point| {
        Expected::painted(combine(cards_at(point), rect_at(point, BAND, PLUM)))
    })
}

fn composite_xor() -> Scene {
    combined("composite", r#"feComposite operator="xor""#, |cards, band| {
        cards * (1.0 - band.w) + band * (1.0 - cards.w)
    })
}

fn arithmetic() -> Scene {
    let start_tag = r#"feComposite operator="arithmetic" k1="0.3" k2="0.4" k3="0.2""#;
    combined("arithmetic composite", start_tag, |cards, band| 0.3 * cards * band + 0.4 * cards + 0.2 * band)
}

fn blend() -> Scene {
    combined("blend filter", r#"feBlend mode="difference""#, |cards, band| {
        if cards == CLEAR || band == CLEAR {
            return cards + band;
        }
        mix_channels(cards, band, |first, second| (first - second).abs())
    })
}

/// One octave of noise, made opaque. Its range, its mean and its spread follow from how Perlin noise is defined.
fn turbulence() -> Scene {
    /// Perlin noise stays within the square root of a half of 0, and fractal noise halves that.
    const REACH: f32 = std::f32::consts::FRAC_1_SQRT_2 / 2.0;
    let primitives = r#"<feTurbulence type="fractalNoise" baseFrequency="0.15" seed="3"/>
        <feColorMatrix values="1 0 0 0 0  0 1 0 0 0  0 0 1 0 0  0 0 0 0 1"/>"#;
    let grey = |level: f32| Expected::painted(Vec3::splat(level).extend(1.0));
    let expected = grey(0.5 - REACH).or(grey(0.5 + REACH));
    // Over an endless picture, the mean would be 127.5 levels and the standard deviation about 32.
    Scene::svg("turbulence", filtered(primitives, &cards()), |_| expected)
        .with_statistic(Statistic { name: "mean level", measure: mean_level, range: 120.0..=135.0 })
        .with_statistic(Statistic {
            name: "standard deviation",
            measure: standard_deviation,
            range: 26.0..=38.0,
        })
}

fn color_levels(picture: &RgbaImage) -> Vec<f32> {
    picture.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).map(f32::from).collect()
}

fn mean_level(picture: &RgbaImage) -> f32 {
    let levels = color_levels(picture);
    levels.iter().sum::<f32>() / levels.len() as f32
}

fn standard_deviation(picture: &RgbaImage) -> f32 {
    let mean = mean_level(picture);
    let levels = color_levels(picture);
    let squares: f32 = levels.iter().map(|level| (level - mean).powi(2)).sum();
    (squares / levels.len() as f32).sqrt()
}
