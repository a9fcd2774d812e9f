//! Reads a file with a browser's `fetch`.

use std::sync::Arc;

use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{self, Uint8Array};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestInit, Response,
};

use super::transfer::{Outcome, Transfer};

/// Dropping this aborts the request.
pub(super) struct Reader {
    controller: Option<AbortController>,
}

impl Reader {
    pub fn start(url: String, transfer: Arc<Transfer>) -> Self {
        let controller = AbortController::new().ok();
        let options = RequestInit::new();
        options.set_signal(controller.as_ref().map(AbortController::signal).as_ref());
        let own_controller = controller.clone();
        wasm_bindgen_futures::spawn_local(async move {
            transfer.finish(read(&url, &options, &transfer).await);
            // The rest of a file that was refused is not wanted.
            abort(own_controller.as_ref());
        });
        Self { controller }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        abort(self.controller.as_ref());
    }
}

fn abort(controller: Option<&AbortController>) {
    if let Some(controller) = controller {
        controller.abort();
    }
}

async fn read(url: &str, options: &RequestInit, transfer: &Transfer) -> Outcome {
    let window = web_sys::window().ok_or("there is no page to fetch it from")?;
    let response = JsFuture::from(window.fetch_with_str_and_init(url, options)).await.map_err(explain)?;
    let response: Response = response.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answered with status {}", response.status()));
    }
    let total_bytes = size_of_body(&response);
    if let Some(total_bytes) = total_bytes {
        transfer.expect(total_bytes)?;
    }
    let mut bytes = Vec::new();
    let Some(body) = response.body() else { return Ok(bytes) };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    loop {
        let step: ReadableStreamReadResult =
            JsFuture::from(reader.read()).await.map_err(explain)?.unchecked_into();
        if step.get_done() == Some(true) {
            // Firefox can end a body that was cut short with no error.
            if total_bytes.is_some_and(|total| (bytes.len() as u64) < total) {
                return Err("the download failed: it was cut short".to_owned());
            }
            return Ok(bytes);
        }
        let chunk: Uint8Array = step.get_value().unchecked_into();
        transfer.advance_to(bytes.len() as u64 + u64::from(chunk.length()))?;
        bytes.extend(chunk.to_vec());
    }
}

/// The length of a compressed response counts its compressed bytes, which a page never sees.
fn size_of_body(response: &Response) -> Option<u64> {
    let header = |name: &str| response.headers().get(name).ok().flatten();
    if header("Content-Encoding").is_some() {
        return None;
    }
    header("Content-Length")?.parse().ok()
}

fn explain(error: JsValue) -> String {
    match error.dyn_ref::<js_sys::Error>() {
        Some(error) => format!("the download failed: {}", String::from(error.message())),
        None => "the download failed".to_owned(),
    }
}
