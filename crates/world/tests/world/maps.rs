use std::collections::HashMap;

use super::*;
use spritekiln_core::internal::DrawListExt;

fn layouts() -> Vec<Layout> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let plain = Layout::orthogonal([32.0, 20.0]);
    let mut layouts =
        vec![plain, plain.skewed([6.0, -3.0]), Layout::isometric([32.0, 20.0]).moved([7.0, 0.0])];
    layouts.extend(staggers.map(|stagger| Layout::staggered([32.0, 20.0], stagger)));
    layouts.extend(staggers.map(|stagger| Layout::hexagonal([32.0, 20.0], 8.0, stagger)));
    layouts
}

/// Tiles of these sizes in about half the cells around the origin.
fn scattered<const N: usize>(layout: Layout, sizes: [[f32; 2]; N], random: &mut fastrand::Rng) -> TileMap {
    let ((library, arts), mut map) = (library_of(sizes), TileMap::new(layout));
    let tiles = arts.map(|art| map.add_tile(Tile::new(&library, art)));
    map.add_layer(MapLayer::new("ground"));
    map.fill(0, [-40, -40], [80, 80], |_| {
        let cell =
            Cell::new(random.choice(tiles)?).flipped_diagonally(random.bool()).turned_120(random.bool());
        random.bool().then_some(cell)
    });
    map
}

#[test]
fn cells_anywhere_hold_what_was_put_there_and_empty_chunks_take_no_memory() {
    let ((library, [art]), mut map) =
        (library_of([[8.0, 8.0]]), TileMap::new(Layout::orthogonal([8.0, 8.0])));
    let (tile, layer) = (map.add_tile(Tile::new(&library, art)), map.add_layer(MapLayer::new("ground")));
    let (mut random, mut model) = (fastrand::Rng::with_seed(1), HashMap::new());
    for _ in 0..3000 {
        let [x, y] = [(); 2].map(|()| {
            random
                .choice([i32::MIN, -33, 0, 31, 1 << 20, i32::MAX])
                .unwrap()
                .saturating_add(random.i32(-2..3))
        });
        let content = Some(Cell::new(tile).flipped_x(random.bool())).filter(|_| random.bool());
        map.set(layer, [x, y], content);
        model.insert(IVec2::new(x, y), content);
    }
    assert!(model.iter().all(|(cell, content)| map.get(layer, *cell) == *content));
    assert_eq!(map.layers()[layer].cells().count(), model.values().flatten().count());
    model.keys().for_each(|cell| map.set(layer, *cell, None));
    assert_eq!(map.layers()[layer].bytes(), 0);
    map.fill(layer, [-256, -256], [512, 512], |_| tile.into());
    assert_eq!(map.layers()[layer].bytes(), 512 * 512 * 4);
}

#[test]
fn the_cells_of_every_layout_cover_the_plane_once() {
    let mut random = fastrand::Rng::with_seed(3);
    for layout in layouts() {
        for _ in 0..300 {
            let spot = point(&mut random, 500.0);
            let cell = layout.cell_at(spot);
            let near = (0..25).map(|n| cell + IVec2::new(n % 5, n / 5) - 2);
            assert_eq!(
                Vec::from_iter(near.filter(|cell| layout.cell_shape(*cell).contains(spot))),
                [cell],
                "{layout:?} at {spot}"
            );
        }
    }
}

#[test]
fn the_tiles_that_a_box_touches_are_those_of_brute_force() {
    let mut random = fastrand::Rng::with_seed(5);
    for layout in layouts() {
        let mut map = scattered(layout, [[32.0, 20.0]], &mut random);
        map.layers_mut()[0].offset = vec2(11.0, -70.0);
        for _ in 0..10 {
            let area = Rect::new(point(&mut random, 200.0), point(&mut random, 90.0).abs());
            let moved = HitShape::Rect(area.translated([-11.0, 70.0]));
            let expected =
                map.layers()[0].cells().filter(|(cell, _)| layout.cell_shape(*cell).overlaps(&moved));
            assert_eq!(Vec::from_iter(map.touching(0, area)), Vec::from_iter(expected), "{layout:?}");
        }
    }
}

#[test]
fn culling_keeps_every_tile_that_reaches_the_view_in_order() {
    let mut random = fastrand::Rng::with_seed(6);
    for layout in layouts() {
        let mut map = scattered(layout, [[32.0, 20.0], [96.0, 160.0]], &mut random);
        map.set_cached(false);
        let reaching = |camera: Camera, view: Rect| {
            let mut list = DrawList::new();
            // A map's first draw lists its tiles one by one.
            map.clone().draw(&mut list, &camera);
            let seen = list.placements().iter().filter(|placed| {
                let size = if placed.style.is(spritekiln_core::internal::SpriteKind::Tile) {
                    Vec2::ONE
                } else {
                    [vec2(32.0, 20.0), vec2(96.0, 160.0)][placed.id.index()]
                };
                Rect::centered(Vec2::ZERO, size)
                    .transformed(Affine2::from_cols(placed.axes[0], placed.axes[1], placed.position))
                    .overlaps(view)
            });
            (Vec::from_iter(seen.map(|placed| (placed.id, placed.position))), list.len())
        };
        for _ in 0..8 {
            let camera = looking_at(point(&mut random, 300.0));
            let (culled, count) = reaching(camera, camera.visible_area());
            let (all, total) =
                reaching(Camera::with_scale(1.0, [9000, 9000]).looking_at([0.0, 0.0]), camera.visible_area());
            assert_eq!(culled, all, "{layout:?}");
            assert!(!culled.is_empty() && count * 3 < total);
        }
    }
}

