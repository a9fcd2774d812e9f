//! The commands on bitmaps, sheets and fonts.

use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};
use spritekiln::prelude::*;

use super::Folder;

const SPACE: &str = include_str!("../../../../assets/space.svg");

fn folder_with_sheet() -> (Folder, RgbaImage) {
    let (folder, page) =
        (Folder::new(), RgbaImage::from_fn(6, 4, |x, y| Rgba([x as u8 * 40, y as u8 * 60, 9, 255])));
    page.save(folder.0.path().join("page.png")).unwrap();
    folder.write(
        "sheet.XML",
        r#"<TextureAtlas imagePath="page.png"><SubTexture name="run1" x="0" y="0" width="2" height="2"/>
        <SubTexture name="run2" x="2" y="1" width="2" height="3" rotated="true" frameX="-1" frameY="-2" frameWidth="5" frameHeight="5"/></TextureAtlas>"#,
    );
    (folder, page)
}

#[test]
fn render_gives_a_frame_upright_at_its_untrimmed_size() {
    let (folder, page) = folder_with_sheet();
    let mut expected = RgbaImage::new(5, 5);
    imageops::replace(&mut expected, &imageops::rotate270(&*imageops::crop_imm(&page, 2, 1, 2, 3)), 1, 2);
    folder.succeed("render sheet.XML --sprite run2 out.png");
    assert_eq!(folder.image("out.png"), expected);

    folder.succeed(
        "render page.png --grid 2x2 --margin 1,0 --color-key 787809 --sprite page_3 --pixel-art -z 2 out.png",
    );
    let cel = |x: u32, y: u32| if x < 2 && y < 2 { Rgba([0; 4]) } else { page[(3 + x / 2, 2 + y / 2)] };
    assert_eq!(folder.image("out.png"), RgbaImage::from_fn(4, 4, cel));

    folder.succeed("render sheet.XML out.png");
    assert_eq!(folder.image("out.png").pixels().filter(|pixel| pixel[3] == 255).count(), 4 + 6);
}

#[test]
fn inspect_and_view_take_sheets_and_their_clips() {
    let (folder, page) = folder_with_sheet();
    let report: Value =
        serde_json::from_str(&folder.succeed("inspect sheet.XML --clips --fps 8 --json")).unwrap();
    assert_eq!(report["sprites"][1]["size"], json!([5.0, 5.0]));
    assert_eq!(report["clips"][0]["frames"][1], json!({"sprite": "run2", "seconds": 0.125, "labels": []}));

    // The screenshot is taken after a second, when the slower clip is still on its first frame.
    let second_frame_pixels = |fps: &str| {
        let mut view = folder.command(&format!("view sheet.XML --pixel-art --clips --fps {fps}"));
        assert!(view.env("SPRITEKILN_SCREENSHOT", "view.png").status().unwrap().success());
        folder.image("view.png").pixels().filter(|pixel| **pixel == page[(2, 3)]).count()
    };
    let (first, second) = (second_frame_pixels("0.5"), second_frame_pixels("1.5"));
    // That frame shows once in any case, as a sprite, and the clip makes it twice. On the live page it is a speck.
    assert!(first > 100 && (1.95..2.05).contains(&(second as f32 / first as f32)), "{first} and {second}");
}

