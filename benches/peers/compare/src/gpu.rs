//! Our device, and a target to draw on.

use std::time::Duration;

use peers_work::SURFACE;
use spritekiln::prelude::*;

use crate::Outcome;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// What `App` gives to baking in each frame.
const BAKE_BUDGET: Duration = Duration::from_millis(4);

pub struct Gpu {
    pub name: String,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    target: wgpu::TextureView,
}

pub fn texture(width: u32, height: u32, usage: wgpu::TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

impl Gpu {
    pub fn open(backends: wgpu::Backends) -> Outcome<Self> {
        let mut descriptor =
            wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        descriptor.backend_options.noop.enable = true;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&options))?;
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        let target = device.create_texture(&texture(
            SURFACE[0],
            SURFACE[1],
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        ));
        Ok(Self {
            name: adapter.get_info().name,
            target: target.create_view(&Default::default()),
            device,
            queue,
        })
    }

    pub fn headless(&self) -> Outcome<Headless> {
        Ok(Headless::with_device(&self.device, &self.queue)?)
    }

    /// Of the last frame.
    pub fn pixels(&self) -> Outcome<Vec<u8>> {
        let (mut library, mut reader, camera) =
            (Library::new(), self.headless()?, Camera::with_scale(1.0, SURFACE));
        let screen = library.insert("screen", Asset::blank(camera.visible_area().size()))?;
        reader.renderer().set_texture(
            &library,
            screen,
            self.target.texture(),
            spritekiln::Alpha::Premultiplied,
        )?;
        Ok(reader
            .render(&DrawList::from_iter([Sprite::new(screen).at(camera.center())]), &camera, Color::BLACK)?
            .into_raw())
    }

    /// Draws a frame and waits for it.
    pub fn frame(&self, render: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Outcome {
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        }));
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}

/// Spritekiln, as a game uses it.
pub struct Ours<'a> {
    gpu: &'a Gpu,
    pub headless: Headless,
    batch: spritekiln::Batch,
    list: DrawList,
    pub camera: Camera,
    /// Whether a frame records its draw calls. Its uploads are submitted either way.
    pub is_drawn: bool,
    /// With a library here, each frame bakes what it needs of that, as under `App`.
    kept_baked: Option<Library>,
}

impl<'a> Ours<'a> {
    pub fn new(gpu: &'a Gpu, library: &Library, options: impl Into<BakeOptions>) -> Outcome<Self> {
        let mut headless = gpu.headless()?;
        headless.bake(library, options)?;
        Ok(Self {
            gpu,
            batch: headless.renderer().create_batch(),
            headless,
            list: DrawList::new(),
            camera: Camera::with_scale(1.0, SURFACE),
            is_drawn: true,
            kept_baked: None,
        })
    }

    pub fn keeping_baked(gpu: &'a Gpu, library: &Library) -> Outcome<Self> {
        Ok(Self { kept_baked: Some(library.clone()), ..Self::new(gpu, &Library::new(), 1.0)? })
    }

    /// Of the last frame.
    pub fn stats(&self) -> spritekiln::FrameStats {
        self.batch.stats()
    }

    /// Gives the seconds to fill and prepare the list, and those of the whole frame.
    pub fn frame(&mut self, fill: impl FnOnce(&mut DrawList)) -> Outcome<[f64; 2]> {
        let (renderer, started) = (self.headless.renderer(), std::time::Instant::now());
        if let Some(library) = &self.kept_baked {
            renderer.keep_baked(library, 1.0, BAKE_BUDGET)?;
        }
        self.list.clear();
        fill(&mut self.list);
        renderer.prepare(&mut self.batch, &self.list, &self.camera)?;
        let cpu = started.elapsed();
        self.gpu.frame(|pass| {
            if self.is_drawn {
                renderer.render(&self.batch, pass);
            }
        })?;
        Ok([cpu, started.elapsed()].map(|time| time.as_secs_f64()))
    }

    /// Of the last frame.
    pub fn picture(&mut self) -> Outcome<spritekiln::image::RgbaImage> {
        Ok(self.headless.render(&self.list, &self.camera, Color::BLACK)?)
    }
}
