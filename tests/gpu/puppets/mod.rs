//! Puppets. Poses are held to transforms worked out by hand, and pictures to those of whole frames.

mod baking;
mod drawing;
mod faults;
mod lottie;
mod poses;
mod svg;
mod worlds;

use std::time::Duration;

use serde_json::{Value, json};
use spritekiln::Draw;
use spritekiln::image::{RgbaImage, imageops};
use spritekiln::lottie::Options;
use spritekiln::prelude::*;
use spritekiln_animate::internal::PuppetExt;

use crate::compare::{Outliers, Tolerance, assert_alike};
use crate::gpu::Gpu;
use crate::lottie_files::*;

const SCOUT: &str = include_str!("../../../assets/scout.json");

/// A part that is turned, or lies between pixels, has softer edges than a whole frame. So both pictures are averaged
/// over squares of four pixels, in which a shift of one pixel still shows.
#[track_caller]
pub fn assert_alike_but_softer(name: &str, expected: &RgbaImage, actual: &RgbaImage) {
    let averaged = |image: &RgbaImage| {
        let over_grey = RgbaImage::from_fn(image.width(), image.height(), |x, y| {
            let [red, green, blue, alpha] = image[(x, y)].0.map(u32::from);
            let shown = |channel: u32| ((channel * alpha + 128 * (255 - alpha)) / 255) as u8;
            [shown(red), shown(green), shown(blue), 255].into()
        });
        imageops::thumbnail(&over_grey, image.width() / 4, image.height() / 4)
    };
    let tolerance = Tolerance { channel: 8, outliers: Outliers { count: usize::MAX, moved_samples: 2 } };
    assert_alike(name, &averaged(expected), &averaged(actual), tolerance);
}

/// Bakes what the sprites need, as a game does, and draws them.
pub fn picture(
    gpu: &mut Gpu,
    library: &Library,
    sprites: impl IntoIterator<Item = impl Draw>,
    camera: Camera,
) -> RgbaImage {
    gpu.headless.renderer().keep_baked(library, camera.pixels_per_unit(), Duration::ZERO).unwrap();
    let image = gpu.draw(sprites, camera, Color::TRANSPARENT);
    assert_eq!(gpu.headless.stats().missing, 0);
    image
}

/// The reasons of all its live parts.
pub fn live_reasons(puppet: &Puppet) -> Vec<&str> {
    puppet.parts().flat_map(|part| part.live_reasons).collect()
}

/// A puppet whose own space is that of its composition.
fn puppet_of(animation: &Value) -> (Library, Puppet) {
    let library = read(Options::new().puppets().anchor([0.0, 0.0]), animation.to_string()).unwrap();
    assert_eq!(library.warnings(), []);
    let puppet = library.puppet("wave").unwrap();
    (library, puppet)
}

#[track_caller]
fn assert_near(actual: Option<Vec2>, expected: [f32; 2]) {
    assert!(actual.is_some_and(|actual| actual.abs_diff_eq(expected.into(), 0.01)), "{actual:?}");
}

/// A figure of blocks in a composition of 200 x 200, with a second of `rest` and a second of `wave`.
///
/// | Part | Parent | Place | Waving | Art |
/// | --- | --- | --- | --- | --- |
/// | body | | 100, 100 | at 120, 100 | red |
/// | leg | body | 0, 20 | turned by 60 degrees | blue |
/// | arm | body | 10, -20 | turned by 90 degrees | green |
/// | hand | arm | 30, 0 | | yellow |
/// | point_tip | hand | 6, 8 | | |
/// | hitbox_fist | hand | 0, 0 | | a square of 10 |
///
/// `body_scale` is in percent.
fn figure(body_scale: [i32; 2]) -> Value {
    let switching = |rest: Value, waving: Value| moving(rest, waving, json!({"h": 1}));
    let part = |name: &str, index: u8, parent: u8, transform: Value, area: [f64; 4], color: [u8; 3]| {
        let parent = (parent > 0).then_some(parent);
        with(
            layer(json!([rect(area), fill(color)])),
            json!({"nm": name, "ind": index, "parent": parent, "ks": transform}),
        )
    };
    let limb = |place: [i32; 2], degrees: i32| json!({"p": still(place), "r": switching(json!([0]), json!([degrees]))});
    let body = json!({"p": switching(json!([100, 100]), json!([120, 100])), "s": still(body_scale)});
    let layers = json!([
        {"ty": 3, "nm": "point_tip", "parent": 4, "ks": {"p": still([6, 8])}},
        part("hitbox_fist", 5, 4, json!({}), [-5.0, -5.0, 10.0, 10.0], [1, 0, 1]),
        part("hand", 4, 3, json!({"p": still([30, 0])}), [-4.0, -4.0, 8.0, 8.0], [1, 1, 0]),
        part("arm", 3, 1, limb([10, -20], 90), [0.0, -2.0, 30.0, 4.0], [0, 1, 0]),
        part("leg", 2, 1, limb([0, 20], 60), [-2.0, 0.0, 4.0, 30.0], [0, 0, 1]),
        part("body", 1, 0, body, [-10.0, -20.0, 20.0, 40.0], [1, 0, 0]),
    ]);
    let markers = json!([{"cm": "rest", "tm": 0, "dr": 10}, {"cm": "wave", "tm": 10, "dr": 10}]);
    with(animation(layers), json!({"w": 200, "h": 200, "markers": markers}))
}
