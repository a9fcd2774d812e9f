use spritekiln::Alpha;
use spritekiln::glam::Affine2;

use super::*;

/// A transform is applied on the GPU, which may round otherwise than the CPU does.
const TRANSFORMED: Tolerance = Tolerance { channel: 3, outliers: Outliers::at_most(12) };

fn any_sprite(random: &mut fastrand::Rng, arts: &[SpriteId], reach: f32) -> Sprite {
    let place = vec2(random.f32(), random.f32()) * reach;
    let art = arts[random.usize(..arts.len())];
    let sprite = match random.u8(..12) {
        0 => Sprite::rect(Rect::centered(place, [9.0, 5.0])),
        1 => Sprite::seamless(art, Rect::new(place.round(), [8.0; 2])),
        2 => Sprite::new(art).at(place).flashed(Color::WHITE.with_alpha(0.5)),
        3 => Sprite::new(art).at(place).blend(BlendMode::Add),
        4 => Sprite::new(art).at(place).scaled(0.25),
        _ => Sprite::new(art).at(place).rotated(random.f32() * 6.0).scaled(0.5).flipped_x(random.bool()),
    };
    sprite.tinted(Color::rgb(random.u8(..), random.u8(..), 255)).layer(random.i32(-1..2))
}

fn arts(library: &Library) -> [SpriteId; 3] {
    library.sprites_named(["gem", "heart", "bolt"]).unwrap()
}

#[test]
fn a_layer_has_the_pixels_of_a_list_through_edits_bakes_and_zooms() {
    let library = space();
    for mut gpu in gpus() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut layer = RetainedLayer::new();
        let mut sprites = Vec::new();
        for round in 0..16 {
            for _ in 0..[400, 3, 300, 0][round % 4] {
                let sprite = any_sprite(&mut random, &arts(&library), SIDE as f32);
                let chosen = random.usize(..sprites.len().max(1));
                match random.u8(..if round < 8 { 8 } else { 3 }) {
                    0 if !sprites.is_empty() => {
                        let (id, old) = &mut sprites[chosen];
                        assert!(layer.set(*id, sprite));
                        *old = sprite;
                    }
                    1 | 2 if sprites.len() > 50 => assert!(layer.remove(sprites.remove(chosen).0)),
                    _ => sprites.push((layer.push(sprite), sprite)),
                }
            }
            let camera = camera().zoomed([1.0, 0.6, 2.5][round % 3]).snapped(round % 5 == 4);
            if round % 8 < 4 {
                gpu.headless.bake(&library, BakeOptions::new(1.0).mip_levels(round as u32 % 2)).unwrap();
            } else {
                follow(&mut gpu, &library);
            }
            let (picture, stats) = show(&mut gpu, &layer, camera);
            let expected = gpu.draw(sprites.iter().map(|(_, sprite)| *sprite), camera, Color::BLACK);
            assert_eq!(gpu.headless.stats().baked_texels, 0);
            assert_alike(&format!("layer-{round}"), &expected, &picture, EXACT);
            assert_eq!((stats.sprites, stats.missing), (sprites.len(), 0));
        }
    }
}

#[test]
fn a_layer_takes_a_transform_a_tint_a_scissor_and_an_effect_and_keeps_its_place_among_other_sprites() {
    let library = space();
    let swap = Effect::new(
        "swap",
        "fn effect(pixel: Pixel) -> vec4f { return pixel.color.gbra * pixel.parameters; }",
    );
    let swap = swap.unwrap();
    let mut random = fastrand::Rng::with_seed(4);
    let sprites = Vec::from_iter(
        (0..300).map(|_| any_sprite(&mut random, &arts(&library), 80.0).layer(0).tinted(Color::WHITE)),
    );
    let layer = RetainedLayer::from_iter(sprites.iter().copied());
    let bar = |y: f32, layer: i32| Sprite::rect(Rect::new([0.0, y], [128.0, 6.0])).tinted(RED).layer(layer);
    let pose = Affine2::from_scale_angle_translation(Vec2::splat(1.25), 0.4, vec2(40.0, -10.0));
    let (tint, scissor) = (Color::rgb(255, 128, 60), Rect::new([10.0; 2], [90.0; 2]));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let mut retained = DrawList::from_iter([bar(20.0, 2), bar(40.0, 1)]);
        let mut plain = retained.clone();
        retained.push(Sprite::new(&layer).transformed(pose).tinted(tint).layer(1));
        plain.extend(sprites.iter().map(|sprite| sprite.transformed(pose).tinted(tint).layer(1)));
        retained.scissored(scissor, |list| {
            list.push(swap.on(Sprite::new(&layer).at([50.0; 2]).layer(3), [0.5; 4]))
        });
        plain.scissored(scissor, |list| {
            let moved = Affine2::from_translation(Vec2::splat(50.0));
            list.extend(sprites.iter().map(|sprite| swap.on(sprite.transformed(moved).layer(3), [0.5; 4])));
        });
        let pictures = [plain, retained].map(|mut list| {
            list.push(bar(60.0, 1));
            gpu.headless.render(&list, &camera(), BLUE).unwrap()
        });
        assert_alike("placed", &pictures[0], &pictures[1], TRANSFORMED);
    }
}

