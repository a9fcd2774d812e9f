//! A device and its queue, as one value.

/// A device and its queue. Both are handles, so a clone is cheap.
#[derive(Clone, Debug)]
pub struct GpuContext {
    /// Makes GPU objects.
    pub device: wgpu::Device,
    /// Takes writes and commands.
    pub queue: wgpu::Queue,
    /// The host's cache, which all pipelines are built with.
    pub pipeline_cache: Option<wgpu::PipelineCache>,
}

impl GpuContext {
    /// Keeps a handle to each.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), pipeline_cache: None }
    }
}
