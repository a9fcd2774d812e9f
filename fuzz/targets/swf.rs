#![no_main]

use spritekiln_fuzz::tessellate;
use spritekiln_import::swf::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options =
        [Options::new(), Options::new().stage(), Options::new().puppets(), Options::new().stage().puppets()];
    tessellate(options[bytes.len() % options.len()].clone().frames(0..3).parse(bytes));
});
