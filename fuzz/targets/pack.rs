#![no_main]

use spritekiln_core::{Camera, DrawList, Library};
use spritekiln_fuzz::tessellate;
use spritekiln_pack::internal::reseal;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = spritekiln_pack::parse(bytes);
    // An attacker can write a checksum too.
    let mut sealed = bytes.to_vec();
    reseal(&mut sealed);
    let Ok(pack) = spritekiln_pack::parse(sealed) else { return };
    tessellate(Ok(pack.art()));

    let mut library = Library::new();
    _ = library.add(pack.art());
    let maps = pack.maps().take(2).filter_map(|name| pack.map(name, &library).ok());
    let projects = pack.projects().take(2).filter_map(|name| pack.project(name, &library).ok());
    for mut map in maps.chain(projects.flat_map(|project| project.levels).map(|level| level.map)) {
        map.update(0.3);
        map.draw(&mut DrawList::new(), &Camera::with_scale(1.0, [64, 64]));
        map.slide(0, spritekiln_core::Rect::new([0.0; 2], [9.0; 2]), [9.0, 9.0]);
    }
    pack.fonts().take(2).for_each(|name| _ = pack.font(name));
});
