//! Turns the failures of a device into errors.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use spritekiln_core::{Error, Result};
use wgpu::ErrorFilter;

/// Runs `work`, and returns the first error that it causes on the device instead of letting it
/// reach the host's handler. A browser's WebGPU reports too late for that, so there errors do reach it.
pub fn catch_gpu_errors<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T>) -> Result<T> {
    if cfg!(target_family = "wasm") && device.adapter_info().backend == wgpu::Backend::BrowserWebGpu {
        return work();
    }
    let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    let result = work();

    // Every scope must be popped, from the innermost, even after one has given an error.
    let mut first_error = None;
    for scope in scopes.into_iter().rev() {
        let error = pop_error(scope);
        if first_error.is_none() {
            first_error = error;
        }
    }
    match first_error {
        Some(error) => Err(Error::Platform { cause: format!("the GPU refused: {error}") }),
        None => result,
    }
}

/// Ends a scope without waiting. Outside a browser's WebGPU, its answer is ready at once.
fn pop_error(scope: wgpu::ErrorScopeGuard) -> Option<wgpu::Error> {
    let answer = pin!(scope.pop());
    match answer.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(error) => error,
        Poll::Pending => None,
    }
}

/// Polls a device. `Device::poll` panics if it is the first to meet a driver that was reset, and this returns an
/// error instead.
pub fn poll(device: &wgpu::Device, kind: wgpu::PollType) -> Result<(), String> {
    match catch_unwind(AssertUnwindSafe(|| device.poll(kind))) {
        Ok(Ok(_)) => Ok(()),
        Ok(Err(error)) => Err(error.to_string()),
        Err(_) => Err("the GPU was lost".to_owned()),
    }
}
