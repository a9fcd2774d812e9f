//! Bind groups whose bindings are numbered in order.

use wgpu::{BindingResource, BindingType, ShaderStages, TextureSampleType, TextureViewDimension};

pub(crate) const LABEL: Option<&str> = Some("spritekiln sprites");

pub(crate) fn texture_binding(filterable: bool, view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture {
        sample_type: TextureSampleType::Float { filterable },
        view_dimension,
        multisampled: false,
    }
}

pub(crate) fn bind_group_layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let entries = types.iter().zip(0..).map(|(&ty, binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: match ty {
            BindingType::Buffer { ty: wgpu::BufferBindingType::Storage { .. }, .. } => ShaderStages::VERTEX,
            _ => ShaderStages::VERTEX_FRAGMENT,
        },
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
