//! Scenes of the filter primitives that move pixels or read their neighbours.

use spritekiln::Rect;
use spritekiln::glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::sample_art::{LOWER_CARD, cards, cards_at, filtered};
use crate::doctor::color::{ORANGE, css};
use crate::doctor::expectation::Expected;
use crate::doctor::scene::{PICTURE, Scene, area, placed, rect, rect_at};

const LIGHT: Vec3 = vec3(20.0, 40.0, 30.0);

pub fn scenes() -> Vec<Scene> {
    vec![
        morphology("dilate", 1.0),
        morphology("erode", -1.0),
        convolve(),
        displace(),
        tile(),
        diffuse_lighting(),
        specular_lighting(),
    ]
}

/// `direction` is 1 if the operator moves edges outwards, and -1 if inwards.
fn morphology(operator: &'static str, direction: f32) -> Scene {
    const RADIUS: Vec2 = vec2(3.0, 5.0);
    let primitive = format!(r#"<feMorphology operator="{operator}" radius="{} {}"/>"#, RADIUS.x, RADIUS.y);
    let result = LOWER_CARD.expanded(RADIUS * direction);
    Scene::svg(operator, filtered(&primitive, &rect(LOWER_CARD, ORANGE)), |point| {
        Expected::painted(rect_at(point, result, ORANGE))
    })
}

fn convolve() -> Scene {
    let primitive = r#"<feConvolveMatrix order="3" kernelMatrix="1 0 0  0 2 0  0 5 0" edgeMode="none"/>"#;
    Scene::svg("convolve", filtered(primitive, &cards()), |point| {
        // SVG turns the kernel by half a turn, and divides by its sum.
        let sum = cards_at(point + Vec2::ONE) + 2.0 * cards_at(point) + 5.0 * cards_at(point - Vec2::Y);
        Expected::painted(sum / 8.0)
    })
}

/// The map is red on the left and green on the right, so the two halves move opposite ways.
fn displace() -> Scene {
    const LEFT_HALF: Rect = area(0.0, 0.0, 32.0, 64.0);
    const SCALE: f32 = 8.0;
    let primitives = format!(
        r##"<feFlood flood-color="#0f0" result="green"/><feFlood {} flood-color="#f00"/><feComposite in2="green"/>
        <feDisplacementMap in="SourceGraphic" scale="{SCALE}" xChannelSelector="R" yChannelSelector="G"/>"##,
        placed(LEFT_HALF)
    );
    Scene::svg("displace", filtered(&primitives, &cards()), |point| {
        let map = if LEFT_HALF.contains(point) { Vec2::X } else { Vec2::Y };
        Expected::painted(cards_at(point + SCALE * (map - 0.5)))
    })
}

fn tile() -> Scene {
    const CELL: Rect = area(20.0, 16.0, 44.0, 30.0);
    let primitives = format!(r#"<feOffset {}/><feTile {}/>"#, placed(CELL), placed(PICTURE));
    Scene::svg("tile", filtered(&primitives, &cards()), |point| {
        let in_cell = CELL.min + (point - CELL.min).rem_euclid(CELL.size());
        Expected::painted(cards_at(in_cell))
    })
}

fn diffuse_lighting() -> Scene {
    lighting("diffuse lighting", "feDiffuseLighting", "", |to_light| {
        (ORANGE.truncate() * to_light.z).extend(1.0)
    })
}

fn specular_lighting() -> Scene {
    const EXPONENT: i32 = 6;
    let attributes = format!(r#"specularExponent="{EXPONENT}""#);
    lighting("specular lighting", "feSpecularLighting", &attributes, |to_light| {
        let halfway = (to_light + Vec3::Z).normalize();
        let color = ORANGE.truncate() * halfway.z.powi(EXPONENT);
        color.extend(color.max_element())
    })
}

/// A flat surface under a point light. `shade` is given the direction to the light.
fn lighting(name: &'static str, tag: &str, attributes: &str, shade: fn(Vec3) -> Vec4) -> Scene {
    let Vec3 { x, y, z } = LIGHT;
    let primitive = format!(
        r#"<{tag} {attributes} surfaceScale="0" lighting-color="{}"><fePointLight x="{x}" y="{y}" z="{z}"/></{tag}>"#,
        css(ORANGE)
    );
    let lit = |point: Vec2| Expected::painted(shade((LIGHT - point.extend(0.0)).normalize()));
    // SVG does not say whether a pixel is lit at its centre or at its corner.
    Scene::svg(name, filtered(&primitive, &cards()), |center| lit(center).or(lit(center - 0.5)))
}
