//! Long lists that mix kinds, sprites that are not finite, and a device that is lost.

use std::time::Duration;

use spritekiln::prelude::*;
use spritekiln::{Alpha, Error, wgpu};

use crate::art::*;
use crate::compare::*;
use crate::gpu::{Gpu, gpus};

const COUNT: usize = 20_000;

fn swarm(id: SpriteId, seed: u64) -> Vec<Sprite> {
    let mut random = fastrand::Rng::with_seed(seed);
    Vec::from_iter((0..COUNT).map(|_| {
        let place = [random.u8(..160), random.u8(..160)].map(f32::from);
        Sprite::new(id).at(place).tinted(Color::rgb(random.u8(..), random.u8(..), 0))
    }))
}

#[test]
fn d1_a_hud_anywhere_in_a_moving_list_takes_a_few_calls_and_draws_as_in_a_list_at_rest() {
    let (library, id) = library_of(square(2.0, Color::WHITE));
    let label = TextStyle::new(&Font::default(), 20.0).layout("Score 120");
    let camera = Camera::with_scale(1.0, [160, 160]);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let places = [(COUNT, 0), (COUNT, 0), (0, 0), (0, 9), (9000, 0), (9000, 9), (9000, -9), (COUNT, -9)];
        for (seed, (place, layer)) in (0..).zip(places) {
            let sprites = swarm(id, seed);
            let mut list = DrawList::new();
            list.extend_in_parallel(&sprites[..place], |sprite| *sprite);
            for row in 0..40 {
                let corner = vec2(4.0, 4.0 * row as f32);
                list.push(Sprite::panel(id, Rect::new(corner, [120.0, 3.0])).tinted(BLUE).layer(layer));
                list.push(Sprite::rect(Rect::new(corner, [60.0, 2.0])).layer(layer));
            }
            list.push(Sprite::new(&label).at([8.0; 2]).layer(layer));
            list.extend_in_parallel(&sprites[place..], |sprite| *sprite);

            let moving = gpu.headless.render(&list, &camera, Color::BLACK).unwrap();
            let streamed = gpu.headless.stats();
            // A list that has not changed is converted on one thread, into one stretch of quads.
            assert!(moving == gpu.headless.render(&list, &camera, Color::BLACK).unwrap(), "{place} {layer}");
            for stats in [streamed, gpu.headless.stats()] {
                assert!((2..=3).contains(&stats.draw_calls), "{place} {layer} {stats:?}");
                assert_eq!((stats.quads, stats.sorted), (COUNT + 88, layer != 0));
            }
        }
    }
}

#[test]
fn a_list_that_mixes_kinds_at_any_grain_takes_a_bounded_number_of_calls() {
    let (library, id) = library_of(square(2.0, Color::WHITE));
    let camera = Camera::with_scale(1.0, [160, 160]);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for (period, most_calls) in [(2, 1), (2, 1), (37, 1), (600, 1), (1500, 33), (1500, 33), (6000, 9)] {
            let mut sprites = swarm(id, period as u64 + gpu.headless.stats().uploaded_bytes as u64);
            for sprite in sprites.iter_mut().step_by(period) {
                *sprite =
                    Sprite::panel(id, Rect::centered(sprite.transform().translation, [4.0; 2])).tinted(BLUE);
            }
            let mut list = DrawList::new();
            list.extend_in_parallel(&sprites, |sprite| *sprite);
            let picture = gpu.headless.render(&list, &camera, Color::BLACK).unwrap();
            assert!(gpu.headless.stats().draw_calls <= most_calls, "{period} {:?}", gpu.headless.stats());
            assert!(picture == gpu.draw(sprites, camera, Color::BLACK), "{period}");
        }
    }
}

