//! The two bind groups of `shaders/bake/draw.wgsl`: a workload's data, and the textures that one draw reads.

use wgpu::{
    BindGroupEntry, BindGroupLayoutEntry, BindingResource, BindingType, BufferSize, TextureSampleType,
};

use crate::workload::records::RECORD_BYTES;

pub(super) const DATA_GROUP: u32 = 0;
pub(super) const INPUTS_GROUP: u32 = 1;

#[derive(Debug)]
pub(super) struct Bindings {
    device: wgpu::Device,
    data_layout: wgpu::BindGroupLayout,
    inputs_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl Bindings {
    pub fn new(device: &wgpu::Device) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let data = [uniform, uniform, texture(TextureSampleType::Uint), sampler];
        let inputs = [texture(TextureSampleType::Float { filterable: true }); 2];
        Self {
            device: device.clone(),
            data_layout: create_layout(device, "spritekiln bake data layout", &data),
            inputs_layout: create_layout(device, "spritekiln bake inputs layout", &inputs),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("spritekiln bake bilinear sampler"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
        }
    }

    pub fn pipeline_layout(&self) -> wgpu::PipelineLayout {
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("spritekiln bake pipeline layout"),
            bind_group_layouts: &[Some(&self.data_layout), Some(&self.inputs_layout)],
            immediate_size: 0,
        })
    }

    /// A draw's record and its kernel's parameters are two places in one buffer.
    pub fn data(&self, records: &wgpu::Buffer, table: &wgpu::TextureView) -> wgpu::BindGroup {
        let size = BufferSize::new(RECORD_BYTES as u64);
        let record = BindingResource::Buffer(wgpu::BufferBinding { buffer: records, offset: 0, size });
        let resources = [
            record.clone(),
            record,
            BindingResource::TextureView(table),
            BindingResource::Sampler(&self.sampler),
        ];
        self.create_group("spritekiln bake data", &self.data_layout, resources)
    }

    pub fn inputs(&self, textures: [&wgpu::TextureView; 2]) -> wgpu::BindGroup {
        self.create_group(
            "spritekiln bake inputs",
            &self.inputs_layout,
            textures.map(BindingResource::TextureView),
        )
    }

    fn create_group<'a>(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<BindGroupEntry<'_>> =
            (0..).zip(resources).map(|(binding, resource)| BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }
}

fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

/// The bindings are numbered in order.
fn create_layout(device: &wgpu::Device, label: &str, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<BindGroupLayoutEntry> = (0..)
        .zip(types)
        .map(|(binding, &ty)| BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}
