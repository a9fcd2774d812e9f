//! Blend modes of layers, by fixed-function blending and from copies of the backdrop, against their formulas.

use spritekiln::glam::{Vec3, Vec4};

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

fn blend(mode: &str, source: Vec4, backdrop: Vec4) -> Vec4 {
    let (top, under) = (source.truncate() / source.w, backdrop.truncate() / backdrop.w.max(1e-6));
    let mixed = match mode {
        "multiply" => top * under,
        "screen" => top + under - top * under,
        "exclusion" => top + under - 2.0 * top * under,
        "difference" => (top - under).abs(),
        "darken" => top.min(under),
        _ => return (source + backdrop).min(Vec4::ONE),
    };
    (top.lerp(mixed, backdrop.w) * source.w).extend(source.w) + backdrop * (1.0 - source.w)
}

#[test]
fn random_stacks_of_translucent_blending_shapes_follow_the_formulas() {
    let modes = ["multiply", "screen", "exclusion", "difference", "darken", "plus-lighter"];
    for mut gpu in gpus() {
        for seed in 0..6 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut expected = [[Vec4::ZERO; 24]; 24];
            let mut body = String::new();
            for _ in 0..24 {
                let [x, y] = [(); 2].map(|()| random.usize(0..17));
                let [red, green, blue] = [(); 3].map(|()| random.u8(..));
                let mode = modes[random.usize(..modes.len())];
                let rect = |left: usize, width: usize| {
                    format!(
                        r#"<rect x="{left}" y="{y}" width="{width}" height="8" fill="rgb({red},{green},{blue})"/>"#
                    )
                };
                // A lone shape blends as it is, and a group through a surface.
                let shapes = if random.bool() { rect(x, 8) } else { rect(x, 5) + &rect(x + 3, 5) };
                body += &format!(r#"<g opacity=".6" style="mix-blend-mode:{mode}">{shapes}</g>"#);
                let source = (Vec3::new(red.into(), green.into(), blue.into()) / 255.0).extend(1.0) * 0.6;
                for pixel in expected[y..y + 8].iter_mut().flat_map(|row| &mut row[x..x + 8]) {
                    *pixel = blend(mode, source, *pixel);
                }
            }
            for (x, y, pixel) in gpu.page(&document(24, &body), 1.0).enumerate_pixels() {
                let straight = Vec4::from(pixel.0.map(f32::from));
                let actual = (straight.truncate() * straight.w / 255.0).extend(straight.w);
                let wanted = expected[y as usize][x as usize] * 255.0;
                assert!(actual.abs_diff_eq(wanted, 4.0), "seed {seed} at {x}, {y}: {actual}, not {wanted}");
            }
        }
    }
}

#[test]
fn a_long_stroke_with_a_blend_mode_blends_once() {
    let zigzag: String = (0..200).map(|step| format!("L{} {}", step as f32 * 0.1, step % 2 * 20)).collect();
    let body = format!(
        r##"<rect width="20" height="20" fill="#c86432"/><path d="M0 0{zigzag}" fill="none" stroke="#8080ff" stroke-width="4" style="mix-blend-mode:multiply"/>"##
    );
    for mut gpu in gpus() {
        assert!(difference(&gpu.page(&document(20, &body), 1.0)[(10, 10)], &[100, 50, 50, 255].into()) <= 1);
    }
}

#[test]
fn a_blending_layer_between_two_abutting_shapes_opens_no_hairline() {
    let body = r#"<path d="M0 0H40L0 40z"/><rect x="2" y="2" width="9" height="9" fill="red" style="mix-blend-mode:overlay"/><path d="M40 40H0L40 0z"/>"#;
    for mut gpu in gpus() {
        assert!(gpu.page(&document(40, body), 1.35).pixels().all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn a_nearly_opaque_group_still_hides_the_backdrop_from_its_children() {
    let inner = r#"<rect width="4" height="4" fill="blue" style="mix-blend-mode:multiply"/>"#;
    let body = format!(r#"<rect width="4" height="4" fill="red"/><g opacity=".999">{inner}</g>"#);
    for mut gpu in gpus() {
        assert_eq!(gpu.page(&document(4, &body), 1.0)[(2, 2)].0, BLUE.to_array());
    }
}
