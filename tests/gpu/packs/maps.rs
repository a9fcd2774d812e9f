//! Tile maps and LDtk projects.

use spritekiln::image::RgbaImage;
use spritekiln::pack::{self, Builder};
use spritekiln::prelude::*;

use super::{library_of, path};
use crate::art::png;
use crate::compare::{EXACT, assert_alike};
use crate::gpu::{Gpu, gpus};

pub fn picture(gpu: &mut Gpu, library: &Library, mut map: TileMap) -> RgbaImage {
    let scale = (384.0 / map.bounds.size().max_element()).min(4.0);
    let camera = Camera::with_scale(scale, (map.bounds.size() * scale).ceil().as_uvec2());
    let mut list = DrawList::new();
    map.move_by(-map.bounds.min);
    map.set_cached(false);
    map.update(0.7);
    map.draw(&mut list, &camera);
    gpu.headless.bake(library, scale).unwrap();
    let image = gpu.headless.render(&list, &camera, Color::BLACK).unwrap();
    assert!(image.pixels().any(|pixel| pixel.0 != [0, 0, 0, 255]));
    image
}

/// What a game reads from a map: its objects, its properties and the tile in each cell.
fn facts(map: &TileMap) -> String {
    let mut facts = format!("{:?} {:?} {:?} {:?}", map.layout(), map.bounds, map.background, map.properties);
    for layer in map.layers() {
        let mut cells = Vec::from_iter(layer.cells());
        cells.sort_by_key(|(place, _)| place.to_array());
        facts += &format!("{} {:?} {:?} {:?}", layer.name, layer.parallax, layer.objects, layer.properties);
        for (place, cell) in cells {
            let tile = map.tile(cell.tile()).unwrap();
            facts += &format!(
                "{place} {cell:?} {} {} {:?} {:?}",
                tile.name, tile.is_solid, tile.shapes, tile.properties
            );
        }
    }
    facts
}

fn seed_files() -> Files {
    let page = RgbaImage::from_fn(16, 16, |x, y| [x as u8 * 16, y as u8 * 16, 90, 255].into());
    Files::new().with("page.png", png(&page))
}

#[test]
fn maps_look_and_read_as_their_sources_do() {
    let mut source = Library::new();
    let in_memory = |name: &str, library: &mut Library| {
        let mut map = tiled::Options::new()
            .files(seed_files())
            .parse(std::fs::read(path(name)).unwrap(), library)
            .unwrap();
        map.bounds = Rect::new([-16.0, -6.0], [32.0, 24.0]);
        map
    };
    let maps = [
        ("meadow", tiled::load(path("assets/meadow/meadow.tmx"), &mut source).unwrap()),
        ("trail", tiled::load(path("assets/meadow/trail.tmx"), &mut source).unwrap()),
        ("bitmaps", in_memory("fuzz/seeds/tiled/map.tmx", &mut source)),
    ];
    let mut builder = Builder::new();
    for (name, map) in &maps {
        builder.map(name, map, &source).unwrap();
    }
    let pack = pack::parse(builder.to_bytes().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(pack.maps()), ["meadow", "trail", "bitmaps"]);
    let library = library_of(pack.art());
    assert!(library.sprites().all(|(_, name, _)| !name.contains("assets")));
    for mut gpu in gpus() {
        for (name, map) in &maps {
            let from_pack = pack.map(name, &library).unwrap();
            assert_eq!(facts(map), facts(&from_pack));
            let expected = picture(&mut gpu, &source, map.clone());
            assert_alike(&format!("pack-{name}"), &expected, &picture(&mut gpu, &library, from_pack), EXACT);
        }
    }
}

#[test]
fn a_project_keeps_its_levels_and_their_neighbours() {
    let mut source = Library::new();
    let bytes = std::fs::read(path("fuzz/seeds/ldtk/sampler.ldtk")).unwrap();
    let project = ldtk::Options::new().files(seed_files()).parse(bytes, &mut source).unwrap();
    let pack =
        pack::parse(Builder::new().project("world", &project, &source).unwrap().to_bytes().unwrap()).unwrap();
    let library = library_of(pack.art());
    let from_pack = pack.project("world", &library).unwrap();
    assert_eq!((from_pack.levels.len(), from_pack.tiles.len()), (project.levels.len(), project.tiles.len()));
    let mut gpu = gpus().next().unwrap();
    for (one, other) in project.levels.into_iter().zip(from_pack.levels) {
        assert_eq!((one.name, one.position, one.neighbors), (other.name, other.position, other.neighbors));
        assert_eq!(facts(&one.map), facts(&other.map));
        let expected = picture(&mut gpu, &source, one.map);
        assert_alike("pack-level", &expected, &picture(&mut gpu, &library, other.map), EXACT);
    }
}

#[test]
fn a_map_needs_its_art_and_its_name() {
    let pack = pack::parse(Builder::new().file(path("assets/meadow/trail.tmx")).unwrap().to_bytes().unwrap())
        .unwrap();
    assert!(pack.map("trail", &Library::new()).unwrap_err().to_string().contains("add the pack's art first"));
    assert!(pack.map("trial", &Library::new()).unwrap_err().to_string().contains("trail"));
}
