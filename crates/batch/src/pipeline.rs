use spritekiln_atlas::{Atlas, catch_gpu_errors};
use spritekiln_core::{Camera, DrawList, Result};
use wgpu::{BindingResource, BindingType, ShaderStages, TextureSampleType, TextureViewDimension};

use crate::instances::Instance;
use crate::{Batch, Target};

/// Draws batches into one kind of render pass.
#[derive(Debug)]
pub struct SpritePipeline {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl SpritePipeline {
    /// Fails if the device cannot blend into the target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Result<Self> {
        catch_gpu_errors(device, || {
            let layout = bind_group_layout(device);
            let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("spritekiln sprites"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            });
            let pipeline = render_pipeline(device, &layout, target);
            Ok(Self { device: device.clone(), queue: queue.clone(), pipeline, layout, sampler })
        })
    }

    /// Uploads a list to a batch.
    pub fn prepare(&self, batch: &mut Batch, atlas: &Atlas, list: &DrawList, camera: &Camera) {
        batch.upload(self, atlas, list, camera);
    }

    /// Records a batch's draw call.
    pub fn render(&self, batch: &Batch, pass: &mut wgpu::RenderPass<'_>) {
        batch.record(&self.pipeline, pass);
    }

    pub(crate) fn bind(&self, view: &wgpu::Buffer, atlas: &Atlas) -> wgpu::BindGroup {
        let entry = |binding: u32, resource| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("spritekiln sprites"),
            layout: &self.layout,
            entries: &[
                entry(0, view.as_entire_binding()),
                entry(1, BindingResource::TextureView(atlas.table.view())),
                entry(2, BindingResource::TextureView(atlas.pages.view())),
                entry(3, BindingResource::Sampler(&self.sampler)),
            ],
        })
    }
}

fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |binding: u32, ty: BindingType| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let texture = |filterable: bool, view_dimension: TextureViewDimension| BindingType::Texture {
        sample_type: TextureSampleType::Float { filterable },
        view_dimension,
        multisampled: false,
    };
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("spritekiln sprites"),
        entries: &[
            entry(0, uniform),
            entry(1, texture(false, TextureViewDimension::D2)),
            entry(2, texture(true, TextureViewDimension::D2Array)),
            entry(3, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        ],
    })
}

fn render_pipeline(
    device: &wgpu::Device,
    bindings: &wgpu::BindGroupLayout,
    target: Target,
) -> wgpu::RenderPipeline {
    let label = Some("spritekiln sprites");
    let source = wgpu::ShaderSource::Wgsl(spritekiln_shaders::SPRITE.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &[Some(bindings)],
        immediate_size: 0,
    });
    let constants =
        [("LINEAR_TARGET", f64::from(target.is_linear)), ("CLAMP_TO_REGION", f64::from(target.samples > 1))];
    let compilation_options =
        wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: compilation_options.clone(),
            buffers: &[Some(Instance::LAYOUT)],
        },
        // No face culling: a flipped sprite winds the other way.
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: target.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(false),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("paint"),
            compilation_options,
            targets: &[Some(wgpu::ColorTargetState {
                format: target.format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
