//! What differs between a desktop or a phone, and a browser, where nothing may block.

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::*;
#[cfg(target_family = "wasm")]
pub(crate) use web::*;

#[cfg(not(target_family = "wasm"))]
mod native {
    use std::sync::Arc;

    use glam::Vec2;
    use spritekiln_core::{Error, Result};
    use winit::dpi::LogicalSize;
    use winit::event_loop::EventLoop;
    use winit::window::{Window, WindowAttributes};

    use crate::window::Runner;
    use crate::window::display::Health;
    use spritekiln_render::internal::platform;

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
        // There, a window with a size covers only that much of the screen.
        if cfg!(target_os = "ios") {
            return window;
        }
        window.with_inner_size(LogicalSize::new(size.x.ceil(), size.y.ceil()))
    }

    /// wgpu itself reports a loss.
    pub fn watch(_: &Window, _: &Arc<Health>) {}

    /// [`run`] returns the error that ends the game.
    pub fn report(_: &Error) {}
}

#[cfg(target_family = "wasm")]
mod web {
    use std::sync::Arc;
    use std::sync::atomic::Ordering;

    use glam::Vec2;
    use spritekiln_core::{Error, Result};
    pub use wasm_bindgen_futures::spawn_local as spawn;
    use web_sys::wasm_bindgen::JsCast;
    use web_sys::wasm_bindgen::closure::Closure;
    use web_sys::{AddEventListenerOptions, Event};
    pub use wgpu::util::new_instance_with_webgpu_detection as instance;
    use winit::dpi::LogicalSize;
    use winit::event_loop::EventLoop;
    use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys};
    use winit::window::{Window, WindowAttributes};

    use crate::window::Runner;
    use crate::window::display::Health;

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

    /// wgpu does not notice when WebGL takes its context away.
    pub fn watch(window: &Window, health: &Arc<Health>) {
        let Some(canvas) = window.canvas() else { return };
        // A WebGL canvas would let the page show through what is erased.
        _ = canvas.style().set_property("background", "black");
        let once = AddEventListenerOptions::new();
        once.set_once(true);
        let listen = |name: &str, react: fn(&Health)| {
            let health = health.clone();
            let listener = Closure::once_into_js(move |event: Event| {
                // Without this, the context is never given back.
                event.prevent_default();
                react(&health);
            });
            _ = canvas.add_event_listener_with_callback_and_add_event_listener_options(
                name,
                listener.unchecked_ref(),
                &once,
            );
        };
        listen("webglcontextlost", |health| health.is_away.store(true, Ordering::Relaxed));
        listen("webglcontextrestored", |health| health.fail("the WebGL context was lost".to_owned()));
    }

    /// [`run`] has long returned.
    pub fn report(error: &Error) {
        web_sys::console::error_1(&error.to_string().into());
    }
}
