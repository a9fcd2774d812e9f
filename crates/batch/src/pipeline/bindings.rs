//! The bind groups of the sprite shaders. The entries of each are numbered in order, as in the WGSL.

use spritekiln_shaders::sprite::VertexSource;
use wgpu::{
    BindingResource, BindingType, BufferBindingType, FilterMode, MipmapFilterMode, ShaderStages,
    TextureFormat, TextureSampleType, TextureUsages, TextureViewDimension,
};

use crate::buffers::view_bindings::ViewResources;
use crate::surfaces::sheets::sheet_view;

/// The group of a batch's own buffers and of the atlas.
pub(crate) const VIEW_GROUP: u32 = 0;
/// The group of a texture outside the atlas, or of a sheet of surfaces.
pub(crate) const TEXTURE_GROUP: u32 = 1;

/// Each surface has a view of its own, which an offset chooses.
const VIEW_UNIFORM: BindingType =
    BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size: None };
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

/// The layouts that a sprite pipeline can have, with what all their bind groups share.
#[derive(Debug)]
pub(crate) struct BindGroupLayouts {
    pub view: wgpu::BindGroupLayout,
    /// Takes the place of `view` for a retained layer or an emitter.
    pub retained: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
    pub picture: wgpu::BindGroupLayout,
    /// For an atlas with no mip levels, and for one with them.
    samplers: [wgpu::Sampler; 2],
    /// Takes the place of the sheet of masks where there is none.
    no_masks: wgpu::TextureView,
}

impl BindGroupLayouts {
    /// `texture` is the [`texture_layout`] that all the pipelines of a renderer share.
    pub fn new(device: &wgpu::Device, vertex_source: VertexSource, texture: wgpu::BindGroupLayout) -> Self {
        let shared_types =
            [VIEW_UNIFORM, UNFILTERED_TEXTURE, WORD_TEXTURE, PAGES, UNFILTERED_TEXTURE, PAGES, SAMPLER];
        let mut view_types = shared_types.to_vec();
        if vertex_source == VertexSource::StorageBuffer {
            view_types.push(STORAGE_BUFFER);
        }
        let retained_types = [&shared_types[..], &[UNIFORM_BUFFER, WORD_TEXTURE, WORD_TEXTURE]].concat();
        let sampler = |mipmap_filter: MipmapFilterMode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("spritekiln atlas sampler"),
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                mipmap_filter,
                ..Default::default()
            })
        };
        Self {
            view: bind_group_layout(device, "spritekiln view bind group layout", &view_types),
            retained: bind_group_layout(device, "spritekiln retained bind group layout", &retained_types),
            texture,
            picture: bind_group_layout(device, "spritekiln picture bind group layout", &[PAGES]),
            samplers: [MipmapFilterMode::Nearest, MipmapFilterMode::Linear].map(sampler),
            no_masks: sheet_view(
                device,
                Default::default(),
                TextureFormat::Rgba8Unorm,
                TextureUsages::TEXTURE_BINDING,
            ),
        }
    }

    pub fn bind_view(&self, device: &wgpu::Device, view: &ViewResources<'_>) -> wgpu::BindGroup {
        let buffers = view.buffers;
        let details = buffers.details.create_view();
        let mut resources = vec![
            buffers.uniforms.view_binding(),
            BindingResource::TextureView(&details),
            BindingResource::TextureView(&buffers.table.texture.view),
            BindingResource::TextureView(view.masks.map_or(&self.no_masks, |sheet| &sheet.view)),
            BindingResource::TextureView(view.regions),
            BindingResource::TextureView(view.pages.view()),
            BindingResource::Sampler(&self.samplers[usize::from(view.pages.mip_levels() > 0)]),
        ];
        let Some((_, source)) = view.retained else {
            resources.extend(buffers.quads.storage_binding());
            return bind_group(device, "spritekiln view bind group", &self.view, resources);
        };
        resources.extend([
            buffers.uniforms.parameter_binding(source.parameters),
            BindingResource::TextureView(&source.records.view),
            BindingResource::TextureView(&source.art_table.view),
        ]);
        bind_group(device, "spritekiln retained bind group", &self.retained, resources)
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
