//! WGSL of a game's own.

use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

fn effect(body: &str) -> spritekiln::Result<Effect> {
    Effect::new("test.wgsl", &format!("fn effect(pixel: Pixel) -> vec4f {{\n{body}\n}}"))
}

#[test]
fn an_effect_reads_its_place_and_its_parameters_and_a_run_is_one_draw_call() {
    let (library, id) = library_of(square(16.0, RED));
    let paint = effect(
        "return vec4f(pixel.uv.x, pixel.world.y / pixel.size.y, pixel.parameters.z, 1.0) * pixel.color.a;",
    )
    .unwrap();
    let sprites = || {
        (0..2).map(|number| {
            paint.on(Sprite::new(id).at([8.0 + 16.0 * number as f32, 8.0]), [0.0, 0.0, number as f32, 0.0])
        })
    };
    let share = |at: u32| ((at as f32 + 0.5) / 32.0 * 255.0).round() as u8;
    let expected =
        RgbaImage::from_fn(64, 32, |x, y| Rgba([share(x % 32), share(y), (x / 32 * 255) as u8, 255]));
    for mut gpu in gpus() {
        assert_alike(
            "effect",
            &expected,
            &gpu.picture(&library, sprites(), Camera::with_scale(2.0, [64, 32]), BLUE),
            ROUNDING,
        );
        assert_eq!(gpu.headless.stats().draw_calls, 1);
    }
}

#[test]
fn an_effect_reads_the_art_elsewhere_and_paints_in_its_margin_but_never_sees_a_neighbour() {
    let mut library = space();
    let id = library.insert("disc", Drawing::new(disc(10.0, GREEN)).unwrap()).unwrap();
    // `shade` and `view` are names that the sprite shader has too.
    let source = "const view = 1.0; fn shade(by: vec2f) -> vec4f { return art_at(-by) * view; }
                  fn effect(pixel: Pixel) -> vec4f { return shade(pixel.parameters.xy); }";
    let shift = Effect::new("shift.wgsl", source).unwrap().margin(8.0);
    let (sprite, camera) = (Sprite::new(id).at([24.0, 24.0]), Camera::with_scale(1.0, [48, 48]));
    for mut gpu in gpus() {
        let expected = gpu.picture(&library, [sprite.at([31.0, 18.0])], camera, BLUE);
        assert_alike(
            "shifted",
            &expected,
            &gpu.draw([shift.on(sprite, [7.0, -6.0, 0.0, 0.0])], camera, BLUE),
            ROUNDING,
        );
    }
}

#[test]
fn a_broken_effect_is_an_error_that_names_the_line() {
    let cases = [
        (effect("return pixel.colour;"), "test.wgsl: line 2"),
        (effect("return vec4f(1.0)"), "test.wgsl: line 3"),
        (effect("return pixel.uv;"), "test.wgsl: line 2"),
        (Effect::new("test.wgsl", ""), "must define `fn effect"),
        (
            Effect::new("test.wgsl", "fn effect(color: vec4f) -> f32 { return 1.0; }"),
            "must define `fn effect",
        ),
        (Effect::new("test.wgsl", "fn effect(pixel: Pixel) -> vec4f { /* "), "test.wgsl"),
        (
            effect("return extra; } @group(2) @binding(0) var<uniform> extra: vec4f; fn other() {"),
            "no bindings",
        ),
    ];
    for (outcome, part) in cases {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(part), "{part} in: {message}");
    }
}
