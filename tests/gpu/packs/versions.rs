//! A pack of each version of the format, which every later release must open and draw the same. Never make one again.

use spritekiln::image::RgbaImage;
use spritekiln::image::imageops::replace;
use spritekiln::pack;
use spritekiln::prelude::*;

use super::{contact_sheet, library_of, maps, path};
use crate::compare::{Outliers, assert_matches_reference};
use crate::gpu::gpus;

/// The pixels under the art that the maps take.
const MAP_ROOM: u32 = 128;

#[test]
fn version_1_opens_whole_and_draws_the_same() {
    let pack = pack::load(path("tests/packs/version-1.kiln")).unwrap();
    let library = library_of(pack.art());
    let counts = [library.sprites().count(), library.clips().count(), library.puppets().count()];
    assert_eq!(counts, [123, 9, 11]);
    let font = Font::parse(pack.font("sans").unwrap()).unwrap();
    assert_eq!(TextStyle::new(&font, 12.0).layout("Kiln 1 z").missing(), ['z']);
    let project = pack.project("sampler", &library).unwrap();
    assert_eq!(project.levels.len(), 1);
    let maps = ["map", "trail"].map(|name| pack.map(name, &library).unwrap());

    for mut gpu in gpus() {
        let art = contact_sheet(&mut gpu, &library);
        let mut picture = RgbaImage::new(art.width(), art.height() + MAP_ROOM);
        replace(&mut picture, &art, 0, 0);
        let mut left = 0;
        for map in maps.iter().chain([&project.levels[0].map]) {
            let drawn = maps::picture(&mut gpu, &library, map.clone());
            replace(&mut picture, &drawn, left, art.height().into());
            left += i64::from(drawn.width());
        }
        assert_matches_reference("pack-version-1", &gpu.name, &picture, Outliers::at_most(300));
    }
}
