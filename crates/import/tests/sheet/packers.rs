//! Starling's and TexturePacker's descriptions, as tools and people save them.

use serde_json::{Value, json};
use spritekiln_core::Borders;
use spritekiln_files::Folder;

use super::*;

pub const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="page.png">
  <SubTexture name="z plain" x="0" y="0" width="3" height="2"/>
  <SubTexture name="turned" x="4" y="0" width="2" height="3" rotated="true" pivotX="3" pivotY="0.5"/>
  <SubTexture name="é trimmed" x="7" y="0" width="1" height="2" frameX="-2" frameY="-1" frameWidth="4" frameHeight="3"/>
</TextureAtlas>
"#;

pub const HASH: &str = r#"{"frames": {
  "z plain": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}},
  "turned": {"frame": {"x": 4, "y": 0, "w": 3, "h": 2}, "rotated": true, "pivot": {"x": 1, "y": 0.25}},
  "é trimmed": {"frame": {"x": 7, "y": 0, "w": 1, "h": 2}, "rotated": false, "trimmed": true,
    "spriteSourceSize": {"x": 2, "y": 1, "w": 1, "h": 2}, "sourceSize": {"w": 4, "h": 3}}},
"meta": {"image": "page.png", "size": {"w": 8, "h": 3}}}
"#;

const FRAMES: [&str; 3] =
    ["z plain: abc/def at [1, 1]", "turned: def/ghi at [3, 0.5]", "é trimmed: ..../..p./..q. at [2, 1]"];

fn as_array() -> Value {
    let mut sheet: Value = serde_json::from_str(HASH).unwrap();
    let named = |(name, frame): (&String, &Value)| {
        let mut frame = frame.clone();
        frame["filename"] = json!(name);
        frame
    };
    sheet["frames"] = sheet["frames"].as_object().unwrap().iter().map(named).collect();
    sheet
}

/// Reverses the keys of each object but the frames, and writes each number with decimals.
pub fn rewritten(value: &Value, keeps_order: bool) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(|item| rewritten(item, false)).collect(),
        Value::Object(map) => {
            let mut entries: Vec<_> =
                map.iter().map(|(key, item)| (key.clone(), rewritten(item, key == "frames"))).collect();
            if !keeps_order {
                entries.reverse();
            }
            Value::Object(entries.into_iter().collect())
        }
        other => other.clone(),
    }
}

pub fn resaved(text: &str) -> [Vec<u8>; 4] {
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    [text.into(), format!("\u{feff}{text}").into(), text.replace('\n', "\r\n").into(), utf16.collect()]
}

