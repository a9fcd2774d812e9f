//! Finds out whether a device is lost.
//!
//! wgpu tells only the device's one callback, which is the host's. But a lost device reports no errors, so one that
//! takes a wrong call in silence is lost.

use spritekiln_core::{Error, Result};

use super::context::GpuContext;
use super::errors::catch_gpu_errors;

impl GpuContext {
    /// A browser's WebGPU answers too late, so there a device never counts as lost.
    pub fn is_lost(&self) -> bool {
        if cfg!(target_family = "wasm") && self.device.adapter_info().backend == wgpu::Backend::BrowserWebGpu
        {
            return false;
        }
        let buffer_with_no_use = wgpu::BufferDescriptor {
            label: Some("spritekiln check for a lost device"),
            size: 0,
            usage: wgpu::BufferUsages::empty(),
            mapped_at_creation: false,
        };
        catch_gpu_errors(&self.device, || Ok(self.device.create_buffer(&buffer_with_no_use))).is_ok()
    }

    /// The result of some work on the device, unless the device is lost. Then the work did nothing, and any error of
    /// its own is only a symptom.
    ///
    /// # Errors
    /// The device is lost, or the work failed.
    pub fn unless_lost<T>(&self, result: Result<T>) -> Result<T> {
        if self.is_lost() { Err(Error::DeviceLost) } else { result }
    }
}
