use std::time::Duration;

use spritekiln::Draw;

use super::*;

/// Checks that a mask keeps of a white picture just what it covers when it is drawn, and its inverse the rest.
#[track_caller]
fn check<D: Draw>(gpu: &mut Gpu, name: &str, camera: Camera, passes: usize, mask: impl Fn() -> D) {
    let drawn = render_through(gpu, camera, Color::TRANSPARENT, |list| list.push(mask()));
    assert!(coverage(&drawn) > 20.0, "{name}");
    let white = Sprite::rect(camera.visible_area().expanded([9.0; 2]));
    let kept = render_through(gpu, camera, Color::BLACK, |list| list.masked(mask(), |list| list.push(white)));
    assert_eq!(gpu.headless.stats().passes, passes, "{name}");
    let cut = render_through(gpu, camera, Color::BLACK, |list| {
        list.masked_outside(mask(), |list| list.push(white))
    });
    let greys = |level: fn(u8) -> u8| {
        RgbaImage::from_fn(drawn.width(), drawn.height(), |x, y| {
            let level = level(drawn[(x, y)][3]);
            Rgba([level, level, level, 255])
        })
    };
    // A coarse grid moves the quad of a drawn sprite, and a mask has no quad.
    let tolerance = ROUNDING.with_outliers_if_coarse(200);
    assert_alike(&format!("mask-{name}"), &greys(|alpha| alpha), &kept, tolerance);
    assert_alike(&format!("inverted-mask-{name}"), &greys(|alpha| 255 - alpha), &cut, tolerance);
}

#[test]
fn a_rectangle_masks_exactly_its_pixels() {
    let is_inside = |x: u32, y: u32| (8..40).contains(&x) && (16..24).contains(&y);
    let window = rect([8, 16], [32, 8], BLUE);
    for mut gpu in gpus() {
        let kept = render(&mut gpu, GREEN, |list| list.masked(window, |list| list.push(everywhere(RED))));
        assert_alike("window", &picture_of(|x, y| if is_inside(x, y) { RED } else { GREEN }), &kept, EXACT);
        let cut =
            render(&mut gpu, GREEN, |list| list.masked_outside(window, |list| list.push(everywhere(RED))));
        assert_alike("hole", &picture_of(|x, y| if is_inside(x, y) { GREEN } else { RED }), &cut, EXACT);
    }
}

#[test]
fn a_sprite_a_text_or_a_shape_masks_with_no_pass() {
    let mut library = space();
    let pixels = RgbaImage::from_fn(8, 8, |x, y| Rgba([9, 9, 9, (x * 30 + y * 5) as u8]));
    let ramp = add_bitmap(&mut library, "ramp", &pixels, sheet::Options::new());
    let ship = library.sprite("ship").unwrap();
    let word = TextStyle::new(&Font::default(), 36.0).layout("Hi!");
    let turned = camera().rotated(0.3).zoomed(1.3);
    for mut gpu in gpus() {
        gpu.headless.renderer().keep_baked(&library, 1.0, Duration::ZERO).unwrap();
        for camera in [camera(), turned] {
            check(&mut gpu, "ship", camera, 0, || {
                Sprite::new(ship).at([30.3, 33.0]).rotated(0.5).tinted(RED.with_alpha(0.8))
            });
            check(&mut gpu, "bitmap", camera, 0, || Sprite::new(ramp).at([12.0, 12.0]).scaled(5.0));
            check(&mut gpu, "text", camera, 0, || Sprite::new(&word).at([8.0, 8.0]));
            check(&mut gpu, "arc", camera, 0, || {
                Sprite::new(Shape::arc(16.0, 9.0, 1.0, 4.0)).at([32.0, 32.0])
            });
            check(&mut gpu, "soft", camera, 0, || {
                Sprite::new(Shape::circle(14.0).softened(12.0)).at([32.0, 32.0])
            });
        }
    }
}

#[test]
fn art_in_pieces_masks_with_no_pass() {
    let (library, id) = library_of(disc(140.0, RED));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, BakeOptions::new(1.0).page_size(128)).unwrap();
        check(&mut gpu, "pieces", Camera::with_scale(1.0, [300, 300]), 0, || {
            Sprite::new(id).at([150.0, 150.0])
        });
        gpu.headless.renderer().keep_baked(&library, 1.0, Duration::ZERO).unwrap();
        check(&mut gpu, "deep", Camera::with_scale(90.0, [300, 300]).looking_at([99.0, 99.0]), 0, || id);
    }
}

#[test]
fn any_other_mask_takes_one_pass() {
    let (library, id) = library_of(disc(8.0, RED));
    let star =
        DrawnPath::fill(Path::polygon([[32.0, 2.0], [50.0, 60.0], [2.0, 22.0], [62.0, 22.0], [14.0, 60.0]]));
    let trail = Mesh::rope(
        [[4.0, 4.0], [40.0, 20.0], [60.0, 60.0]],
        Rope::new(12.0).colored(Color::TRANSPARENT, RED),
    );
    let page = TextStyle::new(&Font::default(), 10.0).layout(&"many glyphs\n".repeat(5));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        check(&mut gpu, "path", camera(), 1, || Sprite::new(&star));
        check(&mut gpu, "mesh", camera(), 1, || Sprite::new(&trail));
        check(&mut gpu, "long-text", camera(), 1, || Sprite::new(&page));
        check(&mut gpu, "tiled", camera(), 1, || Sprite::tiled(id, Rect::new([8.0, 8.0], [48.0, 40.0])));
    }
}

