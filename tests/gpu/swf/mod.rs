//! Flash movies, written with the `swf` crate.

mod faults;
pub mod fixtures;
mod hairlines;
mod pictures;
mod puppets;
mod symbols;

use spritekiln::swf::Options;
use spritekiln::{Library, Result};

fn read(options: Options, bytes: &[u8]) -> Result<Library> {
    let mut library = Library::new();
    library.add(options.file_name("art/movie.swf").parse(bytes)?)?;
    Ok(library)
}
