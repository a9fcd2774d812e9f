//! Saving a file changes what is drawn.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use spritekiln::Reloader;
use spritekiln::prelude::*;

use crate::art::*;
use crate::gpu::gpus;

fn next_outcome(reloader: &mut Reloader, library: &mut Library) -> spritekiln::Result<PathBuf> {
    let attempt = |_| {
        std::thread::sleep(Duration::from_millis(10));
        reloader.poll(library).pop()
    };
    (0..3000).find_map(attempt).expect("no change was seen")
}

#[test]
fn saves_are_followed_and_a_broken_one_keeps_the_old_art() {
    let source =
        |fill: &str| document(8, &format!(r#"<rect id="hero" width="8" height="8" fill="{fill}"/>"#));
    for mut gpu in gpus() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hero.svg");
        fs::write(&path, source("red")).unwrap();
        let (mut reloader, mut library) = (Reloader::new().unwrap(), Library::new());
        library.add(reloader.watch(&path, |path| svg::load(path)).unwrap()).unwrap();
        let hero = library.sprite("hero").unwrap();
        let variant =
            library.insert_recolored("variant", hero, ColorMap::new().swap(BLUE, Color::WHITE)).unwrap();
        let mut color = |library: &Library, id| {
            gpu.picture(library, [Sprite::new(id)], Camera::with_scale(1.0, [1, 1]), Color::BLACK)[(0, 0)].0
        };

        fs::write(folder.path().join("hero.svg.tmp"), source("blue")).unwrap();
        fs::rename(folder.path().join("hero.svg.tmp"), &path).unwrap();
        assert_eq!(next_outcome(&mut reloader, &mut library).unwrap(), path);
        assert_eq!([color(&library, hero), color(&library, variant)], [BLUE.to_array(), [255; 4]]);

        fs::write(&path, &source("lime")[..70]).unwrap();
        let error = next_outcome(&mut reloader, &mut library).unwrap_err().to_string();
        assert!(error.contains("hero.svg") && error.contains("XML"), "{error}");
        assert_eq!(color(&library, hero), BLUE.to_array());

        fs::write(&path, source("lime").replace("hero", "renamed")).unwrap();
        while next_outcome(&mut reloader, &mut library).is_err() {}
        assert_eq!(
            [color(&library, hero), color(&library, library.sprite("renamed").unwrap())],
            [BLUE.to_array(), GREEN.to_array()]
        );
        assert_eq!(library.warnings()[0].element, "hero");
    }
}

fn square(size: u32) -> String {
    document(64, &format!(r#"<rect id="hero" width="{size}" height="{size}"/>"#))
}

fn save_png(path: &Path, size: u32) {
    image::RgbaImage::from_pixel(size, size, image::Rgba([255; 4])).save(path).unwrap();
}

/// Polls until the sprite is this wide. A save may be seen half done first.
fn wait_for_width(reloader: &mut Reloader, library: &mut Library, width: f32) {
    while library.get(library.sprite("hero").unwrap()).unwrap().size().x != width {
        _ = next_outcome(reloader, library);
    }
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let root = tempfile::tempdir().unwrap();
    let art = root.path().join("game/art");
    let path = art.join("characters/hero.svg");
    let save = |size| {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, square(size)).unwrap();
    };
    save(8);
    let (mut reloader, mut library) = (Reloader::new().unwrap(), Library::new());
    library.add(reloader.watch(&path, |path| svg::load(path)).unwrap()).unwrap();

    // Between two polls.
    fs::remove_dir_all(&art).unwrap();
    save(9);
    wait_for_width(&mut reloader, &mut library, 9.0);
    save(10);
    wait_for_width(&mut reloader, &mut library, 10.0);

    // With a poll that finds nothing, three folders up.
    fs::remove_dir_all(root.path().join("game")).unwrap();
    while next_outcome(&mut reloader, &mut library).is_ok() {}
    wait_for_width(&mut reloader, &mut library, 10.0);
    save(11);
    wait_for_width(&mut reloader, &mut library, 11.0);

    // By a rename.
    fs::rename(&art, root.path().join("old")).unwrap();
    save(12);
    wait_for_width(&mut reloader, &mut library, 12.0);
    save(13);
    wait_for_width(&mut reloader, &mut library, 13.0);
}

#[test]
fn a_linked_image_reloads_its_drawing_when_it_is_made_and_when_it_is_saved() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("art")).unwrap();
    let path = root.path().join("art/hero.svg");
    let png = root.path().join("images/skin.png");
    let body = r#"<g id="hero"><rect width="1" height="1"/><image href="../images/skin.png"/></g>"#;
    fs::write(&path, document(64, body)).unwrap();
    let (mut reloader, mut library) = (Reloader::new().unwrap(), Library::new());
    let art = reloader.watch(&path, |path| svg::load(path)).unwrap();
    assert_eq!(art.linked_files(), [root.path().join("art/../images/skin.png")]);
    library.add(art).unwrap();

    fs::create_dir(png.parent().unwrap()).unwrap();
    for size in [4, 6] {
        save_png(&png, size);
        wait_for_width(&mut reloader, &mut library, size as f32);
    }
}

#[test]
fn a_sheet_that_names_a_new_image_loads_once_that_is_there() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("sheet.xml");
    let sheet = |image: &str, size: u32| {
        let frame = format!(r#"<SubTexture name="hero" x="0" y="0" width="{size}" height="{size}"/>"#);
        format!(r#"<TextureAtlas imagePath="{image}">{frame}</TextureAtlas>"#)
    };
    save_png(&root.path().join("first.png"), 4);
    fs::write(&path, sheet("first.png", 4)).unwrap();
    let (mut reloader, mut library) = (Reloader::new().unwrap(), Library::new());
    library.add(reloader.watch(&path, |path| sheet::load(path)).unwrap()).unwrap();

    save_png(&root.path().join("first.png"), 5);
    while next_outcome(&mut reloader, &mut library).is_err() {}

    fs::write(&path, sheet("second.png", 6)).unwrap();
    while next_outcome(&mut reloader, &mut library).is_ok() {}
    save_png(&root.path().join("second.png"), 6);
    wait_for_width(&mut reloader, &mut library, 6.0);
}

#[test]
fn a_map_names_its_tilesets_and_images() {
    let root = tempfile::tempdir().unwrap();
    save_png(&root.path().join("tiles.png"), 4);
    let tileset = r#"<tileset name="t" tilewidth="4" tileheight="4" tilecount="1" columns="1">
        <image source="tiles.png" width="4" height="4"/></tileset>"#;
    let map = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    fs::write(root.path().join("tiles.tsx"), tileset).unwrap();
    fs::write(root.path().join("level.tmx"), map).unwrap();
    let map = spritekiln::tiled::load(root.path().join("level.tmx"), &mut Library::new()).unwrap();
    assert_eq!(map.linked_files, [root.path().join("tiles.png"), root.path().join("tiles.tsx")]);
}
