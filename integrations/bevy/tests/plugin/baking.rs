//! Sizes, anchors, scales and budgets.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_spritekiln::prelude::*;
use bevy_spritekiln::{BakeFailed, BakeSettings};

use crate::game::Game;

/// The quad that Bevy draws, around the entity's origin.
fn quad(game: &Game, entity: Entity) -> Rect {
    let size = game.get::<Sprite>(entity).custom_size.unwrap();
    let center = -game.get::<Anchor>(entity).as_vec() * size;
    Rect::from_center_size((center * 1e3).round() / 1e3, size)
}

fn settings(game: &mut Game) -> Mut<'_, BakeSettings> {
    game.app.world_mut().resource_mut()
}

#[test]
fn a_sprite_has_its_pivot_at_the_origin_also_when_it_is_flipped() {
    let mut game = Game::new();
    let plain = game.spawn("art.svg#flag", ());
    let tint = Color::srgb(0.5, 1.0, 1.0);
    let flipped = game.spawn("art.svg#flag", Sprite { flip_x: true, flip_y: true, color: tint, ..default() });
    game.settle();
    assert_eq!(quad(&game, plain), Rect::new(-10.0, -5.0, 30.0, 15.0).inflate(1.0));
    assert_eq!(quad(&game, flipped), Rect::new(10.0, 5.0, -30.0, -15.0).inflate(1.0));
    assert_eq!(game.color(plain), Some([255, 128, 0, 255]));
    assert_eq!(game.get::<Sprite>(flipped).color, tint);
    assert_eq!(game.get::<Sprite>(flipped).image, game.get::<Sprite>(plain).image);

    game.app.world_mut().entity_mut(plain).remove::<VectorImage>();
    game.app.world_mut().despawn(flipped);
    game.play(1);
    assert!(game.app.world().get::<Sprite>(plain).is_none());
}

#[test]
fn the_scale_follows_the_density_the_zoom_and_the_transform() {
    let mut game = Game::new();
    let plain = game.spawn("art.svg#flag", ());
    let turned = Transform::from_rotation(Quat::from_rotation_z(0.7));
    let large = game.spawn("art.svg#flag", turned.with_scale(Vec3::splat(3.5)));
    for (density, zoom) in [(1.0, 1.0), (2.0, 1.0), (1.25, 3.0), (1.0, 0.3)] {
        game.set_density(density);
        game.zoom_to(zoom);
        game.settle();
        assert_eq!([game.scale(plain), game.scale(large)], [density * zoom, density * zoom * 4.0]);
    }
}

#[test]
fn a_camera_counts_only_for_its_own_layers() {
    let mut game = Game::new();
    let near = (Camera2d, Camera { order: 1, ..default() }, Transform::from_scale(Vec3::splat(0.2)));
    game.app.world_mut().spawn((near, RenderLayers::layer(1)));
    let entities = [0, 1].map(|layer| game.spawn("art.svg#flag", RenderLayers::layer(layer)));
    game.settle();
    assert_eq!(entities.map(|entity| game.scale(entity)), [1.0, 5.0]);
}

#[test]
fn a_long_zoom_bakes_only_its_steps_and_never_blinks() {
    let mut game = Game::new();
    let flag = game.spawn("art.svg#flag", ());
    game.settle();
    let mut scales = vec![game.scale(flag)];
    for frame in 1..=200 {
        game.zoom_to((frame as f32 / 70.0).exp2());
        game.play(1);
        assert!(game.color(flag).is_some());
        scales.push(game.scale(flag));
    }
    scales.dedup();
    assert!(
        scales.iter().all(|scale| [1.0, 1.414, 2.0, 2.828, 4.0, 5.657, 8.0].contains(scale)),
        "{scales:?}"
    );
    game.settle();
    assert_eq!(game.scale(flag), 7.246);
}

#[test]
fn memory_stays_in_its_budget_and_the_largest_art_gives_way() {
    let mut game = Game::new();
    settings(&mut game).memory_budget = 400_000;
    let flag = game.spawn("art.svg#flag", ());
    let dot = game.spawn("art.svg#blink_0", ());
    for zoom in [5.0, 5.5, 6.0, 6.5, 7.0, 9.0] {
        game.zoom_to(zoom);
        game.settle();
        let images = game.app.world().resource::<Assets<Image>>();
        let bytes: usize = images.iter().map(|(_, image)| image.data.as_ref().map_or(0, Vec::len)).sum();
        assert!(bytes <= 400_100, "{bytes}");
        assert_eq!(game.scale(dot), zoom);
    }
    assert_eq!(game.stats().softened, 1);
    assert!((5.6..9.0).contains(&game.scale(flag)));
}

