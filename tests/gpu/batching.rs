//! How instances are placed, coloured and ordered.

use spritekiln::image::{Rgba, RgbaImage, imageops};
use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

#[test]
fn s3_a_flash_keeps_the_silhouette_and_the_draw_call() {
    let (library, id) = library_of(disc(4.0, Color::hex(0x101018)));
    let sprite = |index: u32| Sprite::new(id).at(vec2((index % 40) as f32, (index / 40) as f32) * 10.0 + 5.0);
    let flashing = |index: u32| if index == 41 { sprite(index).flashed(Color::WHITE) } else { sprite(index) };
    let camera = Camera::with_scale(1.0, [400, 250]);
    for mut gpu in gpus() {
        let mut expected = gpu.picture(&library, (0..1000).map(sprite), camera, Color::TRANSPARENT);
        for (_, _, pixel) in expected.enumerate_pixels_mut().filter(|(x, y, _)| (x / 10, y / 10) == (1, 1)) {
            *pixel = Rgba([255, 255, 255, pixel[3]]);
        }
        assert_alike("s3", &expected, &gpu.draw((0..1000).map(flashing), camera, Color::TRANSPARENT), EXACT);
        let stats = gpu.headless.stats();
        assert!(stats.draw_calls == 1 && stats.quads == 1000 && stats.uploaded_bytes <= 48 * 1000);
    }
}

#[test]
fn layers_sort_and_keep_the_order_within_them() {
    let (library, id) = library_of(square(8.0, Color::WHITE));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..10 {
            let layers: Vec<i32> = (0..200).map(|_| random.i32(-2..3)).collect();
            let sprites = (0..200)
                .map(|index| Sprite::new(id).layer(layers[index]).tinted(Color::rgb(index as u8, 0, 0)));
            let top = (0..200).max_by_key(|&index| layers[index]).unwrap();
            assert_eq!(
                gpu.draw(sprites, Camera::with_scale(1.0, [1, 1]), BLUE)[(0, 0)].0,
                [top as u8, 0, 0, 255]
            );
        }
    }
}

#[test]
fn flips_and_quarter_turns_move_whole_pixels() {
    let library = space();
    let (sprite, camera) =
        (Sprite::new(library.sprite("comet").unwrap()).at([32.0, 32.0]), Camera::with_scale(1.0, [64, 64]));
    for mut gpu in gpus() {
        let plain = gpu.picture(&library, [sprite], camera, Color::BLACK);
        let cases = [
            (sprite.flipped_x(true), imageops::flip_horizontal(&plain)),
            (sprite.flipped_y(true), imageops::flip_vertical(&plain)),
            (sprite.rotated(std::f32::consts::FRAC_PI_2), imageops::rotate90(&plain)),
        ];
        for (turned, expected) in cases {
            assert_alike("turned", &expected, &gpu.draw([turned], camera, Color::BLACK), ROUNDING);
        }
    }
}

#[test]
fn nearest_sampling_makes_blocks() {
    let (library, id) =
        library_of(square(2.0, RED).fill(Path::rect(Rect::new([0.0, -1.0], [1.0, 2.0])), BLUE));
    let sprite = Sprite::new(id).at([8.0, 8.0]).scaled(8.0).sampling(Sampling::Nearest);
    let expected = RgbaImage::from_fn(16, 16, |x, _| Rgba(if x < 8 { RED } else { BLUE }.to_array()));
    for mut gpu in gpus() {
        assert_alike(
            "nearest",
            &expected,
            &gpu.picture(&library, [sprite], Camera::with_scale(1.0, [16, 16]), GREEN),
            EXACT,
        );
    }
}

#[test]
fn a_letterbox_cuts_sprites_off_even_across_the_tiles_of_a_wide_picture() {
    let (library, id) = library_of(square(10.0, RED));
    let expected = RgbaImage::from_fn(4200, 10, |x, _| {
        Rgba(if (2000..2200).contains(&x) { RED } else { BLUE }.to_array())
    });
    for mut gpu in gpus() {
        let image = gpu.picture(
            &library,
            [Sprite::new(id).scaled(500.0)],
            Camera::fit([200.0, 10.0], [4200, 10]),
            BLUE,
        );
        assert_alike("letterbox", &expected, &image, EXACT);
    }
}

#[test]
fn s6_ten_thousand_players_share_one_baked_clip() {
    let mut library = Library::new();
    let frames = (0..12).map(|number| {
        library
            .insert(number.to_string(), Drawing::new(square(2.0, Color::rgb(number * 20, 0, 0))).unwrap())
            .unwrap()
    });
    let (clip, mut random) = (Clip::from_sprites(frames, 12.0).unwrap(), fastrand::Rng::with_seed(6));
    let mut players = vec![ClipPlayer::new(); 10_000];
    players.iter_mut().for_each(|player| player.seek(&clip, random.f32()));
    let place = |number: usize| [number % 100 * 2, number / 100 * 2].map(|side| side as u32);
    for mut gpu in gpus() {
        assert_eq!(gpu.headless.bake(&library, 1.0).unwrap().baked, 12);
        for count in [10, 10_000] {
            players.iter_mut().for_each(|player| _ = player.advance(&clip, 0.3));
            let sprites = (0..count).map(|number| {
                Sprite::new(players[number].sprite(&clip)).at(place(number).map(|side| side as f32 + 1.0))
            });
            let image = gpu.draw(sprites, Camera::with_scale(1.0, [200, 200]), BLUE);
            assert!((0..count).all(
                |number| usize::from(image[place(number).into()][0]) == players[number].frame(&clip) * 20
            ));
            let report = gpu.headless.bake(&library, 1.0).unwrap();
            assert_eq!((gpu.headless.stats().draw_calls, report.baked, report.triangles), (1, 0, 0));
        }
    }
}

