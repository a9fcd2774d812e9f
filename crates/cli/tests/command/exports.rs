//! What other engines make of a bake, and what a failed write leaves.

use serde_json::Value;

use super::Folder;

/// A square that grows for 12 frames, and then holds for 6.
const GROW: &str = r##"{"w": 60, "h": 60, "fr": 30, "ip": 0, "op": 18, "layers": [{"ty": 4, "shapes": [
    {"ty": "rc", "p": {"k": [30, 30]}, "s": {"a": 1, "k": [{"t": 0, "s": [10, 10]}, {"t": 12, "s": [58, 58]}]}},
    {"ty": "fl", "c": {"k": [0, 0, 1]}}]}]}"##;

/// The widths of the textures that Starling gives for a prefix: it sorts their names, whatever their case.
fn starling_widths(folder: &Folder, prefix: &str) -> Vec<u32> {
    let mut textures = Vec::new();
    for file in folder.list("out").iter().filter(|name| name.ends_with(".xml")) {
        for line in folder.read(&format!("out/{file}")).lines().filter(|line| line.contains("<SubTexture")) {
            let attribute =
                |key: &str| line.split(&format!(" {key}=\"")).nth(1).unwrap().split('"').next().unwrap();
            textures.push((attribute("name").to_lowercase(), attribute("width").parse().unwrap()));
        }
    }
    textures.sort();
    textures.into_iter().filter(|(name, _)| name.starts_with(prefix)).map(|(_, width)| width).collect()
}

#[test]
fn f6_starling_finds_every_frame_of_a_clip_in_order_on_any_number_of_pages() {
    let expected = Vec::from_iter((0..18).map(|frame| 10 + 4 * frame.min(12)));
    for (files, prefix) in [("grow.json grow2.json", "@grow@"), ("grow.json @grow@1.json", "@@grow@@")] {
        let folder = Folder::new();
        for file in files.split(' ') {
            folder.write(file, GROW);
        }
        let summary =
            folder.succeed(&format!("bake {files} --format starling --max-texture-size 128 --out out"));
        assert!(summary.contains("pages"), "{summary}");
        assert_eq!(starling_widths(&folder, prefix), expected);
        assert_eq!(starling_widths(&folder, "grow/10"), [50]);
    }
}

#[test]
fn f7_a_clip_that_leaves_the_first_page_says_how_pixijs_finds_it() {
    let folder = Folder::new();
    folder.write("grow.json", GROW);
    let warnings = |flags: &str| {
        String::from_utf8(folder.run(&format!("bake grow.json --out out{flags}")).stderr).unwrap()
    };
    assert!(!warnings("").contains("PixiJS"));
    assert!(warnings(" --max-texture-size 64").contains("clip grow: it has frames on other pages"));

    let pages = folder.list("out").into_iter().filter(|name| name.ends_with(".json"));
    let pages = Vec::from_iter(
        pages.map(|name| serde_json::from_str::<Value>(&folder.read(&format!("out/{name}"))).unwrap()),
    );
    let names = pages[0]["animations"]["grow"].as_array().unwrap();
    let is_on_a_page =
        |name: &Value| pages.iter().any(|page| page["frames"][name.as_str().unwrap()].is_object());
    assert_eq!(names.iter().filter(|name| is_on_a_page(name)).count(), 18);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn f15_a_render_that_cannot_be_written_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("old.png", "the old picture");
    std::os::unix::fs::symlink("old.png", folder.0.path().join("link.png")).unwrap();
    let script = format!(
        "trap '' XFSZ; ulimit -f 1; exec '{}' render sheet.svg link.png --zoom 60",
        env!("CARGO_BIN_EXE_spritekiln")
    );
    let output =
        std::process::Command::new("sh").args(["-c", &script]).current_dir(folder.0.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("link.png: File too large"), "{output:?}");
    assert_eq!(folder.read("old.png"), "the old picture");
    assert_eq!(folder.list(""), ["link.png", "old.png", "sheet.svg"]);

    folder.succeed("render sheet.svg link.png");
    assert_eq!(folder.image("old.png").dimensions(), (40, 20));
    assert!(folder.0.path().join("link.png").is_symlink());
}
