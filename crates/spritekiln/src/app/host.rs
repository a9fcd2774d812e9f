//! What differs between a desktop or a phone, and a browser, where nothing may block.

#[cfg(not(target_family = "wasm"))]
pub(super) use native::*;
#[cfg(target_family = "wasm")]
pub(super) use web::*;

#[cfg(not(target_family = "wasm"))]
mod native {
    use glam::Vec2;
    use spritekiln_core::{Error, Result};
    use winit::dpi::LogicalSize;
    use winit::event_loop::EventLoop;
    use winit::window::WindowAttributes;

    use crate::app::window::Runner;
    use crate::gpu::platform;

    pub fn run(event_loop: EventLoop<()>, mut runner: Runner) -> Result<()> {
        event_loop.run_app(&mut runner).map_err(platform("the window failed"))?;
        runner.outcome
    }

    pub fn spawn(work: impl Future<Output = ()>) {
        pollster::block_on(work);
    }

    pub async fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        wgpu::Instance::new(descriptor)
    }

    pub fn placed(window: WindowAttributes, size: Vec2) -> WindowAttributes {
        window.with_inner_size(LogicalSize::new(size.x.ceil(), size.y.ceil()))
    }

    /// [`run`] returns the error.
    pub fn report(_: &Error) {}
}

#[cfg(target_family = "wasm")]
mod web {
    use glam::Vec2;
    use spritekiln_core::{Error, Result};
    pub use wasm_bindgen_futures::spawn_local as spawn;
    use web_sys::wasm_bindgen::JsCast;
    pub use wgpu::util::new_instance_with_webgpu_detection as instance;
    use winit::dpi::LogicalSize;
    use winit::event_loop::EventLoop;
    use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
    use winit::window::WindowAttributes;

    use crate::app::window::Runner;

    pub fn run(event_loop: EventLoop<()>, runner: Runner) -> Result<()> {
        event_loop.spawn_app(runner);
        Ok(())
    }

    /// A canvas of the page's own keeps the size that its CSS gives it.
    pub fn placed(window: WindowAttributes, size: Vec2) -> WindowAttributes {
        let element = web_sys::window().and_then(|window| window.document()?.get_element_by_id("spritekiln"));
        match element.and_then(|element| element.dyn_into().ok()) {
            Some(canvas) => window.with_canvas(Some(canvas)),
            None => window.with_append(true).with_inner_size(LogicalSize::new(size.x.ceil(), size.y.ceil())),
        }
    }

    /// [`run`] has long returned.
    pub fn report(error: &Error) {
        web_sys::console::error_1(&error.to_string().into());
    }
}
