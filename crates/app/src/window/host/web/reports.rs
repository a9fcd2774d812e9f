//! Tells the page how the game is doing, by events on its document. docs/web.md lists them.

use std::sync::Once;

use spritekiln_core::Error;
use web_sys::wasm_bindgen::JsValue;
use web_sys::{CustomEvent, CustomEventInit};

pub(super) fn report_launch() {
    dispatch("spritekiln:launched", &JsValue::NULL);
}

pub fn report_first_frame() {
    dispatch("spritekiln:shown", &JsValue::NULL);
}

/// `run` has returned long before most errors, so the game cannot be given them.
pub fn report_error(error: &Error) {
    match error {
        // This error's own text tells how to install a desktop's drivers.
        Error::NoAdapter => {
            report_end("spritekiln:unsupported", "the browser gives no WebGPU or WebGL2 adapter")
        }
        _ => report_end("spritekiln:failed", &error.to_string()),
    }
}

/// For an error that the game recovers from, which the page must not show.
pub fn log_error(error: &Error) {
    web_sys::console::error_1(&error.to_string().into());
}

/// A panic's message is lost in a browser, unless a hook takes it. The game's own hook is still called.
pub fn report_panics() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let earlier_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            report_end("spritekiln:failed", &panic.to_string());
            earlier_hook(panic);
        }));
    });
}

fn report_end(event_name: &str, cause: &str) {
    let cause = JsValue::from_str(cause);
    web_sys::console::error_1(&cause);
    dispatch(event_name, &cause);
}

fn dispatch(event_name: &str, detail: &JsValue) {
    let Some(document) = web_sys::window().and_then(|window| window.document()) else { return };
    let options = CustomEventInit::new();
    options.set_detail(detail);
    if let Ok(event) = CustomEvent::new_with_event_init_dict(event_name, &options) {
        _ = document.dispatch_event(&event);
    }
}
