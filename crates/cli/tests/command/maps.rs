//! The commands on Tiled maps and LDtk projects.

use image::{Rgba, RgbaImage};

use super::Folder;

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const MAP: &str = r#"{"width": 2, "height": 1, "tilewidth": 4, "tileheight": 4,
    "tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 4, "tileheight": 4, "image": "red.png"}],
    "layers": [{"name": "Left", "width": 2, "height": 1, "data": [1, 0], "offsetx": -3, "parallaxx": 0.5},
        {"name": "right", "width": 2, "height": 1, "data": [0, 1], "offsety": 2},
        {"type": "objectgroup", "objects": [{"x": 0, "y": 0, "width": 8, "height": 4}]}]}"#;

fn folder_with_map() -> Folder {
    let folder = Folder::new();
    RgbaImage::from_pixel(4, 4, RED).save(folder.0.path().join("red.png")).unwrap();
    folder.write("map.json", MAP);
    folder
}

#[test]
fn render_makes_room_for_offsets_and_hides_layers() {
    let folder = folder_with_map();
    for (flags, shows_left) in [("", true), (" --hide-layer LEFT", false)] {
        folder.succeed(&format!("render map.json out.png{flags}"));
        let is_red = |x: u32, y: u32| shows_left && x < 4 && y < 4 || x >= 7 && y >= 2;
        assert_eq!(
            folder.image("out.png"),
            RgbaImage::from_fn(11, 6, |x, y| if is_red(x, y) { RED } else { Rgba([0; 4]) })
        );
    }
    let warning = folder.run("render map.json out.png --hide-layer rigth").stderr;
    assert!(String::from_utf8(warning).unwrap().contains("did you mean `right`"));
}

#[test]
fn inspect_and_view_take_a_map() {
    let folder = folder_with_map();
    assert!(folder.succeed("inspect map.json").contains("red.png: 4 x 4 at 0, 0"));
    assert!(
        folder.command("view map.json").env("SPRITEKILN_SCREENSHOT", "view.png").status().unwrap().success()
    );
    assert_eq!(folder.image("view.png")[(1000, 600)], RED);
}

const PROJECT: &str = r##"{"defs": {"tilesets": [
        {"uid": 1, "identifier": "Set", "relPath": "red.png", "pxWid": 4, "pxHei": 4, "tileGridSize": 4}]},
    "levels": [{"identifier": "First", "pxWid": 9, "pxHei": 5, "__bgColor": "#0000ff", "bgRelPath": "red.png", "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__cWid": 3, "__cHei": 2, "__gridSize": 4, "entityInstances": [
            {"__identifier": "Box", "px": [0, 0], "width": 4, "height": 4, "__tile": {"tilesetUid": 1, "w": 4, "h": 4}}]},
        {"__identifier": "Ground", "__type": "Tiles", "__cWid": 3, "__cHei": 2, "__gridSize": 4, "__pxTotalOffsetX": 2,
            "__tilesetDefUid": 1, "gridTiles": [{"px": [4, 0], "src": [0, 0]}, {"px": [4, 0], "src": [0, 0]}]}]},
        {"identifier": "Second", "pxWid": 3, "pxHei": 7, "layerInstances": null, "externalRelPath": "Second.ldtkl"}]}"##;
const LEVEL: &str = r#"{"identifier": "Second", "pxWid": 3, "pxHei": 7, "layerInstances": []}"#;

fn folder_with_project() -> Folder {
    let folder = folder_with_map();
    folder.write("game.ldtk", PROJECT);
    folder.write("game.json", PROJECT);
    folder.write("Second.ldtkl", LEVEL);
    folder
}

#[test]
fn render_draws_only_the_tiles_of_a_level_at_its_size() {
    let folder = folder_with_project();
    let first = RgbaImage::from_fn(9, 5, |x, y| if x >= 6 && y < 4 { RED } else { Rgba([0; 4]) });
    for (arguments, expected) in [
        ("game.ldtk", first.clone()),
        ("game.json", first),
        ("game.ldtk --hide-layer ground", RgbaImage::new(9, 5)),
        ("game.ldtk --level Second", RgbaImage::new(3, 7)),
    ] {
        folder.succeed(&format!("render {arguments} out.png"));
        assert_eq!(folder.image("out.png"), expected, "{arguments}");
    }
    for (arguments, cause) in [
        ("game.ldtk --level Secnod", "did you mean `Second`"),
        ("map.json --level First", "--level is for LDtk projects"),
        ("Second.ldtkl", "load the project's `.ldtk` file"),
    ] {
        let message = String::from_utf8(folder.run(&format!("render {arguments} out.png")).stderr).unwrap();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn inspect_and_view_take_a_project() {
    let folder = folder_with_project();
    assert!(folder.succeed("inspect game.ldtk").contains("red.png: 4 x 4 at 0, 0"));
    assert!(
        folder.command("view game.ldtk").env("SPRITEKILN_SCREENSHOT", "view.png").status().unwrap().success()
    );
    assert_eq!(folder.image("view.png")[(300, 300)], RED);
}
