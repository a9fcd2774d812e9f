//! Builds the render pipeline of one variant.

use spritekiln_core::internal::EffectSource;
use spritekiln_shaders::sprite::{
    FRAGMENT_ENTRY_POINT, SpriteModule, SpriteShader, VERTEX_ENTRY_POINT, VertexSource,
};

use super::blend_state::blend_state;
use super::{SpritePipeline, VariantKey, vertex_source};

impl SpritePipeline {
    /// `effect` is the one that the key names.
    pub(super) fn build(&self, key: VariantKey, effect: Option<&EffectSource>) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        let name = Self::variant_name(key, effect);
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(&format!("spritekiln sprite shader ({name})")),
            source: wgpu::ShaderSource::Wgsl(Self::wgsl(key, effect).into()),
        });
        let is_retained = matches!(key.source, VertexSource::RetainedLayer | VertexSource::Particles);
        let mut layouts = vec![Some(if is_retained { &self.layouts.retained } else { &self.layouts.view })];
        match key.shader {
            SpriteShader::Texture | SpriteShader::TextureMesh => layouts.push(Some(&self.layouts.texture)),
            SpriteShader::Picture => layouts.push(Some(&self.layouts.picture)),
            _ => {}
        }
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(&format!("spritekiln sprite pipeline layout ({name})")),
            bind_group_layouts: &layouts,
            immediate_size: 0,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("spritekiln sprite pipeline ({name})")),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(VERTEX_ENTRY_POINT),
                compilation_options: Default::default(),
                buffers: vertex_source::buffer_layouts(key.source),
            },
            // No face is culled, because a flipped sprite winds the other way.
            primitive: wgpu::PrimitiveState {
                topology: vertex_source::topology(key.source),
                ..Default::default()
            },
            depth_stencil: key.target.depth.map(ignore_depth),
            multisample: wgpu::MultisampleState { count: key.target.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(FRAGMENT_ENTRY_POINT),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: key.target.format,
                    blend: Some(blend_state(key.blend)),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: self.gpu.pipeline_cache.as_ref(),
        })
    }

    fn wgsl(key: VariantKey, effect: Option<&EffectSource>) -> String {
        let mut module = SpriteModule {
            vertex_source: key.source,
            is_target_linear: key.target.is_linear,
            is_target_multisampled: key.target.samples > 1,
            ..SpriteModule::new(key.shader)
        };
        if let Some(effect) = effect {
            module.effect = effect.wgsl();
        }
        module.wgsl()
    }

    /// Says which variant this is, for the labels that a GPU capture shows.
    fn variant_name(key: VariantKey, effect: Option<&EffectSource>) -> String {
        let mut name = format!(
            "{:?}, {:?} blend, {:?}, {:?} x{}",
            key.shader, key.blend, key.source, key.target.format, key.target.samples
        );
        if key.target.is_linear {
            name += ", linear";
        }
        if let Some(effect) = effect {
            // The name is the user's, and some backends cannot take a label with a NUL in it.
            name += &format!(", effect {}", effect.name().escape_debug());
        }
        name
    }
}

/// The state for a pass that has a depth attachment, which sprites neither test nor write.
fn ignore_depth(format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(false),
        depth_compare: Some(wgpu::CompareFunction::Always),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
