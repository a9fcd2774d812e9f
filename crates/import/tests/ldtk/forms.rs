//! The ways in which a project is saved.

use super::*;

/// All that a level holds, as text to compare.
fn contents(result: Result<(Project, Library)>) -> String {
    let (mut project, library) = result.unwrap();
    let map = &mut project.levels[0].map;
    let values: Vec<_> =
        map.layers()[0].cells().map(|(cell, _)| (cell, tile_in(map, 0, cell.into()).class.clone())).collect();
    let objects: Vec<MapObject> = map.objects().cloned().collect();
    assert!(!values.is_empty() && !objects.is_empty());
    let sprites = drawn(map, &library);
    format!("{values:?} {objects:?} {sprites:?} {:?} {}", project.levels[0].neighbors, warnings(&library))
}

fn sample(values: Value, entity: Value, neighbor: Value) -> Value {
    let rules = json!({"__tilesetDefUid": 1, "autoLayerTiles": [{"px": [8, 0], "src": [8, 8], "f": 1}]});
    let entity = with(json!({"__identifier": "Bär", "defUid": 3, "px": [8, 8]}), entity);
    let things = layer("Things", "Entities", json!({"entityInstances": [entity]}));
    let mut source = project(json!([things, layer("Walls", "IntGrid", with(rules, values))]));
    source["levels"][0]["uid"] = json!(0);
    source["levels"][0]["__neighbours"] = json!([neighbor]);
    source["defs"]["layers"] = json!([{"uid": 2, "intGridValues": [
        {"identifier": "rock", "color": "#000000"}, {"identifier": "ice", "color": "#000000"}]}]);
    source
}

fn modern() -> Value {
    let entity = json!({"width": 4, "height": 6, "__pivot": [0.5, 1], "__tags": ["big"],
        "__tile": {"tilesetUid": 1, "x": 16, "y": 8, "w": 8, "h": 8}});
    sample(json!({"intGridCsv": [1, 0, 0, 0, 2, 0]}), entity, json!({"levelIid": "iid-Cave", "dir": "w"}))
}

#[test]
fn an_old_version_gives_the_same_level() {
    let values = json!({"intGrid": [{"coordId": 0, "v": 0}, {"coordId": 4, "v": 1}]});
    let entity = json!({"__tile": {"tilesetUid": 1, "srcRect": [16, 8, 8, 8]}});
    let mut old = sample(values, entity, json!({"levelUid": 0, "dir": "w"}));
    old["jsonVersion"] = json!("0.6.2");
    old["defs"]["entities"] =
        json!([{"uid": 3, "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1, "tags": ["big"]}]);
    assert_eq!(contents(read(&old)), contents(read(&modern())));

    old["jsonVersion"] = json!("0.4.0");
    assert_says(warnings(&read(&old).unwrap().1), &["version 0.4.0", "newer LDtk"]);
}

#[test]
fn marks_line_ends_and_decimal_points_change_nothing_in_either_file() {
    let saves: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\r\n{}\r\n", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.replace("8,", "8.0,").replace('ä', "\\u00e4").into(),
    ];
    let expected = contents(read(&modern()));
    let mut split = modern();
    let whole = format!("{:#}", split["levels"][0]);
    split["levels"][0] = with(level("Cave", Value::Null), json!({"externalRelPath": "Cave.ldtkl"}));
    for save in saves {
        assert_eq!(contents(read_with(files(), save(&format!("{:#}", modern())))), expected);
        let files = files().with("Cave.ldtkl", save(&whole));
        assert_eq!(contents(read_with(files, save(&format!("{split:#}")))), expected);
    }
}
