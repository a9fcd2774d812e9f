//! The bake's render pipelines. Each is built when it is first needed, so plain art starts quickly.

use std::collections::HashMap;

use spritekiln_atlas::internal::GpuContext;

use super::bindings::Bindings;
use super::variant::Variant;
use crate::workload::vertex::Vertex;

/// The pipelines that all the bakers of one device share.
#[derive(Debug)]
pub struct BakePipelines {
    gpu: GpuContext,
    pub(super) bindings: Bindings,
    layout: wgpu::PipelineLayout,
    /// By their source.
    modules: HashMap<&'static str, wgpu::ShaderModule>,
    built: HashMap<Variant, wgpu::RenderPipeline>,
}

impl BakePipelines {
    /// Builds none yet.
    pub fn new(gpu: &GpuContext) -> Self {
        let bindings = Bindings::new(&gpu.device);
        let layout = bindings.pipeline_layout();
        Self { gpu: gpu.clone(), bindings, layout, modules: HashMap::new(), built: HashMap::new() }
    }

    /// How many have been built.
    pub fn built_count(&self) -> usize {
        self.built.len()
    }

    /// How many of those that art can need are not built.
    pub fn missing_count(&self) -> usize {
        self.missing().count()
    }

    /// Builds one of those, if there is any.
    pub fn build_one(&mut self) {
        let next = self.missing().next();
        if let Some(variant) = next {
            self.get(variant);
        }
    }

    fn missing(&self) -> impl Iterator<Item = Variant> {
        Variant::all().into_iter().filter(|variant| !self.built.contains_key(variant))
    }

    pub(super) fn get(&mut self, variant: Variant) -> &wgpu::RenderPipeline {
        self.built.entry(variant).or_insert_with(|| {
            let source = variant.shader.source();
            let module = self.modules.entry(source.module).or_insert_with(|| {
                self.gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: Some(&format!("spritekiln bake module with {}", source.entry_point)),
                    source: wgpu::ShaderSource::Wgsl(source.module.into()),
                })
            });
            create_pipeline(&self.gpu, &self.layout, module, variant)
        })
    }
}

fn create_pipeline(
    gpu: &GpuContext,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    variant: Variant,
) -> wgpu::RenderPipeline {
    let Variant { shader, output } = variant;
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(&format!("spritekiln bake pipeline: {shader:?}, {output:?}")),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex_main"),
            compilation_options: Default::default(),
            buffers: &[Some(Vertex::LAYOUT)],
        },
        primitive: Default::default(),
        depth_stencil: output.stencil_state(),
        multisample: wgpu::MultisampleState { count: output.sample_count(), ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(shader.source().entry_point),
            compilation_options: Default::default(),
            targets: &[Some(output.color_target())],
        }),
        multiview_mask: None,
        cache: gpu.pipeline_cache.as_ref(),
    })
}
