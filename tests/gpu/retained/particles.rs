use super::*;

/// The GPU's sines and exponentials are a little less exact than the CPU's.
const WORKED_OUT: Tolerance = Tolerance { channel: 6, outliers: Outliers::at_most(16) };

/// The middle of all the light in a picture.
fn center_of_light(picture: &RgbaImage) -> Vec2 {
    let lit = || {
        picture.enumerate_pixels().map(|(x, y, pixel)| (vec2(x as f32, y as f32) + 0.5, f32::from(pixel[1])))
    };
    lit().map(|(place, light)| place * light).sum::<Vec2>() / lit().map(|(_, light)| light).sum::<f32>()
}

#[test]
fn a_particle_is_drawn_where_small_steps_of_its_equation_take_it() {
    let (library, id) = library_of(disc(3.0, Color::WHITE));
    let (start, gravity) = (vec2(10.0, 90.0), vec2(-6.0, 50.0));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for drag in [0.0, 1e-4, 0.1, 0.7, 6.0] {
            let emitter = Emitter::new(id).at(start).life(9.0..=9.0).speed(80.0..=80.0).direction(-1.0, 0.0);
            let mut emitter = emitter.gravity(gravity).drag(drag);
            emitter.update(7.0);
            emitter.burst(1);
            let mut position = start.as_dvec2();
            let mut velocity = Vec2::from_angle(-1.0).as_dvec2() * 80.0;
            for _ in 0..5 {
                emitter.update(0.5);
                for _ in 0..50_000 {
                    velocity += (gravity.as_dvec2() - velocity * f64::from(drag)) * 1e-5;
                    position += velocity * 1e-5;
                }
                let drawn = center_of_light(&show(&mut gpu, &emitter, camera()).0);
                assert!(drawn.distance(position.as_vec2()) < 0.05, "{drag}: {drawn} against {position}");
                assert!(
                    emitter.particles().all(|particle| particle.velocity.distance(velocity.as_vec2()) < 0.02)
                );
            }
        }
    }
}

fn emitters(library: &mut Library) -> Vec<Emitter> {
    let bolt = library.sprite("bolt").unwrap();
    let clip = Clip::from_sprites(numbered(library, 6, 5.0), 7.0).unwrap();
    let fading = [Color::WHITE, RED, BLUE.with_alpha(0.0)];
    let emitters = [
        Emitter::new(bolt).speed(20.0..=60.0).gravity([0.0, 70.0]).facing_motion().size(0.3..=0.6),
        Emitter::new(bolt)
            .shape(EmitterShape::Ring(20.0))
            .outwards(0.4)
            .speed(5.0..=50.0)
            .drag(2.0)
            .spin(-9.0..=9.0),
        Emitter::new(&clip)
            .shape(EmitterShape::Disc(40.0))
            .size_over_life([0.0, 2.0, 1.0, 0.0])
            .color_over_life(fading),
        Emitter::new(&clip.once()).shape(EmitterShape::Rect(vec2(90.0, 30.0))).rotation(0.0..=1.0),
        Emitter::new(&clip).clip_over_life().speed(40.0..=40.0).direction(1.0, 0.5),
    ];
    Vec::from_iter(
        (0..)
            .zip(emitters)
            .map(|(seed, emitter)| emitter.seed(seed).at([64.0; 2]).rate(70.0).life(0.6..=1.3)),
    )
}

