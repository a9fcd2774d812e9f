//! Tile, auto and IntGrid layers, and their tilesets.

use super::*;

#[test]
fn layers_come_from_the_bottom_up_with_their_settings() {
    let settings = json!({"__opacity": 0.5, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -4, "visible": false});
    let mut source = project(json!([layer("Top", "AutoLayer", settings), tile_layer(json!([]))]));
    source["defs"]["layers"] = json!([{"uid": 2, "parallaxFactorX": 0.25, "parallaxFactorY": -0.5}]);
    let (map, library) = first_map(&source);
    let [bottom, top] = map.layers() else { panic!("{:?}", map.layers()) };
    assert_eq!([&bottom.name, &bottom.class, &top.name, &top.class], ["Ground", "Tiles", "Top", "AutoLayer"]);
    assert!(bottom.is_visible && !top.is_visible);
    assert_eq!(top.tint, Color::WHITE.with_alpha(0.5));
    assert_eq!(
        [top.offset, top.parallax, map.parallax_origin],
        [vec2(3.0, -4.0), vec2(0.75, 1.5), vec2(12.0, 8.0)]
    );
    assert_eq!(warnings(&library), "");

    source["defs"]["layers"][0]["parallaxScaling"] = json!(true);
    assert_says(warnings(&first_map(&source).1), &["layer Top", "does not scale"]);
}

#[test]
fn stacked_tiles_go_in_layers_that_follow_the_named_one() {
    let tiles = json!([{"px": [8, 0], "src": [0, 0]}, {"px": [8, 0], "src": [8, 8], "f": 3}, {"px": [0, 8], "src": [16, 0]}]);
    let (mut map, library) = first_map(&project(json!([tile_layer(tiles)])));
    assert_eq!(map.layer_named("Ground/1").unwrap(), 1);
    assert_eq!([&tile_in(&map, 0, [1, 0]).name, &tile_in(&map, 0, [0, 1]).name], ["Set/0", "Set/2"]);
    let flipped = Cell::new(map.tile_named("Set/6").unwrap()).flipped_x(true).flipped_y(true);
    assert_eq!(map.get(1, [1, 0]), Some(flipped));
    assert_eq!(drawn(&mut map, &library).len(), 3);
    map.layers_mut()[0].is_visible = false;
    assert_eq!(drawn(&mut map, &library), []);
}

#[test]
fn large_tiles_in_rows_share_one_layer_and_are_placed_by_the_pivot() {
    let tiles: Vec<Value> =
        (0..24).map(|index| json!({"px": [index % 6 * 4, index / 6 * 4], "src": [0, 0]})).collect();
    let mut source = project(json!([with(tile_layer(json!(tiles)), json!({"__gridSize": 4}))]));
    source["defs"]["layers"] = json!([{"uid": 2, "tilePivotX": 0.5, "tilePivotY": 1}]);
    let (mut map, library) = first_map(&source);
    assert_eq!(map.layers().len(), 1);
    assert_eq!(drawn(&mut map, &library)[0].1, vec2(2.0, 0.0));
}

#[test]
fn a_tileset_is_cut_with_its_padding_and_spacing_and_keeps_tags_and_data() {
    let mut source = project(json!([tile_layer(json!([{"px": [0, 0], "src": [12, 12]}]))]));
    let members = json!({"padding": 2, "spacing": 2, "enumTags": [{"enumValueId": "Ice", "tileIds": [5]}],
        "customData": [{"tileId": 5, "data": "slippery"}]});
    source["defs"]["tilesets"][0] = with(tileset(), members);
    let (project, library) = read(&source).unwrap();
    let tile = tile_in(&project.levels[0].map, 0, [0, 0]);
    assert_eq!([&tile.name, &tile.tags[0]], ["Set/5", "Ice"]);
    assert_eq!(tile.properties["data"].as_str(), Some("slippery"));
    assert_eq!(project.tiles.len(), 12);
    let unused = project.tile_named("Set/11").unwrap();
    assert_eq!(library.name(unused.sprite()), Some("set.png: 8 x 8 at 32, 22"));
}

fn int_grid(members: Value) -> Value {
    let values = with(json!({"intGridCsv": [0, 2, 1, 0, 0, 7]}), members);
    let mut source = project(json!([layer("Collisions", "IntGrid", values)]));
    source["defs"]["layers"] = json!([{"uid": 2, "intGridValuesGroups": [{"uid": 4, "identifier": "hard"}], "intGridValues": [
        {"value": 1, "identifier": "wall", "color": "#102030", "groupUid": 4},
        {"value": 2, "identifier": "ladder", "color": "#ffffff"},
        {"value": 3, "identifier": "lava", "color": "#ff0000"}]}]);
    source
}

#[test]
fn int_grid_values_are_named_tiles_that_block() {
    let (mut map, library) = first_map(&int_grid(json!({})));
    let wall = tile_in(&map, 0, [2, 0]);
    assert_eq!([&wall.name, &wall.class, &wall.tags[0]], ["Collisions/1", "wall", "hard"]);
    assert_eq!(wall.tint, Color::hex(0x102030));
    assert_eq!(tile_in(&map, 0, [2, 1]).properties["value"], Property::Int(7));
    assert_eq!(map.tile(map.tile_named("lava").unwrap()).unwrap().name, "Collisions/3");

    let body = Rect::new([0.0, 0.0], [4.0, 4.0]);
    assert!((map.slide(0, body, [99.0, 0.0]).x - 4.0).abs() < 0.1);
    map.set_solid(map.tile_named("ladder").unwrap(), false);
    assert!((map.slide(0, body, [99.0, 0.0]).x - 12.0).abs() < 0.1);
    assert_eq!(map.touching(0, Rect::new([9.0, 1.0], [2.0, 2.0])).count(), 1);

    assert_eq!(drawn(&mut map, &library), []);
    map.layers_mut()[0].is_visible = true;
    assert_eq!(drawn(&mut map, &library).len(), 3);
}

#[test]
fn an_int_grid_with_rules_draws_its_tiles_and_answers_with_its_values() {
    let rules = json!({"__tilesetDefUid": 1, "autoLayerTiles": [{"px": [0, 8], "src": [8, 0]}]});
    let (mut map, library) = first_map(&int_grid(rules));
    assert_eq!(drawn(&mut map, &library), [("set.png: 8 x 8 at 8, 0".to_owned(), vec2(4.0, 12.0))]);
    let layer = map.layer_named("Collisions").unwrap();
    assert_eq!(map.get(layer, [0, 1]), None);
    assert_eq!(tile_in(&map, layer, [1, 0]).class, "ladder");
}

#[test]
fn each_layer_keeps_its_own_grid_when_the_level_is_moved() {
    let coarse = layer("Zones", "IntGrid", json!({"__gridSize": 20, "intGridCsv": [0, 1, 0, 0, 0, 0]}));
    let (mut map, _) = first_map(&project(json!([coarse, tile_layer(json!([]))])));
    assert_eq!(map.layout().cell_size(), Vec2::splat(8.0));
    assert_eq!(map.layer_layout(1).cell_size(), Vec2::splat(20.0));
    map.move_by([100.0, 0.0]);
    assert_eq!(map.bounds, Rect::new([100.0, 0.0], [24.0, 16.0]));
    let blocks = |x: f32| map.blocks(1, Rect::new([x, 18.0], [1.0, 1.0]));
    assert_eq!([118.0, 121.0, 138.0, 141.0].map(blocks), [false, true, true, false]);
}
