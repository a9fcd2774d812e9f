//! The host's functions on a desktop or a phone.

mod bridge;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use glam::{UVec2, Vec2};
use spritekiln_core::{Error, Result};
use spritekiln_render::internal::platform;
use winit::dpi::LogicalSize;
use winit::event_loop::EventLoop;
use winit::window::{Window, WindowAttributes};

pub use self::bridge::Bridge;
use crate::window::health::DeviceHealth;
use crate::window::runner::Runner;

/// Runs the event loop until the game ends.
pub fn run(event_loop: EventLoop<()>, mut runner: Runner) -> Result<()> {
    event_loop.run_app(&mut runner).map_err(platform("the window failed"))?;
    runner.result
}

/// Finishes the work before it returns, since a native program may block.
pub fn spawn(work: impl Future<Output = ()>) {
    pollster::block_on(work);
}

pub async fn create_instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    wgpu::Instance::new(descriptor)
}

/// Gives the window its size, in logical pixels.
pub fn place_window(attributes: WindowAttributes, size: Vec2) -> WindowAttributes {
    // On iOS, a window with a size covers only that much of the screen.
    if cfg!(target_os = "ios") {
        return attributes;
    }
    attributes.with_inner_size(LogicalSize::new(size.x.ceil(), size.y.ceil()))
}

/// The pixels that the window shows.
pub fn surface_size(window: &Window) -> UVec2 {
    // On iOS the inner size is the safe area, but the surface covers the whole window.
    let size = if cfg!(target_os = "ios") { window.outer_size() } else { window.inner_size() };
    UVec2::new(size.width, size.height)
}

/// A number that differs from run to run. The standard library keys its hashes with the system's randomness.
pub fn seed() -> u64 {
    RandomState::new().hash_one(())
}

pub fn is_apple() -> bool {
    cfg!(target_vendor = "apple")
}

/// Does nothing, because wgpu itself reports a lost device here.
pub fn watch_for_context_loss(_: &Window, _: &Arc<DeviceHealth>) {}

/// Does nothing, because [`run`] returns the error that ends the game.
pub fn report_error(_: &Error) {}

/// Does nothing, because an error that the game recovers from is written only to a browser's console.
pub fn log_error(_: &Error) {}

/// Does nothing, because a panic is printed here as it is.
pub fn report_panics() {}

/// Does nothing, because no page waits for the first frame.
pub fn report_first_frame() {}
