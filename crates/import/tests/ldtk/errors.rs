//! Files that are damaged, of another kind, or past a limit.

use super::*;

#[test]
fn a_file_that_is_no_project_is_named_for_what_it_is() {
    let level = level("Cave", json!([])).to_string();
    let cases: [(&[u8], &str); 8] = [
        (level.as_bytes(), "one level of an LDtk project"),
        (br#"{"uniqueIdentifer": "a", "layers": []}"#, "simple export"),
        (br#"{"tilewidth": 8, "layers": []}"#, "tiled::load"),
        (b"<map/>", "tiled::load"),
        (br#"{"frames": []}"#, "not an LDtk project"),
        (br#"{"defs": {"layers": ["#, "cut short"),
        (b"// Mine.\n{}", "comment"),
        (b"8BPS\0\x01\0\0", "Photoshop"),
    ];
    for (bytes, cause) in cases {
        assert_says(read_with(files(), bytes).unwrap_err(), &["game.ldtk", cause]);
    }
}

#[test]
fn damage_is_an_error_that_leaves_the_library_unchanged() {
    let cases = [
        (
            json!([layer("Walls", "IntGrid", json!({"intGridCsv": [1]}))]),
            ["level Cave, layer Walls", "its data has 1"],
        ),
        (
            json!([layer("Walls", "IntGrid", json!({"intGrid": [{"coordId": 6, "v": 0}]}))]),
            ["layer Walls", "no cell 6"],
        ),
        (json!([layer("Walls", "Tiles", json!({"__gridSize": 0}))]), ["above 0", "line 1"]),
        (json!([tile_layer(json!([{"px": [0, 0]}]))]), ["missing field `src`", "line 1"]),
        (
            json!([tile_layer(json!([{"px": [0.5, 0], "src": [0, 0]}]))]),
            ["0.5 is not a whole number", "line 1"],
        ),
        (Value::Null, ["level Cave", "neither layers nor a file"]),
    ];
    for (layers, parts) in cases {
        let mut library = Library::new();
        let result = Options::new().files(files()).parse(project(layers).to_string(), &mut library);
        assert_says(result.unwrap_err(), &parts);
        assert_eq!(library.sprites().count(), 0);
    }
}

#[test]
fn tiles_with_no_art_are_warnings_and_the_rest_loads() {
    let source =
        project(json!([tile_layer(json!([{"px": [0, 0], "src": [80, 0]}, {"px": [8, 0], "src": [8, 0]}]))]));
    let (map, library) = first_map(&source);
    assert_says(warnings(&library), &["tileset Set", "outside its image"]);
    assert_eq!(tile_in(&map, 0, [1, 0]).name, "Set/1");

    let (without_image, library) = read_with(Files::new(), source.to_string()).unwrap();
    assert_says(warnings(&library), &["image set.png", "nothing is drawn"]);
    assert_eq!(tile_in(&without_image.levels[0].map, 0, [1, 0]).name, "Set/1");

    let without_tileset = with(source, json!({"defs": {}}));
    assert_says(warnings(&first_map(&without_tileset).1), &["layer Ground", "does not have its tileset"]);
}

#[test]
fn a_project_past_a_limit_is_refused() {
    let with_tileset = |source: Value, members: Value| {
        with(source, json!({"defs": {"tilesets": [with(tileset(), members)]}}))
    };
    let one_tile = json!({"px": [0, 0], "src": [0, 0]});
    let many_levels = project_of(json!(vec![level("Cave", json!([tile_layer(json!([one_tile]))])); 200]));
    let long_list = json!({"fieldInstances": [{"__identifier": "a", "__type": "Array<Int>", "__value": vec![0; 500_000]}]});
    let cases = [
        (project(json!([tile_layer(json!(vec![one_tile; 65_537]))])), "67108864 cells"),
        (with_tileset(project(json!([])), json!({"pxWid": 4_000_000, "pxHei": 4_000_000})), "131072 tiles"),
        (
            with_tileset(many_levels, json!({"customData": [{"tileId": 0, "data": "a".repeat(1 << 20)}]})),
            "128 MiB",
        ),
        (project_of(json!([with(level("Cave", json!([])), long_list)])), "500000 elements"),
        (project_of(json!([level(&"a".repeat(513), json!([]))])), "512 bytes"),
        (project(json!([tile_layer(json!([{"px": [1e9, 0], "src": [0, 0]}]))])), "4194304"),
        (json!({"notes": ",".repeat(1 << 22)}), "4194304 JSON values"),
    ];
    for (source, limit) in cases {
        assert_says(read(&source).unwrap_err(), &["game.ldtk", &format!("limit of {limit}")]);
    }
}

/// Every number, text and other plain value in some JSON.
fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(members) => members.values_mut().flat_map(leaves).collect(),
        _ => vec![value],
    }
}

#[test]
fn any_odd_value_gives_a_level_that_draws_or_an_error_that_names_the_file() {
    let sampler: Value = serde_json::from_str(include_str!("sampler.ldtk")).unwrap();
    let odd = json!([0, -1, 1, 3, 0.001, 4_194_304, -4_194_304, 1e30, null, "", [], "Repeat", "Cover"]);
    let files = Files::new().with("page.png", png());
    assert_eq!(warnings(&read_with(files.clone(), sampler.to_string()).unwrap().1), "");
    let mut random = fastrand::Rng::with_seed(1);
    let mut loaded = 0;
    for _ in 0..1000 {
        let mut source = sampler.clone();
        for _ in 0..random.usize(1..4) {
            *random.choice(leaves(&mut source)).unwrap() =
                random.choice(odd.as_array().unwrap()).unwrap().clone();
        }
        match read_with(files.clone(), source.to_string()) {
            Ok((mut project, library)) => {
                assert!(drawn(&mut project.levels[0].map, &library).len() < 20);
                loaded += 1;
            }
            Err(error) => assert_says(error, &["game.ldtk"]),
        }
    }
    assert!(loaded > 200, "{loaded}");
}
