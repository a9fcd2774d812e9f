//! vello, vello_gpu and vello_cpu, which take the same commands. The first two have an older wgpu than ours.

use vello::kurbo::Affine;
use vello::peniko::{BlendMode, BrushRef, Color, Fill};
use vello::wgpu;
use vello_cpu::PaintType;

use crate::Outcome;
use crate::art::{Command, Picture, Style};

/// A picture, where its top left goes, and the pixels of its longer side.
pub type Placed<'a> = (&'a Picture, [f32; 2], f32);

fn commands<'a>(placed: &'a [Placed<'a>]) -> impl Iterator<Item = (Affine, &'a Command)> {
    placed.iter().flat_map(|&(picture, [x, y], side)| {
        let place =
            Affine::translate((f64::from(x), f64::from(y))) * Affine::scale((side / picture.side).into());
        picture.commands.iter().map(move |command| (place, command))
    })
}

/// vello_gpu and vello_cpu have the same methods, but share no trait.
macro_rules! record {
    ($scene:expr, $commands:expr) => {
        $scene.reset();
        for (place, command) in $commands {
            match command {
                Command::Paint { path, transform, style, paint, paint_transform } => {
                    $scene.set_transform(place * *transform);
                    $scene.set_paint(paint.clone());
                    $scene.set_paint_transform(*paint_transform);
                    match style {
                        Style::Fill(rule) => {
                            $scene.set_fill_rule(*rule);
                            $scene.fill_path(path);
                        }
                        Style::Stroke(stroke) => {
                            $scene.set_stroke(stroke.clone());
                            $scene.stroke_path(path);
                        }
                    }
                }
                Command::Push { clip, opacity, .. } => {
                    $scene.set_transform(place);
                    $scene.push_layer(clip.as_ref(), None, Some(*opacity), None, None);
                }
                Command::Pop => $scene.pop_layer(),
            }
        }
    };
}

pub struct VelloCpu {
    context: vello_cpu::RenderContext,
    resources: vello_cpu::Resources,
    pub pixmap: vello_cpu::Pixmap,
}

impl VelloCpu {
    /// With 0 threads, it works on the caller's alone.
    pub fn new(side: u16, num_threads: u16) -> Self {
        let context = vello_cpu::RenderContext::new_with(
            side,
            side,
            vello_cpu::RenderSettings { num_threads, ..Default::default() },
        );
        Self { context, resources: vello_cpu::Resources::new(), pixmap: vello_cpu::Pixmap::new(side, side) }
    }

    pub fn draw(&mut self, placed: &[Placed<'_>]) {
        record!(self.context, commands(placed));
        self.context.flush();
        self.context.render(&mut self.pixmap, &mut self.resources);
    }
}

pub struct Canvas {
    device: wgpu::Device,
    queue: wgpu::Queue,
    view: wgpu::TextureView,
    size: [u32; 2],
}

impl Canvas {
    pub fn open([width, height]: [u32; 2]) -> Outcome<Self> {
        let descriptor = wgpu::InstanceDescriptor {
            backends: wgpu::Backends::PRIMARY,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&options))?;
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::STORAGE_BINDING
                | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Ok(Self { view: texture.create_view(&Default::default()), device, queue, size: [width, height] })
    }

    fn finish(&self, encoder: Option<wgpu::CommandEncoder>) -> Outcome {
        self.queue.submit(encoder.map(wgpu::CommandEncoder::finish));
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    /// Its width must be a multiple of 64.
    pub fn pixels(&self) -> Outcome<Vec<u8>> {
        let (usage, size) = (
            wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            u64::from(self.size[0] * self.size[1] * 4),
        );
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let (texture, mut encoder) =
            (self.view.texture(), self.device.create_command_encoder(&Default::default()));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.size[0] * 4), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| {});
        self.finish(Some(encoder))?;
        Ok(buffer.get_mapped_range(..)?.to_vec())
    }
}

