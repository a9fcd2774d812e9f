use std::time::Duration;

use super::*;

fn two_squares(list: &mut DrawList) {
    list.push(rect([24, 24], [24, 24], BLUE).layer(1));
    list.push(rect([8, 8], [24, 24], RED));
}

/// What [`two_squares`] paints, with nothing around it.
fn squares_at(x: u32, y: u32) -> Option<Color> {
    match (x, y) {
        (24..48, 24..48) => Some(BLUE),
        (8..32, 8..32) => Some(RED),
        _ => None,
    }
}

#[test]
fn a_group_fades_as_one_picture() {
    let expected = picture_of(|x, y| squares_at(x, y).map_or(GREEN, |color| GREEN.mix(color, 0.2)));
    for mut gpu in gpus() {
        let image =
            render(&mut gpu, GREEN, |list| list.grouped(&GroupStyle::new().opacity(0.2), two_squares));
        assert_alike("faded-group", &expected, &image, EXACT);
        assert_eq!((gpu.headless.stats().passes, gpu.headless.stats().sprites), (1, 2));
    }
}

#[test]
fn a_group_takes_one_blend_mode_tint_flash_or_effect() {
    let swap =
        Effect::new("swap.wgsl", "fn effect(pixel: Pixel) -> vec4f { return pixel.color.bgra; }").unwrap();
    let under = Color::hex(0x404040);
    let cases = [
        (GroupStyle::new().blend(BlendMode::Add), [0xff4040, 0x4040ff]),
        (GroupStyle::new().blend(BlendMode::Multiply), [0x400000, 0x000040]),
        (GroupStyle::new().tinted(Color::hex(0x330066)), [0x330000, 0x000066]),
        (GroupStyle::new().flashed(GREEN), [0xffff00, 0x00ffff]),
        (GroupStyle::new().effect(&swap, [0.0; 4]), [0x0000ff, 0xff0000]),
    ];
    for mut gpu in gpus() {
        for (style, [of_red, of_blue]) in &cases {
            let expected = picture_of(|x, y| {
                squares_at(x, y)
                    .map_or(under, |color| Color::hex(*if color == RED { of_red } else { of_blue }))
            });
            assert_alike(
                "group-style",
                &expected,
                &render(&mut gpu, under, |list| list.grouped(style, two_squares)),
                EXACT,
            );
        }
    }
}

#[test]
fn an_effect_on_a_group_spans_its_sprites_and_paints_in_its_margin() {
    let paint = "fn effect(pixel: Pixel) -> vec4f { return vec4f(pixel.uv.x, pixel.world.y / pixel.size.y / 2.0, 0.0, 1.0) * pixel.color.a; }";
    let paint = Effect::new("paint.wgsl", paint).unwrap();
    let shift = Effect::new(
        "shift.wgsl",
        "fn effect(pixel: Pixel) -> vec4f { return art_at(-pixel.parameters.xy); }",
    )
    .unwrap()
    .margin(14.0);
    let level = |share: f32| (share * 255.0).round() as u8;
    let painted = picture_of(|x, y| {
        squares_at(x, y)
            .map_or(BLUE, |_| Color::rgb(level((x as f32 - 7.5) / 40.0), level((y as f32 + 0.5) / 80.0), 0))
    });
    let shifted = picture_of(|x, y| squares_at(x.wrapping_sub(14), y + 3).unwrap_or(GREEN));
    for mut gpu in gpus() {
        let image = render(&mut gpu, BLUE, |list| {
            list.grouped(&GroupStyle::new().effect(&paint, [0.0; 4]), two_squares)
        });
        assert_alike("group-uv", &painted, &image, Tolerance::within(1));
        let style = GroupStyle::new().effect(&shift, [14.0, -3.0, 0.0, 0.0]);
        assert_alike(
            "group-margin",
            &shifted,
            &render(&mut gpu, GREEN, |list| list.grouped(&style, two_squares)),
            EXACT,
        );
    }
}

