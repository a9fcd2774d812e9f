#![no_main]

use spritekiln_text::{Font, Markup, TextStyle};

libfuzzer_sys::fuzz_target!(|source: &str| {
    if let Ok(rich) = Markup::new().format(source, &[("v", &source)]) {
        let text =
            TextStyle::new(&Font::default(), 12.0).shrink_to_fit([80.0, 40.0], 11.0).layout_rich(&rich);
        _ = text.caret(text.caret_at([30.0, 20.0]));
    }
});
