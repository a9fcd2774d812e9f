//! The window and its events as winit has them, for what `App` itself does not offer.

use std::sync::Arc;

use winit::event::{DeviceEvent, WindowEvent};
use winit::window::Window;

use super::Frame;
use crate::input::MAX_EVENTS;

#[derive(Debug, Default)]
pub(crate) struct RawWindow {
    pub window: Option<Arc<Window>>,
    window_events: Vec<WindowEvent>,
    device_events: Vec<DeviceEvent>,
}

impl RawWindow {
    pub fn record_device_event(&mut self, event: &DeviceEvent) {
        if self.device_events.len() < MAX_EVENTS {
            self.device_events.push(event.clone());
        }
    }

    pub fn end_frame(&mut self) {
        self.window_events.clear();
        self.device_events.clear();
    }
}

impl Frame {
    /// The window. A replay has none. It needs the `winit-030` feature.
    pub fn window(&self) -> Option<&Arc<Window>> {
        self.raw_window.window.as_ref()
    }

    /// The window's events since the last frame, other than `RedrawRequested`, whether or not egui took them. It needs
    /// the `winit-030` feature.
    pub fn window_events(&self) -> &[WindowEvent] {
        &self.raw_window.window_events
    }

    /// The events of input devices since the last frame. They wake no app that draws on demand. It needs the
    /// `winit-030` feature.
    pub fn device_events(&self) -> &[DeviceEvent] {
        &self.raw_window.device_events
    }

    /// Keeps an event for the next frame, and asks for that frame, since the game may care about any event.
    pub(crate) fn record_window_event(&mut self, event: &WindowEvent) {
        if self.raw_window.window_events.len() < MAX_EVENTS {
            self.raw_window.window_events.push(event.clone());
        }
        self.request_redraw();
    }
}
