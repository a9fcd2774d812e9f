//! The host's functions in a browser.

mod bridge;
mod browser_keys;
mod canvas_size;
mod clipboard;
mod dropped_files;
mod keys;
mod listeners;
mod page;
mod reports;
mod text_agent;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use glam::Vec2;
use spritekiln_core::Result;
pub use wasm_bindgen_futures::spawn_local as spawn;
use web_sys::wasm_bindgen::JsCast;
use web_sys::wasm_bindgen::closure::Closure;
use web_sys::{AddEventListenerOptions, Event};
pub use wgpu::util::new_instance_with_webgpu_detection as create_instance;
use winit::dpi::LogicalSize;
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::{Window, WindowAttributes};

pub use self::bridge::Bridge;
pub use self::canvas_size::surface_size;
pub use self::reports::{log_error, report_error, report_first_frame, report_panics};
use crate::window::health::DeviceHealth;
use crate::window::runner::Runner;

/// Hands the runner to the browser's event loop, and returns at once.
pub fn run(event_loop: EventLoop<()>, runner: Runner) -> Result<()> {
    reports::report_launch();
    event_loop.spawn_app(runner);
    Ok(())
}

/// Uses the page's canvas, which keeps the size that its CSS gives it, or else adds a canvas of this size.
pub fn place_window(attributes: WindowAttributes, size: Vec2) -> WindowAttributes {
    match page_canvas().and_then(|element| element.dyn_into().ok()) {
        Some(canvas) => attributes.with_canvas(Some(canvas)),
        None => attributes.with_append(true).with_inner_size(LogicalSize::new(size.x.ceil(), size.y.ceil())),
    }
}

fn page_canvas() -> Option<web_sys::Element> {
    web_sys::window()?.document()?.get_element_by_id("spritekiln")
}

/// The number in the canvas's `data-seed` attribute, or else one that differs from run to run.
pub fn seed() -> u64 {
    let chosen = page_canvas().and_then(|canvas| canvas.get_attribute("data-seed")?.parse().ok());
    chosen.unwrap_or_else(|| (web_sys::js_sys::Math::random() * u64::MAX as f64) as u64)
}

/// Every browser on macOS and iOS has "Mac OS" in its user agent.
pub fn is_apple() -> bool {
    let user_agent = web_sys::window().and_then(|window| window.navigator().user_agent().ok());
    user_agent.is_some_and(|name| name.contains("Mac OS"))
}

/// Listens to the canvas, because wgpu does not notice when WebGL takes its context away.
pub fn watch_for_context_loss(window: &Window, health: &Arc<DeviceHealth>) {
    let Some(canvas) = window.canvas() else { return };
    // A WebGL canvas would let the page show through what is erased.
    _ = canvas.style().set_property("background", "black");
    let once = AddEventListenerOptions::new();
    once.set_once(true);
    let listen = |name: &str, react: fn(&DeviceHealth)| {
        let health = health.clone();
        let listener = Closure::once_into_js(move |event: Event| {
            // A browser gives the context back only if the default action is prevented.
            event.prevent_default();
            react(&health);
        });
        _ = canvas.add_event_listener_with_callback_and_add_event_listener_options(
            name,
            listener.unchecked_ref(),
            &once,
        );
    };
    listen("webglcontextlost", |health| health.is_context_lost.store(true, Ordering::Relaxed));
    listen("webglcontextrestored", |health| health.fail("the WebGL context was lost".to_owned()));
}
