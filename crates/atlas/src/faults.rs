//! Turns the faults of a device into errors.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use spritekiln_core::{Error, Result};
use wgpu::ErrorFilter;

/// Runs `work`, and returns the first error that it causes on the device instead of letting it
/// reach the host's handler. A browser's WebGPU reports too late for that, so there they do reach it.
pub fn catch_gpu_errors<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T>) -> Result<T> {
    if cfg!(target_family = "wasm") && device.adapter_info().backend == wgpu::Backend::BrowserWebGpu {
        return work();
    }
    let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    let mut outcome = work();
    let mut has_gpu_error = false;
    for scope in scopes.into_iter().rev() {
        if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))
            && !std::mem::replace(&mut has_gpu_error, true)
        {
            outcome = Err(Error::Platform { cause: format!("the GPU refused: {error}") });
        }
    }
    outcome
}

/// `Device::poll`, which panics if it is the first to meet a driver that was reset.
pub fn poll(device: &wgpu::Device, kind: wgpu::PollType) -> Result<(), String> {
    let outcome = catch_unwind(AssertUnwindSafe(|| device.poll(kind))).map_err(|_| "the GPU was lost")?;
    outcome.map(drop).map_err(|error| error.to_string())
}