#[test]
fn a_y_sorted_part_of_a_list_is_drawn_from_the_top_down_within_each_layer() {
    let mut random = fastrand::Rng::with_seed(4);
    let cards = Vec::from_iter((0..1500).map(|_| {
        let (y, color) = (random.i32(-4..36), Color::rgb(random.u8(..), random.u8(..), 0));
        let card = Sprite::rect(Rect::centered([random.i32(0..32) as f32, y as f32], [4.0, 8.0]));
        (y, card.tinted(color).layer(random.i32(0..2)))
    }));
    let mut expected = cards.clone();
    expected[100..].sort_by_key(|(y, _)| *y);
    let mut list = DrawList::from_iter(cards[..100].iter().map(|(_, card)| *card));
    list.y_sorted(|list| list.extend(cards[100..].iter().map(|(_, card)| *card)));
    let camera = Camera::with_scale(1.0, [32, 32]);
    for mut gpu in gpus() {
        let expected = gpu.draw(expected.iter().map(|(_, card)| *card), camera, Color::BLACK);
        assert!(gpu.headless.render(&list, &camera, Color::BLACK).unwrap() == expected);
    }
}

#[test]
fn a_long_list_is_right_whether_it_moves_rests_grows_pieces_or_needs_a_sort() {
    let (mut library, camera) = (Library::new(), Camera::with_scale(1.0, [100, 100]));
    let [dot, wall] = [("dot", 1.0), ("wall", 90.0)].map(|(name, side)| {
        let square = Group::new().fill(Path::rect(Rect::new([0.0; 2], [side; 2])), Color::WHITE);
        library.insert(name, Drawing::new(square).unwrap()).unwrap()
    });
    let color = |cell: u32, turn: u32| Color::rgb(cell as u8, (cell >> 8) as u8, turn as u8);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, BakeOptions::new(1.0).page_size(64)).unwrap();
        let frames = [
            (0, 0, 0),
            (1, 0, 0),
            (2, 3, 0),
            (3, 3, 0),
            (4, 0, 0),
            (5, 1, -1),
            (6, 0, 0),
            (6, 0, 0),
            (6, 0, 0),
        ];
        for (turn, walls, last_layer) in frames {
            let sprites = (0..10_000).map(|number| {
                let cell = (number + turn) % 10_000;
                Sprite::new(dot).at([(cell % 100) as f32, (cell / 100) as f32]).tinted(color(cell, turn))
            });
            let walls = std::iter::repeat_n(Sprite::new(wall), walls);
            let last = Sprite::new(dot).at([if last_layer < 0 { 5.0 } else { -5.0 }; 2]).layer(last_layer);
            let picture = gpu.draw(walls.chain(sprites).chain([last]), camera, Color::BLACK);
            assert!(
                picture.pixels().zip(0..).all(|(pixel, cell)| pixel.0 == color(cell, turn).to_array()),
                "{turn}"
            );
        }
        assert_eq!(gpu.headless.stats().uploaded_bytes, 0);
    }
}

#[test]
fn a_list_that_is_filled_and_sent_on_all_cores_draws_as_one_on_a_single_core() {
    let (library, id) = library_of(square(2.0, Color::WHITE));
    let camera = Camera::with_scale(1.0, [160, 160]);
    // Each is done to one sprite. Some can stay on the threads' path, and some must leave it.
    let changes: [&dyn Fn(Sprite) -> Sprite; 5] = [
        &|sprite| sprite,
        &|sprite| sprite.flashed(Color::WHITE),
        &|sprite| sprite.layer(1),
        &|sprite| sprite.blend(BlendMode::Multiply),
        &|_| Sprite::tiled(id, Rect::centered([70.0; 2], [8.0; 2])).tinted(RED),
    ];
    for (mut gpu, mut other) in gpus().zip(gpus()) {
        gpu.headless.bake(&library, 1.0).unwrap();
        other.headless.bake(&library, 1.0).unwrap();
        let (mut random, mut list) = (fastrand::Rng::with_seed(8), DrawList::new());
        for (change, is_sorted) in
            [(0, false), (0, false), (1, false), (2, false), (0, true), (0, true), (3, false), (4, true)]
        {
            let mut sprites = Vec::from_iter((0..random.usize(16_400..18_000)).map(|_| {
                let place = [random.u8(..160), random.u8(..160)].map(f32::from);
                Sprite::new(id).at(place).tinted(Color::rgb(random.u8(..), random.u8(..), 0))
            }));
            sprites[16_000] = changes[change](sprites[16_000]);
            let (first, rest) = sprites.split_at(change);
            list.clear();
            list.extend(first.iter().copied());
            let fill = |list: &mut DrawList| list.extend_in_parallel(rest, |sprite| *sprite);
            if is_sorted {
                list.y_sorted(fill)
            } else {
                fill(&mut list)
            }
            let picture = gpu.headless.render(&list, &camera, BLUE).unwrap();

            if is_sorted {
                sprites[change..].sort_by_key(|sprite| sprite.transform().translation.y as i32);
            }
            // After a list that is not plain, the next is converted on one core.
            other.draw([Sprite::new(id).blend(BlendMode::Multiply)], camera, BLUE);
            assert!(picture == other.draw(sprites, camera, BLUE), "{change} {is_sorted}");
        }
    }
}
