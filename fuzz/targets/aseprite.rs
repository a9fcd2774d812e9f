#![no_main]

use spritekiln_fuzz::tessellate;
use spritekiln_import::sheet::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The high bytes of the canvas's size are cleared, since a large canvas only makes each run slow.
    let mut bytes = bytes.to_vec();
    if let [_, _, _, _, _, _, _, _, _, width, _, height, ..] = &mut bytes[..] {
        *width = 0;
        *height = 0;
    }
    tessellate(Options::new().parse(bytes));
});
