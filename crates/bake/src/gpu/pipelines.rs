//! The bake's render pipelines. Each is built when it is first needed, so plain art starts quickly.

use std::collections::HashMap;

use spritekiln_atlas::internal::Pages;

use super::MSAA_SAMPLES;
use super::shader::{Module, Output, Shader};
use crate::submission::vertex::Vertex;

/// The bindings of `shaders/bake/record.wgsl`.
const RECORDS_BINDING: u32 = 0;
const SOURCE_BINDING: u32 = 1;

#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    bind_group_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    modules: HashMap<Module, wgpu::ShaderModule>,
    built: HashMap<Shader, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let bind_group_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("spritekiln bake bind group layout"),
            entries: &[
                texture_entry(RECORDS_BINDING, wgpu::TextureSampleType::Uint),
                texture_entry(SOURCE_BINDING, wgpu::TextureSampleType::Float { filterable: false }),
            ],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("spritekiln bake pipeline layout"),
            bind_group_layouts: &[Some(&bind_group_layout)],
            immediate_size: 0,
        });
        Self {
            device: device.clone(),
            bind_group_layout,
            layout,
            modules: HashMap::new(),
            built: HashMap::new(),
        }
    }

    /// `source` is the texture that the pass reads.
    pub fn bind_group(
        &self,
        label: &str,
        records: &wgpu::TextureView,
        source: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        use wgpu::BindingResource::TextureView;
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout: &self.bind_group_layout,
            entries: &[
                wgpu::BindGroupEntry { binding: RECORDS_BINDING, resource: TextureView(records) },
                wgpu::BindGroupEntry { binding: SOURCE_BINDING, resource: TextureView(source) },
            ],
        })
    }

    pub fn get(&mut self, shader: Shader) -> &wgpu::RenderPipeline {
        self.built.entry(shader).or_insert_with(|| {
            let module = self
                .modules
                .entry(shader.module)
                .or_insert_with(|| create_module(&self.device, shader.module));
            create_pipeline(&self.device, &self.layout, module, shader)
        })
    }
}

fn texture_entry(binding: u32, sample_type: wgpu::TextureSampleType) -> wgpu::BindGroupLayoutEntry {
    let view_dimension = wgpu::TextureViewDimension::D2;
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty: wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false },
        count: None,
    }
}

fn create_module(device: &wgpu::Device, module: Module) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(&format!("spritekiln bake module: {module:?}")),
        source: wgpu::ShaderSource::Wgsl(module.source().into()),
    })
}

fn create_pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    shader: Shader,
) -> wgpu::RenderPipeline {
    let sample_count = match shader.output {
        Output::Blended | Output::Opaque => MSAA_SAMPLES,
        Output::SingleSample => 1,
    };
    let blend = match shader.output {
        Output::Blended => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        Output::Opaque | Output::SingleSample => None,
    };
    let target = wgpu::ColorTargetState { format: Pages::FORMAT, blend, write_mask: wgpu::ColorWrites::ALL };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(&format!("spritekiln bake pipeline: {}, {:?}", shader.entry_point, shader.output)),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex_main"),
            compilation_options: Default::default(),
            buffers: &[Some(Vertex::LAYOUT)],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState { count: sample_count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(shader.entry_point),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}
