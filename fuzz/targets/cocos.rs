#![no_main]

use spritekiln_fuzz::{files, tessellate};
use spritekiln_import::sheet::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tessellate(Options::new().numbered_clips().files(files()).parse(bytes));
});
