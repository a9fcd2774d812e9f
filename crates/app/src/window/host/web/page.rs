//! The parts of a web page that the listeners share.

use std::cell::Cell;
use std::task::Waker;

use web_sys::wasm_bindgen::JsCast;
use web_sys::{Document, EventTarget, HtmlCanvasElement, HtmlInputElement};
use winit::keyboard::ModifiersState;

use super::listeners::{Inbox, Message};
use super::text_agent;

pub(super) struct Page {
    pub window: web_sys::Window,
    pub document: Document,
    pub canvas: HtmlCanvasElement,
    /// The text agent's element.
    pub input: HtmlInputElement,
    pub inbox: Inbox,
    /// The modifiers that the game was last told of.
    modifiers: Cell<Option<ModifiersState>>,
}

impl Page {
    pub fn new(canvas: HtmlCanvasElement, waker: Waker) -> Option<Self> {
        let window = web_sys::window()?;
        let document = window.document()?;
        let input = text_agent::add_element(&document)?;
        Some(Self { window, document, canvas, input, inbox: Inbox::new(waker), modifiers: Cell::new(None) })
    }

    /// Whether this is the canvas or the text agent, and not something else of the page's.
    pub fn is_ours(&self, target: Option<EventTarget>) -> bool {
        self.is_input(target.as_ref()) || target.as_ref() == Some(self.canvas.as_ref())
    }

    pub fn is_input(&self, target: Option<&EventTarget>) -> bool {
        target == Some(self.input.as_ref())
    }

    pub fn focused(&self) -> Option<EventTarget> {
        self.document.active_element().map(JsCast::unchecked_into)
    }

    pub fn report_modifiers(&self, state: ModifiersState) {
        if self.modifiers.get() != Some(state) {
            self.modifiers.set(Some(state));
            self.inbox.push(Message::Modifiers(state));
        }
    }

    /// The game lets go of its modifiers when it loses the focus, so it must be told of them again.
    pub fn forget_modifiers(&self) {
        self.modifiers.set(None);
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.input.remove();
    }
}