#[test]
fn d4_a_sprite_that_is_not_finite_is_counted_and_never_sent() {
    let (library, id) = library_of(square(2.0, Color::WHITE));
    let label = TextStyle::new(&Font::default(), 20.0).layout("A");
    let camera = Camera::with_scale(1.0, [160, 160]);
    let area = Rect::new([10.0; 2], [50.0; 2]);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for (seed, bad) in (0..).zip([f32::NAN, f32::INFINITY, f32::NAN, f32::NEG_INFINITY]) {
            let bad_sprites = [
                Sprite::new(id).at([bad, 9.0]),
                Sprite::new(id).at([9.0, bad]),
                Sprite::new(id).at([9.0; 2]).rotated(bad),
                Sprite::new(id).at([9.0; 2]).scaled(bad),
                Sprite::rect(Rect::new([0.0; 2], [bad, 9.0])),
                Sprite::tiled(id, area).scrolled([bad, 0.0]),
            ];
            let good = swarm(id, seed);
            let mut list = DrawList::from_iter(good.iter().chain(&bad_sprites).copied());
            list.push(Sprite::new(&label).at([bad; 2]));
            let mut layer = RetainedLayer::from_iter(bad_sprites);
            list.push(&layer);
            layer.push(Sprite::new(id).at([9.0; 2]));
            list.push(Sprite::new(&layer).scaled(bad));

            let picture = gpu.headless.render(&list, &camera, BLUE).unwrap();
            assert_eq!((gpu.headless.stats().quads, gpu.headless.stats().invalid), (COUNT, 14));
            assert_alike("d4", &gpu.draw(good, camera, BLUE), &picture, EXACT);
        }
    }
}

#[test]
fn d3_every_call_on_a_lost_device_says_so() {
    type Call<'a> = &'a dyn Fn(&mut Gpu, &mut spritekiln::Batch) -> spritekiln::Result<()>;

    let (mut library, id) = library_of(square(2.0, RED));
    let blank = library.insert("blank", Asset::blank([8.0; 2])).unwrap();
    let camera = Camera::with_scale(1.0, [8, 8]);
    let short = DrawList::from_iter([Sprite::new(id).at([4.0; 2])]);
    let mut long = DrawList::from_iter(swarm(id, 1));
    long.push(Sprite::new(&TextStyle::new(&Font::default(), 8.0).layout("new")));
    long.push(&RetainedLayer::from_iter(swarm(id, 2)));
    let calls: [Call<'_>; 12] = [
        &|gpu, batch| gpu.headless.renderer().prepare(batch, &short, &camera),
        &|gpu, batch| gpu.headless.renderer().prepare(batch, &long, &camera),
        &|gpu, _| gpu.headless.bake(&library, 1.0).map(drop),
        &|gpu, _| gpu.headless.renderer().start_bake(&library, 3.0),
        &|gpu, _| gpu.headless.renderer().continue_bake(Duration::ZERO).map(drop),
        &|gpu, _| gpu.headless.renderer().keep_baked(&library, 1.0, Duration::ZERO).map(drop),
        &|gpu, _| gpu.headless.renderer().build_pipelines(Duration::ZERO).map(drop),
        &|gpu, _| gpu.headless.render(&long, &camera, BLUE).map(drop),
        &|gpu, _| gpu.headless.read_page(0).map(drop),
        &|gpu, _| Headless::with_device(&gpu.device, &gpu.queue).map(drop),
        &|gpu, _| {
            let texture = gpu.texture(8, wgpu::TextureFormat::Rgba8Unorm, 1);
            gpu.headless.renderer().set_texture(&library, blank, &texture, Alpha::Straight)
        },
        &|gpu, _| gpu.headless.renderer().render_to_sprite(&library, blank, &short, &camera, BLUE),
    ];
    for (mut gpu, new) in gpus().zip(gpus()) {
        let mut batch = gpu.headless.renderer().create_batch();
        for call in [calls[2], calls[0], calls[0]] {
            call(&mut gpu, &mut batch).unwrap();
        }
        gpu.device.destroy();
        for (number, call) in calls.iter().chain(&calls).enumerate() {
            let result = call(&mut gpu, &mut batch);
            assert!(matches!(result, Err(Error::DeviceLost)), "{number}: {result:?}");
        }
        gpu.headless.renderer().restore(&new.device, &new.queue, &library).unwrap();
        let picture = gpu.draw([Sprite::new(blank).at([4.0; 2])], camera, GREEN);
        assert_eq!([picture[(0, 0)].0, picture[(4, 4)].0], [BLUE, RED].map(Color::to_array));
    }
}
