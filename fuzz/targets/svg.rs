#![no_main]

use spritekiln_fuzz::tessellate;
use spritekiln_import::svg::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = [
        Options::new().numbered_clips(),
        Options::new().page("page"),
        Options::new().split_groups(),
        Options::new().puppets(),
    ];
    tessellate(options[bytes.len() % options.len()].parse(bytes));
});
