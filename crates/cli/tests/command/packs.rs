use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::animations::SLIDE;
use super::{Folder, SHEET};

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="40" tileheight="20">
    <tileset firstgid="1" name="set" tilewidth="40" tileheight="20"><tile id="0"><image source="tile.png"/></tile></tileset>
    <layer name="ground" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#;

impl Folder {
    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap_or_default()
    }

    fn with_each_kind() -> Self {
        let folder = Self::new();
        folder.write("slide.json", SLIDE);
        folder.write("level.tmx", MAP);
        folder.succeed("render sheet.svg tile.png");
        std::fs::write(folder.0.path().join("sans.ttf"), dejavu::sans::regular()).unwrap();
        folder
    }
}

const EACH_KIND: &str = "sheet.svg slide.json sans.ttf --chars abc --group caves level.tmx tile.png";

#[test]
fn a_pack_of_one_file_renders_as_that_file_does() {
    let folder = Folder::with_each_kind();
    for (file, pack_flags, flags) in [
        ("sheet.svg", " --page", "-w 90"),
        ("sheet.svg", "", "--sprite door -z 3"),
        ("slide.json", "", "--frame 3 -w 53"),
        ("slide.json", " --parts", "--frame 3 --parts -z 2"),
        ("tile.png", "", "-z 0.4"),
        ("level.tmx", "", "-z 1"),
    ] {
        folder.succeed(&format!("pack {file} --out art.kiln{pack_flags}"));
        folder.succeed(&format!("render {file} source.png {flags}"));
        folder.succeed(&format!("render art.kiln packed.png {flags}"));
        assert!(folder.image("source.png") == folder.image("packed.png"), "{file} {flags}");
    }
}