#[test]
fn art_past_the_largest_side_is_baked_softer() {
    let mut game = Game::new();
    settings(&mut game).max_side = 256;
    let flag = game.spawn("art.svg#flag", ());
    game.zoom_to(1e6);
    game.settle();
    assert!((250.0..=256.0).contains(&game.get::<Sprite>(flag).rect.unwrap().width()));
    assert_eq!(game.stats().softened, 1);
}

#[test]
fn a_frame_takes_no_image_past_its_upload_budget() {
    let mut game = Game::new();
    settings(&mut game).upload_budget = 1;
    settings(&mut game).max_side = 16;
    let blink = game.spawn("art.svg#blink", ());
    let page_bytes = 12 * 12 * 4;
    game.update_until("the clip's three pages", |game| {
        assert!(game.stats().uploaded_bytes <= page_bytes);
        game.color(blink).is_some()
    });
    assert_eq!(game.stats().resident_bytes, 3 * page_bytes);
}

#[test]
fn art_out_of_view_is_baked_once_and_follows_no_zoom() {
    let mut game = Game::new();
    let far = game.spawn("art.svg#flag", Transform::from_xyz(9000.0, 0.0, 0.0));
    game.settle();
    game.zoom_to(3.0);
    game.settle();
    assert_eq!(game.scale(far), 1.0);
    game.set(far, Transform::IDENTITY);
    game.settle();
    assert_eq!(game.scale(far), 3.0);
}

#[test]
fn scales_that_are_no_numbers_bake_nothing() {
    let mut game = Game::new();
    for scale in [0.0, f32::NAN, f32::INFINITY] {
        game.spawn("art.svg#flag", Transform::from_scale(Vec3::splat(scale)));
    }
    game.settle();
    assert_eq!(game.stats().resident_bytes, 0);
}

#[test]
fn a_node_has_the_size_of_its_art_or_its_own_and_a_texel_for_each_pixel() {
    let mut game = Game::new();
    let natural = game.spawn("art.svg#flag", Node::default());
    let wide = game.spawn("art.svg#flag", Node { width: px(100), ..default() });
    for density in [1.0, 2.0] {
        game.set_density(density);
        game.settle();
        for (entity, size) in [(natural, Vec2::new(40.0, 20.0)), (wide, Vec2::new(100.0, 50.0))] {
            assert_eq!(game.get::<ComputedNode>(entity).size(), size * density);
            assert_eq!(game.get::<ImageNode>(entity).rect.unwrap().size(), size * density);
            assert!(game.app.world().get::<Sprite>(entity).is_none());
        }
    }
}

/// The environment is the whole process's, so the test runs itself again in another.
#[test]
fn with_no_adapter_it_says_so_once_and_goes_on() {
    const NAME: &str = "baking::with_no_adapter_it_says_so_once_and_goes_on";
    if std::env::var_os("WGPU_BACKEND").is_none_or(|backend| backend != "noop") {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let output = command.args(["--exact", NAME]).env("WGPU_BACKEND", "noop").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("1 passed"), "{report}");
        return;
    }
    #[derive(Resource, Default)]
    struct Failures(Vec<String>);

    let mut game = Game::new();
    game.app.init_resource::<Failures>().add_systems(
        Update,
        |mut messages: MessageReader<BakeFailed>, mut failures: ResMut<Failures>| {
            failures.0.extend(messages.read().map(|failure| format!("{:?} {}", failure.art, failure.error)));
        },
    );
    let blink = game.spawn("art.svg#blink", VectorPlayer::once());
    game.settle();
    game.spawn("art.svg#flag", ());
    game.play(30);
    let failures = &game.app.world().resource::<Failures>().0;
    assert!(failures.len() == 1 && failures[0].starts_with("None no graphics adapter"), "{failures:?}");
    assert!(game.get::<VectorPlayer>(blink).is_finished());
    assert_eq!(game.color(blink), None);

    // A picture stays until the next is baked, and here none will be.
    let old_picture = Sprite { rect: Some(Rect::new(0.0, 0.0, 1.0, 1.0)), ..default() };
    game.set(blink, old_picture);
    game.play(1);
    assert_eq!(game.get::<Sprite>(blink).rect, None);
}
