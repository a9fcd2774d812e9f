//! What differs between a native host, which is a desktop or a phone, and a browser, where nothing may block.
//!
//! Both modules have the same functions, and a `Bridge` with the same methods.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::*;
#[cfg(target_family = "wasm")]
pub(crate) use web::*;
