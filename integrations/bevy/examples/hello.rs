//! Vector sprites, a clip and an icon in Bevy's UI. The wheel zooms, and saving a file of `assets` reloads it.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy_spritekiln::prelude::*;

fn main() -> AppExit {
    let window =
        Window { title: "Spritekiln in Bevy".to_owned(), resolution: (480, 320).into(), ..default() };
    App::new()
        .add_plugins((
            DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
            SpritekilnPlugin,
        ))
        .insert_resource(ClearColor(Color::srgb_u8(0xa8, 0xd8, 0xf0)))
        .add_systems(Startup, spawn)
        .add_systems(Update, zoom)
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    commands.spawn((VectorImage(assets.load("space.svg#ship")), Transform::from_xyz(-140.0, 0.0, 0.0)));
    commands.spawn((VectorImage(assets.load("robot.svg#walk")), VectorPlayer::looping().with_speed(0.5)));
    commands.spawn((
        VectorImage(assets.load("space.svg#star")),
        Transform::from_xyz(140.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(0.4)),
    ));
    commands.spawn((
        VectorImage(assets.load("space.svg#heart")),
        Node { left: px(16), top: px(16), ..default() },
    ));
}

fn zoom(scroll: Res<AccumulatedMouseScroll>, mut projection: Single<&mut Projection>) {
    let notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    if notches != 0.0
        && let Projection::Orthographic(orthographic) = &mut **projection
    {
        orthographic.scale = (orthographic.scale * 0.8_f32.powf(notches)).clamp(0.03, 4.0);
    }
}
