//! An app with Bevy's default plug-ins, but no renderer and no real window.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::asset::LoadState;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{WindowResized, WindowScaleFactorChanged};
use bevy::winit::WinitPlugin;
use bevy_spritekiln::BakeStats;
use bevy_spritekiln::prelude::*;
use tempfile::TempDir;

pub const FRAME: Duration = Duration::from_millis(20);

/// `flag` is 40 x 20, with its pivot 10 from the left and 15 from the top. The frames of `blink` are red, green and blue.
pub const ART: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">
  <g id="flag">
    <rect x="100" y="50" width="40" height="20" fill="#ff8000"/>
    <circle id="pivot" cx="110" cy="65" r="1"/>
    <circle id="point_tip" cx="140" cy="50" r="1"/>
    <circle id="hitbox" cx="130" cy="60" r="5"/>
  </g>
  <rect id="blink_0" width="10" height="10" fill="#ff0000"/>
  <rect id="blink_1" x="20" width="10" height="10" fill="#00ff00"/>
  <rect id="blink_2" x="40" width="10" height="10" fill="#0000ff"/>
</svg>"##;

pub struct Game {
    pub app: App,
    pub camera: Entity,
    folder: TempDir,
}

impl Game {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let assets = AssetPlugin {
            file_path: folder.path().to_str().unwrap().to_owned(),
            watch_for_changes_override: Some(false),
            ..default()
        };
        let no_renderer = WgpuSettings { backends: None, ..default() };
        let plugins = DefaultPlugins
            .set(assets)
            .set(RenderPlugin { render_creation: no_renderer.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, SpritekilnPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        if !app.is_plugin_added::<SyncWorldPlugin>() {
            app.add_plugins(SyncWorldPlugin);
        }
        app.finish();
        app.cleanup();
        let camera = app.world_mut().spawn(Camera2d).id();
        let game = Self { app, camera, folder };
        game.write("art.svg", ART);
        game
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), bytes).unwrap();
    }

    /// Takes a file of the repository.
    pub fn copy(&self, path: &str, name: &str) {
        self.write(
            name,
            std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap(),
        );
    }

    pub fn update_until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !condition(self) {
            assert!(Instant::now() < deadline, "gave up waiting for {what}");
            self.app.update();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn try_load(&mut self, path: &'static str) -> Result<Handle<VectorArt>, String> {
        let server = self.app.world().resource::<AssetServer>().clone();
        let handle = server.load(path);
        self.update_until(path, |_| !server.load_state(&handle).is_loading());
        match server.load_state(&handle) {
            LoadState::Failed(error) => Err(error.to_string()),
            _ => Ok(handle),
        }
    }

    pub fn art(&mut self, path: &'static str) -> VectorArt {
        let handle = self.try_load(path).unwrap();
        self.app.world().resource::<Assets<VectorArt>>().get(&handle).unwrap().clone()
    }

    pub fn spawn(&mut self, path: &'static str, more: impl Bundle) -> Entity {
        let image = VectorImage(self.try_load(path).unwrap());
        self.app.world_mut().spawn((image, more)).id()
    }

    pub fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.app.update();
        }
    }

    pub fn settle(&mut self) {
        self.play(2);
        self.update_until("the bakes", |game| game.stats().is_settled);
        self.play(1);
    }

    pub fn stats(&self) -> &BakeStats {
        self.app.world().resource()
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get(entity).unwrap()
    }

    pub fn set(&mut self, entity: Entity, components: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(components);
    }

    pub fn zoom_to(&mut self, zoom: f32) {
        let projection = OrthographicProjection { scale: 1.0 / zoom, ..OrthographicProjection::default_2d() };
        self.set(self.camera, Projection::Orthographic(projection));
    }

    pub fn set_density(&mut self, density: f32) {
        let world = self.app.world_mut();
        let (entity, mut window) = world.query::<(Entity, &mut Window)>().single_mut(world).unwrap();
        let size = window.size();
        window.resolution.set_scale_factor(density);
        window.resolution.set(size.x, size.y);
        world.write_message(WindowScaleFactorChanged { window: entity, scale_factor: density.into() });
        world.write_message(WindowResized { window: entity, width: size.x, height: size.y });
    }

    /// The texels to a unit that a sprite shows.
    pub fn scale(&self, entity: Entity) -> f32 {
        let sprite = self.get::<Sprite>(entity);
        let scale = sprite.rect.unwrap().width() / sprite.custom_size.unwrap().x;
        (scale * 1e3).round() / 1e3
    }

    /// The texel in the middle of a sprite, if it has an image.
    pub fn color(&self, entity: Entity) -> Option<[u8; 4]> {
        let sprite = self.get::<Sprite>(entity);
        let image = self.app.world().resource::<Assets<Image>>().get(&sprite.image)?;
        image.pixel_bytes(sprite.rect?.center().as_uvec2().extend(0)).ok()?.try_into().ok()
    }
}
