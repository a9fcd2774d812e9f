//! Measures the canvas in the pixels that pointer events are given in.

use glam::{UVec2, Vec2};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

/// The pixels that the canvas shows.
///
/// winit's size is the exact one on a real screen. Under Chromium's device emulation it ignores the emulated pixel
/// ratio, though positions follow that ratio. So it is taken only where it agrees with the canvas's CSS size.
pub fn surface_size(window: &Window) -> UVec2 {
    let reported = UVec2::new(window.inner_size().width, window.inner_size().height);
    let Some(css_size) = content_size(window) else { return reported };
    let ratio = window.scale_factor() as f32;
    let expected = css_size * ratio;
    // The CSS size is rounded to a CSS pixel, and the reported one to a physical pixel.
    let rounding = ratio + 1.0;
    if expected.abs_diff_eq(reported.as_vec2(), rounding) { reported } else { expected.round().as_uvec2() }
}

/// The canvas without its padding, in CSS pixels.
fn content_size(window: &Window) -> Option<Vec2> {
    let canvas = window.canvas()?;
    let style = web_sys::window()?.get_computed_style(&canvas).ok()??;
    let length = |property: &str| -> Option<f32> {
        style.get_property_value(property).ok()?.strip_suffix("px")?.parse().ok()
    };
    let top_left = Vec2::new(length("padding-left")?, length("padding-top")?);
    let bottom_right = Vec2::new(length("padding-right")?, length("padding-bottom")?);
    Some(Vec2::new(canvas.client_width() as f32, canvas.client_height() as f32) - top_left - bottom_right)
}
