//! Opens a device, for `App` and `Headless`, which are not given one.

use spritekiln_core::{Error, Result};

/// What a game asks of a device, beyond what Spritekiln needs.
#[derive(Clone, Debug, Default)]
pub struct DeviceNeeds {
    /// The features that it cannot run without.
    pub required_features: wgpu::Features,
    /// The features that it uses where the adapter has them.
    pub optional_features: wgpu::Features,
    /// The limits that it cannot run without.
    pub required_limits: Option<wgpu::Limits>,
    /// Makes the device imitate one whose textures are no larger than this.
    pub max_texture_size: Option<u32>,
}

impl DeviceNeeds {
    /// Fails with all that the adapter lacks.
    fn check(&self, adapter: &wgpu::Adapter) -> Result<()> {
        let missing_features = self.required_features - adapter.features();
        let mut lacks: Vec<String> =
            missing_features.iter_names().map(|(name, _)| format!("the feature {name}")).collect();
        if let Some(limits) = &self.required_limits {
            limits.check_limits_with_fail_fn(&adapter.limits(), false, |name, wanted, allowed| {
                lacks.push(format!("a {name} of {wanted} (it has {allowed})"));
            });
        }
        if lacks.is_empty() {
            return Ok(());
        }
        let info = adapter.get_info();
        let cause = format!("the adapter {} on {} lacks {}", info.name, info.backend, lacks.join(", "));
        Err(Error::Platform { cause })
    }
}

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
    /// Opens the best adapter that can draw on `surface`, with all of its limits.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        needs: &DeviceNeeds,
    ) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| Error::NoAdapter)?;
        needs.check(&adapter)?;
        let mut required_limits = adapter.limits();
        required_limits.max_texture_dimension_2d =
            required_limits.max_texture_dimension_2d.min(needs.max_texture_size.unwrap_or(u32::MAX));
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("spritekiln device"),
            required_features: needs.required_features | (needs.optional_features & adapter.features()),
            required_limits,
            // With larger blocks, the memory of pages that the atlas has outgrown would never be given back.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(platform("the GPU cannot be opened"))?;
        Ok(Self { adapter, device, queue })
    }

    /// Opens the best adapter, with no window.
    #[cfg(not(target_family = "wasm"))]
    pub fn open_headless(needs: &DeviceNeeds) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        pollster::block_on(Self::open(&instance, None, needs))
    }
}

/// Turns an error of wgpu or winit into ours, saying what it stopped.
pub fn platform<E: std::fmt::Display>(what: &'static str) -> impl Fn(E) -> Error {
    move |error| Error::Platform { cause: format!("{what}: {error}") }
}
