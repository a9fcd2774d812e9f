//! The programs of each release, built unchanged against today's crates.
//!
//! They are modules of one binary, so the examples are type-checked but never linked, and the tests run.
//! `scripts/compat` checks that nobody has edited them.

mod codecs;
#[allow(warnings, clippy::all, reason = "frozen code cannot follow new lints or deprecations")]
mod v0_1_0;
