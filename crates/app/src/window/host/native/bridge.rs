//! What a native window needs beside winit's events: its input method, and mends for X11's wheel and motion.

use std::sync::Arc;
use std::task::Waker;

use spritekiln_core::{Rect, Result};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{DeviceEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::Window;

use crate::Frame;

/// X11's numbers for the wheel's four directions, where it is reported as buttons.
const X11_WHEEL_BUTTONS: std::ops::RangeInclusive<u32> = 4..=7;

pub struct Bridge {
    window: Arc<Window>,
    /// Where the input method was last put. With `None` it is off.
    caret: Option<Rect>,
    is_x11: bool,
    /// Over VNC, RDP and XTEST a notch is a button's click, and winit scrolls for both its press and its release. The
    /// device's own event, which comes just before, tells them apart.
    is_wheel_button_released: bool,
    /// During a grab X11 sends each motion twice: once for the grab, and once for winit's listening to all devices.
    unpaired_motion: Option<(f64, f64)>,
}

impl Bridge {
    pub fn new(window: &Arc<Window>, event_loop: &ActiveEventLoop, _: Waker) -> Result<Self> {
        let display = event_loop.display_handle().map(|handle| handle.as_raw());
        let is_x11 = matches!(display, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)));
        Ok(Self {
            window: window.clone(),
            caret: None,
            is_x11,
            is_wheel_button_released: false,
            unpaired_motion: None,
        })
    }

    /// Does nothing, because all input comes through winit here.
    pub fn deliver(&mut self, _: &mut Frame) {}

    /// Whether one of winit's device events is true to what happened.
    pub fn admits_device_event(&mut self, event: &DeviceEvent, is_grabbed: bool) -> bool {
        if !self.is_x11 {
            return true;
        }
        self.is_wheel_button_released = match event {
            DeviceEvent::Button { button, state } => {
                X11_WHEEL_BUTTONS.contains(button) && !state.is_pressed()
            }
            _ => false,
        };
        let DeviceEvent::MouseMotion { delta } = *event else { return true };
        let is_copy = self.unpaired_motion == Some(delta);
        self.unpaired_motion = (is_grabbed && !is_copy).then_some(delta);
        !is_copy
    }

    /// Whether one of winit's window events is true to what happened.
    pub fn admits_window_event(&mut self, event: &WindowEvent) -> bool {
        let is_wheel = matches!(event, WindowEvent::MouseWheel { .. });
        !(is_wheel && self.is_wheel_button_released)
    }

    /// A native grab lasts until it is ended.
    pub fn is_grab_in_force(&self) -> bool {
        true
    }

    pub fn apply_typing_requests(&mut self, frame: &mut Frame) {
        if frame.requests.cancels_composition {
            self.set_caret(None);
        }
        self.set_caret(frame.requests.caret);
    }

    fn set_caret(&mut self, caret: Option<Rect>) {
        if caret.is_some() != self.caret.is_some() {
            self.window.set_ime_allowed(caret.is_some());
        }
        if let Some(area) = caret.filter(|_| caret != self.caret) {
            // X11 ignores the size, and puts the candidates just below the point.
            let top = if self.is_x11 { area.max.y } else { area.min.y };
            let size = PhysicalSize::new(area.size().x, area.size().y);
            self.window.set_ime_cursor_area(PhysicalPosition::new(area.min.x, top), size);
        }
        self.caret = caret;
    }
}
