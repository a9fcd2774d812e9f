//! The window itself: its input goes to the frame, and the frame's requests go to it.

use std::sync::Arc;
use std::task::Waker;

use glam::Vec2;
use spritekiln_core::Result;
use spritekiln_render::internal::platform;
use winit::event::{DeviceEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, Fullscreen, Window};

use super::host::{self, Bridge};
use crate::input::RawEvent;
use crate::{App, Cursor, Frame};

pub(super) struct GameWindow {
    pub handle: Arc<Window>,
    bridge: Bridge,
    cursor: Cursor,
    is_grabbed: bool,
    /// A browser grants a grab only soon after a click, so each click is a reason to ask again.
    was_clicked: bool,
}

impl GameWindow {
    pub fn open(app: &App, event_loop: &ActiveEventLoop, waker: Waker) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(&app.title)
            .with_fullscreen(fullscreen_mode(app.fullscreen));
        let attributes = (app.configure_window)(host::place_window(attributes, app.design_size));
        let handle =
            Arc::new(event_loop.create_window(attributes).map_err(platform("no window can be opened"))?);
        let bridge = Bridge::new(&handle, event_loop, waker)?;
        Ok(Self { handle, bridge, cursor: Cursor::Default, is_grabbed: false, was_clicked: false })
    }

    /// Gives the frame the input that does not come through winit, and the window's state.
    pub fn update_frame(&mut self, frame: &mut Frame) {
        self.bridge.deliver(frame);
        frame.scale_factor = self.handle.scale_factor() as f32;
        frame.is_cursor_captured = self.is_grabbed && self.bridge.is_grab_in_force();
    }

    pub fn receive_window_event(&mut self, event: &WindowEvent, frame: &mut Frame) {
        self.update_frame(frame);
        #[cfg(feature = "winit-030")]
        frame.record_window_event(event);
        if matches!(event, WindowEvent::MouseInput { state, .. } if state.is_pressed()) {
            self.was_clicked = true;
        }
        if self.bridge.admits_window_event(event) {
            frame.receive_window_event(event);
        }
    }

    pub fn receive_device_event(&mut self, event: &DeviceEvent, frame: &mut Frame) {
        #[cfg(feature = "winit-030")]
        frame.raw_window.record_device_event(event);
        if !self.bridge.admits_device_event(event, self.is_grabbed) {
            return;
        }
        if let DeviceEvent::MouseMotion { delta: (x, y) } = *event
            && frame.is_cursor_captured
        {
            frame.receive(RawEvent::MouseMotion(Vec2::new(x as f32, y as f32)));
        }
    }

    /// Makes the changes that the game asked for in this frame.
    pub fn apply_requests(&mut self, frame: &mut Frame) {
        if let Some(title) = frame.requests.title.take() {
            self.handle.set_title(&title);
        }
        if let Some(is_fullscreen) = frame.requests.fullscreen.take() {
            self.handle.set_fullscreen(fullscreen_mode(is_fullscreen));
        }
        self.set_grab(frame.wants_cursor_captured());
        // A browser hides the cursor by itself, for as long as it grants the grab.
        let is_hidden_by_grab = self.is_grabbed && !cfg!(target_family = "wasm");
        self.set_cursor(if is_hidden_by_grab { Cursor::Hidden } else { frame.requests.cursor });
        self.bridge.apply_typing_requests(frame);
    }

    fn set_grab(&mut self, is_wanted: bool) {
        let was_clicked = std::mem::take(&mut self.was_clicked);
        let asks_again = was_clicked && !self.bridge.is_grab_in_force();
        let grab = |mode| self.handle.set_cursor_grab(mode).is_ok();
        if is_wanted && (!self.is_grabbed || asks_again) {
            // X11 can only confine the cursor, and macOS and browsers can only lock it.
            self.is_grabbed = grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined);
        } else if !is_wanted && self.is_grabbed {
            self.is_grabbed = !grab(CursorGrabMode::None);
        }
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        if cursor != self.cursor {
            self.cursor = cursor;
            self.handle.set_cursor(icon_for(cursor));
            self.handle.set_cursor_visible(cursor != Cursor::Hidden);
        }
    }
}

fn fullscreen_mode(is_fullscreen: bool) -> Option<Fullscreen> {
    if is_fullscreen { Some(Fullscreen::Borderless(None)) } else { None }
}

fn icon_for(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Default | Cursor::Hidden => CursorIcon::Default,
        Cursor::Pointer => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Move => CursorIcon::Move,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::Copy => CursorIcon::Copy,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        Cursor::Wait => CursorIcon::Wait,
        Cursor::Progress => CursorIcon::Progress,
        Cursor::Help => CursorIcon::Help,
        Cursor::ResizeHorizontal => CursorIcon::EwResize,
        Cursor::ResizeVertical => CursorIcon::NsResize,
        Cursor::ResizeNeSw => CursorIcon::NeswResize,
        Cursor::ResizeNwSe => CursorIcon::NwseResize,
        Cursor::ZoomIn => CursorIcon::ZoomIn,
        Cursor::ZoomOut => CursorIcon::ZoomOut,
    }
}
