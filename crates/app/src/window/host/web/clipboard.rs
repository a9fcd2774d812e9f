//! Copies to and pastes from a browser's clipboard.

use std::rc::Rc;

use wasm_bindgen_futures::JsFuture;
use web_sys::wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlDocument};

use super::listeners::Listener;
use super::page::Page;
use crate::input::RawEvent;

const PLAIN_TEXT: &str = "text/plain";

pub(super) fn listen(page: &Rc<Page>) -> Listener {
    let shared = page.clone();
    Listener::new(&page.document, "paste", move |event: ClipboardEvent| {
        // The event's target is the body while the canvas has the focus.
        if !shared.is_ours(shared.focused()) {
            return;
        }
        event.prevent_default();
        if let Some(text) = event.clipboard_data().and_then(|data| data.get_data(PLAIN_TEXT).ok()) {
            shared.inbox.push_event(RawEvent::paste(&text));
        }
    })
}

/// A browser allows this only soon after a key's press or a click.
pub(super) fn copy(page: &Page, text: String) {
    if page.window.is_secure_context() {
        let written = JsFuture::from(page.window.navigator().clipboard().write_text(&text));
        super::spawn(async move {
            if let Err(error) = written.await {
                web_sys::console::warn_2(&"the browser refused to copy:".into(), &error);
            }
        });
        return;
    }
    // A page that is served over plain HTTP has only the old way: to answer a copy event that it causes itself.
    let _listener = Listener::new(&page.document, "copy", move |event: ClipboardEvent| {
        event.prevent_default();
        if let Some(data) = event.clipboard_data() {
            _ = data.set_data(PLAIN_TEXT, &text);
        }
    });
    _ = page.document.unchecked_ref::<HtmlDocument>().exec_command("copy");
}
