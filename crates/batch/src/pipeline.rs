use std::sync::OnceLock;

use spritekiln_atlas::{Atlas, catch_gpu_errors};
use spritekiln_core::{Camera, DrawList, Result};
use wgpu::{
    BindingResource, BindingType, FilterMode, MipmapFilterMode, ShaderStages, TextureSampleType,
    TextureViewDimension,
};

use crate::instances::Instance;
use crate::{Batch, Target, Textures};

const LABEL: Option<&str> = Some("spritekiln sprites");

/// Draws batches on one kind of target. Pipelines that few games need are built on first use.
#[derive(Debug)]
pub struct SpritePipeline {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    target: Target,
    view_layout: wgpu::BindGroupLayout,
    atlas_layout: wgpu::BindGroupLayout,
    plain: OnceLock<wgpu::RenderPipeline>,
    mipmapped: OnceLock<wgpu::RenderPipeline>,
    textured: OnceLock<wgpu::RenderPipeline>,
}

impl SpritePipeline {
    /// Fails if the device cannot blend into the target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Result<Self> {
        catch_gpu_errors(device, || {
            let uniform = BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            };
            let atlas = [
                texture_binding(false, TextureViewDimension::D2),
                texture_binding(true, TextureViewDimension::D2Array),
                BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            ];
            let pipeline = Self {
                device: device.clone(),
                queue: queue.clone(),
                target,
                view_layout: bind_group_layout(device, &[uniform]),
                atlas_layout: bind_group_layout(device, &atlas),
                plain: OnceLock::new(),
                mipmapped: OnceLock::new(),
                textured: OnceLock::new(),
            };
            pipeline.for_levels(false);
            Ok(pipeline)
        })
    }

    /// The attachments that it draws on.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Uploads a list to a batch.
    pub fn prepare(&self, batch: &mut Batch, art: (&Atlas, &Textures), list: &DrawList, camera: &Camera) {
        batch.upload(self, art, list, camera);
    }

    /// Records a batch's draw calls.
    pub fn render(&self, batch: &Batch, pass: &mut wgpu::RenderPass<'_>) {
        batch.record(pass);
    }

    pub(crate) fn for_atlas(&self, atlas: &Atlas) -> &wgpu::RenderPipeline {
        self.for_levels(atlas.pages.mip_levels() > 0)
    }

    fn for_levels(&self, has_mips: bool) -> &wgpu::RenderPipeline {
        let constants =
            [("CLAMP_TO_REGION", f64::from(self.target.samples > 1)), ("HAS_MIPS", f64::from(has_mips))];
        let build = || {
            render_pipeline(
                &self.device,
                self.target,
                spritekiln_shaders::SPRITE,
                [&self.view_layout, &self.atlas_layout],
                &constants,
            )
        };
        if has_mips { &self.mipmapped } else { &self.plain }.get_or_init(build)
    }

    pub(crate) fn for_textures(&self, textures: &Textures) -> &wgpu::RenderPipeline {
        let layouts = [&self.view_layout, &textures.layout];
        self.textured.get_or_init(|| {
            render_pipeline(&self.device, self.target, spritekiln_shaders::TEXTURE_SPRITE, layouts, &[])
        })
    }

    pub(crate) fn bind_view(&self, view: &wgpu::Buffer) -> wgpu::BindGroup {
        bind_group(&self.device, &self.view_layout, [view.as_entire_binding()])
    }

    pub(crate) fn bind_atlas(&self, atlas: &Atlas) -> wgpu::BindGroup {
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            label: LABEL,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: if atlas.pages.mip_levels() > 0 {
                MipmapFilterMode::Linear
            } else {
                MipmapFilterMode::Nearest
            },
            ..Default::default()
        });
        let [table, pages] = [atlas.table.view(), atlas.pages.view()].map(BindingResource::TextureView);
        bind_group(&self.device, &self.atlas_layout, [table, pages, BindingResource::Sampler(&sampler)])
    }
}

pub(crate) fn texture_binding(filterable: bool, view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture {
        sample_type: TextureSampleType::Float { filterable },
        view_dimension,
        multisampled: false,
    }
}

pub(crate) fn bind_group_layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = ShaderStages::VERTEX_FRAGMENT;
    let entries = types.iter().zip(0..).map(|(&ty, binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: LABEL,
        entries: &entries.collect::<Vec<_>>(),
    })
}

pub(crate) fn bind_group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries =
        resources.into_iter().zip(0..).map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: LABEL,
        layout,
        entries: &entries.collect::<Vec<_>>(),
    })
}

fn render_pipeline(
    device: &wgpu::Device,
    target: Target,
    wgsl: &str,
    bindings: [&wgpu::BindGroupLayout; 2],
    constants: &[(&str, f64)],
) -> wgpu::RenderPipeline {
    let (label, source) = (LABEL, wgpu::ShaderSource::Wgsl(wgsl.into()));
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &bindings.map(Some),
        immediate_size: 0,
    });
    let constants = [constants, &[("LINEAR_TARGET", f64::from(target.is_linear))]].concat();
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
