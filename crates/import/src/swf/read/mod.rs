//! Reads the bytes of a SWF or a SWC into a [`Movie`](super::movie::Movie).

mod bitmaps;
mod container;
mod definitions;
mod filters;
mod loader;
mod placing;
mod records;
mod references;
mod shapes;
mod text;

pub(super) use self::loader::read_movie;
