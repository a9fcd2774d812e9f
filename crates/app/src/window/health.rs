//! Whether a device can still draw.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::task::Waker;

/// What callbacks have learnt of a device. They may run on any thread.
pub(crate) struct DeviceHealth {
    failure: OnceLock<String>,
    /// An app that sleeps must wake to replace the device.
    waker: Waker,
    /// WebGL has taken its context away. The device cannot draw, and no other can be opened until the
    /// context is back.
    pub is_context_lost: AtomicBool,
}

impl DeviceHealth {
    /// Has the device report its loss, and every error that nothing else catches.
    pub fn watch(device: &wgpu::Device, waker: Waker) -> Arc<Self> {
        let health =
            Arc::new(Self { failure: OnceLock::new(), waker, is_context_lost: AtomicBool::new(false) });
        let on_loss = health.clone();
        device.set_device_lost_callback(move |_, cause| on_loss.fail(format!("the GPU was lost: {cause}")));
        let on_error = health.clone();
        device.on_uncaptured_error(Arc::new(move |error| on_error.fail(format!("the GPU refused: {error}"))));
        health
    }

    /// Marks the device as of no more use. Only the first cause is kept.
    pub fn fail(&self, cause: String) {
        _ = self.failure.set(cause);
        self.waker.wake_by_ref();
    }

    /// Why the device is of no more use, if it has failed.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }
}
