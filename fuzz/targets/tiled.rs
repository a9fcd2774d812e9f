#![no_main]

use spritekiln_core::{Camera, DrawList, Library};
use spritekiln_fuzz::files;
use spritekiln_import::tiled::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut map) = Options::new().files(files()).parse(bytes, &mut Library::new()) {
        map.update(1.0);
        map.draw(&mut DrawList::new(), &Camera::with_scale(1.0, [64, 64]));
    }
});
