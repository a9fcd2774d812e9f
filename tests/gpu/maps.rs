//! Tile maps, drawn directly and from their caches.

use spritekiln::Files;
use spritekiln::image::{Rgba, RgbaImage, imageops};
use spritekiln::map::{Cell, Stagger, TileId};
use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::{Gpu, gpus};

const MAGENTA: Color = Color::hex(0xff00ff);

fn draw(gpu: &mut Gpu, map: &mut TileMap, camera: Camera, background: Color) -> RgbaImage {
    let mut list = DrawList::new();
    map.draw(&mut list, &camera);
    gpu.headless.render(&list, &camera, background).unwrap()
}

fn map_of<const N: usize>(layout: Layout, library: &Library, arts: [SpriteId; N]) -> (TileMap, [TileId; N]) {
    let mut map = TileMap::new(layout);
    map.add_layer(MapLayer::new("ground"));
    let tiles = arts.map(|art| map.add_tile(Tile::new(library, art)));
    (map, tiles)
}

/// A map of 16 x 16 cells whose only tileset is one image.
fn tmx(size: [u32; 2], (name, image): (&str, &[u8]), tileset: &str, layers: &str) -> (TileMap, Library) {
    let text = format!(
        r#"<map width="{}" height="{}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="{name}" {tileset}/></tileset>{layers}</map>"#,
        size[0], size[1]
    );
    let mut library = Library::new();
    let map = tiled::Options::new().files(Files::new().with(name, image)).parse(text, &mut library).unwrap();
    assert_eq!(library.warnings(), []);
    (map, library)
}

#[test]
fn m1_opaque_tiles_show_no_background_and_no_neighbour() {
    let sheet = RgbaImage::from_fn(48, 16, |x, _| Rgba(if x / 16 == 1 { GREEN } else { RED }.to_array()));
    let vectors = document(
        48,
        r##"<rect width="48" height="48" fill="#f00"/><rect x="16" width="16" height="16" fill="#0f0"/>"##,
    );
    for (name, bytes) in [("set.png", png(&sheet)), ("set.svg", vectors.into_bytes())] {
        let (mut map, library) = tmx([1, 1], (name, &bytes), "", "");
        let (green, layer) = (map.tile_named("set/1").unwrap(), map.add_layer(MapLayer::new("ground")));
        map.fill(layer, [-20, -20], [40, 40], |cell| Some(Cell::new(green).flipped_x(cell.x % 3 == 0)));
        for mut gpu in gpus() {
            for (zoom, turn, is_cached) in [0.6, 1.0, 1.37].into_iter().flat_map(|zoom| {
                [(zoom, 0.0, false), (zoom, 0.0, true), (zoom, 0.4, false), (zoom, 0.4, true)]
            }) {
                gpu.headless.bake(&library, zoom).unwrap();
                map.set_cached(is_cached);
                // Chunks of cells and of the cache all meet at the origin.
                for step in -8..=8 {
                    let camera = Camera::with_scale(zoom, [64, 48])
                        .rotated(turn)
                        .looking_at([step as f32 / 16.0 / zoom; 2]);
                    let image = draw(&mut gpu, &mut map, camera, MAGENTA);
                    let wrong = image.pixels().find(|pixel| pixel.0 != GREEN.to_array());
                    assert_eq!(
                        wrong, None,
                        "{name} at {zoom}, turned {turn}, step {step}, cached: {is_cached}"
                    );
                }
            }
        }
    }
}

#[test]
fn vector_diamonds_and_hexagons_meet_without_seams() {
    for layout in [Layout::isometric([32.0, 16.0]), Layout::hexagonal([28.0, 32.0], 16.0, Stagger::OddRows)] {
        let HitShape::Polygon(corners) = layout.cell_shape([0, 0]) else { panic!() };
        let (library, art) = library_of(Group::new().fill(Path::polygon(corners.iter().copied()), GREEN));
        let (mut map, [tile]) = map_of(layout, &library, [art]);
        map.fill(0, [-20, -20], [40, 40], |_| tile.into());
        for mut gpu in gpus() {
            for zoom in [0.6, 1.0, 1.37] {
                gpu.headless.bake(&library, zoom).unwrap();
                let image = draw(
                    &mut gpu,
                    &mut map,
                    Camera::with_scale(zoom, [96, 96]).looking_at([0.3, 0.7]),
                    MAGENTA,
                );
                assert_alike(
                    "slanting-seams",
                    &RgbaImage::from_pixel(96, 96, Rgba(GREEN.to_array())),
                    &image,
                    ROUNDING,
                );
            }
        }
    }
}

