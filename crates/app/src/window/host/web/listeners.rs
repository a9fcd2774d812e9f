//! Listens to a page's events, and keeps what they tell until the event loop takes it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::Waker;

use web_sys::wasm_bindgen::JsCast;
use web_sys::wasm_bindgen::closure::Closure;
use web_sys::{Event, EventTarget};
use winit::keyboard::ModifiersState;

use crate::Frame;
use crate::input::{KeyStroke, RawEvent};

pub(super) enum Message {
    Event(RawEvent),
    Key(KeyStroke),
    Modifiers(ModifiersState),
}

/// The messages that wait for the event loop. Its clones share them.
#[derive(Clone)]
pub(super) struct Inbox {
    messages: Rc<RefCell<VecDeque<Message>>>,
    waker: Waker,
}

impl Inbox {
    pub fn new(waker: Waker) -> Self {
        Self { messages: Rc::default(), waker }
    }

    pub fn push(&self, message: Message) {
        self.messages.borrow_mut().push_back(message);
        self.wake();
    }

    pub fn push_event(&self, event: RawEvent) {
        self.push(Message::Event(event));
    }

    pub fn wake(&self) {
        self.waker.wake_by_ref();
    }

    pub fn deliver(&self, frame: &mut Frame) {
        for message in self.messages.take() {
            match message {
                Message::Event(event) => frame.receive(event),
                Message::Key(stroke) => frame.receive_key(stroke, None),
                Message::Modifiers(state) => frame.receive_modifiers(state),
            }
        }
    }
}

/// A function that hears one kind of event, until this is dropped. It hears each before the event's own target does,
/// and so before winit.
pub(super) struct Listener {
    target: EventTarget,
    name: &'static str,
    closure: Closure<dyn Fn(Event)>,
}

impl Listener {
    /// An event of this name that is not an `E` is ignored. Chromium's autofill sends such a `keydown`.
    pub fn new<E: JsCast>(target: &EventTarget, name: &'static str, react: impl Fn(E) + 'static) -> Self {
        let closure = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            if let Ok(event) = event.dyn_into() {
                react(event);
            }
        });
        _ = target.add_event_listener_with_callback_and_bool(name, closure.as_ref().unchecked_ref(), true);
        Self { target: target.clone(), name, closure }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let function = self.closure.as_ref().unchecked_ref();
        _ = self.target.remove_event_listener_with_callback_and_bool(self.name, function, true);
    }
}
