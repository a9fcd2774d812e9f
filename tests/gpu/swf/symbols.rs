//! Which sprites and clips a movie gives.

use std::io::Write;

use spritekiln::swf::Options;
use spritekiln::{Borders, Library, Rect};
use swf::*;

use super::fixtures::*;
use super::read;

fn names(library: &Library) -> Vec<&str> {
    library.sprites().map(|(_, name, _)| name).collect()
}

fn hero() -> Vec<u8> {
    let label = |text| Tag::FrameLabel(FrameLabel { label: name(text), is_anchor: false });
    let named = |depth, id, text, matrix| {
        place_with(depth, id, |place| (place.name, place.matrix) = (Some(name(text)), matrix))
    };
    let moves = vec![
        label("idle"),
        named(1, 2, "arm", Some(scale(2.0, 2.0))),
        named(2, 1, "hitbox", at(100.0, 0.0)),
        named(3, 1, "point_hand", at(3.0, 400.0)),
        Tag::ShowFrame,
        Tag::ShowFrame,
        label("run"),
        change(1, PlaceObjectAction::Modify, |place| place.matrix = at(50.0, 0.0)),
        Tag::ShowFrame,
        Tag::ShowFrame,
    ];
    movie(&[
        block(1, [-6.0, -8.0, 10.0, 10.0], RED),
        symbol(2, vec![named(1, 1, "hand", None), named(2, 1, "point_tip", at(1.0, 5.0)), Tag::ShowFrame]),
        symbol(3, moves),
        walker(4, 1, 6),
        symbol(5, vec![place(1, 4), Tag::ShowFrame]),
        Tag::DefineScalingGrid { id: 2, splitter_rect: bounds([-5.0, -6.0, 1.0, -2.0]) },
        export(3, "game.Hero"),
    ])
}

#[test]
fn exported_symbols_and_their_children_have_pivots_labels_and_markers() {
    let library = read(Options::new(), &hero()).unwrap();
    // Frames that look the same are one sprite.
    assert_eq!(names(&library), ["game.Hero", "game.Hero/2", "game.Hero.arm"]);
    let (clip, first) = (library.clip("game.Hero").unwrap(), &library[library.sprite("game.Hero").unwrap()]);
    assert_eq!((clip.frames().len(), clip.seconds(), clip.time_of("run").unwrap()), (4, 0.4, 0.2));
    assert_eq!(clip.section("idle").unwrap().frames(), &clip.frames()[..2]);
    assert_eq!(clip.section("run").unwrap().frames(), &clip.frames()[2..]);
    assert_eq!(first.bounds(), Rect::new([-12.0, -16.0], [66.0, 20.0]));
    assert_eq!(first.drawing().bounds(), Rect::new([-12.0, -16.0], [20.0, 20.0]));
    assert_eq!(first.point("point_hand").unwrap().to_array(), [3.0, 400.0]);
    assert_eq!(first.point("point_tip").unwrap().to_array(), [2.0, 10.0]);
    assert_eq!(first.hit_shapes().next().unwrap().1.bounds(), Rect::new([94.0, -8.0], [10.0, 10.0]));
    let arm = &library[library.sprite("game.Hero.arm").unwrap()];
    assert_eq!(arm.borders(), Borders { left: 2.0, top: 4.0, right: 6.0, bottom: 8.0 });
}

#[test]
fn anything_is_reached_by_its_path_or_its_id() {
    let library = read(Options::new().only(["game.Hero.arm.hand", "5"]), &hero()).unwrap();
    assert_eq!(library[library.sprite("game.Hero.arm.hand").unwrap()].pivot().to_array(), [6.0, 8.0]);
    // It has one frame of its own, and plays for as long as its child does.
    assert_eq!(library.clip("5").unwrap().frames().len(), 6);
    let all = read(Options::new().all_symbols().frames(0..1), &hero()).unwrap();
    assert_eq!(names(&all), ["1", "2", "4", "5", "game.Hero"]);
    let error = read(Options::new().only(["game.hero"]), &hero()).unwrap_err().to_string();
    assert!(
        error.starts_with("art/movie.swf: nothing is named `game.hero`; did you mean `game.Hero`"),
        "{error}"
    );
}

#[test]
fn a_range_and_a_rate_choose_frames_and_keep_the_speed() {
    let library = read(Options::new().only(["4"]).frames(1..6).frame_rate(5.0), &hero()).unwrap();
    let clip = library.clip("4").unwrap();
    let frames =
        clip.frames().iter().map(|frame| (library[frame.sprite].drawing().bounds().min.x, frame.seconds));
    assert_eq!(Vec::from_iter(frames), [(4.0, 0.2), (24.0, 0.2), (44.0, 0.1)]);
}

#[test]
fn compressed_movies_and_libraries_hold_the_same() {
    let mut library = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    library.start_file("library.swf", zip::write::SimpleFileOptions::default()).unwrap();
    library.write_all(&packed(&sampler(), Compression::Zlib)).unwrap();
    let files =
        [Compression::None, Compression::Zlib, Compression::Lzma].map(|kind| packed(&sampler(), kind));
    for bytes in files.into_iter().chain([library.finish().unwrap().into_inner()]) {
        let library = read(Options::new().frames(0..2), &bytes).unwrap();
        assert_eq!(names(&library), ["Walker", "Walker/1", "hero", "hero/1", "movie", "movie/1"]);
        assert_eq!(library.warnings(), []);
    }
}
