//! One buffer for all the uniforms of a batch, so that one write sends them: its view, the parameters of each
//! retained layer and emitter, and then the view of each surface.

use bytemuck::Pod;
use spritekiln_core::{Error, Result};
use wgpu::BufferUsages;

use super::view::View;
use crate::surfaces::plan::Surface;

/// Each uniform has a slot of this size. It is a multiple of the alignment that any device asks for.
const SLOT_BYTES: usize = 512;

/// The bytes of one uniform.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameters([u8; SLOT_BYTES]);

impl Parameters {
    pub fn new<T: Pod>(uniform: &T) -> Self {
        const { assert!(size_of::<T>() <= SLOT_BYTES) };
        let mut slot = [0; SLOT_BYTES];
        slot[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(uniform));
        Self(slot)
    }
}

#[derive(Debug)]
pub(crate) struct UniformBuffer(wgpu::Buffer);

impl UniformBuffer {
    pub fn new(device: &wgpu::Device, parameter_count: usize) -> Self {
        Self(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("spritekiln batch uniforms"),
            size: ((1 + parameter_count).next_power_of_two() * SLOT_BYTES) as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }))
    }

    pub fn holds(&self, parameter_count: usize) -> bool {
        self.0.size() as usize > parameter_count * SLOT_BYTES
    }

    /// The dynamic offset that makes some parameters the view.
    pub fn offset_of(index: usize) -> u32 {
        ((1 + index) * SLOT_BYTES) as u32
    }

    pub fn view_binding(&self) -> wgpu::BindingResource<'_> {
        self.binding(0, size_of::<View>())
    }

    pub fn parameter_binding(&self, index: usize) -> wgpu::BindingResource<'_> {
        self.binding(1 + index, SLOT_BYTES)
    }

    fn binding(&self, slot: usize, bytes: usize) -> wgpu::BindingResource<'_> {
        let offset = (slot * SLOT_BYTES) as u64;
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.0,
            offset,
            size: wgpu::BufferSize::new(bytes as u64),
        })
    }

    /// Sends them even if nothing has changed, since this is how a frame learns that the device is lost.
    ///
    /// # Errors
    /// The device takes no write.
    pub fn write(
        &self,
        queue: &wgpu::Queue,
        view: &View,
        parameters: &[Parameters],
        surfaces: &[Surface],
    ) -> Result<()> {
        let count = parameters.len() + surfaces.len();
        let bytes = if count == 0 { size_of::<View>() } else { (1 + count) * SLOT_BYTES };
        let memory =
            wgpu::BufferSize::new(bytes as u64).and_then(|size| queue.write_buffer_with(&self.0, 0, size));
        let mut memory =
            memory.ok_or_else(|| Error::Platform { cause: "the GPU takes no more data".to_owned() })?;
        memory.slice(..size_of::<View>()).copy_from_slice(bytemuck::bytes_of(view));
        let views = surfaces.iter().map(|surface| Parameters::new(&view.of_area(surface.area.to_rect())));
        for (start, slot) in (SLOT_BYTES..).step_by(SLOT_BYTES).zip(parameters.iter().copied().chain(views)) {
            memory.slice(start..start + SLOT_BYTES).copy_from_slice(&slot.0);
        }
        Ok(())
    }
}
