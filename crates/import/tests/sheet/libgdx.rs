//! The `.atlas` of libGDX and Spine.

use spritekiln_core::Borders;
use spritekiln_files::Folder;

use super::packers::resaved;
use super::*;

const OLD: &str = "
page.png
size: 8,3
format: RGBA8888
filter: Nearest,Nearest
repeat: none
plain
  rotate: false
  xy: 0, 0
  size: 3, 2
  split: 1, 0, 0, 1
  pad: 0, 0, 0, 0
  orig: 3, 2
  offset: 0, 0
  index: -1
run
  rotate: true
  xy: 4, 0
  size: 3, 2
  orig: 3, 2
  offset: 0, 0
  index: 10
run
  rotate: false
  xy: 7, 0
  size: 1, 2
  orig: 4, 4
  offset: 2, 0
  index: 9
";

const NEW: &str = "page.png
size:8,3
pma:true
plain
bounds:0,0,3,2
split:1,0,0,1
run
index:10
bounds:4,0,3,2
rotate:90

page.png
run
index:9
bounds:7,0,1,2
offsets:2,0,4,4
";

#[test]
fn both_forms_give_the_same_frames_however_they_are_saved() {
    let spaced = OLD.replace("\nrun", "\n\nrun").replace("xy:", "XY :").replace("true", "True");
    let forms =
        [OLD.to_owned(), NEW.to_owned(), spaced, NEW.replace('\n', "\r"), format!("tool: x\n\n{NEW}")];
    for bytes in forms.iter().flat_map(|form| resaved(form)) {
        let art = with_page().frame_rate(10.0).parse(bytes).unwrap();
        let expected =
            ["plain: abc/def at [1, 1]", "run_10: ihg/fed at [1, 1]", "run_9: ..../..../..p./..q. at [2, 2]"];
        assert_eq!(frames(&art), expected);
        assert_eq!(clips(&art), ["run x0: run_9 100, run_10 100"]);
        assert_eq!(
            art.sprites().next().unwrap().1.borders(),
            Borders { left: 1.0, top: 0.0, right: 0.0, bottom: 1.0 }
        );
        assert_eq!(warnings(&art), "");
    }
}

#[test]
fn a_region_comes_out_upright_from_each_turn() {
    // Each image is the one before it, a quarter turn anticlockwise.
    let stored: [&[&str]; 4] = [
        &["....", "ab..", "cd.."],
        &["...", "...", ".bd", ".ac"],
        &["..dc", "..ba", "...."],
        &["ca.", "db.", "...", "..."],
    ];
    for (rows, degrees) in stored.into_iter().zip([0, 90, 180, 270]) {
        // The image's name starts as a BMP file does.
        let options = Options::new().files(Files::new().with("BMX.png", png(rows)));
        let art = options.parse(format!("BMX.png\na\nbounds:0,0,4,3\nrotate:{degrees}")).unwrap();
        assert_eq!(frames(&art), ["a: ..../ab../cd.. at [2, 1]"], "{degrees}");
    }
}

#[test]
fn a_premultiplied_page_looks_like_a_straight_one() {
    let load = |grey: u8, pma: bool| {
        let page = encode(RgbaImage::from_pixel(1, 1, Rgba([grey, grey, grey, 85])), ImageFormat::Png);
        let options = Options::new().files(Files::new().with("a.png", page));
        frames(&options.parse(format!("a.png\npma:{pma}\na\nbounds:0,0,1,1")).unwrap())
    };
    assert_eq!(load(40, true), load(120, false));
    assert_ne!(load(40, true), load(40, false));
}

#[test]
fn a_bad_atlas_names_its_place() {
    let error = |old: &str, new: &str| read(NEW.replace(old, new)).unwrap_err();
    assert_says(error("4,0,3,2", "4,0,3"), &["hero.txt: run", "`bounds`", "4 numbers"]);
    assert_says(error("4,0,3,2", "4,0,-3,2"), &["run", "below 0"]);
    assert_says(error("4,0,3,2", "4,0,3,1e30"), &["run", "limit"]);
    assert_says(error("bounds:4,0,3,2\n", ""), &["run", "no `bounds`"]);
    assert_says(error("rotate:90", "rotate:45"), &["run", "45 degrees"]);
    assert_says(error("page.png\nrun", "lost.png\nrun"), &["image lost.png"]);
    assert_says(read("a\nbounds:0,0,1,1").unwrap_err(), &["no image is named"]);
    assert_says(read(format!("{NEW}{}", "\n".repeat(1 << 20))).unwrap_err(), &["limit", "lines"]);
    assert_says(warnings(&read(format!("{NEW}\nmore.png")).unwrap()), &["more.png", "no regions"]);
    for length in 0..OLD.len() {
        if let Err(error) = read(&OLD[..length]) {
            assert_says(error, &["hero.txt: "]);
        }
    }
}

#[test]
fn a_confined_atlas_reads_no_page_outside_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let inner = outer.path().join("mod");
    std::fs::create_dir(&inner).unwrap();
    std::fs::write(outer.path().join("page.png"), png(&PAGE)).unwrap();
    std::fs::write(inner.join("a.atlas"), NEW.replace("page.png", "../page.png")).unwrap();
    assert_eq!(Options::new().load(inner.join("a.atlas")).unwrap().sprites().count(), 3);
    let confined = Options::new().load_confined(&Folder::new(&inner).unwrap(), "a.atlas");
    assert_says(confined.unwrap_err(), &["image ../page.png", "confined"]);
}
