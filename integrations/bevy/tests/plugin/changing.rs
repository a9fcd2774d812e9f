//! Entities whose components come, go and change.

use bevy::image::TRANSPARENT_IMAGE_HANDLE;
use bevy::prelude::*;
use bevy_spritekiln::prelude::*;

use crate::game::{ART, Game};

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn it_is_ready_only_once_the_art_is_loaded_and_baked_and_nothing_white_shows_before() {
    let mut game = Game::new();
    let image = VectorImage(game.app.world().resource::<AssetServer>().load("art.svg#flag"));
    let flag = game.app.world_mut().spawn(image).insert(Sprite { flip_x: true, ..default() }).id();
    game.play(1);
    assert_eq!(game.get::<Sprite>(flag).image, TRANSPARENT_IMAGE_HANDLE);
    game.update_until("the bake", |game| game.stats().is_ready);
    assert_eq!(game.color(flag), Some([255, 128, 0, 255]));
}

#[test]
fn the_old_picture_stays_until_new_art_is_baked_but_not_if_that_fails_to_load() {
    let mut game = Game::new();
    game.write("blue.svg", ART.replace("#ff8000", "#0000ff"));
    let server = game.app.world().resource::<AssetServer>().clone();
    let flag = game.spawn("art.svg#flag", ());
    game.settle();
    game.set(flag, VectorImage(server.load("blue.svg#flag")));
    game.update_until("the new art", |game| game.color(flag).expect("it blinked") == [0, 0, 255, 255]);

    let _kept = game.get::<VectorImage>(flag).clone();
    game.set(flag, VectorImage(server.load("blue.svg#flog")));
    game.settle();
    assert_eq!(game.get::<Sprite>(flag).image, TRANSPARENT_IMAGE_HANDLE);
}

#[test]
fn a_clip_shows_its_first_frame_once_its_player_is_gone_or_its_art_is_swapped_at_the_end() {
    let mut game = Game::new();
    game.write("other.svg", ART);
    let other = game.spawn("other.svg#blink", ());
    let next = game.get::<VectorImage>(other).clone();
    let [stopped, swapped] = [(); 2].map(|()| game.spawn("art.svg#blink", ()));
    game.settle();
    game.set(stopped, VectorPlayer::once());
    game.set(swapped, VectorPlayer::once());
    let swapped_to = next.clone();
    game.app.world_mut().entity_mut(swapped).observe(move |end: On<ClipFinished>, mut commands: Commands| {
        commands.entity(end.entity).insert(swapped_to.clone());
    });
    game.update_until("the end", |game| *game.get::<VectorImage>(swapped) == next);
    assert_eq!(game.color(swapped), Some(RED));

    assert_ne!(game.color(stopped), Some(RED));
    game.app.world_mut().entity_mut(stopped).remove::<VectorPlayer>();
    game.play(1);
    assert_eq!(game.color(stopped), Some(RED));
}

#[test]
fn a_new_sprite_does_not_start_with_a_coarse_image() {
    let mut game = Game::new();
    game.spawn("art.svg#flag", Transform::from_scale(Vec3::splat(0.1)));
    game.spawn("art.svg#flag", ());
    game.settle();
    let newcomer = game.spawn("art.svg#flag", ());
    game.play(1);
    assert_eq!(game.scale(newcomer), 1.0);
}

#[test]
fn a_node_may_come_after_the_image_and_shrinks_when_that_goes() {
    let mut game = Game::new();
    let icon = game.spawn("art.svg#flag", ());
    game.set(icon, Node::default());
    game.settle();
    assert!(game.app.world().get::<Sprite>(icon).is_none());
    assert_eq!(game.get::<ComputedNode>(icon).size(), Vec2::new(40.0, 20.0));

    game.app.world_mut().entity_mut(icon).remove::<VectorImage>();
    game.play(1);
    assert_eq!(game.get::<ComputedNode>(icon).size(), Vec2::ZERO);
}
