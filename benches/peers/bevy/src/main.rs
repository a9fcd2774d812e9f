//! The work, drawn by Bevy's sprites.

use std::sync::mpsc;
use std::time::Instant;

use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{Extent3d, PollType, TextureDimension, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use peers_work::{Mover, SURFACE, Work, send, send_times, wants_picture};

#[derive(Resource)]
struct Movers(Vec<Mover>);

#[derive(Component)]
struct Number(usize);

fn place(movers: Res<Movers>, mut sprites: Query<(&Number, &mut Transform)>) {
    sprites.par_iter_mut().for_each(|(Number(number), mut transform)| {
        let Mover { position: [x, y], angle, .. } = movers.0[*number];
        transform.translation =
            vec3(x - SURFACE[0] as f32 / 2.0, SURFACE[1] as f32 / 2.0 - y, *number as f32 / 256.0);
        transform.rotation = Quat::from_rotation_z(-angle);
    });
}

fn frame(app: &mut App) {
    app.update();
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).expect("the device works");
}

fn main() {
    let (work, mut app) = (Work::named(&std::env::args().nth(1).unwrap_or_default()), App::new());
    // Each frame is waited for, as ours is, so there is nothing for a second frame to overlap with.
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    app.add_plugins(plugins).insert_resource(ClearColor(Color::BLACK)).insert_resource(Movers(work.movers()));
    app.add_systems(Update, place).finish();
    app.cleanup();

    // With plain textures and linear tints, it mixes the same numbers as the others.
    let (format, (side, pixels), world) = (TextureFormat::Rgba8Unorm, work.sheet(), app.world_mut());
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
    let image =
        world.add_asset(Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::default()));
    let target = world.add_asset(Image::new_target_texture(SURFACE[0], SURFACE[1], format, None));
    world.spawn((Camera2d, RenderTarget::from(target.clone()), Msaa::Off, Tonemapping::None));
    let corner = Vec2::from(work.corner(0));
    world.spawn_batch(work.movers().into_iter().enumerate().map(|(number, mover)| {
        let [red, green, blue] = mover.tint.map(|channel| f32::from(channel) / 255.0);
        let rect = Some(Rect::from_corners(corner, corner + work.quad()));
        (
            Number(number),
            Sprite { image: image.clone(), color: Color::linear_rgb(red, green, blue), rect, ..default() },
        )
    }));

    while let Some(wants_picture) = wants_picture() {
        if wants_picture {
            let (sender, receiver) = mpsc::channel();
            let keep = move |shot: On<ScreenshotCaptured>| _ = sender.send(shot.image.data.clone());
            app.world_mut().spawn(Screenshot::image(target.clone())).observe(keep);
            let pixels = (0..20).find_map(|_| {
                frame(&mut app);
                receiver.try_recv().ok()?
            });
            send(&pixels.expect("a screenshot"));
        } else {
            work.step(&mut app.world_mut().resource_mut::<Movers>().0);
            let started = Instant::now();
            frame(&mut app);
            send_times([started.elapsed().as_secs_f64(); 2]);
        }
    }
}
