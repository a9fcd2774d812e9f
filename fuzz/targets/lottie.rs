#![no_main]

use spritekiln_fuzz::{files, tessellate};
use spritekiln_import::lottie::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = [Options::new(), Options::new().puppets()];
    tessellate(options[bytes.len() % options.len()].clone().frames(2.0..4.0).files(files()).parse(bytes));
});
