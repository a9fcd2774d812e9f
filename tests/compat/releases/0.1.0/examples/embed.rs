//! Spritekiln inside a host that has its own window, device and render pass, with 4x multisampling.
//!
//! With `SPRITEKILN_SCREENSHOT=out.png`, the same host draws to a texture and saves it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use spritekiln::prelude::*;
use spritekiln::{Batch, wgpu};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const DESIGN: Vec2 = vec2(640.0, 400.0);
const SAMPLES: u32 = 4;
const BAKE_TIME: Duration = Duration::from_millis(4);

struct Host {
    device: wgpu::Device,
    queue: wgpu::Queue,
    samples: Option<wgpu::Texture>,
    library: Library,
    renderer: Renderer,
    batch: Batch,
    list: DrawList,
}

impl Host {
    fn new(adapter: &wgpu::Adapter, format: wgpu::TextureFormat) -> Outcome<Self> {
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        let mut library = Library::new();
        library.add(svg::parse(include_bytes!("../assets/space.svg"))?)?;
        let renderer = Renderer::new(&device, &queue, Target::new(format).samples(SAMPLES))?;
        let batch = renderer.create_batch();
        Ok(Self { device, queue, samples: None, library, renderer, batch, list: DrawList::new() })
    }

    fn draw(&mut self, target: &wgpu::Texture, seconds: f32) -> Outcome {
        let camera = Camera::fit(DESIGN, [target.width(), target.height()]);
        if self.samples.as_ref().is_none_or(|samples| samples.size() != target.size()) {
            self.samples = Some(texture(&self.device, target.size(), target.format(), SAMPLES));
        }
        if let Some(report) = self.renderer.keep_baked(&self.library, camera.pixels_per_unit(), BAKE_TIME)? {
            println!("{report}");
        }

        self.list.clear();
        self.list.push(Sprite::new(self.library.sprite("planet")?).at(DESIGN / 2.0));
        for (place, (sprite, ..)) in self.library.sprites().take(12).enumerate() {
            let angle = seconds * 0.4 + place as f32 / 12.0 * std::f32::consts::TAU;
            self.list
                .push(Sprite::new(sprite).at(DESIGN / 2.0 + Vec2::from_angle(angle) * vec2(250.0, 140.0)));
        }
        self.renderer.prepare(&mut self.batch, &self.list, &camera)?;

        let samples = self.samples.as_ref().ok_or("no samples")?.create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &samples,
                depth_slice: None,
                resolve_target: Some(&target.create_view(&Default::default())),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r: 0.08, g: 0.07, b: 0.2, a: 1.0 }),
                    store: wgpu::StoreOp::Discard,
                },
            })],
            ..Default::default()
        });
        // The host's own draws can go before and after this.
        self.renderer.render(&self.batch, &mut pass);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        Ok(())
    }
}

fn texture(
    device: &wgpu::Device,
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    samples: u32,
) -> wgpu::Texture {
    let readable = if samples == 1 { wgpu::TextureUsages::COPY_SRC } else { wgpu::TextureUsages::empty() };
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("host target"),
        size,
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | readable,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

struct Windowed {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    host: Host,
    started: Instant,
}

impl Windowed {
    fn open(event_loop: &ActiveEventLoop) -> Outcome<Self> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("Embed"))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot present")?;
        let (plain, formats) =
            (config.format.remove_srgb_suffix(), surface.get_capabilities(&adapter).formats);
        config.format = if formats.contains(&plain) { plain } else { config.format };
        Ok(Self {
            window,
            surface,
            host: Host::new(&adapter, config.format)?,
            config,
            started: Instant::now(),
        })
    }

    fn redraw(&mut self) -> Outcome {
        let size: (u32, u32) = self.window.inner_size().into();
        if size.0 == 0 || size.1 == 0 {
            return Ok(());
        }
        if size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.host.device, &self.config);
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => {
                self.host.draw(&frame.texture, self.started.elapsed().as_secs_f32())?;
                self.host.queue.present(frame);
            }
            _ => self.surface.configure(&self.host.device, &self.config),
        }
        self.window.request_redraw();
        Ok(())
    }
}

struct Handler(Option<Windowed>);

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = Some(Windowed::open(event_loop).expect("opening the window"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::RedrawRequested, Some(windowed)) => windowed.redraw().expect("drawing"),
            (WindowEvent::CloseRequested, _) => {
                self.0 = None;
                event_loop.exit();
            }
            _ => {}
        }
    }
}

fn save_screenshot(path: &std::ffi::OsStr) -> Outcome {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let mut host = Host::new(&adapter, wgpu::TextureFormat::Rgba8Unorm)?;
    let size = wgpu::Extent3d { width: 1280, height: 800, depth_or_array_layers: 1 };
    let target = texture(&host.device, size, wgpu::TextureFormat::Rgba8Unorm, 1);
    host.renderer.bake(&host.library, 2.0)?;
    host.draw(&target, 1.0)?;

    let buffer = host.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("screenshot"),
        size: u64::from(size.width * size.height * 4),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size.width * 4), rows_per_image: None };
    let mut encoder = host.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        size,
    );
    host.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    host.device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(image::save_buffer(
        path,
        &buffer.get_mapped_range(..)?,
        size.width,
        size.height,
        image::ColorType::Rgba8,
    )?)
}

fn main() -> Outcome {
    match std::env::var_os("SPRITEKILN_SCREENSHOT") {
        Some(path) => save_screenshot(&path),
        None => Ok(EventLoop::new()?.run_app(&mut Handler(None))?),
    }
}
