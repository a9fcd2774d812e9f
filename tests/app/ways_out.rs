//! A game's own wgpu commands, its needs of the device, and winit's raw events.

use std::cell::RefCell;

use spritekiln::app::winit::event::WindowEvent;
use spritekiln::app::{Commands, Game};
use spritekiln::prelude::*;
use spritekiln::{Alpha, wgpu};

use crate::stage::{app, replay};

/// Fills all that the scissor leaves with green.
const BANDS: &str = "
    @vertex fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
        return vec4f(f32(corner / 2u) * 4.0 - 1.0, f32(corner % 2u) * 4.0 - 1.0, 0.0, 1.0);
    }
    @fragment fn fragment() -> @location(0) vec4f { return vec4f(0.0, 1.0, 0.0, 1.0); }";

/// Draws a green band behind a red column, and another in front of it.
#[derive(Default)]
struct Bands {
    pipeline: Option<wgpu::RenderPipeline>,
    devices: u32,
    passes: u32,
}

impl Bands {
    fn draw_band(&mut self, commands: &mut Commands, top: u32) {
        let mut pass = commands.begin_pass("band");
        pass.set_pipeline(self.pipeline.as_ref().unwrap());
        pass.set_scissor_rect(0, top, 200, 50);
        pass.draw(0..3, 0..1);
        self.passes += 1;
    }
}

impl Game for Bands {
    fn device_opened(&mut self, frame: &mut Frame) {
        let device = frame.renderer().device();
        let source = wgpu::ShaderSource::Wgsl(BANDS.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let targets = &[Some(frame.target_format().into())];
        self.pipeline = Some(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        }));
        self.devices += 1;
    }

    fn update(&mut self, frame: &mut Frame) {
        frame.draw(Sprite::rect(Rect::new([0.0, 0.0], [50.0, 100.0])).tinted(Color::hex(0xff0000)));
    }

    fn before_pass(&mut self, commands: &mut Commands) {
        self.draw_band(commands, 0);
    }

    fn after_pass(&mut self, commands: &mut Commands) {
        self.draw_band(commands, 150);
    }
}

#[test]
fn a_games_passes_lie_behind_and_over_its_sprites_on_each_device() {
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let mut bands = Bands::default();
    let app = app().background(Color::hex(0x0000ff));
    let mut game = app.replay_game(Library::new(), [200, 200], &mut bands).unwrap();
    let picture = game.play(2).unwrap().picture().unwrap();
    let rows = [25, 100, 175].map(|y| [50, 150].map(|x| picture.get_pixel(x, y).0));
    assert_eq!(rows, [[red, green], [red, blue], [green, green]]);
    assert!(game.lose_device().unwrap().play(1).unwrap().picture().unwrap() == picture);
    drop(game);
    assert_eq!((bands.devices, bands.passes), (2, 6));
}

/// Copies the target's corner to a texture, which a group shows.
struct Mirror {
    sprite: SpriteId,
    texture: Option<wgpu::Texture>,
    /// A copy that is wider than the texture is an error of wgpu's.
    width: u32,
}

impl Game for Mirror {
    fn device_opened(&mut self, frame: &mut Frame) {
        let texture = frame.renderer().device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: frame.target_format(),
            usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        frame.set_texture(self.sprite, &texture, Alpha::Premultiplied).unwrap();
        self.texture = Some(texture);
    }

    fn update(&mut self, frame: &mut Frame) {
        frame.draw(Sprite::rect(frame.screen().visible_area()));
        let sprite = Sprite::new(self.sprite).at([50.0, 50.0]);
        frame.grouped(&GroupStyle::new().opacity(0.5), |frame| frame.draw(sprite));
    }

    fn before_pass(&mut self, commands: &mut Commands) {
        let target = commands.target();
        let size = wgpu::Extent3d { width: self.width, ..Default::default() };
        let destination = self.texture.as_ref().unwrap().as_image_copy();
        commands.encoder().copy_texture_to_texture(target.texture().as_image_copy(), destination, size);
    }
}

fn play_mirror(width: u32) -> spritekiln::Result<[u8; 4]> {
    let mut library = Library::new();
    let sprite = library.insert("mirror", Asset::blank([40.0, 40.0]))?;
    let app = app().background(Color::hex(0x0000ff)).target_usage(wgpu::TextureUsages::COPY_SRC);
    let mut game = app.replay_game(library, [100, 100], Mirror { sprite, texture: None, width })?;
    Ok(game.play(1)?.picture()?.get_pixel(50, 50).0)
}

#[test]
fn a_texture_that_is_filled_before_the_pass_shows_in_that_frames_groups() {
    let [red, _, blue, _] = play_mirror(1).unwrap();
    assert!(red.abs_diff(128) <= 1 && blue == 255, "{red} {blue}");
}

#[test]
fn a_games_invalid_command_is_an_error() {
    let error = play_mirror(9).unwrap_err().to_string();
    assert!(error.contains("the GPU refused"), "{error}");
}

#[test]
fn an_adapter_that_falls_short_is_refused_with_all_that_it_lacks() {
    let limits = wgpu::Limits { max_bind_groups: 9999, ..wgpu::Limits::downlevel_webgl2_defaults() };
    // No adapter is both Vulkan's and Metal's.
    let app = app().required_features(wgpu::Features::all()).required_limits(limits);
    let error = app.replay(Library::new(), [8, 8], |_| {}).unwrap_err().to_string();
    assert!(error.contains("lacks the feature ") && error.contains("max_bind_groups of 9999"), "{error}");
}

#[test]
fn features_are_turned_on_and_outlast_a_lost_device() {
    let features_of = |game: &spritekiln::app::Replay| game.frame().renderer().device().features();
    let wanted = wgpu::Features::all_webgpu_mask();
    let offered = features_of(&replay(app().optional_features(wanted), |_| {})) & wanted;
    let optional = offered - features_of(&replay(app(), |_| {}));
    assert!(!optional.is_empty());
    let mut game = replay(app().required_features(optional), |_| {});
    assert!(features_of(game.lose_device().unwrap()).contains(optional));
}

#[test]
fn raw_events_reach_one_frame_and_wake_the_app() {
    let seen = RefCell::new(Vec::new());
    let mut game =
        replay(app().on_demand(true), |frame| seen.borrow_mut().push(frame.window_events().to_vec()));
    let moved = WindowEvent::Moved([3, 4].into());
    game.play(5).unwrap().window_event(moved.clone()).play(5).unwrap().tap(Key::KeyA).play(5).unwrap();
    assert_eq!(seen.take(), [vec![], vec![moved], vec![]]);
}
