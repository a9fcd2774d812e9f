#![no_main]

use spritekiln_fuzz::files;
use spritekiln_text::{Font, TextStyle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(font) = Font::parse_with(bytes, &files()) {
        _ = TextStyle::new(&font, 12.0).wrap(20.0).layout("AB A\nB?");
    }
});
