//! Chooses how instances reach the vertex shader on a device, and says what follows from the choice.

use spritekiln_atlas::internal::catch_gpu_errors;
use spritekiln_shaders::sprite::VertexSource;
use wgpu::PrimitiveTopology;

use super::bindings::{STORAGE_BUFFER, bind_group_layout};
use crate::buffers::triangles;
use crate::instance::layout::{INSTANCE_BYTES, Instance};

/// `storage-buffer` or `vertex-buffer` overrides the choice, to test or to compare both on one device.
const SOURCE_VARIABLE: &str = "SPRITEKILN_VERTEX_SOURCE";

/// The fastest source that the device has.
pub(super) fn choose(device: &wgpu::Device) -> VertexSource {
    let wants_storage = match std::env::var(SOURCE_VARIABLE).as_deref() {
        Ok("storage-buffer") => true,
        Ok("vertex-buffer") => false,
        // A software driver reads a storage buffer one number at a time.
        _ => device.adapter_info().device_type != wgpu::DeviceType::Cpu,
    };
    if !wants_storage || device.limits().max_storage_buffers_in_vertex_stage == 0 {
        return VertexSource::VertexBuffer;
    }
    // Some GL drivers have storage buffers, but not for vertex shaders. Only trying tells.
    let trial = catch_gpu_errors(device, || {
        Ok(bind_group_layout(device, "spritekiln storage buffer trial", &[STORAGE_BUFFER]))
    });
    if trial.is_ok() { VertexSource::StorageBuffer } else { VertexSource::VertexBuffer }
}

/// The most quads that one buffer of the device holds.
pub(super) fn max_quads(source: VertexSource, device: &wgpu::Device) -> usize {
    let limits = device.limits();
    let mut bytes = limits.max_buffer_size;
    if source == VertexSource::StorageBuffer {
        bytes = bytes.min(limits.max_storage_buffer_binding_size);
    }
    bytes.min(u32::MAX.into()) as usize / INSTANCE_BYTES
}

pub(super) fn buffer_layouts(source: VertexSource) -> &'static [Option<wgpu::VertexBufferLayout<'static>>] {
    match source {
        VertexSource::VertexBuffer => &[Some(Instance::VERTEX_LAYOUT)],
        VertexSource::Triangles => &[Some(triangles::VERTEX_LAYOUT)],
        _ => &[],
    }
}

pub(super) fn topology(source: VertexSource) -> PrimitiveTopology {
    match source {
        VertexSource::VertexBuffer => PrimitiveTopology::TriangleStrip,
        _ => PrimitiveTopology::TriangleList,
    }
}
