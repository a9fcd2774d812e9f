//! Finds, decodes and cuts up the bitmaps that sheets, fonts and maps name.

pub mod companion;
pub mod cut;
pub mod damage;
pub mod decode;