#[test]
fn nested_masks_multiply_whichever_way_each_is_worked_out() {
    let half = Color::WHITE.with_alpha(0.5);
    let band = DrawnPath::fill(Path::rect(Rect::new([0.0, 8.0], [64.0, 40.0])));
    let expected = picture_of(|x, y| {
        let is_kept = (8..48).contains(&y) && x < 48;
        grey(f32::from(is_kept) * if x < 16 { 0.5 } else { 1.0 })
    });
    for mut gpu in gpus() {
        let image = render(&mut gpu, Color::BLACK, |list| {
            list.masked(rect([0, 0], [48, 64], RED), |list| {
                list.masked(Sprite::new(&band), |list| {
                    list.masked_outside(rect([0, 0], [16, 64], half), |list| {
                        list.push(everywhere(Color::WHITE))
                    });
                });
            });
        });
        assert_alike("nested-masks", &expected, &image, Tolerance::within(1));
        assert_eq!(gpu.headless.stats().passes, 1);
    }
}

#[test]
fn a_mask_applies_to_every_kind_of_sprite_and_they_keep_their_layers() {
    let (mut library, id) = library_of(square(64.0, RED));
    let blank = library.insert("blank", Asset::blank([64.0, 64.0])).unwrap();
    let whole = Rect::new([0.0; 2], [64.0; 2]);
    let middle = whole.center();
    let path = DrawnPath::fill(Path::rect(whole));
    let mesh = Mesh::grid(whole, [2, 2]).with_art(id);
    let mut retained = RetainedLayer::new();
    retained.push(Sprite::new(id).at(middle));
    let same = Effect::new("same.wgsl", "fn effect(pixel: Pixel) -> vec4f { return pixel.color; }").unwrap();
    let kinds: [&dyn Fn(&mut DrawList); 10] = [
        &|list| list.push(Sprite::new(id).at(middle)),
        &|list| list.push(Sprite::new(id).at(middle).blend(BlendMode::Copy)),
        &|list| list.push(Sprite::new(blank).at(middle)),
        &|list| list.push(Sprite::panel(id, whole)),
        &|list| list.push(same.on(everywhere(RED), [0.0; 4])),
        &|list| list.push(Sprite::new(Shape::circle(99.0)).tinted(RED)),
        &|list| list.push(Sprite::new(&path).tinted(RED)),
        &|list| list.push(Sprite::new(&mesh)),
        &|list| list.push(Sprite::new(&retained)),
        &|list| list.grouped(&GroupStyle::new(), |list| list.push(everywhere(RED))),
    ];
    let expected = picture_of(|x, y| match (x, y) {
        (_, ..8) => BLUE,
        (16..32, _) => RED,
        _ => GREEN,
    });
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        gpu.headless.renderer().render_to_sprite(&library, blank, &DrawList::new(), &camera(), RED).unwrap();
        for (index, kind) in kinds.iter().enumerate() {
            let image = render(&mut gpu, GREEN, |list| {
                list.push(rect([0, 0], [64, 8], BLUE).layer(1));
                list.masked(rect([16, 0], [16, 64], Color::WHITE), kind);
            });
            assert_alike(&format!("masked-kind-{index}"), &expected, &image, EXACT);
        }
    }
}

#[test]
fn a_mask_follows_a_letterboxed_camera_into_a_group() {
    let camera = Camera::fit([16.0, 32.0], [SIDE; 2]);
    let band = DrawnPath::fill(Path::rect(Rect::new([0.0, 4.0], [16.0, 20.0])));
    let expected = picture_of(|x, y| if (24..40).contains(&x) && (8..48).contains(&y) { RED } else { GREEN });
    for mut gpu in gpus() {
        let image = render_through(&mut gpu, camera, GREEN, |list| {
            list.grouped(&GroupStyle::new(), |list| {
                list.masked(rect([4, 0], [8, 32], BLUE), |list| {
                    list.masked(Sprite::new(&band), |list| list.push(rect([2, 2], [12, 28], RED)));
                });
            });
        });
        assert_alike("letterboxed-mask", &expected, &image, EXACT);
    }
}

#[test]
fn a_bad_mask_keeps_nothing_and_nesting_has_a_limit() {
    fn nest(list: &mut DrawList, depth: u32) {
        match depth {
            0 => list.push(everywhere(RED)),
            _ => list.masked(everywhere(BLUE), |list| nest(list, depth - 1)),
        }
    }
    for mut gpu in gpus() {
        let bad = Sprite::new(Shape::circle(f32::NAN));
        let image = render(&mut gpu, GREEN, |list| list.masked(bad, |list| list.push(everywhere(RED))));
        assert_eq!((color_at(&image, 9, 9), gpu.headless.stats().invalid), (GREEN, 1));
        for (depth, color, overflow) in [(8, RED, 0), (9, GREEN, 1)] {
            let image = render(&mut gpu, GREEN, |list| nest(list, depth));
            assert_eq!((color_at(&image, 9, 9), gpu.headless.stats().overflow), (color, overflow));
        }
        render(&mut gpu, GREEN, |list| {
            (0..4100).for_each(|_| {
                list.masked(rect([0, 0], [1, 1], RED), |list| list.push(rect([0, 0], [1, 1], RED)))
            })
        });
        assert_eq!(gpu.headless.stats().overflow, 4);
    }
}

#[test]
fn clearing_a_list_inside_a_mask_or_a_group_leaves_it_usable() {
    let restart = |list: &mut DrawList| {
        list.clear();
        list.extend([everywhere(BLUE), everywhere(RED)]);
    };
    for mut gpu in gpus() {
        let masked = render(&mut gpu, GREEN, |list| list.masked(rect([0, 0], [1, 1], RED), restart));
        let grouped = render(&mut gpu, GREEN, |list| {
            list.extend([everywhere(BLUE); 3]);
            list.grouped(&GroupStyle::new(), restart);
        });
        assert_eq!([color_at(&masked, 9, 9), color_at(&grouped, 9, 9)], [RED; 2]);
    }
}