#[test]
fn a_plain_group_changes_nothing_whatever_it_holds_and_through_any_camera() {
    let library = space();
    let ship = library.sprite("ship").unwrap();
    let word = TextStyle::new(&Font::default(), 20.0).layout("Hi");
    let route = DrawnPath::polyline([[2.0, 60.0], [30.0, 40.0], [61.0, 58.0]], 3.0);
    let trail = Mesh::rope([[60.0, 2.0], [50.0, 30.0]], 6.0).with_art(ship);
    let mut retained = RetainedLayer::new();
    retained.push(Sprite::new(ship).at([50.0, 50.0]).scaled(0.4));
    let kinds: [&dyn Fn(&mut DrawList); 8] = [
        &|list| list.push(Sprite::new(ship).at([30.0, 30.0]).rotated(0.6)),
        &|list| list.push(Sprite::panel(ship, Rect::new([4.0, 20.0], [50.0, 20.0]))),
        &|list| list.push(Sprite::new(&word).at([20.0, 20.0])),
        &|list| {
            list.push(
                Sprite::new(Shape::circle(12.0).outlined_in_pixels(14.0).softened(3.0)).at([32.0, 32.0]),
            )
        },
        &|list| list.push(Sprite::new(&route)),
        &|list| list.push(Sprite::new(&trail)),
        &|list| list.push(Sprite::new(&retained)),
        &|list| list.push(Sprite::new(Light::point(20.0)).at([30.0, 30.0]).tinted(RED)),
    ];
    let cameras = [
        camera(),
        camera().rotated(0.7).zoomed(1.4),
        Camera::fit([64.0, 64.0], [90, 50]),
        camera().snapped(true),
    ];
    for mut gpu in gpus() {
        gpu.headless.renderer().keep_baked(&library, 1.0, Duration::ZERO).unwrap();
        for (camera, (index, kind)) in
            cameras.into_iter().flat_map(|camera| kinds.iter().enumerate().map(move |kind| (camera, kind)))
        {
            let expected = render_through(&mut gpu, camera, BLUE, kind);
            let nested = |list: &mut DrawList| {
                list.grouped(&GroupStyle::new(), |list| list.grouped(&GroupStyle::new(), kind))
            };
            assert_alike(
                &format!("plain-group-{index}"),
                &expected,
                &render_through(&mut gpu, camera, BLUE, nested),
                Tolerance::within(3),
            );
        }
    }
}

#[test]
fn a_group_has_one_place_in_the_order_and_takes_a_scissor() {
    for mut gpu in gpus() {
        for (style, color) in [(GroupStyle::new(), GREEN), (GroupStyle::new().layer(1), BLUE)] {
            let image = render(&mut gpu, Color::BLACK, |list| {
                list.grouped(&style, two_squares);
                list.push(everywhere(GREEN));
            });
            assert_eq!(color_at(&image, 40, 40), color);
        }
        let image = render(&mut gpu, Color::BLACK, |list| {
            list.y_sorted(|list| {
                list.push(rect([28, 0], [4, 64], GREEN));
                list.scissored(Rect::new([0.0, 0.0], [40.0, 64.0]), |list| {
                    list.grouped(&GroupStyle::new(), two_squares)
                });
                list.push(rect([24, 20], [2, 40], Color::WHITE));
            });
        });
        assert_eq!(
            [25, 30, 39, 40].map(|x| color_at(&image, x, 30)),
            [Color::WHITE, BLUE, BLUE, Color::BLACK]
        );
    }
}

#[test]
fn many_groups_share_one_pass_and_one_call_to_show_them() {
    let expected =
        picture_of(|x, y| if x % 4 < 3 && y % 4 < 2 { Color::hex(0x330000) } else { Color::BLACK });
    for mut gpu in gpus() {
        let image = render(&mut gpu, Color::BLACK, |list| {
            for [x, y] in (0..256).map(|index| [index % 16 * 4, index / 16 * 4]) {
                list.grouped(&GroupStyle::new().opacity(0.2), |list| {
                    list.extend([rect([x, y], [2, 2], RED), rect([x + 1, y], [2, 2], RED)])
                });
            }
            list.grouped(&GroupStyle::new(), |list| list.push(rect([900, 0], [2, 2], RED)));
        });
        assert_alike("many-groups", &expected, &image, EXACT);
        assert_eq!((gpu.headless.stats().passes, gpu.headless.stats().draw_calls), (1, 257));
    }
}

#[test]
fn a_bad_group_is_invalid_and_nesting_has_a_limit() {
    fn nest(list: &mut DrawList, depth: u32) {
        match depth {
            0 => list.push(everywhere(RED)),
            _ => list.grouped(&GroupStyle::new(), |list| nest(list, depth - 1)),
        }
    }
    let long = (0..70).fold(PostProcess::new(), |chain, _| chain.graded(ColorGrading::new()));
    for mut gpu in gpus() {
        for (depth, color, overflow) in [(8, RED, 0), (9, GREEN, 1)] {
            let image = render(&mut gpu, GREEN, |list| nest(list, depth));
            assert_eq!((color_at(&image, 9, 9), gpu.headless.stats().overflow), (color, overflow));
        }
        let image = render(&mut gpu, GREEN, |list| {
            list.grouped(&GroupStyle::new().opacity(f32::NAN), two_squares);
            list.post_processed(&PostProcess::new().blur(f32::INFINITY), two_squares);
            list.post_processed(&PostProcess::new().bloom(Bloom::new(-1.0)), two_squares);
            list.post_processed(&PostProcess::new().graded(ColorGrading::new().hue(f32::NAN)), two_squares);
            list.post_processed(&long, two_squares);
            list.grouped(&GroupStyle::new(), |_| ());
        });
        assert_alike("bad-groups", &picture_of(|_, _| GREEN), &image, EXACT);
        assert_eq!((gpu.headless.stats().invalid, gpu.headless.stats().overflow), (4, 2));
    }
}
