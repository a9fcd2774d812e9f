//! The two ways that sprites reach the vertex shader.

use std::ops::Range;

use spritekiln_atlas::internal::catch_gpu_errors;
use spritekiln_shaders::sprite::{INSTANCED, PULLED};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, PrimitiveTopology};

use crate::bindings::bind_group_layout;
use crate::instances::Instance;

/// An instance of four vertices fills little of the batches that vertices are shaded in. One long mesh
/// fills them, but it has to read a storage buffer, and WebGL2 has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    Instanced,
    Pulled,
}

impl Feed {
    pub fn of(device: &wgpu::Device) -> Self {
        // Some GL drivers have storage buffers, but not for vertex shaders. Only trying tells.
        let trial =
            || catch_gpu_errors(device, || Ok(bind_group_layout(device, Self::Pulled.binding().as_slice())));
        if device.limits().max_storage_buffers_in_vertex_stage > 0 && trial().is_ok() {
            Self::Pulled
        } else {
            Self::Instanced
        }
    }

    pub fn most_quads(self, device: &wgpu::Device) -> usize {
        let limits = device.limits();
        let bytes = match self {
            Self::Instanced => limits.max_buffer_size,
            Self::Pulled => limits.max_buffer_size.min(limits.max_storage_buffer_binding_size),
        };
        bytes.min(u32::MAX.into()) as usize / size_of::<Instance>()
    }

    /// The entry point of the vertex shader, and what it is given.
    pub fn stage(
        self,
    ) -> (&'static str, &'static [Option<wgpu::VertexBufferLayout<'static>>], PrimitiveTopology) {
        match self {
            Self::Instanced => (INSTANCED, &[Some(Instance::LAYOUT)], PrimitiveTopology::TriangleStrip),
            Self::Pulled => (PULLED, &[], PrimitiveTopology::TriangleList),
        }
    }

    pub fn binding(self) -> Option<wgpu::BindingType> {
        let ty = wgpu::BufferBindingType::Storage { read_only: true };
        (self == Self::Pulled).then_some(wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: None,
        })
    }
}

/// Room for some quads on the GPU.
#[derive(Debug)]
pub(crate) struct Quads {
    pub buffer: wgpu::Buffer,
    indices: Option<wgpu::Buffer>,
}

impl Quads {
    pub fn new(device: &wgpu::Device, feed: Feed, count: usize) -> Self {
        let count = count.next_power_of_two().max(256).min(feed.most_quads(device));
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("spritekiln instances"),
            size: (count * size_of::<Instance>()) as u64,
            usage: BufferUsages::COPY_DST
                | if feed == Feed::Pulled { BufferUsages::STORAGE } else { BufferUsages::VERTEX },
            mapped_at_creation: false,
        });
        let indices = (feed == Feed::Pulled).then(|| {
            let corners = Vec::from_iter(
                (0..count as u32).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)),
            );
            let (label, contents) = (Some("spritekiln corners"), bytemuck::cast_slice(&corners));
            device.create_buffer_init(&BufferInitDescriptor { label, contents, usage: BufferUsages::INDEX })
        });
        Self { buffer, indices }
    }

    pub fn room(&self) -> usize {
        self.buffer.size() as usize / size_of::<Instance>()
    }

    pub fn binding(&self) -> Option<wgpu::BindingResource<'_>> {
        self.indices.as_ref().map(|_| self.buffer.as_entire_binding())
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, run: &Range<u32>) {
        if let Some(indices) = &self.indices {
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(run.start * 6..run.end * 6, 0, 0..1);
        } else {
            // WebGL2 has no first instance.
            pass.set_vertex_buffer(
                0,
                self.buffer.slice(u64::from(run.start) * size_of::<Instance>() as u64..),
            );
            pass.draw(0..4, 0..run.end - run.start);
        }
    }
}