#[test]
fn texts_panels_textures_blend_modes_and_art_in_pieces_are_drawn_too() {
    let mut library = space();
    let [gem, planet] = library.sprites_named(["gem", "planet"]).unwrap();
    let screen = library.insert("screen", Asset::blank([30.0; 2])).unwrap();
    let label = TextStyle::new(&Font::default(), 16.0).layout("Hello");
    let label = Sprite::new(&label).at([20.0, 90.0]).layer(1);
    let odd_ones = [
        Sprite::panel(gem, Rect::new([5.0; 2], [70.0, 30.0])),
        Sprite::new(screen).at([100.0, 30.0]),
        Sprite::new(gem).at([64.0; 2]).blend(BlendMode::Multiply),
        Sprite::new(planet).at([64.0; 2]).tinted(Color::WHITE.with_alpha(0.5)),
    ];
    for mut gpu in gpus() {
        gpu.headless.bake(&library, BakeOptions::new(1.0).page_size(64)).unwrap();
        assert!(gpu.headless.renderer().regions(planet).len() > 1);
        let texture = gpu.texture(8, spritekiln::wgpu::TextureFormat::Rgba8Unorm, 1);
        let layout =
            spritekiln::wgpu::TexelCopyBufferLayout { bytes_per_row: Some(32), ..Default::default() };
        gpu.queue.write_texture(texture.as_image_copy(), &noise(8, 8, 1), layout, texture.size());
        gpu.headless.renderer().set_texture(&library, screen, &texture, Alpha::Straight).unwrap();

        // Each odd one is in a block of its own, between blocks that the GPU draws.
        let mut random = fastrand::Rng::with_seed(5);
        let mut sprites = Vec::new();
        for odd in odd_ones {
            sprites.extend(
                (0..511).map(|_| Sprite::new(gem).at(vec2(random.f32(), random.f32()) * 128.0).scaled(0.1)),
            );
            sprites.push(odd);
        }
        let mut layer = RetainedLayer::from_iter(sprites.iter().copied());
        let mut list = DrawList::from_iter(sprites);
        layer.push(label);
        list.push(label);
        let expected = gpu.headless.render(&list, &camera(), Color::BLACK).unwrap();
        assert_alike("odd", &expected, &show(&mut gpu, &layer, camera()).0, EXACT);
    }
}

/// 90,000 squares, row by row, 4 units apart.
fn field(id: SpriteId) -> impl Iterator<Item = Sprite> {
    (0..90_000)
        .map(move |number| Sprite::new(id).at(vec2((number % 300) as f32, (number / 300) as f32) * 4.0 + 2.0))
}

#[test]
fn a_steady_frame_uploads_nothing_an_edit_one_sprite_and_blocks_out_of_view_are_not_drawn() {
    let (library, id) = library_of(square(2.0, GREEN));
    for mut gpu in gpus() {
        follow(&mut gpu, &library);
        let mut layer = RetainedLayer::new();
        let ids = Vec::from_iter(field(id).map(|sprite| layer.push(sprite)));
        assert!(show(&mut gpu, &layer, camera()).1.uploaded_bytes >= 90_000 * 48);
        for step in 0..12 {
            let camera = camera().looking_at([64.0 + 80.0 * step as f32; 2]);
            let (picture, stats) = show(&mut gpu, &layer, camera);
            assert_eq!((stats.uploaded_bytes, stats.baked_texels, stats.wrong_scale), (0, 0, 0));
            assert!(stats.quads < 18_000 && stats.retained_quads == stats.quads, "{stats:?}");
            assert_eq!(picture.pixels().filter(|pixel| pixel[1] == 255).count(), 128 * 128 / 4);
        }
        layer.set_tint(ids[301], Color::BLACK);
        layer.remove(ids[3000]);
        let (picture, stats) = show(&mut gpu, &layer, camera());
        assert_eq!(
            (stats.uploaded_bytes, picture[(6, 6)][1], picture[(2, 42)][1], picture[(2, 6)][1]),
            (96, 0, 0, 255)
        );
    }
}

