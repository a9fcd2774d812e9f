//! Names, pivots, markers and clips, as each editor saves them.

use spritekiln_core::internal::DrawingExt;
use spritekiln_core::{HitShape, Library};
use spritekiln_import::svg::{self, Options, Units};

use crate::*;

const INKSCAPE: &str = include_str!("fixtures/inkscape.svg");
const ILLUSTRATOR: &str = include_str!("fixtures/illustrator.svg");
const FIGMA: &str = include_str!("fixtures/figma.svg");
const AFFINITY: &str = include_str!("fixtures/affinity.svg");

fn in_user_units() -> Options {
    Options::new().units(Units::ViewBox)
}

fn frames(art: Art, clip: &str) -> Vec<String> {
    let mut library = Library::new();
    library.add(art).unwrap();
    library
        .clip(clip)
        .unwrap()
        .frames()
        .iter()
        .map(|frame| library.name(frame.sprite).unwrap().to_owned())
        .collect()
}

#[test]
fn n1_a_label_is_a_name_and_a_slip_gets_a_suggestion() {
    let art = svg::parse(INKSCAPE).unwrap();
    assert_eq!((names(&art), warnings(&art).as_str()), (vec!["hero", "gun", "left", "key"], ""));
    assert_says(
        Options::new().only(["heor"]).parse(INKSCAPE).unwrap_err(),
        &["`heor`", "did you mean `hero`"],
    );
    let mut library = Library::new();
    library.add(art).unwrap();
    assert_says(library.sprite("heor").unwrap_err(), &["did you mean `hero`"]);
}

#[test]
fn n2_the_rotation_centre_is_the_pivot() {
    assert_near(asset(&in_user_units().parse(INKSCAPE).unwrap(), "hero").pivot(), [5.0, 16.0]);
    assert_near(
        asset(&Options::new().units(Units::PageWidth(256.0)).parse(INKSCAPE).unwrap(), "hero").pivot(),
        [10.0, 32.0],
    );
}

#[test]
fn n3_millimetres_are_css_pixels_unless_the_caller_says_otherwise() {
    let source = r#"<svg xmlns="http://www.w3.org/2000/svg" width="64mm" height="64mm" viewBox="0 0 64 64"><rect width="64" height="64"/></svg>"#;
    for (units, side) in [(Units::Pixels, 241.89), (Units::ViewBox, 64.0), (Units::PageHeight(10.0), 10.0)] {
        assert_near(asset(&Options::new().units(units).parse(source).unwrap(), "svg").size(), [side; 2]);
    }
}

#[test]
fn markers_are_read_and_not_drawn() {
    let art = in_user_units().parse(INKSCAPE).unwrap();
    let gun = asset(&art, "gun");
    assert_near(gun.size(), [20.0, 10.0]);
    assert_near(gun.pivot(), [2.0, 8.0]);
    assert_near(gun.point("point_muzzle").unwrap(), [18.0, -5.0]);
    let shapes: Vec<_> = gun.hit_shapes().collect();
    let [
        ("hitbox", HitShape::Rect(rect)),
        ("hitbox_head", HitShape::Circle { center, radius }),
        ("hitbox_blade", blade),
    ] = shapes[..]
    else {
        panic!("{shapes:?}");
    };
    assert_near(rect.min, [-4.0, -8.0]);
    assert_near(*center + *radius, [18.0, 1.0]);
    assert!(blade.contains([1.0, 1.0]) && !blade.contains([8.0, 5.0]));
}

#[test]
fn a_pivot_in_code_wins_and_the_markers_follow_it() {
    let art = in_user_units().pivot("gun", [0.0, 0.0]).parse(INKSCAPE).unwrap();
    assert_near(asset(&art, "gun").point("point_muzzle").unwrap(), [20.0, 3.0]);
}

#[test]
fn a_symbol_is_whole_and_has_its_pivot() {
    let art = in_user_units().parse(INKSCAPE).unwrap();
    assert_near(asset(&art, "key").size(), [8.0, 8.0]);
    assert_near(asset(&art, "key").pivot(), [0.0, 4.0]);
}

