//! Broken sheets get an error or a warning that says what is wrong.

use serde_json::json;

use super::packers::{HASH, XML};
use super::*;

#[test]
fn a_frame_outside_its_image_is_an_error_and_one_partly_outside_a_warning() {
    for (sheet, inside) in [(XML, r#"x="0" y="0""#), (HASH, r#""x": 0, "y": 0"#)] {
        let moved = |x: &str| read(sheet.replace(inside, &inside.replacen('0', x, 1)));
        assert_says(
            moved("8").unwrap_err(),
            &["hero.txt: z plain", "3 x 2 at (8, 0)", "outside the image, which is 8 x 3"],
        );
        assert_says(moved("1e30").unwrap_err(), &["z plain", "limit"]);
        let art = moved("-1").unwrap();
        assert_eq!(frames(&art)[0], "z plain: .ab/.de at [1, 1]");
        assert_says(warnings(&art), &["z plain", "reaches outside"]);
    }
}

#[test]
fn a_zero_duration_takes_the_frame_rate_with_a_warning() {
    let art = with_page()
        .frame_rate(20.0)
        .parse(aseprite::sheet(json!({})).to_string().replace("150", "0"))
        .unwrap();
    assert_eq!(clips(&art), ["hero x0: f0 100, f1 50, f2 200"]);
    assert_says(warnings(&art), &["f1", "duration"]);
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_an_error() {
    let image = png(&PAGE);
    // The last 12 bytes of a PNG, and its checksums, hold no pixels.
    for whole in [XML.trim().as_bytes(), HASH.trim().as_bytes(), &image[..image.len() - 24]] {
        for length in 0..whole.len() {
            assert_says(read(&whole[..length]).unwrap_err(), &["hero.txt: "]);
        }
    }
    assert_says(read(&HASH[..60]).unwrap_err(), &["cut short"]);
    let cut_page = Options::new().files(Files::new().with("page.png", &image[..50]));
    assert_says(cut_page.parse(XML).unwrap_err(), &["image page.png", "cannot be read"]);
}

#[test]
fn other_kinds_of_file_are_told_which_kinds_are_read() {
    for other in [r#"{"name": "a package"}"#, r#"{"frames": 3}"#, "[1]", "<list/>", "hello"] {
        assert_says(read(other).unwrap_err(), &["Starling", "TexturePacker", "Aseprite", "PNG"]);
    }
}

#[test]
fn a_bad_value_names_its_place() {
    let tagged = |tag| read(aseprite::sheet(json!({"frameTags": [tag]})).to_string()).unwrap_err();
    let half_a_pivot = json!({"frames": {"a": {"frame": {"w": 1, "h": 1}, "pivot": {"x": null, "y": 0.5}}}});
    assert_says(read(half_a_pivot.to_string()).unwrap_err(), &["a", "`pivot` needs both"]);
    assert_says(tagged(json!({"name": "run", "from": 2, "to": 1})), &["tag run", "from frame 2 to 1"]);
    assert_says(tagged(json!({"name": "run", "from": 0, "to": 1, "direction": "up"})), &["tag run", "`up`"]);
    assert_says(
        read(XML.replace(r#"width="2""#, r#"width="wide""#)).unwrap_err(),
        &["turned", "`width`", "`wide`"],
    );
    assert_says(read(HASH.replacen(r#""w": 3, "#, "", 1)).unwrap_err(), &["z plain", "no `w`"]);
}

#[test]
fn mutated_sheets_never_panic() {
    let slices = json!([{"name": "a", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 1, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 1}}]}]);
    let aseprite = aseprite::sheet(
        json!({"frameTags": [{"from": 0, "to": 2, "direction": "pingpong", "repeat": 2}], "slices": slices}),
    );
    let options = with_page();
    let mut random = fastrand::Rng::with_seed(11);
    let mut loaded = 0;
    for sheet in [XML, HASH, &aseprite.to_string()] {
        for _ in 0..1500 {
            let mut text = sheet.to_owned();
            for _ in 0..random.usize(1..4) {
                let digit = random
                    .choice(Vec::from_iter(
                        text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at),
                    ))
                    .unwrap();
                text.replace_range(
                    digit..=digit,
                    random.choice(["0", "-1", "7", "0.5", "4194304", "-4194304", "1e99", "null"]).unwrap(),
                );
            }
            match options.parse(&text) {
                Ok(art) => {
                    let result = Library::new().add(art);
                    if result.is_ok() {
                        loaded += 1;
                    }
                }
                Err(error) => assert_says(error, &["hero.txt: "]),
            }
        }
    }
    assert!(loaded > 500, "only {loaded} got past the first checks");
}

#[test]
fn f10_a_file_that_is_not_read_is_named_with_what_to_export() {
    let cases: [(&[u8], [&str; 2]); 15] = [
        (b"RIVE\x07\0\xc4\x01", ["Rive", "export"]),
        (b"8BPS\0\x01\0\0", ["Photoshop", "export a PNG"]),
        (b"%PDF-1.7\n1 0 obj", ["PDF", "export SVG"]),
        (b"\x91\xf3abcdef\x074.2.43\0\0", ["Spine", "sprite sheet"]),
        (b"DBDT\0\0\0\x02", ["DragonBones", "sprite sheet"]),
        (b"II*\0\x08\0\0\0", ["TIFF", "export a PNG"]),
        (b"PK\x03\x04\0\0mergedimage.png", ["Krita", "export a PNG"]),
        (b"bplist00\xd2\x01", ["binary property list", "plutil"]),
        (b"ASEF\0\x01\0\0", ["swatches", "Aseprite"]),
        (br#"{"skeleton": {"spine": "4.2"}, "bones": [], "animations": {}}"#, ["Spine", "sprite sheet"]),
        (br#"{"frameRate": 24, "armature": []}"#, ["DragonBones", "sprite sheet"]),
        (b"<dragonBones/>", ["DragonBones", "sprite sheet"]),
        (br#"{"__header__": {"app": "LDtk"}, "levels": []}"#, ["LDtk", "ldtk::load"]),
        (b"// Made by hand.\n{}", ["comment", "remove"]),
        (b"\xef\xbb\xbf\r\n/* Made by hand. */ {}", ["comment", "remove"]),
    ];
    for (bytes, parts) in cases {
        let message = read(bytes).unwrap_err().to_string();
        assert_says(&message, &parts);
        assert!(!message.contains("UTF-8") && !message.contains("TexturePacker"), "{message}");
    }
    let layered_page = Options::new().files(Files::new().with("page.png", cases[1].0));
    assert_says(layered_page.parse(XML).unwrap_err(), &["image page.png", "Photoshop"]);
}