pub struct VelloGpu<'a> {
    canvas: &'a Canvas,
    renderer: vello_gpu::Renderer,
    resources: vello_gpu::Resources,
    scene: vello_gpu::Scene,
    depth: wgpu::TextureView,
    size: vello_gpu::RenderSize,
}

impl<'a> VelloGpu<'a> {
    pub fn new(canvas: &'a Canvas) -> Self {
        let ([width, height], format) = (canvas.size.map(|side| side as u16), canvas.view.texture().format());
        let (renderer, resources) = vello_gpu::Renderer::new(
            &canvas.device,
            &vello_gpu::RenderTargetConfig { format, width, height },
        );
        let size = vello_gpu::RenderSize { width, height };
        let depth = vello_gpu::Renderer::create_depth_texture_view(&canvas.device, &size);
        Self { canvas, renderer, resources, scene: vello_gpu::Scene::new(width, height), depth, size }
    }

    pub fn draw(&mut self, placed: &[Placed<'_>]) -> Outcome {
        self.draw_commands(commands(placed))
    }

    pub fn draw_commands<'b>(&mut self, commands: impl Iterator<Item = (Affine, &'b Command)>) -> Outcome {
        record!(self.scene, commands);
        let Canvas { device, queue, view, .. } = self.canvas;
        let (mut encoder, textures) =
            (device.create_command_encoder(&Default::default()), vello_gpu::TextureBindings::new());
        let start = vello_gpu::TargetInit::Clear(Default::default());
        self.renderer.render(
            &self.scene,
            &mut self.resources,
            device,
            queue,
            &mut encoder,
            &self.size,
            view,
            Some(&self.depth),
            &textures,
            start,
        )?;
        self.canvas.finish(Some(encoder))
    }
}

pub struct Vello<'a> {
    canvas: &'a Canvas,
    renderer: vello::Renderer,
    scene: vello::Scene,
}

impl<'a> Vello<'a> {
    pub fn new(canvas: &'a Canvas) -> Outcome<Self> {
        let options = vello::RendererOptions {
            antialiasing_support: vello::AaSupport::area_only(),
            ..Default::default()
        };
        Ok(Self {
            canvas,
            renderer: vello::Renderer::new(&canvas.device, options)?,
            scene: vello::Scene::new(),
        })
    }

    pub fn draw(&mut self, placed: &[Placed<'_>]) -> Outcome {
        self.scene.reset();
        for (place, command) in commands(placed) {
            match command {
                Command::Paint { path, transform, style, paint, paint_transform } => {
                    let brush = match paint {
                        PaintType::Solid(color) => BrushRef::Solid(*color),
                        PaintType::Gradient(gradient) => BrushRef::Gradient(gradient),
                        PaintType::Image(_) => return Err("no picture has a bitmap".into()),
                    };
                    match style {
                        Style::Fill(rule) => {
                            self.scene.fill(*rule, place * *transform, brush, Some(*paint_transform), path)
                        }
                        Style::Stroke(stroke) => {
                            self.scene.stroke(stroke, place * *transform, brush, Some(*paint_transform), path)
                        }
                    }
                }
                Command::Push { clip: Some(clip), opacity, .. } => {
                    self.scene.push_layer(Fill::NonZero, BlendMode::default(), *opacity, place, clip)
                }
                Command::Push { bounds, opacity, .. } => {
                    self.scene.push_layer(Fill::NonZero, BlendMode::default(), *opacity, place, bounds)
                }
                Command::Pop => self.scene.pop_layer(),
            }
        }
        let Canvas { device, queue, view, size: [width, height] } = self.canvas;
        let parameters = vello::RenderParams {
            base_color: Color::BLACK,
            width: *width,
            height: *height,
            antialiasing_method: vello::AaConfig::Area,
        };
        self.renderer.render_to_texture(device, queue, &self.scene, view, &parameters)?;
        self.canvas.finish(None)
    }
}
