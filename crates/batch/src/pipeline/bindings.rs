//! The bind groups of the sprite shaders. The entries of each are numbered in order, as in the WGSL.

use spritekiln_atlas::internal::Pages;
use spritekiln_shaders::sprite::VertexSource;
use wgpu::{
    BindingResource, BindingType, BufferBindingType, FilterMode, MipmapFilterMode, ShaderStages,
    TextureSampleType, TextureViewDimension,
};

use crate::buffers::details::DetailTexture;
use crate::buffers::quads::QuadBuffer;
use crate::buffers::uniforms::UniformBuffer;
use crate::retained::RetainedSource;

/// The group of a batch's own buffers.
pub(crate) const VIEW_GROUP: u32 = 0;
/// The group of the atlas, or of a texture outside it.
pub(crate) const ART_GROUP: u32 = 1;

const UNIFORM_BUFFER: BindingType = buffer_binding(BufferBindingType::Uniform);
pub(super) const STORAGE_BUFFER: BindingType = buffer_binding(BufferBindingType::Storage { read_only: true });
/// A texture that is read without a sampler, so it can have any float format.
const UNFILTERED_TEXTURE: BindingType = BindingType::Texture {
    sample_type: TextureSampleType::Float { filterable: false },
    view_dimension: TextureViewDimension::D2,
    multisampled: false,
};
const WORD_TEXTURE: BindingType = BindingType::Texture {
    sample_type: TextureSampleType::Uint,
    view_dimension: TextureViewDimension::D2,
    multisampled: false,
};
const PAGES: BindingType = BindingType::Texture {
    sample_type: TextureSampleType::Float { filterable: true },
    view_dimension: TextureViewDimension::D2Array,
    multisampled: false,
};
const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const fn buffer_binding(ty: BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

/// The layouts that a sprite pipeline can have.
#[derive(Debug)]
pub(crate) struct BindGroupLayouts {
    pub view: wgpu::BindGroupLayout,
    /// Takes the place of `view` for a retained layer or an emitter.
    pub retained: wgpu::BindGroupLayout,
    pub atlas: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
}

impl BindGroupLayouts {
    /// `texture` is the [`texture_layout`] that all the pipelines of a renderer share.
    pub fn new(device: &wgpu::Device, vertex_source: VertexSource, texture: wgpu::BindGroupLayout) -> Self {
        let mut view_types = vec![UNIFORM_BUFFER, UNFILTERED_TEXTURE];
        if vertex_source == VertexSource::StorageBuffer {
            view_types.push(STORAGE_BUFFER);
        }
        let retained_types = [UNIFORM_BUFFER, UNFILTERED_TEXTURE, UNIFORM_BUFFER, WORD_TEXTURE, WORD_TEXTURE];
        let atlas_types = [UNFILTERED_TEXTURE, PAGES, SAMPLER];
        Self {
            view: bind_group_layout(device, "spritekiln view bind group layout", &view_types),
            retained: bind_group_layout(device, "spritekiln retained bind group layout", &retained_types),
            atlas: bind_group_layout(device, "spritekiln atlas bind group layout", &atlas_types),
            texture,
        }
    }

    pub fn bind_view(
        &self,
        device: &wgpu::Device,
        uniforms: &UniformBuffer,
        details: &DetailTexture,
        quads: &QuadBuffer,
    ) -> wgpu::BindGroup {
        let details = details.create_view();
        let mut resources = vec![uniforms.view_binding(), BindingResource::TextureView(&details)];
        resources.extend(quads.storage_binding());
        bind_group(device, "spritekiln view bind group", &self.view, resources)
    }

    pub fn bind_retained(
        &self,
        device: &wgpu::Device,
        uniforms: &UniformBuffer,
        details: &DetailTexture,
        source: &RetainedSource,
    ) -> wgpu::BindGroup {
        let details = details.create_view();
        let resources = [
            uniforms.view_binding(),
            BindingResource::TextureView(&details),
            uniforms.parameter_binding(source.parameters),
            BindingResource::TextureView(&source.records.view),
            BindingResource::TextureView(&source.art_table.view),
        ];
        bind_group(device, "spritekiln retained bind group", &self.retained, resources)
    }

    pub fn bind_atlas(
        &self,
        device: &wgpu::Device,
        regions: &wgpu::TextureView,
        pages: &Pages,
    ) -> wgpu::BindGroup {
        let has_mips = pages.mip_levels() > 0;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("spritekiln atlas sampler"),
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: if has_mips { MipmapFilterMode::Linear } else { MipmapFilterMode::Nearest },
            ..Default::default()
        });
        let resources = [
            BindingResource::TextureView(regions),
            BindingResource::TextureView(pages.view()),
            BindingResource::Sampler(&sampler),
        ];
        bind_group(device, "spritekiln atlas bind group", &self.atlas, resources)
    }
}

/// The layout for a texture outside the atlas: a table of one region, and the texture.
pub(crate) fn texture_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    bind_group_layout(device, "spritekiln texture bind group layout", &[UNFILTERED_TEXTURE; 2])
}

pub(super) fn bind_group_layout(
    device: &wgpu::Device,
    label: &str,
    types: &[BindingType],
) -> wgpu::BindGroupLayout {
    let mut entries = Vec::new();
    for (binding, &ty) in (0..).zip(types) {
        // Only the vertex shader reads the instances, and a device may have no storage buffers for the other stage.
        let visibility =
            if ty == STORAGE_BUFFER { ShaderStages::VERTEX } else { ShaderStages::VERTEX_FRAGMENT };
        entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
    }
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

pub(crate) fn bind_group<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let mut entries = Vec::new();
    for (binding, resource) in (0..).zip(resources) {
        entries.push(wgpu::BindGroupEntry { binding, resource });
    }
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}
