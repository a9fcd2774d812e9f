//! A hidden `<input>` that has the focus while the game accepts text.
//!
//! A browser runs an input method, composes dead keys and shows a soft keyboard only for an element that can be edited.

use std::cell::Cell;
use std::rc::Rc;

use spritekiln_core::Rect;
use web_sys::wasm_bindgen::JsCast;
use web_sys::{CompositionEvent, Document, Event, FocusOptions, HtmlElement, HtmlInputElement, PointerEvent};

use super::listeners::Listener;
use super::page::Page;
use crate::input::RawEvent;

const ATTRIBUTES: [(&str, &str); 7] = [
    ("id", "spritekiln-text"),
    ("aria-label", "Text for the game"),
    ("autocapitalize", "off"),
    ("autocomplete", "off"),
    ("spellcheck", "false"),
    ("tabindex", "-1"),
    // iOS zooms in on an input whose font is smaller.
    (
        "style",
        "position: fixed; left: 0; top: 0; width: 1px; margin: 0; padding: 0; border: 0; opacity: 0; pointer-events: none; font-size: 16px",
    ),
];

pub(super) fn add_element(document: &Document) -> Option<HtmlInputElement> {
    let input = document.create_element("input").ok()?;
    for (name, value) in ATTRIBUTES {
        input.set_attribute(name, value).ok()?;
    }
    document.body()?.append_child(&input).ok()?;
    input.dyn_into().ok()
}

pub(super) struct TextAgent {
    page: Rc<Page>,
    /// In the canvas's physical pixels. With `None` the game accepts no text.
    caret: Cell<Option<Rect>>,
    is_composing: Cell<bool>,
}

impl TextAgent {
    pub fn new(page: &Rc<Page>) -> Self {
        Self { page: page.clone(), caret: Cell::new(None), is_composing: Cell::new(false) }
    }

    pub fn listen(self: &Rc<Self>) -> Vec<Listener> {
        let [on_start, on_input, on_end, on_tap] = std::array::from_fn(|_| self.clone());
        let input = &self.page.input;
        vec![
            Listener::new(input, "compositionstart", move |_: Event| on_start.is_composing.set(true)),
            Listener::new(input, "input", move |_: Event| on_input.read_value()),
            Listener::new(input, "compositionend", move |event| on_end.end_composition(&event)),
            Listener::new(&self.page.canvas, "pointerup", move |event| on_tap.show_soft_keyboard(&event)),
        ]
    }

    /// Moves the focus between the canvas and the input, but never takes it from the rest of the page.
    pub fn set_caret(&self, caret: Option<Rect>) {
        let focused = self.page.focused();
        let has_input_focus = self.page.is_input(focused.as_ref());
        let old_caret = self.caret.replace(caret);
        match caret {
            Some(area) if self.page.is_ours(focused) => {
                if caret != old_caret || !has_input_focus {
                    self.place(area);
                }
                if !has_input_focus {
                    focus(&self.page.input);
                }
            }
            None if has_input_focus => {
                self.cancel_composition();
                focus(&self.page.canvas);
            }
            _ => {}
        }
    }

    pub fn cancel_composition(&self) {
        if self.is_composing.get() {
            self.is_composing.set(false);
            self.page.input.set_value("");
            self.page.inbox.push_event(RawEvent::ime_preedit("", None));
        }
    }

    /// A browser puts the candidate window beside the input.
    fn place(&self, caret: Rect) {
        let canvas = self.page.canvas.get_bounding_client_rect();
        let to_css = |pixels: f32| f64::from(pixels) / self.page.window.device_pixel_ratio();
        let style = self.page.input.style();
        for (name, value) in [
            ("left", canvas.left() + to_css(caret.min.x)),
            ("top", canvas.top() + to_css(caret.min.y)),
            ("height", to_css(caret.size().y).max(1.0)),
        ] {
            _ = style.set_property(name, &format!("{value}px"));
        }
    }

    /// The input holds nothing but what is being composed.
    fn read_value(&self) {
        let input = &self.page.input;
        let text = input.value();
        if self.is_composing.get() {
            let ends = input.selection_start().ok().flatten().zip(input.selection_end().ok().flatten());
            let cursor = ends.map(|(start, end)| byte_offset(&text, start)..byte_offset(&text, end));
            self.page.inbox.push_event(RawEvent::ime_preedit(&text, cursor));
        } else {
            input.set_value("");
            self.page.inbox.push_event(RawEvent::text(&text));
        }
    }

    fn end_composition(&self, event: &CompositionEvent) {
        if self.is_composing.get() {
            self.cancel_composition();
            self.page.inbox.push_event(RawEvent::ime_commit(&event.data().unwrap_or_default()));
        }
    }

    /// iOS shows its keyboard only for a focus that is given during a tap.
    fn show_soft_keyboard(&self, event: &PointerEvent) {
        if self.caret.get().is_some() && event.pointer_type() != "mouse" {
            focus(&self.page.canvas);
            focus(&self.page.input);
        }
    }
}

fn focus(element: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = element.focus_with_options(&options);
}

/// A browser counts in UTF-16.
fn byte_offset(text: &str, utf16_offset: u32) -> usize {
    let mut units = 0;
    for (offset, character) in text.char_indices() {
        if units >= utf16_offset as usize {
            return offset;
        }
        units += character.len_utf16();
    }
    text.len()
}