#[test]
fn any_element_can_be_asked_for() {
    let art = in_user_units().only(["belt", "g812", "secret", "rect911", "path77"]).parse(INKSCAPE).unwrap();
    for (name, size) in
        [("belt", [40.0, 3.0]), ("g812", [40.0, 20.0]), ("secret", [5.0, 5.0]), ("path77", [8.0, 8.0])]
    {
        assert_near(asset(&art, name).size(), size);
    }
    assert_near(asset(&art, "rect911").drawing().bounds().min, [10.0, 30.0]);
}

#[test]
fn layers_make_a_clip_with_one_pivot() {
    let art = in_user_units().layer_clip("walk").parse(INKSCAPE).unwrap();
    assert_eq!(names(&art), ["hero", "gun", "key", "walk/0", "walk/1"]);
    assert_near(asset(&art, "walk/0").pivot(), [15.0, 10.0]);
    assert_near(asset(&art, "walk/1").pivot(), [5.0, 10.0]);
    assert_eq!(frames(art, "walk"), ["walk/0", "walk/1"]);
}

#[test]
fn illustrator_ids_are_unescaped_and_clashes_reported() {
    let art = svg::parse(ILLUSTRATOR).unwrap();
    assert_eq!(names(&art), ["1up", "big_tree", "old oak", "coin", "coin_1_"]);
    assert_says(warnings(&art), &["coin", "same name", "`coin_1_`"]);
    let art = Options::new().only(["big tree", "ghost"]).parse(ILLUSTRATOR).unwrap();
    assert_near(asset(&art, "big tree").size(), [10.0, 30.0]);
    assert_near(asset(&art, "ghost").size(), [7.0, 7.0]);
}

#[test]
fn figma_numbers_are_frames_only_on_request() {
    let art = svg::parse(FIGMA).unwrap();
    assert_eq!(names(&art), ["épée", "run_10", "run_2", "run_0", "rock", "rock_2"]);
    assert_near(asset(&art, "épée").pivot(), [5.0, 25.0]);
    let mut library = Library::new();
    library.add(art).unwrap();
    assert_eq!(library.clips().count(), 0);
    assert_eq!(
        frames(Options::new().numbered_clips().parse(FIGMA).unwrap(), "run"),
        ["run_0", "run_2", "run_10"]
    );
}

#[test]
fn a_clip_loops_at_its_frame_rate() {
    let mut library = Library::new();
    library.add(Options::new().numbered_clips().frame_rate(10.0).parse(FIGMA).unwrap()).unwrap();
    let clip = library.clip("run").unwrap();
    let shown = [0.05, 0.15, 0.25, 0.35, -0.05].map(|seconds| library.name(clip.sprite_at(seconds)).unwrap());
    assert_eq!(shown, ["run_0", "run_2", "run_10", "run_0", "run_10"]);
    assert!(Options::new().numbered_clips().frame_rate(0.0).parse(FIGMA).is_err());
}

#[test]
fn affinity_artboards_are_not_sprites() {
    let art = svg::parse(AFFINITY).unwrap();
    assert_eq!(names(&art), ["red door", "crate", "crate1"]);
    assert_near(asset(&art, "red door").size(), [20.0, 40.0]);
}

#[test]
fn figmas_wide_colours_match_the_plain_ones_before_them() {
    let art = |wide: &str| {
        let style = |name: &str| format!("{name}:#0EC8A9;{}{name}-opacity:0.5", wide.replace("NAME", name));
        let stop = style("stop-color").replace("color-opacity", "opacity");
        let body = format!(
            r##"<linearGradient id="g"><stop style="{stop}"/><stop offset="1"/></linearGradient>
            <g id="a"><rect width="9" height="9" style="{};{}"/><circle r="4" fill="url(#g)"/></g>"##,
            style("fill"),
            style("stroke")
        );
        spritekiln_import::svg::parse(document(&body)).unwrap()
    };
    let node_tree = |art: &Art| format!("{:?}", asset(art, "a").drawing().root());
    let plain = art("");
    let wide = art("NAME:color(display-p3 0.3594 0.7727 0.6675);");
    assert_eq!((node_tree(&wide), warnings(&wide)), (node_tree(&plain), String::new()));
    assert_ne!(node_tree(&art("NAME:red;")), node_tree(&plain));
    assert_says(warnings(&art("NAME:oklch(1 2);")), &["stop-color", "not a colour"]);
}
