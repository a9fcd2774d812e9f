//! Reads art files into drawings, with no GPU.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
#![cfg_attr(not(feature = "svg"), expect(dead_code, reason = "no reader is built"))]

mod bitmap;
pub mod limits;
mod source;
#[cfg(feature = "svg")]
pub mod svg;

pub use source::Folder;
