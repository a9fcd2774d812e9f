//! When and where an emitter's particles are born.

use glam::{Vec2, vec2};
use spritekiln_core::*;

fn emitter() -> Emitter {
    Emitter::new(Library::new().insert("a", Drawing::default()).unwrap())
}

#[test]
fn the_particles_do_not_depend_on_the_length_of_the_steps() {
    let mut coarse = emitter().rate(90.0).speed(10.0..=50.0).life(1.0..=2.0).seed(4);
    let mut fine = coarse.clone();
    coarse.update(1.5);
    let mut random = fastrand::Rng::with_seed(1);
    let mut left = 1536;
    while left > 0 {
        let step = random.u32(1..40).min(left);
        fine.update(step as f32 / 1024.0);
        left -= step;
    }
    assert_eq!((coarse.len(), fine.len()), (135, 135));
    assert_eq!(coarse.particles().count(), fine.particles().count());
    assert!(
        coarse
            .particles()
            .zip(fine.particles())
            .all(|(one, other)| one.position.distance(other.position) < 1e-3)
    );
    assert!(coarse.clone().seed(5).particles().ne(coarse.particles()));
}

#[test]
fn a_moving_emitter_leaves_an_even_trail_and_a_jump_leaves_none() {
    let mut trail = emitter().at(Vec2::ZERO).rate(10.0).life(5.0..=5.0);
    trail.move_to([100.0, 0.0]);
    trail.update(1.0);
    trail.jump_to([0.0, 50.0]);
    trail.update(0.2);
    let expected = (1..=10).map(|step| vec2(step as f32 * 10.0, 0.0)).chain([vec2(0.0, 50.0); 2]);
    assert_eq!(trail.len(), 12);
    assert!(
        trail.particles().zip(expected).all(|(particle, place)| particle.position.distance(place) < 1e-3)
    );
}

#[test]
fn each_shape_is_filled_evenly_and_each_range_is_used() {
    let born = |shape: EmitterShape| {
        let mut emitter = emitter().shape(shape).life(1.0..=3.0);
        emitter.burst(20_000);
        Vec::from_iter(emitter.particles())
    };
    let share = |particles: &[Particle], test: fn(&Particle) -> bool| {
        particles.iter().filter(|particle| test(particle)).count() as f32 / particles.len() as f32
    };
    let disc = born(EmitterShape::Disc(2.0));
    assert!((share(&disc, |particle| particle.position.length() < 1.0) - 0.25).abs() < 0.015);
    assert!((share(&disc, |particle| particle.life < 1.5) - 0.25).abs() < 0.015);
    assert_eq!(
        share(&born(EmitterShape::Ring(2.0)), |particle| (particle.position.length() - 2.0).abs() < 1e-4),
        1.0
    );
    let rect = born(EmitterShape::Rect(vec2(4.0, 2.0)));
    assert!((share(&rect, |particle| particle.position.cmpgt(vec2(1.0, 0.0)).all()) - 0.125).abs() < 0.015);
}

#[test]
fn no_number_hangs_it_or_makes_a_particle_that_is_not_finite() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0] {
        let emitter = emitter().at([bad; 2]).speed(bad..=1.0).gravity([bad; 2]).drag(bad).spin(0.0..=bad);
        let mut emitter =
            emitter.size(1.0..=bad).life(bad..=2.0).direction(bad, bad).shape(EmitterShape::Disc(bad));
        emitter.turn_to(bad);
        emitter.burst_at(Vec2::ONE, 10);
        emitter.update(0.5);
        assert!(emitter.particles().count() > 0);
        assert!(emitter.particles().all(|particle| particle.sprite().transform().is_finite()), "{bad}");
        emitter.set_rate(bad);
        emitter.update(bad);
        emitter.update(3e9);
        emitter.burst(usize::MAX);
        assert_eq!(emitter.len(), 1 << 20);
    }
}
