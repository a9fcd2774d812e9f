//! Reads art files into drawings, with no GPU.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
#![cfg_attr(
    not(all(feature = "font", feature = "sheet", feature = "svg", feature = "tiled")),
    allow(dead_code, reason = "each reader uses only some of what they share")
)]

mod bitmap;
mod companion;
mod cut;
#[cfg(feature = "font")]
pub mod font;
pub mod limits;
mod naming;
mod numbers;
#[cfg(feature = "sheet")]
pub mod sheet;
mod source;
#[cfg(feature = "svg")]
pub mod svg;
#[cfg(feature = "tiled")]
pub mod tiled;
mod xml;

pub use source::{Files, Folder};
