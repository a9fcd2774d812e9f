#![no_main]

use spritekiln_core::{Camera, DrawList, Library};
use spritekiln_fuzz::files;
use spritekiln_import::ldtk::Options;

/// The level file that a seed names.
const LEVEL: &str = r#"{"identifier": "Far", "pxWid": 8, "pxHei": 8, "layerInstances": []}"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options::new().files(files().with("far.ldtkl", LEVEL));
    let Ok(project) = options.parse(bytes, &mut Library::new()) else { return };
    for mut level in project.levels {
        level.map.draw(&mut DrawList::new(), &Camera::with_scale(1.0, [64, 64]));
        level.map.slide(0, level.map.bounds, [9.0, 9.0]);
    }
});