#[test]
fn m2_all_eight_flips_and_a_flipped_object_are_as_tiled_defines_them() {
    // No flip or turn of an F looks like another.
    let letter = RgbaImage::from_fn(16, 16, |x, y| {
        Rgba(if x < 4 || y < 3 || (6..9).contains(&y) && x < 11 { RED } else { BLUE }.to_array())
    });
    let gids = Vec::from_iter((0..8u32).map(|flags| (flags << 29 | 1).to_string())).join(",");
    let layers = format!(
        r#"<layer width="8" height="1"><data encoding="csv">{gids}</data></layer>
        <objectgroup><object gid="{}" x="128" y="16" width="16" height="16"/></objectgroup>"#,
        1u32 << 31 | 1
    );
    let (mut map, library) = tmx([9, 1], ("f.png", &png(&letter)), "", &layers);
    let expected = RgbaImage::from_fn(144, 16, |x, y| {
        let flags = if x < 128 { x / 16 } else { 4 };
        let (x, y) =
            (if flags & 4 == 0 { x % 16 } else { 15 - x % 16 }, if flags & 2 == 0 { y } else { 15 - y });
        letter[if flags & 1 == 0 { (x, y) } else { (y, x) }]
    });
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        assert_alike(
            "m2",
            &expected,
            &draw(&mut gpu, &mut map, Camera::with_scale(1.0, [144, 16]), MAGENTA),
            EXACT,
        );
    }
}

#[test]
fn groups_tint_fade_and_move_their_layers_and_a_key_colour_is_clear() {
    let sheet =
        RgbaImage::from_fn(16, 16, |x, _| Rgba(if x < 8 { Color::WHITE } else { MAGENTA }.to_array()));
    let layers = r##"<group opacity="0.5" offsetx="3" tintcolor="#ffff00"><layer width="1" height="1" offsetx="1" tintcolor="#00ffff">
        <data encoding="csv">1</data></layer></group>"##;
    let (mut map, library) = tmx([1, 1], ("set.png", &png(&sheet)), r#"trans="ff00ff""#, layers);
    let expected =
        RgbaImage::from_fn(24, 16, |x, _| Rgba([0, if (4..12).contains(&x) { 128 } else { 0 }, 0, 255]));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        assert_alike(
            "groups",
            &expected,
            &draw(&mut gpu, &mut map, Camera::with_scale(1.0, [24, 16]), Color::BLACK),
            ROUNDING,
        );
    }
}

#[test]
fn m4_a_large_tile_at_a_chunk_corner_is_never_culled_early() {
    let mut library = Library::new();
    let tree = add_bitmap(&mut library, "tree", &noise(96, 160, 4), sheet::Options::new());
    let (mut map, [tile]) = map_of(Layout::orthogonal([32.0, 32.0]), &library, [tree]);
    map.set(0, [-33, -32], tile);
    let corner = vec2(-33.0 * 32.0, -31.0 * 32.0 - 160.0);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for step in 0..98 {
            let camera = Camera::with_scale(1.0, [40, 40])
                .looking_at(corner + vec2((step % 7) as f32 * 22.0, (step / 7 % 7) as f32 * 33.0) - 19.0);
            map.set_cached(step >= 49);
            let unculled = gpu.draw([Sprite::new(tree).at(corner)], camera, MAGENTA);
            assert_alike("m4", &unculled, &draw(&mut gpu, &mut map, camera, MAGENTA), EXACT);
        }
    }
}

#[test]
fn l2_one_drawing_is_sharp_as_a_sprite_and_as_a_tile_after_a_re_bake() {
    let source = document(
        16,
        r##"<rect width="16" height="16" fill="#00f"/><circle cx="8" cy="8" r="5" fill="none" stroke="#fff" stroke-width=".6"/>"##,
    );
    let mut library = Library::new();
    library.add(svg::Options::new().page("ring").parse(&source).unwrap()).unwrap();
    let ring = library.sprite("ring").unwrap();
    let (mut map, [tile]) = map_of(Layout::orthogonal([16.0, 16.0]), &library, [ring]);
    map.set(0, [0, 0], tile);
    for (mut gpu, is_cached) in gpus().zip([true, false]).chain(gpus().zip([false, true])) {
        map.set_cached(is_cached);
        let camera = Camera::with_scale(4.0, [64, 64]);
        gpu.headless.bake(&library, 1.0).unwrap();
        (0..2).for_each(|_| _ = draw(&mut gpu, &mut map, camera, MAGENTA));
        let sprite = gpu.picture(&library, [ring], camera, MAGENTA);
        assert_alike("l2-sprite", &oracle(&source, 4.0, 8), &sprite, Tolerance::within(40));
        assert_alike("l2-tile", &sprite, &draw(&mut gpu, &mut map, camera, MAGENTA), ROUNDING);
    }
}

