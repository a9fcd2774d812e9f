//! Opens a device, for `App` and `Headless`, which are not given one.

use spritekiln_core::{Error, Result};

/// A device that Spritekiln opened itself.
pub struct Gpu {
    /// The adapter that the device is on.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// The device's queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the best adapter that can draw on `surface`, with all of its limits, but with textures no larger
    /// than `max_texture_size`.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        max_texture_size: u32,
    ) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| Error::NoAdapter)?;
        let mut required_limits = adapter.limits();
        required_limits.max_texture_dimension_2d =
            required_limits.max_texture_dimension_2d.min(max_texture_size);
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("spritekiln device"),
            required_limits,
            // With larger blocks, the memory of pages that the atlas has outgrown would never be given back.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(platform("the GPU cannot be opened"))?;
        Ok(Self { adapter, device, queue })
    }
}

/// Turns an error of wgpu or winit into ours, saying what it stopped.
pub fn platform<E: std::fmt::Display>(what: &'static str) -> impl Fn(E) -> Error {
    move |error| Error::Platform { cause: format!("{what}: {error}") }
}