#[test]
fn every_command_takes_a_pack() {
    let folder = Folder::with_each_kind();
    folder.succeed(&format!("pack {EACH_KIND} --out art.kiln"));
    let report: Value = serde_json::from_str(&folder.succeed("inspect art.kiln --json")).unwrap();
    let pack = &report["pack"];
    assert_eq!((&pack["maps"][0], &pack["fonts"][0]), (&"level".into(), &"sans".into()));
    assert_eq!((&pack["files"][0]["name"], &pack["contents"][0]["name"]), (&"sans".into(), &"fonts".into()));
    let sizes = pack["contents"].as_array().unwrap().iter().map(|share| share["bytes"].as_u64().unwrap());
    assert_eq!(sizes.sum::<u64>(), folder.bytes("art.kiln").len() as u64);
    assert!(folder.succeed("inspect art.kiln").contains("PACKED FILE"));

    folder.succeed("render art.kiln out.png --map level");
    assert_eq!(folder.image("out.png")[(48, 8)].0, [255, 0, 0, 128]);
    folder.succeed("render art.kiln out.png --sprite slide --frame 2");
    assert_eq!(Vec::from_iter((0..20).filter(|x| folder.image("out.png")[(*x, 1)][3] > 0)), [4, 5]);
    assert!(folder.error("render art.kiln out.png --sprite slide --frame 10").contains("from 0 to 9"));
    assert!(folder.error("render art.kiln out.png --map levl").contains("level"));

    let baked = folder.run("bake art.kiln --out atlas");
    assert!(baked.stdout.starts_with(b"13 sprites"));
    assert!(String::from_utf8(baked.stderr).unwrap().contains("bitmaps or parts of puppets"));
    for flags in ["", " --map level"] {
        let mut view = folder.command(&format!("view art.kiln{flags}"));
        assert!(view.env("SPRITEKILN_SCREENSHOT", "view.png").status().unwrap().success());
        assert!(folder.image("view.png").pixels().any(|pixel| pixel[0] > 120 && pixel[1] < 30), "{flags}");
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_folder_or_the_line_ends() {
    let [one, other] = [Folder::with_each_kind(), Folder::with_each_kind()];
    other.write("sheet.svg", &format!("\u{feff}{}", SHEET.replace('\n', "\r\n")));
    one.succeed(&format!("pack {EACH_KIND} --out art.kiln"));
    let absolute = |word: &str| if word.contains('.') { other.0.path().join(word) } else { word.into() };
    let mut command = other.command("pack --out art.kiln");
    assert!(command.args(EACH_KIND.split(' ').map(absolute)).status().unwrap().success());
    assert!(one.bytes("art.kiln") == other.bytes("art.kiln"));
}

#[test]
fn a_failed_pack_leaves_the_old_files_whole() {
    let folder = Folder::new();
    folder.succeed("pack sheet.svg --out art.kiln --rust names.rs");
    folder.write("broken.svg", "<svg");
    folder.write("odd.svg", &SHEET.replace("<g ", "<foreignObject width='1' height='1'/><g "));
    let before = (folder.bytes("art.kiln"), folder.read("names.rs"), folder.list(""));
    for (files, cause) in [
        ("sheet.svg broken.svg", "broken.svg"),
        ("sheet.svg missing.png", "missing.png"),
        ("art.kiln", "it is a pack already"),
        ("sheet.svg --chars abc", "a flag is for fonts"),
        ("odd.svg --deny-warnings", "--deny-warnings"),
    ] {
        assert!(
            folder.error(&format!("pack {files} --out art.kiln --rust names.rs")).contains(cause),
            "{files}"
        );
        assert!(before == (folder.bytes("art.kiln"), folder.read("names.rs"), folder.list("")));
    }
    assert!(folder.error("pack sheet.svg --out sheet.svg").contains("one of the files to pack"));
    assert_eq!(folder.read("sheet.svg"), SHEET);
}

#[test]
fn the_names_compile_whatever_is_in_them() {
    let folder = Folder::new();
    let names =
        ["big ship", "big-ship", "big_ship_2", "9lives", "é", "*/ \"; fn x() {} \\", "\u{202e}", "_", "Self"];
    let rects = names.map(|name| format!("<rect id='{name}' width='1' height='1'/>")).concat();
    folder.write("odd.svg", &format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{rects}</svg>"#));
    folder.write("slide.json", SLIDE);
    let mut pack = folder.command("pack odd.svg --out art.kiln --rust names.rs");
    assert!(pack.args(names.map(|name| format!("--sprite={name}"))).status().unwrap().success());
    folder.succeed("pack slide.json --out slide.kiln --rust slide.rs");

    let constants =
        "BIG_SHIP, BIG_SHIP_3, BIG_SHIP_2, _9LIVES, UE9, FN_X, U202E, UNNAMED, SELF, slide::clips::SLIDE";
    let main = format!(
        r#"mod names; mod slide; use names::sprites::*; fn main() {{ print!("{{}}", [{constants}].join("|")); }}"#
    );
    folder.write("main.rs", &main);
    let compiled =
        Command::new("rustc").args(["-Dwarnings", "main.rs"]).current_dir(folder.0.path()).status();
    assert!(compiled.unwrap().success());
    let printed = Command::new(folder.0.path().join("main")).output().unwrap().stdout;
    assert_eq!(String::from_utf8(printed).unwrap(), names.join("|") + "|slide");
}

#[test]
fn watch_packs_again_after_each_save_and_outlasts_a_bad_one() {
    let folder = Folder::with_each_kind();
    let mut command = folder.command("pack sheet.svg level.tmx --out art.kiln --watch");
    let mut watcher = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut last = Vec::new();
    let mut changes = || {
        let started = Instant::now();
        while folder.bytes("art.kiln") == last && started.elapsed() < Duration::from_secs(60) {
            std::thread::sleep(Duration::from_millis(20));
        }
        std::mem::replace(&mut last, folder.bytes("art.kiln")) != last
    };
    let first = changes();
    folder.write("sheet.svg", "<svg");
    std::thread::sleep(Duration::from_millis(500));
    folder.write("sheet.svg", &SHEET.replace("#f00", "#0f0"));
    let after_a_save = changes();
    folder.succeed("render sheet.svg tile.png");
    let after_a_linked_save = changes();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!([first, after_a_save, after_a_linked_save], [true; 3]);
}
