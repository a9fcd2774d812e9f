//! Turns each way in which a driver can fail into a message, so that one failure does not end the report.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use spritekiln::wgpu::{Device, ErrorFilter};

use crate::CommandResult;

/// Runs `work`, and gives its error or its panic as a message. wgpu panics on some failures of a driver.
pub fn without_panic<T>(work: impl FnOnce() -> CommandResult<T>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(panic) => Err(format!("panic: {}", panic_message(panic.as_ref()))),
    }
}

/// The same, and it also fails if `work` causes an error on the device.
pub fn on_device<T>(device: &Device, work: impl FnOnce() -> CommandResult<T>) -> Result<T, String> {
    let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    let mut result = without_panic(work);
    // Every scope must be popped, from the innermost, even after one has given an error.
    for scope in scopes.into_iter().rev() {
        if let Some(error) = pollster::block_on(scope.pop()) {
            result = Err(error.to_string());
        }
    }
    result
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    match panic.downcast_ref::<String>() {
        Some(message) => message,
        None => panic.downcast_ref::<&str>().unwrap_or(&"no message"),
    }
}
