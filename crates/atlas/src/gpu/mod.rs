//! What every crate that uses a device needs.

pub mod context;
pub mod data_texture;
pub mod errors;
pub mod loss;
