use std::f32::consts::TAU;

use super::*;

/// How much of a band of pixels a Gaussian blur brings to one pixel.
fn blurred_band(band: std::ops::Range<i32>, pixel: u32, deviation: f32) -> f32 {
    let weight = |offset: i32| (-0.5 * (offset as f32 / deviation).powi(2)).exp();
    let total: f32 = (-400..=400).map(weight).sum();
    band.map(|other| weight(other - pixel as i32)).sum::<f32>() / total
}

fn blurred_square(side: u32, square: std::ops::Range<i32>, deviation: f32) -> RgbaImage {
    let shares = Vec::from_iter((0..side).map(|pixel| blurred_band(square.clone(), pixel, deviation)));
    RgbaImage::from_fn(side, side, |x, y| Rgba(grey(shares[x as usize] * shares[y as usize]).to_array()))
}

#[test]
fn a_blur_is_a_gaussian_over_a_view_and_over_a_group() {
    let camera = Camera::with_scale(2.0, [256, 256]);
    let square = |list: &mut DrawList| list.push(rect([47, 47], [32, 32], Color::WHITE));
    for mut gpu in gpus() {
        // The wider ones work on a halved picture.
        for (radius, levels) in [(0.0, 0), (0.4, 1), (2.0, 1), (3.0, 3), (9.0, 3)] {
            let expected = blurred_square(256, 94..158, f32::max(radius * 2.0, 0.01));
            let chain = PostProcess::new().blur(radius);
            let view =
                render_through(&mut gpu, camera, Color::BLACK, |list| list.post_processed(&chain, square));
            assert_alike(&format!("blur-{radius}"), &expected, &view, Tolerance::within(levels));
            let style = GroupStyle::new().post_processed(&chain);
            let group = render_through(&mut gpu, camera, Color::BLACK, |list| list.grouped(&style, square));
            assert_alike(&format!("group-blur-{radius}"), &view, &group, Tolerance::within(1));
        }
    }
}

#[test]
fn a_blur_does_not_darken_the_edges_of_the_view() {
    for mut gpu in gpus() {
        for radius in [2.0, 30.0, 1e9] {
            let camera = Camera::with_scale(1.0, [61, 45]);
            let chain = PostProcess::new().blur(radius);
            let image = render_through(&mut gpu, camera, BLUE, |list| {
                list.post_processed(&chain, |list| list.push(everywhere(RED)))
            });
            assert!(image.pixels().all(|pixel| pixel.0 == RED.to_array()), "{radius}");
        }
    }
}

#[test]
fn a_zoom_stays_sharp_and_does_not_change_a_views_blur() {
    let library = space();
    let ship = library.sprite("ship").unwrap();
    let zoomed = Camera::with_scale(1.0, [SIDE; 2]).zoomed(16.0).looking_at([2.0, 2.0]);
    for mut gpu in gpus() {
        gpu.headless.renderer().keep_baked(&library, 1.0, std::time::Duration::ZERO).unwrap();
        let expected = render_through(&mut gpu, zoomed, BLUE, |list| list.push(ship));
        let unchanged = PostProcess::new().graded(ColorGrading::new());
        let image = render_through(&mut gpu, zoomed, BLUE, |list| {
            list.post_processed(&unchanged, |list| list.push(ship))
        });
        assert_alike("sharp-zoom", &expected, &image, Tolerance::within(1));

        let blur = PostProcess::new().blur(3.0);
        let image = render_through(&mut gpu, zoomed, Color::BLACK, |list| {
            list.post_processed(&blur, |list| list.push(rect([1, 1], [2, 2], Color::WHITE)))
        });
        assert_alike("zoomed-blur", &blurred_square(SIDE, 16..48, 3.0), &image, Tolerance::within(1));
    }
}

#[test]
fn bloom_adds_a_blur_of_only_what_is_bright() {
    let dim = Color::hex(0x000066);
    let expected = picture_of(|x, y| {
        let glow = 1.5 * blurred_band(16..32, x, 3.0) * blurred_band(16..32, y, 3.0);
        let is_bright = (16..32).contains(&x) && (16..32).contains(&y);
        let red = if is_bright { 255 } else { (glow.min(1.0) * 255.0).round() as u8 };
        Color::rgb(red, 0, if x >= 48 { 0x66 } else { 0 })
    });
    let chain = PostProcess::new().bloom(Bloom::new(3.0).threshold(0.5).intensity(1.5));
    for mut gpu in gpus() {
        let image = render(&mut gpu, Color::BLACK, |list| {
            list.post_processed(&chain, |list| {
                list.extend([rect([16, 16], [16, 16], RED), rect([48, 0], [16, 64], dim)])
            });
        });
        assert_alike("bloom", &expected, &image, ROUNDING);
    }
}

