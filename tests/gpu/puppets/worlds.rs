//! Puppets as actors.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use super::*;
use crate::compare::{EXACT, assert_alike};
use crate::gpu::gpus;

#[test]
fn an_actor_plays_cross_fades_and_reports_events() {
    let (library, puppet) = puppet_of(&figure([100, 100]));
    let [rest, wave] = ["rest", "wave"].map(|name| puppet.section(name).unwrap());
    let hand = puppet.part("hand").unwrap();
    let mut world = World::new(&library);
    let id = world.spawn(Actor::puppet(&rest));
    let hand_in = |world: &World| world.get(id).unwrap().pose().unwrap().point(hand);
    assert_near(hand_in(&world), [140.0, 80.0]);

    for _ in 0..2 {
        world.edit(id, |actor| actor.play_puppet(&wave.once(), 0.4));
        world.update(0.1);
    }
    assert_near(hand_in(&world), [120.0 + 30.0 * FRAC_1_SQRT_2, 80.0 + 30.0 * FRAC_1_SQRT_2]);
    world.update(2.0);
    assert_near(hand_in(&world), [130.0, 110.0]);
    assert_eq!(Vec::from_iter(world.events()), [(id, ClipEvent::Finished)]);
}

#[test]
fn an_actor_is_hit_where_its_adjusted_pose_is() {
    let (library, puppet) = puppet_of(&figure([100, 100]));
    let arm = puppet.part("arm").unwrap();
    let mut world = World::new(&library);
    let id = world.spawn(Actor::puppet(&puppet).at([1000.0, 0.0]));
    assert_eq!(world.at([1140.0, 80.0]), [id]);
    world.edit(id, |actor| {
        actor.scale.x = -1.0;
        actor.adjust(|pose| pose.turned(arm, FRAC_PI_2));
    });
    assert_eq!((world.at([1140.0, 80.0]), world.at([890.0, 110.0])), (vec![], vec![id]));
    // The adjustment stays while the animation goes on.
    world.update(1.0);
    assert_eq!(world.at([900.0, 80.0]), [id]);
}

#[test]
fn a_world_draws_puppets_as_a_list_does_and_culls_them() {
    let (library, puppet) = puppet_of(&figure([100, 100]));
    let mut world = World::new(&library);
    world.set_y_sorted(0, true);
    for place in [[6.0, 6.0], [0.0, 0.0], [5000.0, 0.0]] {
        world.spawn(Actor::puppet(&puppet.once()).at(place));
    }
    world.update(5.0);
    let camera = Camera::with_scale(1.0, [200, 200]);
    for mut gpu in gpus() {
        let sprites = [0.0, 6.0].map(|offset| Sprite::new(puppet.at(1.5)).at([offset; 2]));
        let expected = picture(&mut gpu, &library, sprites, camera);
        // Still actors move to a retained layer after some frames, and puppets must not be lost then.
        let mut list = DrawList::new();
        for _ in 0..100 {
            list.clear();
            world.draw(&mut list, &camera);
        }
        assert_eq!(list.len(), 8);
        let actual = gpu.headless.render(&list, &camera, Color::TRANSPARENT).unwrap();
        assert_alike("puppet-world", &expected, &actual, EXACT);
    }
}