#[test]
fn an_edit_shows_at_once_wherever_it_moves_a_sprite_from() {
    let (library, id) = library_of(square(2.0, GREEN));
    for mut gpu in gpus() {
        follow(&mut gpu, &library);
        // A panel hands its block to the builder.
        for first in [Sprite::new(id), Sprite::panel(id, Rect::centered([0.0; 2], [2.0; 2]))] {
            let mut layer = RetainedLayer::from_iter([first.at([-900.0; 2]), first.at([900.0; 2])]);
            let near = layer.push(Sprite::new(id).at([800.0; 2]));
            layer.extend((0..300).map(|_| Sprite::new(id).at([700.0; 2])));
            let far = layer.push(Sprite::new(id).at([700.0; 2]));
            for (moved, x, lit) in
                [(far, 600.0, 0), (near, 9.0, 4), (far, 20.0, 8), (near, 500.0, 4), (far, 650.0, 0)]
            {
                show(&mut gpu, &layer, camera());
                layer.set_position(moved, [x; 2]);
                assert_eq!(
                    show(&mut gpu, &layer, camera()).0.pixels().filter(|pixel| pixel[1] > 0).count(),
                    lit
                );
            }
        }
    }
}

#[test]
fn layers_that_are_dropped_do_not_pile_up_in_the_batch() {
    let (library, id) = library_of(square(2.0, GREEN));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let mut play = |frames: usize| {
            for _ in 0..frames {
                show(&mut gpu, &RetainedLayer::from_iter(field(id).take(3000)), camera());
            }
        };
        play(4);
        assert!(allocation_counter::measure(|| play(20)).bytes_current < 300_000);
    }
}

#[test]
fn a_layer_of_more_sprites_than_one_texture_holds_is_whole() {
    let (library, id) = library_of(square(2.0, GREEN));
    let far_away = std::iter::repeat_n(Sprite::new(id).at([-900.0; 2]), 524_000);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let mut layer = RetainedLayer::from_iter(far_away.clone());
        assert_eq!(show(&mut gpu, &layer, camera()).1.quads, 0);
        let near = field(id).take(3000);
        layer.extend(near);
        let picture = show(&mut gpu, &layer, camera()).0;
        assert!(picture == gpu.draw(field(id).take(3000), camera(), Color::BLACK));
    }
}

#[test]
fn a_layer_is_sharp_at_a_deep_zoom_and_bakes_only_what_is_near_the_view() {
    let mut library = space();
    let far_arts = numbered(&mut library, 20, 30.0);
    let planet = Sprite::new(library.sprite("planet").unwrap()).at([64.0; 2]);
    let far =
        (0..).zip(&far_arts).map(|(number, art)| Sprite::new(*art).at([900.0 + 40.0 * number as f32, 0.0]));
    let layer = RetainedLayer::from_iter(far.chain([planet]));
    for (mut gpu, mut other) in gpus().zip(gpus()) {
        for zoom in [1.5, 6.0, 300.0, 2.0] {
            follow(&mut gpu, &library);
            follow(&mut other, &library);
            let camera = camera().looking_at([84.0, 50.0]).zoomed(zoom);
            let (expected, expected_stats) = show(&mut other, planet, camera);
            let (picture, stats) = show(&mut gpu, &layer, camera);
            assert_alike("deep", &expected, &picture, EXACT);
            assert_eq!((stats.baked_texels, stats.wrong_scale), (expected_stats.baked_texels, 0));
        }
    }
}

#[test]
fn a_layer_follows_the_library_and_outlives_its_device() {
    for (mut gpu, new) in gpus().zip(gpus()) {
        let (mut library, id) = library_of(square(4.0, RED));
        let layer = RetainedLayer::from_iter([Sprite::new(id).at([-40.0, 20.0])]);
        follow(&mut gpu, &library);
        assert_eq!(show(&mut gpu, &layer, camera()).1.quads, 0);

        library.replace(id, Drawing::new(square(100.0, GREEN)).unwrap()).unwrap();
        follow(&mut gpu, &library);
        let before = show(&mut gpu, &layer, camera()).0;
        assert_eq!(before[(5, 20)].0, GREEN.to_array());

        gpu.device.destroy();
        gpu.headless.renderer().restore(&new.device, &new.queue, &library).unwrap();
        assert!(show(&mut gpu, &layer, camera()).0 == before);

        library.group("").unload();
        follow(&mut gpu, &library);
        let (picture, stats) = show(&mut gpu, &layer, camera());
        assert_eq!((picture[(5, 20)][1], stats.missing), (0, 1));
    }
}

#[test]
fn one_list_can_show_a_layer_before_and_after_an_edit() {
    let (library, id) = library_of(square(4.0, Color::WHITE));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let mut layer = RetainedLayer::new();
        let sprite = layer.push(id);
        for colors in [[RED, GREEN], [BLUE, RED]] {
            let mut list = DrawList::new();
            for (x, color) in [10.0, 30.0].into_iter().zip(colors) {
                layer.set(sprite, Sprite::new(id).tinted(color));
                list.push(Sprite::new(&layer).at([x, 10.0]));
            }
            let picture = gpu.headless.render(&list, &camera(), Color::BLACK).unwrap();
            assert_eq!([picture[(10, 10)].0, picture[(30, 10)].0], colors.map(Color::to_array));
        }
    }
}
