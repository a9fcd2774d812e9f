//! Particles, each of which is a function of its birth and the time.

pub mod births;
mod curve;
pub mod emitter;
pub mod motion;
mod settings;
pub mod style;
