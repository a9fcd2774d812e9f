//! Files without names, and what is reported of content that is not drawn.

use spritekiln_import::svg::{self, Options};

use crate::*;

#[test]
fn a_file_without_names_is_one_uncropped_sprite() {
    let source = document(r#"<circle r="20" stroke="red" stroke-width="10"/>"#);
    let art = Options::new().file_name("art/ball.svg").parse(source).unwrap();
    assert_near(asset(&art, "ball").size(), [125.0, 125.0]);
}

#[test]
fn groups_and_clusters_of_shapes_split_a_file() {
    let source = document(
        r#"<g transform="scale(2)"><g><rect width="5" height="5"/></g><g><rect x="3" width="6" height="6"/></g>
           <rect y="20" width="5" height="5"/><rect y="40" width="2" height="2"/><rect x="5" y="20" width="5" height="5"/></g>"#,
    );
    let art = Options::new().split_groups().parse(source).unwrap();
    assert_eq!(names(&art), ["svg_0", "svg_1", "svg_2", "svg_3"]);
    for (name, size) in [("svg_1", [12.0, 12.0]), ("svg_2", [20.0, 10.0]), ("svg_3", [4.0, 4.0])] {
        assert_near(asset(&art, name).size(), size);
    }
}

#[test]
fn a_grid_skips_empty_cells_and_trims_the_others() {
    let source = document(r#"<rect x="40" y="10" width="20" height="10"/><circle cx="75" cy="75" r="5"/>"#);
    let art = Options::new().grid([50.0, 50.0]).parse(&source).unwrap();
    assert_eq!(names(&art), ["svg_0", "svg_1", "svg_3"]);
    assert_near(asset(&art, "svg_1").size(), [50.0, 50.0]);
    assert_near(asset(&art, "svg_1").drawing().bounds().size(), [10.0, 10.0]);
    assert_says(Options::new().grid([0.01, 0.01]).parse(&source).unwrap_err(), &["limit", "cells"]);
}

#[test]
fn what_is_not_drawn_is_a_warning_that_names_the_element() {
    let cases = [
        (r##"<rect id="a" width="5" height="5" fill="url(#gone)"/>"##, ["<rect id=\"a\">", "`gone`"]),
        ("\n<path d=\"M0 0H5V5 oops\"/>", ["<path> on line 2", "path data"]),
        (r#"<rect width="5" height="5"><animate attributeName="x"/></rect>"#, ["<animate>", "not played"]),
        (r##"<use href="parts.svg#arm"/>"##, ["<use>", "another file"]),
        (r#"<text font-family="Quill">Hi</text>"#, ["Quill", "no font"]),
        (
            r#"<image width="5" height="5" href="data:image/png;base64,iVBORw0KGgo="/>"#,
            ["image/png", "left out"],
        ),
    ];
    for (body, parts) in cases {
        assert_says(warnings(&svg::parse(document(body)).unwrap()), &parts);
    }
}

#[test]
fn damaged_files_never_panic() {
    let samples = [
        include_str!("fixtures/inkscape.svg"),
        include_str!("fixtures/figma.svg"),
        include_str!("fixtures/illustrator.svg"),
    ];
    let scraps = ["1e38", "-", "0", "é", "\"", "<g>", "/", " id=\"pivot\"", "NaN", "<symbol id=\"s\"/>"];
    let mut random = fastrand::Rng::with_seed(9);
    let mut loaded = 0;
    for round in 0..1500 {
        let mut text = samples[round % samples.len()].to_owned();
        for _ in 0..random.usize(1..4) {
            let at = text.floor_char_boundary(random.usize(..text.len()));
            text.insert_str(at, scraps[random.usize(..scraps.len())]);
        }
        let options = [
            Options::new().numbered_clips(),
            Options::new().split_groups(),
            Options::new().layer_clip("svg"),
        ];
        if options[round / 3 % 3].parse(text).is_ok() {
            loaded += 1;
        }
    }
    assert!(loaded > 100, "{loaded}");
}
