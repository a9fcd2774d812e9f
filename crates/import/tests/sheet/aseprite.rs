//! Aseprite's durations, tags and slices.

use serde_json::{Value, json};
use spritekiln_core::{Borders, HitShape, Rect};

use super::packers::{resaved, rewritten};
use super::*;

/// Three frames of 2 x 3.
pub fn sheet(meta: Value) -> Value {
    let frame = |number: u32| {
        let area = json!({"x": number * 2, "y": 0, "w": 2, "h": 3});
        json!({"filename": format!("f{number}"), "frame": area, "duration": 100 + number * 50})
    };
    json!({"frames": Vec::from_iter((0..3).map(frame)), "meta": meta})
}

#[test]
fn tags_play_in_their_directions_however_the_file_is_saved() {
    let tag = |name: &str, direction: &str, repeat: Value| json!({"name": name, "from": 0, "to": 2, "direction": direction, "repeat": repeat});
    let sheet = sheet(json!({"frameTags": [
        {"name": "a", "from": 1, "to": 2},
        tag("b", "reverse", json!("2")),
        tag("c", "pingpong", Value::Null),
        tag("d", "pingpong_reverse", Value::Null),
        tag("e", "pingpong", json!("3")),
    ]}));
    let expected = [
        "a x0: f1 150, f2 200",
        "b x2: f2 200, f1 150, f0 100",
        "c x0: f0 100, f1 150, f2 200, f1 150",
        "d x0: f2 200, f1 150, f0 100, f1 150",
        "e x1: f0 100, f1 150, f2 200, f1 150, f0 100, f1 150, f2 200",
    ];
    for bytes in [rewritten(&sheet, false), sheet].iter().flat_map(|sheet| resaved(&format!("{sheet:#}"))) {
        assert_eq!(clips(&read(bytes).unwrap()), expected);
    }
}

#[test]
fn with_no_tags_all_the_frames_are_a_clip_even_after_their_keys_were_sorted() {
    let mut frames = Vec::from_iter((0..11).map(|number| format!("f {number}.aseprite")));
    let expected = format!("hero x0: {} 40", frames.join(" 40, "));
    frames.sort();
    let entries = frames
        .into_iter()
        .map(|name| (name, json!({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 40})));
    let sheet = json!({"frames": Value::Object(entries.collect())});
    assert_eq!(clips(&read(sheet.to_string()).unwrap()), [expected]);
}

#[test]
fn slices_are_markers_or_sprites() {
    let area = |x: u32, y: u32, w: u32, h: u32| json!({"x": x, "y": y, "w": w, "h": h});
    let sheet = sheet(json!({"slices": [
        {"name": "pivot", "keys": [{"frame": 0, "bounds": area(0, 2, 2, 1), "pivot": {"x": 1, "y": 1}}]},
        {"name": "hitbox", "keys": [{"frame": 1, "bounds": area(0, 0, 1, 2)}, {"frame": 2, "bounds": area(0, 0, 0, 0)}]},
        {"name": "point_hand", "keys": [{"frame": 0, "bounds": area(1, 0, 1, 1)}]},
        {"name": "box", "keys": [{"frame": 2, "bounds": area(0, 1, 2, 2), "center": area(1, 0, 1, 1)}]},
    ]}));
    let art = read(sheet.to_string()).unwrap();
    assert_eq!(
        frames(&art),
        [
            "f0: ab/de/.. at [1, 3]",
            "f1: c./f./.. at [1, 3]",
            "f2: gd/he/if at [1, 3]",
            "box: he/if at [1, 1]"
        ]
    );
    let assets = Vec::from_iter(art.sprites().map(|(_, asset)| asset));
    assert_eq!(Vec::from_iter(assets.iter().map(|asset| asset.hit_shapes().len())), [0, 1, 0, 0]);
    assert_eq!(
        assets[1].hit_shapes().next().unwrap().1,
        &HitShape::Rect(Rect::new([-1.0, -3.0], [1.0, 2.0]))
    );
    assert_eq!(assets[2].point("point_hand").unwrap(), Vec2::new(0.5, -2.5));
    assert_eq!(assets[3].borders(), Borders { left: 1.0, top: 0.0, right: 0.0, bottom: 1.0 });
}

