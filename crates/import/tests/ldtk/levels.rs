//! Worlds, the places and the backgrounds of levels, and level files.

use std::fs;

use spritekiln_files::Folder;

use super::*;

#[test]
fn levels_have_their_worlds_places_and_neighbors() {
    let placed = json!({"worldX": -24, "worldY": 7, "worldDepth": 2,
        "__neighbours": [{"levelIid": "iid-Hall", "dir": "se"}, {"levelIid": "gone", "dir": "n"}]});
    let unplaced = |name| with(level(name, json!([])), json!({"worldX": -1, "worldY": -1}));
    let worlds = json!([
        {"identifier": "Over", "worldLayout": "Free", "levels": [with(level("Start", json!([])), placed), level("Hall", json!([]))]},
        {"identifier": "Under", "worldLayout": "LinearVertical", "levels": [unplaced("Start"), unplaced("Pit")]}]);
    let (project, library) = read(&with(project_of(json!([])), json!({"worlds": worlds}))).unwrap();

    let positions: Vec<Vec2> = project.levels.iter().map(|level| level.position).collect();
    assert_eq!(positions, [vec2(-24.0, 7.0), Vec2::ZERO, Vec2::ZERO, vec2(0.0, 16.0)]);
    let start = &project.levels[0];
    assert_eq!([&start.world, &start.iid], ["Over", "iid-Start"]);
    assert_eq!(start.depth, 2);
    let [neighbor] = start.neighbors[..] else { panic!("{:?}", start.neighbors) };
    assert_eq!((neighbor.level, neighbor.direction), (1, Direction::SouthEast));
    assert_says(warnings(&library), &["level Start", "neighbour `n`"]);
    assert_eq!(["Start", "Under/Start", "Pit"].map(|name| project.level_named(name).unwrap()), [0, 2, 3]);
    assert_says(project.level_named("Hal").unwrap_err(), &["`Hall`"]);
}

#[test]
fn a_level_has_fields_a_colour_and_a_background_image() {
    let members = json!({"__bgColor": "#204060", "bgRelPath": "set.png", "bgPos": "Cover", "bgPivotX": 1,
        "__bgPos": {"topLeftPx": [0, 1], "scale": [2, 0.5], "cropRect": [4, 2, 12, 30]},
        "fieldInstances": [{"__identifier": "dark", "__type": "Bool", "__value": true}]});
    let mut source = project_of(json!([with(level("Cave", json!([])), members)]));
    let (map, library) = first_map(&source);
    assert_eq!(map.background, Some(Color::hex(0x204060)));
    assert_eq!(map.properties["dark"], Property::Bool(true));
    let image = map.layers()[map.layer_named("background image").unwrap()].image.unwrap();
    assert_eq!(library.name(image.sprite), Some("set.png: 12 x 30 at 4, 2"));
    assert_eq!(image.area, Rect::new([0.0, 1.0], [24.0, 15.0]));
    assert!(!image.repeats.any());

    source["levels"][0]["bgPos"] = json!("Repeat");
    let image = first_map(&source).0.layers()[0].image.unwrap();
    assert_eq!(image.area, Rect::new([-16.0, 0.0], [40.0, 32.0]));
    assert!(image.repeats.all());
}

#[test]
fn level_files_are_read_listed_and_confined() {
    let root = tempfile::tempdir().unwrap();
    let inside = root.path().join("mod");
    fs::create_dir_all(inside.join("game")).unwrap();
    let whole = level("Cave", json!([tile_layer(json!([{"px": [8, 8], "src": [8, 0]}]))])).to_string();
    fs::write(inside.join("game/Cave.ldtkl"), &whole).unwrap();
    fs::write(root.path().join("Secret.ldtkl"), &whole).unwrap();
    fs::write(inside.join("set.png"), png()).unwrap();
    fs::write(root.path().join("secret.png"), png()).unwrap();
    let write_project = |level_path: &str, image_path: &str| {
        let mut source =
            project_of(json!([with(level("Cave", Value::Null), json!({"externalRelPath": level_path}))]));
        source["defs"]["tilesets"][0]["relPath"] = json!(image_path);
        fs::write(inside.join("game.ldtk"), source.to_string()).unwrap();
    };

    write_project("game\\Cave.ldtkl", "set.png");
    let project = load(inside.join("game.ldtk"), &mut Library::new()).unwrap();
    assert_eq!(tile_in(&project.levels[0].map, 0, [1, 1]).name, "Set/1");
    assert_eq!(project.linked_files, [inside.join("game/Cave.ldtkl"), inside.join("set.png")]);

    let folder = Folder::new(&inside).unwrap();
    let mut library = Library::new();
    write_project("../Secret.ldtkl", "set.png");
    let error = Options::new().load_confined(&folder, "game.ldtk", &mut library).unwrap_err();
    assert_says(error, &["game.ldtk", "level Cave", "Secret.ldtkl", "confined"]);
    write_project("game/Cave.ldtkl", "../secret.png");
    Options::new().load_confined(&folder, "game.ldtk", &mut library).unwrap();
    assert_says(warnings(&library), &["image ../secret.png", "confined"]);
}

#[test]
fn reading_again_keeps_the_sprites_and_replaces_the_warnings() {
    let options = Options::new().files(files()).group("level");
    let mut library = Library::new();
    let odd = project(json!([layer("Fog", "Weather", json!({}))]));
    let first = options.parse(odd.to_string(), &mut library).unwrap();
    assert_says(warnings(&library), &["layer Fog", "`Weather`"]);
    let second = options.parse(project(json!([])).to_string(), &mut library).unwrap();
    assert_eq!(warnings(&library), "");
    assert!(first.tiles.iter().map(Tile::sprite).eq(second.tiles.iter().map(Tile::sprite)));
    assert_eq!(library.sprites().count(), 20);
}
