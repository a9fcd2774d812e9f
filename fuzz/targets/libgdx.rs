#![no_main]

use spritekiln_fuzz::{files, tessellate};
use spritekiln_import::sheet::Options;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A last region makes any text an atlas, so that no run is spent on the other formats.
    let atlas = format!("\n{text}\nlast\nbounds: 0, 0, 1, 1\n");
    tessellate(Options::new().numbered_clips().files(files()).parse(atlas));
});
