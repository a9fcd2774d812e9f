//! Clips, their events, and markers.

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy_spritekiln::HitShape;
use bevy_spritekiln::prelude::*;

use crate::game::{FRAME, Game};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

#[derive(Component, Default)]
struct Heard(Vec<String>);

fn listen(game: &mut Game, entity: Entity) {
    let mut entity = game.app.world_mut().entity_mut(entity);
    entity.insert(Heard::default());
    entity.observe(|event: On<ClipLabelReached>, mut heard: Query<&mut Heard>| {
        heard.get_mut(event.entity).unwrap().0.push(event.label.clone());
    });
    entity.observe(|event: On<ClipFinished>, mut heard: Query<&mut Heard>| {
        heard.get_mut(event.entity).unwrap().0.push("the end".to_owned());
    });
}

fn colors(game: &mut Game, entity: Entity, frames: u32) -> Vec<[u8; 4]> {
    let mut colors = Vec::new();
    for _ in 0..frames {
        game.play(1);
        colors.extend(game.color(entity));
    }
    colors.dedup();
    colors
}

fn player(game: &mut Game, entity: Entity) -> Mut<'_, VectorPlayer> {
    game.app.world_mut().get_mut(entity).unwrap()
}

#[test]
fn a_clip_plays_pauses_seeks_and_ends() {
    let mut game = Game::new();
    let blink = game.spawn("art.svg#blink", ());
    listen(&mut game, blink);
    game.settle();
    assert_eq!(colors(&mut game, blink, 20), [RED]);

    game.set(blink, VectorPlayer::repeated(2));
    assert_eq!(colors(&mut game, blink, 60), [RED, GREEN, BLUE, RED, GREEN, BLUE]);
    assert_eq!(game.get::<Heard>(blink).0, ["the end"]);

    player(&mut game, blink).is_paused = true;
    player(&mut game, blink).seek(0.1);
    assert_eq!(colors(&mut game, blink, 20), [GREEN]);
    assert!(!player(&mut game, blink).is_finished());
}

#[test]
fn a_clip_follows_its_speed_and_virtual_time_and_starts_again_with_other_art() {
    let mut game = Game::new();
    game.copy("assets/fox.json", "fox.json");
    let walk = game.try_load("fox.json#fox.walk").unwrap();
    let entity = game.spawn("art.svg#blink", VectorPlayer::looping().with_speed(0.5));
    let assert_played = |game: &mut Game, frames: f32| {
        assert!((player(game, entity).seconds() - FRAME.as_secs_f32() * frames * 0.5).abs() < 1e-4);
    };
    game.play(10);
    assert_played(&mut game, 10.0);
    game.set(entity, VectorImage(walk));
    game.play(3);
    assert_played(&mut game, 3.0);
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.play(10);
    assert_played(&mut game, 3.0);
}

#[test]
fn markers_of_a_lottie_are_events_and_sections() {
    let mut game = Game::new();
    game.copy("assets/fox.json", "fox.json");
    for (player, events) in [
        (VectorPlayer::once(), &["walk", "jump", "the end"][..]),
        (VectorPlayer::once().with_section("jump"), &["jump", "the end"]),
        (VectorPlayer::once().with_section("fly"), &[]),
    ] {
        let fox = game.spawn("fox.json", player.with_speed(10.0));
        listen(&mut game, fox);
        game.play(40);
        assert_eq!(game.get::<Heard>(fox).0, events);
    }
}

#[test]
fn points_and_hit_shapes_are_in_the_world() {
    let mut game = Game::new();
    let place = Transform::from_xyz(100.0, 200.0, 0.0).with_scale(Vec3::splat(2.0));
    let plain = game.spawn("art.svg#flag", place);
    let flipped = game.spawn("art.svg#flag", (place, Sprite { flip_x: true, ..default() }));
    let turned =
        game.spawn("art.svg#flag", place.with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)));
    let dot = game.spawn("art.svg#blink_0", Transform::from_xyz(152.0, 210.0, 0.0));
    game.play(1);

    let mut state = SystemState::<VectorMarkers>::new(game.app.world_mut());
    let markers = state.get(game.app.world()).unwrap();
    let tips = [plain, flipped, turned].map(|entity| markers.point(entity, "point_tip").unwrap().round());
    assert_eq!(tips, [Vec2::new(160.0, 230.0), Vec2::new(40.0, 230.0), Vec2::new(70.0, 260.0)]);
    assert_eq!(markers.point(plain, "point_top"), None);

    let circle = HitShape::Circle { center: Vec2::new(140.0, 210.0), radius: 10.0 };
    assert_eq!(markers.hit_shapes(plain), [("hitbox", circle)]);
    assert!(markers.contains(plain, Vec2::new(149.0, 210.0)));
    assert!(!markers.contains(plain, Vec2::new(100.0, 200.0)));
    assert!(markers.overlap(plain, dot));
    assert!(!markers.overlap(flipped, dot));
}
