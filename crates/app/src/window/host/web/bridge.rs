//! What winit lacks in a browser: typed text from input methods and soft keyboards, the clipboard, and dropped files.

use std::rc::Rc;
use std::sync::Arc;
use std::task::Waker;

use spritekiln_core::{Error, Result};
use web_sys::{Event, FocusEvent};
use winit::event::{DeviceEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

use super::listeners::Listener;
use super::page::Page;
use super::text_agent::TextAgent;
use super::{clipboard, dropped_files, keys};
use crate::Frame;
use crate::input::RawEvent;

pub struct Bridge {
    // These go first, so that removing the text agent's element tells none of them.
    _listeners: Vec<Listener>,
    page: Rc<Page>,
    text_agent: Rc<TextAgent>,
}

impl Bridge {
    pub fn new(window: &Arc<Window>, _: &ActiveEventLoop, waker: Waker) -> Result<Self> {
        let page = window.canvas().and_then(|canvas| Page::new(canvas, waker));
        let cause = "the page has no body to put a text input in".to_owned();
        let page = Rc::new(page.ok_or(Error::Platform { cause })?);
        let text_agent = Rc::new(TextAgent::new(&page));
        let mut listeners = text_agent.listen();
        listeners.extend(keys::listen(&page));
        listeners.extend(dropped_files::listen(&page));
        listeners.extend(listen_for_focus(&page));
        listeners.push(clipboard::listen(&page));
        let inbox = page.inbox.clone();
        listeners.push(Listener::new(&page.document, "pointerlockchange", move |_: Event| inbox.wake()));
        Ok(Self { _listeners: listeners, page, text_agent })
    }

    pub fn deliver(&mut self, frame: &mut Frame) {
        self.page.inbox.deliver(frame);
    }

    /// All of winit's device events are true to what happened here.
    pub fn admits_device_event(&mut self, _: &DeviceEvent, _is_grabbed: bool) -> bool {
        true
    }

    /// Whether one of winit's events is true to what happened. It knows nothing of the text agent's focus and keys.
    pub fn admits_window_event(&mut self, event: &WindowEvent) -> bool {
        !matches!(event, WindowEvent::Focused(_) | WindowEvent::ModifiersChanged(_))
    }

    pub fn is_grab_in_force(&self) -> bool {
        self.page.document.pointer_lock_element().as_ref() == Some(self.page.canvas.as_ref())
    }

    pub fn apply_typing_requests(&mut self, frame: &mut Frame) {
        if let Some(text) = frame.clipboard.own_text.take() {
            clipboard::copy(&self.page, text);
        }
        if frame.requests.cancels_composition {
            self.text_agent.cancel_composition();
        }
        self.text_agent.set_caret(frame.requests.caret);
    }
}

/// The game has the focus while either the canvas or the text agent has it.
fn listen_for_focus(page: &Rc<Page>) -> [Listener; 2] {
    [("focus", true), ("blur", false)].map(|(name, has_focus)| {
        let shared = page.clone();
        Listener::new(&page.document, name, move |event: FocusEvent| {
            if shared.is_ours(event.target()) && !shared.is_ours(event.related_target()) {
                shared.forget_modifiers();
                shared.inbox.push_event(RawEvent::Focused(has_focus));
            }
        })
    })
}