#[test]
fn colour_grading_follows_its_formulas_in_order() {
    let grading = ColorGrading::new();
    let cases = [
        (grading.brightness(0.5), 0x66331a),
        (grading.contrast(2.0), 0xff4c00),
        (grading.saturation(0.0), 0x787878),
        (grading.hue(TAU / 3.0), 0x33cc66),
        (grading.toned(BLUE, Color::hex(0xff00ff)), 0xcc00ff),
        (grading.contrast(0.0).brightness(0.5), 0x404040),
    ];
    for mut gpu in gpus() {
        for (grading, color) in cases {
            let chain = PostProcess::new().graded(grading);
            let image = render(&mut gpu, GREEN, |list| {
                list.post_processed(&chain, |list| list.push(rect([0, 0], [32, 64], Color::hex(0xcc6633))))
            });
            assert_alike(
                "grading",
                &picture_of(|x, _| if x < 32 { Color::hex(color) } else { GREEN }),
                &image,
                Tolerance::within(1),
            );
        }
    }
}

fn vignetted(size: [u32; 2], x: u32, y: u32) -> f32 {
    let uv = vec2((x as f32 + 0.5) / size[0] as f32, (y as f32 + 0.5) / size[1] as f32);
    let along = (((uv - 0.5).length() * 2f32.sqrt() - 0.4) / 0.6).clamp(0.0, 1.0);
    1.0 - 0.8 * along * along * (3.0 - 2.0 * along)
}

#[test]
fn a_vignette_darkens_the_view_and_a_hud_stays_above_it() {
    let chain = PostProcess::new().vignette(Vignette::new(0.8));
    let expected = picture_of(|x, y| if x < 8 && y < 8 { RED } else { grey(vignetted([SIDE; 2], x, y)) });
    for mut gpu in gpus() {
        let image = render(&mut gpu, Color::WHITE, |list| {
            list.post_processed(&chain, |list| {
                list.extend([rect([0, 0], [32, 64], Color::WHITE).layer(9), rect([0, 0], [1, 1], BLUE)])
            });
            list.push(rect([0, 0], [8, 8], RED));
        });
        assert_alike("vignette", &expected, &image, Tolerance::within(1));
        assert_eq!(gpu.headless.stats().passes, 1);
    }
}

#[test]
fn the_steps_of_a_chain_run_in_order() {
    let effect = |body: &str| {
        Effect::new("step.wgsl", &format!("fn effect(pixel: Pixel) -> vec4f {{ return {body}; }}")).unwrap()
    };
    let swap = effect("pixel.color.gbra");
    let keep_blue = effect("pixel.color * vec4f(0.0, 0.0, 1.0, 1.0)");
    for mut gpu in gpus() {
        for (first, second, color) in [(&swap, &keep_blue, BLUE), (&keep_blue, &swap, Color::BLACK)] {
            let chain = PostProcess::new()
                .effect(first, [0.0; 4])
                .blur(8.0)
                .effect(second, [0.0; 4])
                .graded(ColorGrading::new());
            let image = render(&mut gpu, GREEN, |list| {
                list.post_processed(&chain, |list| list.push(everywhere(RED)))
            });
            assert_alike("chain", &picture_of(|_, _| color), &image, EXACT);
        }
    }
}

#[test]
fn a_picture_that_is_drawn_in_tiles_has_no_seam_and_one_vignette() {
    let size = [4300, 8];
    let chain = PostProcess::new().blur(10.0).vignette(Vignette::new(0.8));
    let bands = [1990..2040, 2050..2110, 3900..4100];
    let shares = Vec::from_iter(
        (0..size[0]).map(|x| bands.iter().map(|band| blurred_band(band.clone(), x, 10.0)).sum::<f32>()),
    );
    let expected = RgbaImage::from_fn(size[0], size[1], |x, y| {
        Rgba(grey(shares[x as usize] * vignetted(size, x, y)).to_array())
    });
    for mut gpu in gpus() {
        let image = render_through(&mut gpu, Camera::with_scale(1.0, size), Color::BLACK, |list| {
            let bars =
                bands.iter().map(|band| rect([band.start as u32, 0], [band.len() as u32, 8], Color::WHITE));
            list.post_processed(&chain, |list| list.extend(bars));
        });
        assert_alike("tiled-chain", &expected, &image, Tolerance::within(3));
    }
}
