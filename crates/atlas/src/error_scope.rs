use std::pin::pin;
use std::task::{Context, Poll, Waker};

use spritekiln_core::{Error, Result};
use wgpu::ErrorFilter;

/// Runs `work`, and returns the first error that it causes on the device instead of letting it
/// reach the host's handler. Browsers report errors later than this, to their console.
pub fn catch_gpu_errors<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T>) -> Result<T> {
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