#[test]
fn a_cached_map_looks_the_same_and_redoes_only_what_changed() {
    let mut library = Library::new();
    let [soil, rock] = [1, 2]
        .map(|seed| add_bitmap(&mut library, &seed.to_string(), &noise(16, 16, seed), sheet::Options::new()));
    let drop = library.insert("drop", Drawing::new(disc(8.0, BLUE.with_alpha(0.6))).unwrap()).unwrap();
    let blinking =
        Tile::new(&library, drop).animated(&library, &Clip::from_sprites([drop, rock], 1.0).unwrap());
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let (mut map, tiles) = map_of(Layout::orthogonal([16.0, 16.0]), &library, [soil, rock, drop]);
        let (water, top) = (map.add_tile(blinking.clone()), map.add_layer(MapLayer::new("top")));
        map.fill(0, [-30, -30], [60, 60], |cell| tiles[(cell.x * cell.y).rem_euclid(3) as usize].into());
        map.fill(top, [-30, -30], [60, 60], |cell| (cell.x % 2 == 0).then_some(tiles[2].into()));
        let mut composed = |map: &mut TileMap, center: [f32; 2]| {
            let (camera, mut direct) = (Camera::with_scale(1.0, [300, 300]).looking_at(center), map.clone());
            direct.set_cached(false);
            let expected = draw(&mut gpu, &mut direct, camera, MAGENTA);
            assert_alike("cached", &expected, &draw(&mut gpu, map, camera, MAGENTA), ROUNDING);
            (gpu.headless.stats().composed, gpu.headless.stats().quads)
        };
        assert_eq!((composed(&mut map, [0.0, 0.0]), composed(&mut map, [17.0, -9.0])), ((4, 4), (0, 4)));
        map.set(0, [4, 4], None);
        assert_eq!(composed(&mut map, [0.0, 0.0]), (1, 4));
        map.set(top, [-5, 5], water);
        let (_, quads) = composed(&mut map, [0.0, 0.0]);
        map.update(1.5);
        assert!(quads > 100 && composed(&mut map, [0.0, 0.0]) == (0, quads));
    }
}

#[test]
fn m6_a_repeating_backdrop_always_covers_the_view() {
    let (library, strip) = library_of(square(100.0, GREEN));
    for mut gpu in gpus() {
        for (zoom, x, repeats_down) in [
            (0.25, -7777.3, false),
            (0.71, 123_456.7, true),
            (1.0, -50.0, false),
            (3.0, -1e5, false),
            (3.0, -0.01, true),
        ] {
            let mut backdrop = Backdrop::new(&library, strip)
                .at([0.0, -50.0])
                .repeating(true, repeats_down)
                .with_parallax([0.3, 1.0])
                .moving([-33.3, 0.0]);
            backdrop.update(1000.0);
            let (camera, mut list) =
                (Camera::with_scale(zoom, [2560, 8]).looking_at([x, 0.0]), DrawList::new());
            backdrop.draw(&mut list, &camera);
            gpu.headless.bake(&library, zoom).unwrap();
            let image = gpu.headless.render(&list, &camera, MAGENTA).unwrap();
            assert_alike("m6", &RgbaImage::from_pixel(2560, 8, Rgba(GREEN.to_array())), &image, EXACT);
        }
    }
}

#[test]
fn m7_snapped_sprites_never_shift_against_the_tiles() {
    let mut library = Library::new();
    let [floor, odd, even] = [16, 31, 32].map(|side| {
        let options = sheet::Options::new().file_name(side.to_string());
        library.add(options.parse(png(&noise(side, side, side.into()))).unwrap()).unwrap();
        library.sprite(&side.to_string()).unwrap()
    });
    let ((mut map, [tile]), mut world) =
        (map_of(Layout::orthogonal([16.0, 16.0]), &library, [floor]), World::new(&library));
    map.fill(0, [-20, -20], [40, 40], |_| tile.into());
    world.spawn(Actor::new(odd).at([-16.5, 0.25]));
    world.spawn(Actor::new(even).at([17.3, -0.5]));
    for mut gpu in gpus() {
        for (scale, is_cached) in [(1.0, false), (2.0, true), (1.5, false)] {
            gpu.headless.bake(&library, scale).unwrap();
            map.set_cached(is_cached);
            let (screen, mut rig) = (
                Camera::with_scale(scale, [200, 120]).snapped(true),
                CameraRig::new([-9.0, -4.0]).smoothed(0.2),
            );
            let mut first = None;
            for _ in 0..20 {
                let (camera, mut list) = (rig.follow([9.0, 4.0], 1.0 / 60.0, &screen), DrawList::new());
                map.draw(&mut list, &camera);
                world.draw(&mut list, &camera);
                let (image, origin) = (
                    gpu.headless.render(&list, &camera, MAGENTA).unwrap(),
                    camera.world_to_pixel([0.0, 0.0]).as_uvec2(),
                );
                let scene = imageops::crop_imm(&image, origin.x - 75, origin.y - 40, 150, 80).to_image();
                assert_alike("m7", first.get_or_insert(scene.clone()), &scene, ROUNDING);
            }
        }
    }
}
