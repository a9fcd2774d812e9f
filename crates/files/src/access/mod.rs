//! Where files come from, and which others they may link to.

pub mod bytes;
pub mod folder;
pub mod foreign;
pub mod in_memory;
pub mod links;
pub mod source;