#[test]
fn an_export_of_some_frames_or_of_split_layers_loads_with_a_warning() {
    let tags =
        json!({"frameTags": [{"name": "idle", "from": 0, "to": 3}, {"name": "jump", "from": 4, "to": 6}]});
    let art = read(sheet(tags).to_string()).unwrap();
    assert_eq!(clips(&art), ["hero x0: f0 100, f1 150, f2 200"]);
    assert_says(warnings(&art), &["tag idle", "tag jump", "3 frames"]);
    let layers = sheet(json!({})).to_string().replace("f0", "a (body) 0").replace("f1", "a (body) 1");
    assert_eq!(warnings(&read(&layers).unwrap()), "");
    assert_says(warnings(&read(layers.replace("f2", "a (hat) 0")).unwrap()), &["Split Layers"]);
}

#[test]
fn inner_padding_does_not_move_the_art() {
    let sheet = |frame: Value| {
        let entry =
            json!({"frame": frame, "spriteSourceSize": {"w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1}});
        frames(&read(json!({"frames": {"a": entry}}).to_string()).unwrap())
    };
    assert_eq!(
        sheet(json!({"x": 0, "y": 0, "w": 3, "h": 3})),
        sheet(json!({"x": 1, "y": 1, "w": 1, "h": 1}))
    );
}

/// A sheet of frames with these names, each lasting 100 ms, and of these tags.
fn exported(names: &[&str], tags: &[(&str, u32, u32)]) -> Value {
    let frames = names
        .iter()
        .map(|name| json!({"filename": name, "frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 100}));
    let tags = tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to}));
    json!({"frames": Vec::from_iter(frames), "meta": {"frameTags": Vec::from_iter(tags)}})
}

fn short_clips(art: &Art) -> Vec<String> {
    clips(art).iter().map(|clip| clip.replace(" 100", "").replace(".ase", "").replace(" x0", "")).collect()
}

#[test]
fn f2_split_tags_play_their_own_frames() {
    let tags = [("dive", 0, 2), ("fall (fast)", 1, 2), ("hit 1", 3, 3), ("hit 2", 4, 4)];
    let names = [
        "owl #dive 0.ase",
        "owl #dive 1.ase",
        "owl #dive 2.ase",
        "owl #fall (fast) 0.ase",
        "owl #fall (fast) 1.ase",
        "owl #hit 1.ase",
        "owl #hit 2.ase",
    ];
    let mut sheet = exported(&names, &tags);
    sheet["meta"]["slices"] = json!([{"name": "hitbox", "keys": [{"frame": 2, "bounds": {"w": 1, "h": 1}}]}]);
    let art = read(sheet.to_string()).unwrap();
    let expected = [
        "dive: owl #dive 0, owl #dive 1, owl #dive 2",
        "fall (fast): owl #fall (fast) 0, owl #fall (fast) 1",
        "hit 1: owl #hit 1",
        "hit 2: owl #hit 2",
    ];
    assert_eq!(short_clips(&art), expected);
    assert_eq!(warnings(&art), "");
    let hit_boxes = art.sprites().map(|(_, asset)| asset.hit_shapes().len());
    assert_eq!(Vec::from_iter(hit_boxes), [0, 0, 1, 0, 1, 1, 1]);

    let art = read(exported(&names[3..5], &tags).to_string()).unwrap();
    assert_eq!(short_clips(&art), expected[1..2]);
    assert_says(warnings(&art), &["tag dive", "no such clip"]);

    let own_pattern = exported(&["owl_up:0", "owl_up:1", "owl_top:0"], &[("up", 0, 1), ("top", 1, 1)]);
    let art = read(own_pattern.to_string()).unwrap();
    assert_eq!(short_clips(&art), ["top: owl_top:0", "up: owl_up:0, owl_up:1"]);
}

#[test]
fn f2_the_tags_of_each_file_count_from_its_first_frame() {
    let names = ["owl 0.ase", "owl 1.ase", "owl 2.ase", "egg2.ase", "bat 0.ase", "bat 1.ase"];
    let load = |tags: &[(&str, u32, u32)]| read(exported(&names, tags).to_string()).unwrap();
    let art = load(&[("a", 0, 0), ("b", 1, 2), ("c", 0, 1)]);
    assert_eq!(short_clips(&art), ["a: owl 0", "b: owl 1, owl 2", "c: bat 0, bat 1"]);
    assert_eq!(warnings(&art), "");

    let art = load(&[("bat_flap", 0, 1)]);
    assert_eq!(short_clips(&art), ["bat_flap: bat 0, bat 1"]);
    assert_eq!(warnings(&art), "");

    assert_says(warnings(&load(&[("flap", 0, 1)])), &["tag flap", "`owl` is assumed", "--tagname-format"]);
    // Tags that fit no one file count the frames of the whole sheet.
    assert_eq!(short_clips(&load(&[("end", 4, 5)])), ["end: bat 0, bat 1"]);
}