#[test]
fn a_layer_with_its_own_layout_acts_as_a_map_with_that_layout() {
    let mut random = fastrand::Rng::with_seed(4);
    let sizes = [[32.0, 20.0], [96.0, 160.0]];
    for layout in layouts() {
        let mut plain = scattered(layout, sizes, &mut random.clone());
        let mut mixed = scattered(Layout::orthogonal([7.0, 300.0]), sizes, &mut random);
        mixed.layers_mut()[0].layout = Some(layout);
        let camera = looking_at(point(&mut random, 300.0));
        let view = camera.visible_area();
        let [expected, actual] = [&mut plain, &mut mixed].map(|map| {
            map.set_cached(false);
            let mut list = DrawList::new();
            map.draw(&mut list, &camera);
            let centers = list.placements().iter().map(|placed| placed.position);
            let seen: Vec<Vec2> =
                centers.filter(|center| view.expanded([10.0; 2]).contains(*center)).collect();
            (seen, Vec::from_iter(map.touching(0, view)))
        });
        assert!(!expected.0.is_empty());
        assert_eq!(actual, expected, "{layout:?}");
    }
}

#[test]
fn a_tiles_hit_shapes_are_flipped_with_it() {
    let mut library = Library::new();
    let ledge =
        Asset::blank([16.0, 16.0]).with_hit_shape("hitbox", Rect::new([-8.0, -8.0], [16.0, 4.0]).into());
    let (art, mut map) =
        (library.insert("ledge", ledge).unwrap(), TileMap::new(Layout::orthogonal([16.0, 16.0])));
    let (tile, layer) = (map.add_tile(Tile::new(&library, art)), map.add_layer(MapLayer::new("walls")));
    map.set(layer, [-1, 2], Cell::new(tile).flipped_diagonally(true).flipped_x(true));
    assert_eq!(
        Vec::from_iter(map.hit_shapes(layer, [-1, 2]).map(|shape| shape.bounds())),
        [Rect::new([-4.0, 32.0], [4.0, 16.0])]
    );
    assert_eq!(map.tile_named("ledge").unwrap(), tile);
    assert!(map.layer_named("wals").unwrap_err().to_string().contains("walls"));
}

#[test]
fn a_box_slides_up_to_a_wall_and_never_into_one_however_fast() {
    let ((library, [art]), mut map) = (library_of([[16.0; 2]]), TileMap::new(Layout::orthogonal([16.0; 2])));
    let (wall, layer) = (map.add_tile(Tile::new(&library, art)), map.add_layer(MapLayer::new("walls")));
    map.fill(layer, [0, 0], [8, 8], |cell| {
        (cell.min_element() == 0 || cell.max_element() == 7).then_some(Cell::new(wall))
    });
    let (mut body, mut random) = (Rect::new([40.0; 2], [10.0, 20.0]), fastrand::Rng::with_seed(2));
    for _ in 0..300 {
        let reach = random.choice([3.0, 50.0, 2000.0]).unwrap();
        let motion = point(&mut random, reach);
        let expected = (body.min + motion).clamp(Vec2::splat(16.0), 112.0 - body.size());
        body = body.translated(map.slide(layer, body, motion));
        assert!(
            body.min.abs_diff_eq(expected, 0.02) && !map.blocks(layer, body),
            "{body:?} is not at {expected}"
        );
    }
    assert_eq!(map.slide(layer, body, [f32::NAN, 1.0]), Vec2::ZERO);
}

#[test]
fn no_camera_and_no_time_step_makes_a_map_panic_or_hang() {
    let mut random = fastrand::Rng::with_seed(3);
    let odd = [f32::NAN, f32::INFINITY, f32::MIN, 1e12, 1e-30, 0.0, -1.0, 1.0];
    for (mut map, is_cached) in layouts()
        .into_iter()
        .map(|layout| scattered(layout, [[32.0, 20.0]], &mut random))
        .zip([true, false].into_iter().cycle())
    {
        map.set_cached(is_cached);
        for (scale, place) in odd.into_iter().flat_map(|scale| odd.map(|place| (scale, place))) {
            map.update(place);
            let camera = Camera::with_scale(scale, [64, 64]).looking_at([place, 0.0]);
            assert!(drawn(|list| map.draw(list, &camera)).len() <= 80 * 80);
            map.slide(0, Rect::new([place, 0.0], [scale, 1.0]), [scale, place]);
        }
    }
}
