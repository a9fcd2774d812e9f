//! The lists that `spritekiln` re-exports whole. They name no other crate, since rustdoc would copy all of its pages.

#[cfg(feature = "app")]
pub mod app;
pub mod root;
