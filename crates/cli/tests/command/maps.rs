//! The commands on Tiled maps.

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
