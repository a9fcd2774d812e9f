//! The least that wgpu needs to draw turning, tinted, textured quads: the floor to measure against.

use bytemuck::{Pod, Zeroable};
use peers_work::{Mover, SURFACE, Work};
use spritekiln::glam::Vec2;
use wgpu::util::DeviceExt;

use crate::gpu::{FORMAT, Gpu, texture};

const SHADER: &str = "
@group(0) @binding(0) var art: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
override WIDTH: f32;
override HEIGHT: f32;
override SIDE: f32;
struct Out { @builtin(position) position: vec4f, @location(0) uv: vec2f, @location(1) tint: vec4f }
@vertex fn place(@builtin(vertex_index) index: u32, @location(0) pose: vec4f, @location(1) tint: vec4f) -> Out {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) - 0.5;
    let pixel = pose.xy + (pose.zw * corner.x + vec2f(-pose.w, pose.z) * corner.y) * (SIDE - 1.0);
    let clip = (pixel / vec2f(WIDTH, HEIGHT) - 0.5) * vec2f(2.0, -2.0);
    return Out(vec4f(clip, 0.0, 1.0), 0.5 + corner * (SIDE - 1.0) / SIDE, tint);
}
@fragment fn paint(in: Out) -> @location(0) vec4f { return textureSample(art, bilinear, in.uv) * in.tint; }
";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    pose: [Vec2; 2],
    tint: [u8; 4],
}

pub struct Bare {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    buffer: wgpu::Buffer,
    instances: Vec<Instance>,
}

impl Bare {
    pub fn new(Gpu { device, queue, .. }: &Gpu, work: Work) -> Self {
        let (side, art) = work.sheet();
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let constants =
            [("WIDTH", f64::from(SURFACE[0])), ("HEIGHT", f64::from(SURFACE[1])), ("SIDE", f64::from(side))];
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4],
        };
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..FORMAT.into()
        };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: compilation_options.clone(),
                buffers: &[Some(layout)],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options,
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        });
        let premultiply = |[red, green, blue, alpha]: [u8; 4]| {
            [red, green, blue, 255].map(|value| (u16::from(value) * u16::from(alpha) / 255) as u8)
        };
        let texels: Vec<u8> = art.as_chunks().0.iter().copied().flat_map(premultiply).collect();
        let descriptor = texture(side, side, wgpu::TextureUsages::TEXTURE_BINDING);
        let view = device
            .create_texture_with_data(queue, &descriptor, Default::default(), &texels)
            .create_view(&Default::default());
        let filter = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        });
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (work.count * size_of::<Instance>()) as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { pipeline, bindings, buffer, instances: Vec::new() }
    }

    pub fn prepare(&mut self, queue: &wgpu::Queue, movers: &[Mover]) {
        self.instances.clear();
        let instance = |mover: &Mover| Instance {
            pose: [mover.position.into(), Vec2::from_angle(mover.angle)],
            tint: [mover.tint[0], mover.tint[1], mover.tint[2], 255],
        };
        self.instances.extend(movers.iter().map(instance));
        queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.instances));
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..4, 0..self.instances.len() as u32);
    }
}
