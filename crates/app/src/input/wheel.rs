//! Measures scrolling in notches of a wheel, whichever unit the platform gives.

use glam::Vec2;
use winit::event::MouseScrollDelta;

/// Touchpads scroll in logical pixels, and this many count as one notch.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// A browser scrolls this many lines for a notch.
const BROWSER_LINES_PER_NOTCH: f32 = 3.0;
/// Browsers give a notch as pixels too: from about 50 up to this many, by the system and the page's zoom.
const MAX_BROWSER_PIXELS_PER_NOTCH: f32 = 120.0;

pub(crate) fn notches(delta: MouseScrollDelta, scale_factor: f32) -> Vec2 {
    let is_browser = cfg!(target_family = "wasm");
    match delta {
        MouseScrollDelta::LineDelta(x, y) if is_browser => Vec2::new(x, y) / BROWSER_LINES_PER_NOTCH,
        MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
        MouseScrollDelta::PixelDelta(physical) => {
            let pixels = Vec2::new(physical.x as f32, physical.y as f32) / scale_factor;
            if is_browser { pixels.map(browser_notches) } else { pixels / PIXELS_PER_NOTCH }
        }
    }
}

/// A browser does not tell a wheel from a touchpad. So a small step counts as a touchpad's does on a desktop, and any
/// that could be one notch counts as one.
fn browser_notches(pixels: f32) -> f32 {
    let as_touchpad = pixels.abs() / PIXELS_PER_NOTCH;
    let as_wheel = (pixels.abs() / MAX_BROWSER_PIXELS_PER_NOTCH).max(1.0);
    as_touchpad.min(as_wheel).copysign(pixels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browsers_notch_is_one_and_its_touchpad_is_a_desktops() {
        assert_eq!([53.0, 90.9, 100.0, -120.0, 360.0].map(browser_notches), [1.0, 1.0, 1.0, -1.0, 3.0]);
        let on_a_desktop = notches(MouseScrollDelta::PixelDelta([0.0, 20.0].into()), 2.0);
        assert_eq!(browser_notches(10.0), on_a_desktop.y);
    }
}