#[test]
fn every_form_and_every_resave_gives_the_same_frames_in_the_files_order() {
    let array = as_array();
    let phaser = json!({"textures": [{"image": "page.png", "frames": array["frames"]}]});
    let xml_with_decimals =
        XML.replace(r#"x="4" y="0" width="2""#, r#"width="2.0" y="0.00" x='4.0'"#).replace("true", "True");
    let mut forms = vec![XML.to_owned(), xml_with_decimals, HASH.to_owned()];
    for sheet in [serde_json::from_str(HASH).unwrap(), array, phaser] {
        forms.extend([sheet.to_string(), format!("{:#}", rewritten(&sheet, false))]);
    }
    for bytes in forms.iter().flat_map(|form| resaved(form)) {
        let art = read(&bytes).unwrap();
        assert_eq!((frames(&art), warnings(&art)), (FRAMES.map(String::from).to_vec(), String::new()));
    }
}

#[test]
fn packs_are_followed_and_their_animations_may_cross_them() {
    let pack = |frame: &str, image: &str, other: &str| {
        json!({
            "frames": {frame: {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
            "animations": {"blink": ["two", "one", "gone"]},
            "meta": {"image": image, "related_multi_packs": [other]},
        })
        .to_string()
    };
    let files = Files::new()
        .with("a.png", png(&["a"]))
        .with("b.png", png(&["b"]))
        .with("b.json", pack("two", "b.png", "a.json"));
    let art = Options::new()
        .file_name("a.json")
        .files(files)
        .frame_rate(4.0)
        .parse(pack("one", "a.png", "b.json"))
        .unwrap();
    assert_eq!(frames(&art), ["one: a at [0, 0]", "two: b at [0, 0]"]);
    assert_eq!(clips(&art), ["blink x0: two 250, one 250"]);
    assert_says(warnings(&art), &["a.json: blink", "\"gone\""]);
}

#[test]
fn numbered_frames_make_clips_on_request_and_repeated_names_are_kept() {
    let frames = ["run_10.png", "run_2.png", "idle.png", "idle.png"]
        .map(|name| format!(r#"<SubTexture name="{name}" x="0" y="0" width="1" height="1"/>"#));
    let xml = format!("<TextureAtlas>{}</TextureAtlas>", frames.concat());
    assert_eq!(clips(&read(&xml).unwrap()), [""; 0]);
    let art = with_page().numbered_clips().frame_rate(10.0).parse(&xml).unwrap();
    assert_eq!(clips(&art), ["run x0: run_2.png 100, run_10.png 100"]);
    assert_says(warnings(&art), &["idle.png~2"]);
}

#[test]
fn an_anchor_a_density_and_borders() {
    let sheet = HASH.replace(r#""trimmed": true"#, r#""scale9Borders": {"x": 1, "y": 1, "w": 1, "h": 2}"#);
    let art = with_page().anchor([0.5, 1.0]).pixels_per_unit(2.0).parse(sheet).unwrap();
    let asset = art.sprites().last().unwrap().1;
    assert_eq!((asset.size(), asset.pivot()), (Vec2::new(2.0, 1.5), Vec2::new(1.0, 1.5)));
    assert_eq!(asset.borders(), Borders { left: 0.5, top: 0.5, right: 1.0, bottom: 0.0 });
}

#[test]
fn an_image_that_is_not_there_gives_way_to_the_descriptions_namesake() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("hero.xml"), XML).unwrap();
    assert_says(Options::new().load(path("hero.xml")).unwrap_err(), &["hero.xml", "image page.png"]);
    for stand_in in ["Hero.PNG", "PAGE.png"] {
        std::fs::write(path(stand_in), png(&PAGE)).unwrap();
        let art = Options::new().load(path("hero.xml")).unwrap();
        assert_eq!(frames(&art), FRAMES);
        // A file system that ignores letter case finds the second by itself.
        assert!(path("page.png").exists() || warnings(&art).contains(stand_in), "{}", warnings(&art));
    }
}

#[test]
fn a_confined_sheet_reads_no_image_outside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("mod");
    std::fs::create_dir(&inner).unwrap();
    std::fs::write(folder.path().join("page.png"), png(&PAGE)).unwrap();
    std::fs::write(inner.join("hero.xml"), XML.replace("page.png", "..\\page.png")).unwrap();
    assert_eq!(frames(&Options::new().load(inner.join("hero.xml")).unwrap()), FRAMES);
    assert_says(
        Options::new().load_confined(&Folder::new(inner).unwrap(), "hero.xml").unwrap_err(),
        &["confined"],
    );
}

#[test]
fn f3_a_symbol_whose_name_ends_in_a_digit_is_a_clip_of_its_own() {
    let load = |names: &[&str]| {
        let frames = names.iter().map(|name| format!(r#"<SubTexture name="{name}" width="2" height="2"/>"#));
        let frames = String::from_iter(frames).replacen("/>", r#" pivotX="2" pivotY="0"/>"#, 1);
        let options = with_page().numbered_clips().frame_rate(10.0);
        options.parse(format!("<TextureAtlas>{frames}</TextureAtlas>")).unwrap()
    };
    let art = load(&["kick10000", "kick10001", "kick20000", "kick20001", "kick0000", "kick0001"]);
    assert_eq!(
        clips(&art),
        [
            "kick x0: kick0000 100, kick0001 100",
            "kick1 x0: kick10000 100, kick10001 100",
            "kick2 x0: kick20000 100, kick20001 100"
        ]
    );
    assert_eq!(
        Vec::from_iter(art.sprites().map(|(_, asset)| asset.pivot().x)),
        [2.0, 2.0, 1.0, 1.0, 1.0, 1.0]
    );
    assert_eq!(clips(&load(&["a 120000", "a 120001"])), ["a 12 x0: a 120000 100, a 120001 100"]);
    // Long numbers that are not Animate's stay whole.
    assert_eq!(clips(&load(&["a_00000", "a_00001"])), ["a x0: a_00000 100, a_00001 100"]);
    assert_eq!(clips(&load(&["a9999", "a10000"])), ["a x0: a9999 100, a10000 100"]);
}

#[test]
fn old_sparrow_xml_gives_the_same_frames() {
    let old = XML.replace(" width=", " w=").replace(" height=", " h=");
    assert_eq!(frames(&read(old).unwrap()), FRAMES);
}