#[test]
fn the_gpu_s_particles_have_the_pixels_of_the_closed_form_also_after_ten_hours() {
    let mut library = space();
    let emitters = emitters(&mut library);
    for (mut gpu, mut other) in gpus().zip(gpus()) {
        gpu.headless.bake(&library, 1.0).unwrap();
        other.headless.bake(&library, 1.0).unwrap();
        for (number, mut emitter) in emitters.iter().cloned().enumerate() {
            for step in 0..8 {
                for _ in 0..if step == 4 { 72_000 } else { 1 } {
                    emitter.update(if step == 4 { 0.5 } else { 0.31 });
                }
                emitter.move_to(vec2(50.0 + 4.0 * step as f32, 60.0));
                emitter.turn_to(step as f32);
                emitter.burst(step);
                let expected =
                    other.draw(emitter.particles().map(|particle| particle.sprite()), camera(), Color::BLACK);
                let (picture, stats) = show(&mut gpu, &emitter, camera());
                assert_alike(&format!("particles-{number}-{step}"), &expected, &picture, WORKED_OUT);
                assert!(stats.draw_calls == 1 && expected.pixels().any(|pixel| pixel[1] > 100));
            }
        }
    }
}

#[test]
fn a_frame_uploads_only_its_births_as_the_ring_grows_and_wraps() {
    let (library, id) = library_of(square(1.0, Color::WHITE));
    for (mut gpu, mut other) in gpus().zip(gpus()) {
        gpu.headless.bake(&library, 1.0).unwrap();
        other.headless.bake(&library, 1.0).unwrap();
        let mut emitter = Emitter::new(id).at([64.0; 2]).rate(8000.0).speed(0.0..=60.0).life(0.5..=0.5);
        for step in 0..30 {
            emitter.update(0.0625);
            let (picture, stats) = show(&mut gpu, &emitter, camera());
            let expected =
                other.draw(emitter.particles().map(|particle| particle.sprite()), camera(), Color::BLACK);
            assert_alike("ring", &expected, &picture, WORKED_OUT);
            assert!(
                step < 8 || (stats.uploaded_bytes == 500 * 16 && stats.quads == 4000),
                "{step} {stats:?}"
            );
        }
        assert_eq!(show(&mut gpu, &emitter, camera().looking_at([900.0; 2])).1.quads, 0);
    }
}

#[test]
fn local_particles_move_with_their_emitter_and_others_stay() {
    let (library, id) = library_of(disc(3.0, Color::WHITE));
    for mut gpu in gpus() {
        follow(&mut gpu, &library);
        let emitter = Emitter::new(id).at([20.0; 2]).speed(20.0..=20.0).direction(0.0, 0.0);
        for (mut emitter, expected) in
            [(emitter.clone(), vec2(30.0, 20.0)), (emitter.local(), vec2(70.0, 80.0))]
        {
            emitter.burst(1);
            emitter.update(0.5);
            emitter.move_to([70.0; 2]);
            emitter.turn_to(std::f32::consts::FRAC_PI_2);
            assert!(center_of_light(&show(&mut gpu, &emitter, camera()).0).distance(expected) < 0.05);
        }
    }
}

#[test]
fn particles_are_sharp_at_any_size_and_zoom_and_outlive_their_device() {
    let (library, id) = library_of(disc(8.0, Color::WHITE));
    for ((mut gpu, mut other), new) in gpus().zip(gpus()).zip(gpus()) {
        let mut emitter = Emitter::new(id).at([64.0; 2]).size_over_life([4.0, 0.0]);
        emitter.burst(1);
        for (seconds, radius) in [(0.0, 32.0), (0.5, 16.0), (0.375, 4.0)] {
            emitter.update(seconds);
            for zoom in [1.0, 400.0] {
                let camera = camera().looking_at([64.0 + radius, 64.0]).zoomed(zoom);
                follow(&mut gpu, &library);
                follow(&mut other, &library);
                let expected = show(&mut other, Sprite::new(id).at([64.0; 2]).scaled(radius / 8.0), camera).0;
                assert_alike("sharp", &expected, &show(&mut gpu, &emitter, camera).0, ROUNDING);
            }
        }
        let before = show(&mut gpu, &emitter, camera()).0;
        gpu.device.destroy();
        gpu.headless.renderer().restore(&new.device, &new.queue, &library).unwrap();
        assert!(show(&mut gpu, &emitter, camera()).0 == before);
    }
}
