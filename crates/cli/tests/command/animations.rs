use std::fs::File;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use super::Folder;

pub const SLIDE: &str = r##"{"w": 20, "h": 4, "fr": 10, "ip": 5, "op": 15, "markers": [{"cm": "half", "tm": 10}], "layers": [{"ty": 1,
    "sc": "#ff0000", "sw": 2, "sh": 4, "ks": {"p": {"a": 1, "k": [{"t": 5, "s": [0, 0]}, {"t": 15, "s": [20, 0]}]}}}]}"##;

const SWELL: &str = r##"{"w": 200, "h": 200, "fr": 10, "ip": 0, "op": 10, "layers": [{"ty": 4, "nm": "bar", "shapes": [
    {"ty": "rc", "p": {"k": [100, 100]}, "s": {"a": 1, "k": [{"t": 0, "s": [10, 10]}, {"t": 16, "s": [170, 10]}]}},
    {"ty": "fl", "c": {"k": [0, 0, 1]}}]}, {"ty": 1, "sc": "#ff0000", "sw": 200, "sh": 200}]}"##;

#[test]
fn a_sticker_is_a_lottie_and_only_a_dot_lottie_has_themes() {
    let folder = Folder::new();
    let mut sticker =
        GzEncoder::new(File::create(folder.0.path().join("slide.tgs")).unwrap(), Compression::fast());
    sticker.write_all(SLIDE.as_bytes()).unwrap();
    sticker.finish().unwrap();
    folder.succeed("render slide.tgs out.png --frame 2");
    assert_eq!(Vec::from_iter((0..20).filter(|x| folder.image("out.png")[(*x, 1)][3] > 0)), [4, 5]);
    assert!(folder.error("render slide.tgs out.png --theme night").contains("night"));
}

#[test]
fn every_command_takes_a_lottie() {
    let folder = Folder::new();
    folder.write("slide.json", SLIDE);
    folder.succeed("render slide.json out.png --frame 2.5");
    let image = folder.image("out.png");
    assert_eq!(Vec::from_iter((0..20).filter(|x| image[(*x, 1)][3] > 0)), [5, 6]);

    let report: Value =
        serde_json::from_str(&folder.succeed("inspect slide.json --frames 4..8 --fps 5 --json")).unwrap();
    assert_eq!(report["clips"][0]["frames"][1]["labels"][0], "half");
    assert!(folder.succeed("bake slide.json --out atlas").starts_with("10 sprites"));
    assert!(
        folder
            .command("view slide.json")
            .env("SPRITEKILN_SCREENSHOT", "view.png")
            .status()
            .unwrap()
            .success()
    );
    assert!(folder.image("view.png").pixels().any(|pixel| pixel.0 == [255, 0, 0, 255]));
    assert!(
        String::from_utf8(folder.run("render sheet.svg out.png --frame 1").stderr)
            .unwrap()
            .contains("SWF and Lottie")
    );
}

#[test]
fn render_shows_a_swf_on_its_stage_colour() {
    let folder = Folder::new();
    // A header with a stage of 60 x 60 twips, a background tag and an end tag.
    let movie =
        [&b"FWS\x0a\x18\0\0\0"[..], &[0x38, 0x07, 0x80, 0x1e, 0, 0, 10, 1, 0], &[0x43, 2, 1, 2, 3], &[0, 0]]
            .concat();
    std::fs::write(folder.0.path().join("MOVIE.SWF"), movie).unwrap();
    folder.succeed("render MOVIE.SWF out.png --frame 7");
    assert_eq!(folder.image("out.png"), image::RgbaImage::from_pixel(3, 3, [1, 2, 3, 255].into()));
}

#[test]
fn parts_draws_through_the_puppet_and_says_what_is_live() {
    let folder = Folder::new();
    folder.write("slide.json", &SLIDE.replace(r#""tm": 10"#, r#""tm": 10, "dr": 2"#));
    folder.succeed("render slide.json out.png --frame 2.5 --parts");
    let image = folder.image("out.png");
    assert_eq!(image.dimensions(), (20, 4));
    assert_eq!(Vec::from_iter((0..20).filter(|x| image[(*x, 1)][3] > 0)), [5, 6]);
    let mut view = folder.command("view slide.json --parts");
    assert!(view.env("SPRITEKILN_SCREENSHOT", "view.png").status().unwrap().success());
    assert!(folder.image("view.png").pixels().any(|pixel| pixel.0 == [255, 0, 0, 255]));

    folder.write("swell.json", SWELL);
    let inspect = |flags: &str| -> Value {
        serde_json::from_str(&folder.succeed(&format!("inspect swell.json --json{flags}"))).unwrap()
    };
    let report = inspect(" --parts");
    let puppet = &report["puppets"][0];
    assert_eq!([&puppet["parts"][0]["live"], &puppet["parts"][1]["live"]], [false, true]);
    // The bar is 10 high, and each of a second's ten frames is 10 wider than the last.
    assert_eq!(puppet["texels_per_second"], 5500);
    let bytes = |report: &Value| report["atlas"]["bytes"].as_u64().unwrap();
    assert!((200 * 200 * 4..bytes(&inspect("")) / 5).contains(&bytes(&report)));
    assert!(bytes(&inspect(" --parts --size 50x50")) < bytes(&report) / 8);
    let text = folder.succeed("inspect swell.json --parts");
    assert!(text.lines().any(|line| line.contains("bar") && line.contains("size is animated")), "{text}");
}

#[test]
fn a_lottie_that_is_not_valid_json_is_not_blamed_on_its_flags() {
    let folder = Folder::new();
    folder.write("slide.json", &SLIDE.replace("]}}}]}", "]}}},]}"));
    let message = String::from_utf8(folder.run("inspect slide.json --parts").stderr).unwrap();
    assert!(message.contains("not valid JSON") && message.contains("line 2"), "{message}");
}