#[test]
fn render_writes_text_in_either_kind_of_font() {
    let (folder, page) = folder_with_sheet();
    folder.write("font.xml", r#"<font><common lineHeight="4"/><page id="0" file="page.png"/><char id="65" width="6" height="4" xadvance="6"/></font>"#);
    folder.succeed("render font.xml --text AA out.png");
    assert_eq!(folder.image("out.png"), RgbaImage::from_fn(12, 4, |x, y| page[(x % 6, y)]));

    std::fs::write(folder.0.path().join("sans.TTF"), dejavu::sans::regular()).unwrap();
    let output = folder.run("render sans.TTF --text █語 --font-size 50 --color red out.png");
    assert!(String::from_utf8(output.stderr).unwrap().contains("U+8A9E"));
    assert_eq!(folder.image("out.png")[(15, 30)].0, [255, 0, 0, 255]);
}

#[test]
fn a_file_or_a_flag_of_the_wrong_kind_is_explained() {
    let (folder, _) = folder_with_sheet();
    folder.write("other.json", r#"{"name": "a package"}"#);
    folder.write("other.xml", "<list/>");
    for (arguments, cause) in [
        ("inspect other.json", "TexturePacker JSON, Aseprite JSON"),
        ("inspect other.xml", "SVG, Starling, Sparrow or Cocos sheets, BMFont"),
        ("inspect sheet.XML --sprite run3", "did you mean `run1`"),
        ("inspect sheet.svg --pixel-art", "is for bitmaps"),
        ("inspect page.png --whole", "is for SVG"),
        ("bake page.png --out atlas", "only SVG"),
    ] {
        let output = folder.run(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && message.contains(cause), "{message}");
    }
}

#[test]
fn what_bake_exports_loads_back_to_the_same_pixels_and_pivots() {
    let (folder, mut headless, mut original) = (Folder::new(), Headless::new().unwrap(), Library::new());
    folder.write("space.svg", SPACE);
    original.add(svg::parse(SPACE).unwrap()).unwrap();
    let mut draw = |asset: &Asset| {
        let mut library = Library::new();
        let id = library.insert("art", asset.clone().with_pivot(Vec2::ZERO)).unwrap();
        headless.bake(&library, 1.5).unwrap();
        let camera = Camera::with_scale(1.5, (asset.size() * 1.5 - 2e-3).ceil().as_uvec2());
        headless.render(&DrawList::from_iter([id]), &camera, Color::hex(0x406080)).unwrap()
    };
    // A JSON pack names the others. Each XML page stands alone.
    for (format, descriptions) in [("texturepacker", &["0.json"][..]), ("starling", &["0.xml", "1.xml"])] {
        let summary = folder.succeed(&format!(
            "bake space.svg -z 1.5 --max-texture-size 460 --format {format} --out {format}"
        ));
        assert!(summary.contains("2 pages"), "{summary}");
        let mut loaded = Library::new();
        for name in descriptions {
            let path = folder.0.path().join(format!("{format}/atlas-{name}"));
            loaded.add(sheet::Options::new().pixels_per_unit(1.5).load(path).unwrap()).unwrap();
        }
        assert_eq!((loaded.sprites().count(), loaded.warnings()), (original.sprites().count(), &[][..]));
        for (_, name, asset) in original.sprites() {
            let back = &loaded[loaded.sprite(name).unwrap()];
            assert!(
                back.pivot().distance(asset.pivot()) < 2e-3,
                "{name}: {} is not {}",
                back.pivot(),
                asset.pivot()
            );
            assert!(draw(back) == draw(asset), "{name} in {format}");
        }
    }
}

const RGBA_ASEPRITE: &[u8] = include_bytes!("../../../../fuzz/seeds/aseprite/rgba.aseprite");
const INDEXED_ASEPRITE: &[u8] = include_bytes!("../../../../fuzz/seeds/aseprite/indexed.aseprite");

#[test]
fn f9_render_draws_a_frame_of_an_aseprite_file() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("hero.ASE"), INDEXED_ASEPRITE).unwrap();
    folder.succeed("render hero.ASE --sprite hero_0 out.png");
    assert_eq!(folder.image("out.png"), RgbaImage::from_pixel(4, 2, Rgba([0, 90, 250, 255])));
}

#[test]
fn an_aseprite_file_reloads_when_it_is_saved() {
    let folder = Folder::new();
    let path = folder.0.path().join("hero.aseprite");
    std::fs::write(&path, RGBA_ASEPRITE).unwrap();
    let mut reloader = Reloader::new().unwrap();
    let mut library = Library::new();
    library.add(reloader.watch(&path, |path| sheet::load(path)).unwrap()).unwrap();
    let frame = library.sprite("hero_0").unwrap();
    assert_eq!(library[frame].size().x, 4.0);

    // The canvas's width is the ninth byte.
    let mut wider = RGBA_ASEPRITE.to_vec();
    wider[8] = 6;
    std::fs::write(&path, wider).unwrap();
    for _ in 0..1500 {
        if reloader.poll(&mut library).iter().any(Result::is_ok) {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(library[frame].size().x, 6.0);
}

#[test]
fn inspect_takes_the_sheets_of_libgdx_and_cocos() {
    let folder = Folder::new();
    RgbaImage::from_pixel(8, 3, Rgba([9; 4])).save(folder.0.path().join("page.png")).unwrap();
    // Spine's exports for Unity end in `.txt`.
    folder.write("a.atlas.txt", include_str!("../../../../fuzz/seeds/libgdx/old.atlas"));
    folder.write("a.plist", include_str!("../../../../fuzz/seeds/cocos/frames.plist"));
    assert!(folder.succeed("inspect a.atlas.txt").contains("run_10"));
    assert!(folder.succeed("inspect a.plist").contains("twin"));
}

#[test]
fn f10_a_file_that_is_not_read_is_named_whatever_its_extension_and_flags() {
    let folder = Folder::new();
    for (name, text, kind) in [
        ("a.riv", "RIVE\x07\0", "Rive"),
        ("a.svg", "%PDF-1.7", "PDF"),
        ("a.xml", "<dragonBones/>", "DragonBones"),
        ("a.json", r#"{"skeleton": {}, "bones": []}"#, "Spine"),
        ("b.json", "// A note.\n{\"layers\": [], \"fr\": 30}", "comment"),
    ] {
        folder.write(name, text);
        let flag = if name.ends_with(".svg") { "--sprite a" } else { "--frame 1" };
        for arguments in [format!("inspect {name}"), format!("render {name} {flag} out.png")] {
            let message = String::from_utf8(folder.run(&arguments).stderr).unwrap();
            assert!(message.contains(name) && message.contains(kind), "{arguments}: {message}");
        }
    }
}
