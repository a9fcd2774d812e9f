use super::*;

const TEN_HOURS: f64 = 36_000.0;

#[test]
fn the_gpu_picks_the_frame_that_the_clip_gives_also_after_ten_hours() {
    let mut library = Library::new();
    let frames = numbered(&mut library, 24, 4.0);
    let mut random = fastrand::Rng::with_seed(1);
    // Times on a grid of 64ths are exact in an `f32` for days, and often fall on the very start of a frame.
    let uneven = Clip::new(frames.iter().map(|frame| (*frame, f32::from(random.u8(..6)) / 16.0))).unwrap();
    let even = Clip::from_sprites(frames[..7].iter().copied(), 8.0).unwrap();
    let clips = [
        uneven.once(),
        uneven.ping_pong().repeated(2),
        even.ping_pong().once(),
        even.repeated(50_000),
        uneven,
        even,
    ];
    let players = Vec::from_iter((0..1024).map(|number| {
        let start = [0.0, TEN_HOURS][random.usize(..2)] + f64::from(random.i16(-300..200)) / 64.0;
        let speed = [0.0, 0.25, 1.0, 1.0, 3.0][random.usize(..5)];
        let place = vec2((number % 32) as f32, (number / 32) as f32) * 4.0 + 2.0;
        (&clips[random.usize(..clips.len())], start, speed, place)
    }));
    let mut layer: RetainedLayer = players
        .iter()
        .map(|(clip, start, speed, place)| Sprite::new(clip.playing(*start, *speed)).at(*place))
        .collect();
    for (mut gpu, mut other) in gpus().zip(gpus()) {
        follow(&mut gpu, &library);
        follow(&mut other, &library);
        for step in 0..40 {
            let time = [0.0, TEN_HOURS][step % 2] + f64::from(random.i16(-64..400)) / 64.0;
            layer.set_time(time);
            let sprites = players.iter().map(|(clip, start, speed, place)| {
                Sprite::new(clip.sprite_at((time - start) as f32 * speed)).at(*place)
            });
            let (picture, stats) = show(&mut gpu, &layer, camera());
            assert_alike(
                &format!("clips-{step}"),
                &other.draw(sprites, camera(), Color::BLACK),
                &picture,
                EXACT,
            );
            assert!(step == 0 || (stats.uploaded_bytes == 0 && stats.draw_calls == 1), "{stats:?}");
        }
    }
}

#[test]
fn a_clock_that_is_stepped_for_ten_hours_still_shows_each_frame_for_its_steps() {
    let mut library = Library::new();
    let clip = Clip::from_sprites(numbered(&mut library, 5, 4.0), 12.0).unwrap();
    let mut layer = RetainedLayer::from_iter([Sprite::new(clip.playing(-0.004, 1.0)).at([2.0; 2])]);
    for _ in 0..10 * 3600 * 60 {
        layer.update(1.0 / 60.0);
    }
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for step in 0..25 {
            assert_eq!(show(&mut gpu, &layer, camera()).0[(2, 2)][0], step / 5 * 10);
            layer.update(1.0 / 60.0);
        }
    }
}

#[test]
fn of_a_large_clip_only_the_frames_that_show_are_baked() {
    let mut library = Library::new();
    let clip = Clip::from_sprites(numbered(&mut library, 25, 10.0), 10.0).unwrap();
    let pair = [(0.0, -200.0), (-1.0, 300.0)];
    let mut layer = RetainedLayer::from_iter(
        pair.map(|(start, x)| Sprite::new(clip.playing(start, 1.0)).at([x, 0.0]).scaled(50.0)),
    );
    for mut gpu in gpus() {
        for frame in [0, 1, 7, 20] {
            follow(&mut gpu, &library);
            layer.set_time(f64::from(frame) / 10.0);
            let (picture, stats) = show(&mut gpu, &layer, camera());
            assert_eq!([picture[(9, 9)][0], picture[(99, 9)][0]], [frame * 10, (frame + 10) % 25 * 10]);
            assert!((2 * 500 * 500..3 * 500 * 500).contains(&stats.baked_texels), "{stats:?}");
        }
    }
}
