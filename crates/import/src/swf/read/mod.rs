//! Reads the bytes of a SWF or a SWC into a [`Movie`](super::movie::Movie).

mod bitmaps;
mod container;
mod definitions;
mod loader;
mod references;

pub(super) use self::loader::read_movie;
