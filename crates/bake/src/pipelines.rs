//! The bake's render pipelines. Each is built when it is first needed, so plain art starts quickly.

use std::collections::HashMap;

use spritekiln_atlas::internal::Pages;
use spritekiln_shaders::bake as shaders;
use spritekiln_tessellate::Kernel;

use crate::program::Vertex;

/// The only count above 1 that every device has.
pub(crate) const SAMPLES: u32 = 4;

/// A fragment shader and the way that it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shader {
    source: Source,
    entry_point: &'static str,
    usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Usage {
    /// Blends over a multisampled target.
    Painting,
    /// The same for an opaque colour, which need not read what is under it.
    Covering,
    /// Replaces plain pixels.
    Replacing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Source {
    Solid,
    Gradient,
    Layer,
    Image,
    Recolor,
    Neighbours,
    Lighting,
    Turbulence,
    Shrink,
}

impl Shader {
    pub const SOLID: Self = Self::painting(Source::Solid, "solid");
    pub const OPAQUE: Self = Self { usage: Usage::Covering, ..Self::SOLID };
    pub const LINEAR_GRADIENT: Self = Self::painting(Source::Gradient, "linear_gradient");
    pub const RADIAL_GRADIENT: Self = Self::painting(Source::Gradient, "radial_gradient");
    pub const LAYER: Self = Self::painting(Source::Layer, "layer");
    pub const MASKED: Self = Self::painting(Source::Layer, "masked");
    pub const BLENDED: Self = Self::painting(Source::Layer, "blended");
    pub const IMAGE: Self = Self::painting(Source::Image, "image");
    pub const FILTERED: Self = Self::painting(Source::Recolor, "filtered");
    pub const SHRINK: Self = Self { source: Source::Shrink, entry_point: "shrink", usage: Usage::Replacing };
    pub const HALVE: Self = Self { entry_point: "halve", ..Self::SHRINK };

    pub fn effect(kernel: Kernel) -> Self {
        let (source, entry_point) = match kernel {
            Kernel::Composite => (Source::Recolor, "composite"),
            Kernel::Blend => (Source::Recolor, "blend"),
            Kernel::Matrix => (Source::Recolor, "color_matrix"),
            Kernel::Transfer => (Source::Recolor, "transfer"),
            Kernel::Blur => (Source::Neighbours, "blur"),
            Kernel::Morphology => (Source::Neighbours, "morphology"),
            Kernel::Convolve => (Source::Neighbours, "convolve"),
            Kernel::Displace => (Source::Neighbours, "displace"),
            Kernel::Tile => (Source::Neighbours, "tile"),
            Kernel::Lighting => (Source::Lighting, "lighting"),
            Kernel::Turbulence => (Source::Turbulence, "turbulence"),
        };
        Self { source, entry_point, usage: Usage::Replacing }
    }

    const fn painting(source: Source, entry_point: &'static str) -> Self {
        Self { source, entry_point, usage: Usage::Painting }
    }
}

impl Source {
    fn wgsl(self) -> &'static str {
        match self {
            Self::Solid => shaders::SOLID,
            Self::Gradient => shaders::GRADIENT,
            Self::Layer => shaders::LAYER,
            Self::Image => shaders::IMAGE,
            Self::Recolor => shaders::RECOLOR,
            Self::Neighbours => shaders::NEIGHBOURS,
            Self::Lighting => shaders::LIGHTING,
            Self::Turbulence => shaders::TURBULENCE,
            Self::Shrink => shaders::SHRINK,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    modules: HashMap<Source, wgpu::ShaderModule>,
    built: HashMap<Shader, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let label = Some("spritekiln bake");
        let texture = |binding: u32, sample_type: wgpu::TextureSampleType| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Texture {
                sample_type,
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
            count: None,
        };
        let entries = [
            texture(0, wgpu::TextureSampleType::Uint),
            texture(1, wgpu::TextureSampleType::Float { filterable: false }),
        ];
        let bindings =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&bindings)],
            immediate_size: 0,
        });
        Self { device: device.clone(), bindings, layout, modules: HashMap::new(), built: HashMap::new() }
    }

    pub fn bind(&self, records: &wgpu::TextureView, pictures: &wgpu::TextureView) -> wgpu::BindGroup {
        let entry = |binding: u32, view| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::TextureView(view),
        };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("spritekiln bake"),
            layout: &self.bindings,
            entries: &[entry(0, records), entry(1, pictures)],
        })
    }

    pub fn get(&mut self, shader: Shader) -> &wgpu::RenderPipeline {
        self.built.entry(shader).or_insert_with(|| {
            let label = format!("spritekiln bake {}", shader.entry_point);
            let module = self.modules.entry(shader.source).or_insert_with(|| {
                let source = wgpu::ShaderSource::Wgsl(shader.source.wgsl().into());
                self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(&label), source })
            });
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(&label),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("place"),
                    compilation_options: Default::default(),
                    buffers: &[Some(Vertex::LAYOUT)],
                },
                primitive: Default::default(),
                depth_stencil: None,
                multisample: wgpu::MultisampleState {
                    count: if shader.usage == Usage::Replacing { 1 } else { SAMPLES },
                    ..Default::default()
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(shader.entry_point),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: Pages::FORMAT,
                        blend: (shader.usage == Usage::Painting)
                            .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}
