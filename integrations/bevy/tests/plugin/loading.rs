//! Formats, labels, settings, errors and reloads.

use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use bevy_spritekiln::VectorArt;

use crate::game::{ART, Game};

fn frame_count(art: &VectorArt) -> usize {
    art.clip().map_or(1, |clip| clip.frames().len())
}

#[test]
fn an_svg_has_a_label_for_each_sprite_and_clip_and_is_whole_without_one() {
    let mut game = Game::new();
    let flag = game.art("art.svg#flag");
    assert_eq!(flag.bounds(), Rect::new(-10.0, -5.0, 30.0, 15.0));
    assert!(flag.clip().is_none());
    assert_eq!(frame_count(&game.art("art.svg#blink")), 3);
    assert_eq!(game.art("art.svg#blink_1").size(), Vec2::splat(10.0));
    assert_eq!(game.art("art.svg").size(), Vec2::new(200.0, 100.0));
    game.write("flag.svg", ART);
    assert_eq!(game.art("flag.svg").size(), Vec2::new(200.0, 100.0));
}

#[test]
fn a_sprite_keeps_its_label_beside_numbered_copies() {
    let mut game = Game::new();
    game.write("rocks.svg", ART.replace("flag", "blink"));
    assert_eq!(game.art("rocks.svg#blink").size(), Vec2::new(40.0, 20.0));
}

#[test]
fn a_file_as_windows_saves_it_is_the_same() {
    let mut game = Game::new();
    game.write("ART2.SVG", format!("\u{feff}{}", ART.replace('\n', "\r\n")));
    assert_eq!(game.art("ART2.SVG#flag").bounds(), game.art("art.svg#flag").bounds());
}

#[test]
fn a_lottie_a_swf_and_a_pack_are_loaded_and_baked() {
    let mut game = Game::new();
    game.copy("assets/fox.json", "fox.json");
    game.copy("tests/compat/releases/0.1.0/inputs/sampler.swf", "sampler.swf");
    game.copy("tests/packs/version-1.kiln", "old.kiln");
    let walk = frame_count(&game.art("fox.json#fox.walk"));
    assert!(1 < walk && walk < frame_count(&game.art("fox.json")));
    assert!(game.art("old.kiln").warnings().iter().any(|warning| warning.cause.contains("no puppets")));

    let entities = ["fox.json#fox.walk", "sampler.swf", "old.kiln"].map(|path| game.spawn(path, ()));
    game.settle();
    for entity in entities {
        let images = game.app.world().resource::<Assets<Image>>();
        let texels = images.get(&game.get::<Sprite>(entity).image).unwrap().data.as_ref().unwrap();
        assert!(texels.chunks(4).filter(|texel| texel[3] == 255).count() > 100);
    }
}

#[test]
fn a_meta_file_gives_settings() {
    let mut game = Game::new();
    let meta = |settings: &str| {
        format!(
            r#"(meta_format_version: "1.0", asset: Load(loader: "bevy_spritekiln::VectorArtLoader", settings: ({settings})))"#
        )
    };
    game.write("art.svg.meta", meta("frame_rate: Some(2.0)"));
    assert_eq!(game.art("art.svg#blink").clip().unwrap().seconds(), 1.5);

    game.write("text.svg", ART);
    game.write("text.svg.meta", meta(r#"fonts: ["absent.ttf"]"#));
    let error = game.try_load("text.svg").unwrap_err();
    assert!(error.contains("text.svg: absent.ttf: "), "{error}");
}

#[test]
fn bad_files_and_labels_are_asset_errors_that_name_the_cause() {
    let mut game = Game::new();
    game.write("cut.svg", &ART[..120]);
    game.write("other.json", r#"{"levels": []}"#);
    game.write("text.kiln", "art");
    game.write("art.txt", ART);
    for (path, words) in [
        ("cut.svg#flag", "cut.svg: "),
        ("other.json", "other.json: "),
        ("text.kiln", "it is not a Spritekiln pack"),
        ("art.txt", "`txt` is not a format"),
        ("art.svg#flog", "'flag'"),
    ] {
        let error = game.try_load(path).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn what_cannot_be_drawn_is_a_warning() {
    let mut game = Game::new();
    game.write("linked.svg", ART.replace("</g>", r#"<image href="cloth.png" width="5" height="5"/></g>"#));
    let art = game.art("linked.svg#flag");
    assert_eq!(art.warnings().iter().filter(|warning| warning.to_string().contains("cloth.png")).count(), 1);
}

#[test]
fn a_reload_is_baked_again_and_a_broken_one_keeps_the_old_art() {
    let mut game = Game::new();
    let flag = game.spawn("art.svg#flag", ());
    game.settle();
    let bytes = game.stats().resident_bytes;
    let server = game.app.world().resource::<AssetServer>().clone();

    game.write("art.svg", ART.replace("#ff8000", "#0080ff"));
    server.reload("art.svg#flag");
    game.update_until("the new colour", |game| {
        assert!(game.color(flag).is_some(), "the sprite blinked");
        game.color(flag) == Some([0, 128, 255, 255])
    });
    game.settle();
    assert_eq!(game.stats().resident_bytes, bytes);

    game.write("art.svg", "<svg");
    server.reload("art.svg#flag");
    game.update_until("the error", |game| {
        !game.app.world().resource::<Messages<AssetLoadFailedEvent<VectorArt>>>().is_empty()
    });
    game.settle();
    assert_eq!(game.color(flag), Some([0, 128, 255, 255]));
}
