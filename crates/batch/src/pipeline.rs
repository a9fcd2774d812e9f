use std::sync::Arc;

use spritekiln_atlas::internal::catch_gpu_errors;
use spritekiln_core::{BlendMode, Error, Result};
use spritekiln_shaders::sprite::{FULL_SPRITE, NO_EFFECT, PLAIN_SPRITE, TEXTURE_SPRITE, TINTED_SPRITE};
use wgpu::{BindingResource, BindingType, FilterMode, MipmapFilterMode, TextureViewDimension};

use crate::Target;
use crate::bindings::{LABEL, bind_group, bind_group_layout, texture_binding};
use crate::feed::Feed;
use crate::internal::{Sources, Textures};

/// Browsers make a check that naga does not, and would refuse an effect that `Effect::new` took.
const EFFECT_DIRECTIVE: &str = "diagnostic(off, derivative_uniformity);\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shader {
    Tinted,
    Plain { has_mips: bool },
    Full,
    Texture,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Variant {
    pub shader: Shader,
    pub blend: BlendMode,
    pub effect: Option<Arc<String>>,
}

/// Draws batches on one kind of target. Each variant is built on first use.
#[derive(Debug)]
pub struct SpritePipeline {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) feed: Feed,
    target: Target,
    pub(crate) view_layout: wgpu::BindGroupLayout,
    atlas_layout: wgpu::BindGroupLayout,
    texture_layout: wgpu::BindGroupLayout,
    /// A refusal is kept too, so that it is not compiled again in every frame.
    variants: Vec<(Variant, Result<wgpu::RenderPipeline, String>)>,
}

impl SpritePipeline {
    /// Fails if the device cannot blend into the target.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: Target,
        textures: &Textures,
    ) -> Result<Self> {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let (data, pages) = (
            texture_binding(false, TextureViewDimension::D2),
            texture_binding(true, TextureViewDimension::D2Array),
        );
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let feed = Feed::of(device);
        let mut pipeline = Self {
            feed,
            device: device.clone(),
            queue: queue.clone(),
            target,
            view_layout: bind_group_layout(
                device,
                &Vec::from_iter([uniform, data].into_iter().chain(feed.binding())),
            ),
            atlas_layout: bind_group_layout(device, &[data, pages, data, pages, sampler]),
            texture_layout: textures.layout.clone(),
            variants: Vec::new(),
        };
        pipeline.get(Variant {
            shader: pipeline.plain_shader(true, false),
            blend: BlendMode::Normal,
            effect: None,
        })?;
        Ok(pipeline)
    }

    /// The attachments that it draws on.
    pub fn target(&self) -> Target {
        self.target
    }

    pub(crate) fn plain_shader(&self, is_only_tinted: bool, has_mips: bool) -> Shader {
        let is_enough = is_only_tinted && !has_mips && self.target.samples == 1 && !self.target.is_linear;
        if is_enough { Shader::Tinted } else { Shader::Plain { has_mips } }
    }

    pub(crate) fn get(&mut self, variant: Variant) -> Result<wgpu::RenderPipeline> {
        let position = self.variants.iter().position(|(other, _)| *other == variant).unwrap_or_else(|| {
            self.variants
                .retain(|(old, _)| old.effect.as_ref().is_none_or(|source| Arc::strong_count(source) > 1));
            let built = catch_gpu_errors(&self.device, || Ok(self.build(&variant)));
            self.variants.push((variant, built.map_err(|error| error.to_string())));
            self.variants.len() - 1
        });
        self.variants[position].1.clone().map_err(|cause| Error::Platform { cause })
    }

    fn build(&self, Variant { shader, blend, effect }: &Variant) -> wgpu::RenderPipeline {
        let effect = effect.as_deref().map_or(NO_EFFECT, String::as_str);
        let (wgsl, layout) = match *shader {
            Shader::Plain { has_mips } => {
                let wgsl = switched(PLAIN_SPRITE, "CLAMP_TO_REGION", self.target.samples > 1);
                (switched(&wgsl, "HAS_MIPS", has_mips), &self.atlas_layout)
            }
            Shader::Tinted => (TINTED_SPRITE.to_owned(), &self.atlas_layout),
            Shader::Full => ([EFFECT_DIRECTIVE, effect, FULL_SPRITE].concat(), &self.atlas_layout),
            Shader::Texture => ([EFFECT_DIRECTIVE, effect, TEXTURE_SPRITE].concat(), &self.texture_layout),
        };
        let wgsl = switched(&wgsl, "LINEAR_TARGET", self.target.is_linear);
        render_pipeline(self, &wgsl, [&self.view_layout, layout], *blend)
    }

    pub(crate) fn bind_atlases(&self, Sources { atlas, glyphs, .. }: Sources<'_>) -> wgpu::BindGroup {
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
        let views = [atlas.table.view(), atlas.pages.view(), glyphs.table.view(), glyphs.pages.view()];
        let resources =
            views.map(BindingResource::TextureView).into_iter().chain([BindingResource::Sampler(&sampler)]);
        bind_group(&self.device, &self.atlas_layout, resources)
    }
}

fn switched(wgsl: &str, name: &str, is_on: bool) -> String {
    wgsl.replace(&format!("const {name} = false;"), &format!("const {name} = {is_on};"))
}

/// For premultiplied colours.
fn blend_state(mode: BlendMode) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusDst, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let (over, kept) = ((One, OneMinusSrcAlpha), (Zero, One));
    let [color, alpha] = match mode {
        BlendMode::Multiply => [(Dst, OneMinusSrcAlpha), kept],
        BlendMode::Screen => [(One, OneMinusSrc), over],
        BlendMode::Erase => [(Zero, OneMinusSrcAlpha); 2],
        BlendMode::Copy => [(One, Zero); 2],
        BlendMode::Invert => [(OneMinusDst, OneMinusSrc), kept],
        _ => [over; 2],
    }
    .map(|(src_factor, dst_factor)| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    });
    wgpu::BlendState { color, alpha }
}

fn render_pipeline(
    SpritePipeline { device, feed, target, .. }: &SpritePipeline,
    wgsl: &str,
    bindings: [&wgpu::BindGroupLayout; 2],
    blend: BlendMode,
) -> wgpu::RenderPipeline {
    let (entry_point, buffers, topology) = feed.stage();
    let (label, source) = (LABEL, wgpu::ShaderSource::Wgsl([wgsl, entry_point].concat().into()));
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &bindings.map(Some),
        immediate_size: 0,
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: Default::default(),
            buffers,
        },
        // No face culling: a flipped sprite winds the other way.
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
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
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: target.format,
                blend: Some(blend_state(blend)),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
