//! Fingerprints: their pinned values, what changes them, and what does not.
//!
//! Fingerprints are stored in files. If a pinned value changes, every such file goes stale.

mod primitives;
mod scene;

use std::collections::HashMap;

use glam::{Affine2, Vec2, vec2};
use spritekiln_vector::internal::{DrawingExt, Layer, Node, StrokeStyle};
use spritekiln_vector::{Color, ColorMap, Drawing, Group, Path, Rect, Stroke};

use self::scene::{Scene, rect_outline};

#[track_caller]
fn assert_all_differ(fingerprints: &[u64]) {
    let mut seen = HashMap::new();
    for (index, fingerprint) in fingerprints.iter().enumerate() {
        let earlier = seen.insert(fingerprint, index);
        assert_eq!(earlier, None, "variant {index} has the fingerprint of an earlier one");
    }
}

/// One number that pins many fingerprints.
fn combined(fingerprints: &[u64]) -> u64 {
    let bytes: Vec<u8> = fingerprints.iter().flat_map(|fingerprint| fingerprint.to_le_bytes()).collect();
    xxhash_rust::xxh3::xxh3_64(&bytes)
}

fn deferred(drawing: &Drawing) -> Drawing {
    let root = drawing.root();
    drawing.deferred(move || Ok(root.clone()))
}

fn wrapped(drawing: &Drawing, layer: Layer) -> Drawing {
    Drawing::from_root(Node::layer(Layer { children: vec![drawing.root()], ..layer }).unwrap())
}

fn dashed_line(offset: f32) -> u64 {
    let line = Path::new().move_to([0.0, 0.0]).line_to([50.0, 0.0]);
    // The backdrop keeps the bounds the same wherever the dashes fall.
    let backdrop = Path::rect(Rect::new([-10.0, -10.0], [70.0, 20.0]));
    let stroke = Stroke::new(2.0).dashed(&[6.0, 4.0], offset);
    let group = Group::new().fill(backdrop, Color::WHITE).stroke(line, stroke, Color::BLACK);
    Drawing::new(group).unwrap().fingerprint(Vec2::ZERO)
}

#[test]
fn a_drawing_with_every_feature_has_a_pinned_fingerprint() {
    assert_eq!(Scene::new().fingerprint(), 0xf313_4811_d094_dacf);
}

#[test]
fn each_field_of_a_scene_changes_the_fingerprint() {
    let fingerprints: Vec<u64> = scene::variants().iter().map(Scene::fingerprint).collect();
    assert_all_differ(&fingerprints);
    assert_eq!(combined(&fingerprints), 0x2ee3_576c_6d1c_c2c1, "a pinned value has changed");
}

#[test]
fn each_field_of_a_filter_primitive_changes_the_fingerprint() {
    let mut fingerprints = Vec::new();
    for primitive in primitives::variants() {
        let mut scene = Scene::new();
        scene.filter_step.primitive = primitive;
        fingerprints.push(scene.fingerprint());
    }
    assert_all_differ(&fingerprints);
    assert_eq!(combined(&fingerprints), 0x0ea1_1d52_c31c_4876, "a pinned value has changed");
}

#[test]
fn the_pivot_and_a_crop_change_the_fingerprint() {
    let drawing = Scene::new().drawing();
    let cropped = drawing.clone().cropped(Rect::new([-100.0, -100.0], [290.0, 300.0]));
    assert_all_differ(&[
        drawing.fingerprint(Vec2::ZERO),
        drawing.fingerprint(Vec2::X),
        drawing.fingerprint(Vec2::Y),
        cropped.fingerprint(Vec2::ZERO),
    ]);
}

#[test]
fn a_deferred_drawing_keeps_its_fingerprint_until_it_is_recoloured() {
    let drawing = Scene::new().drawing();
    let red = Color::hex(0xff0000);
    let maps = [
        ColorMap::new(),
        ColorMap::new().swap(Color::WHITE, red),
        ColorMap::new().swap(Color::BLACK, red),
        ColorMap::new().swap(Color::WHITE, Color::BLACK),
        ColorMap::new().swap(Color::WHITE, red).swap(Color::BLACK, red),
    ];
    let fingerprints = maps.map(|colors| deferred(&drawing).recolored(&colors).fingerprint(Vec2::ZERO));
    assert_eq!(fingerprints[0], drawing.fingerprint(Vec2::ZERO));
    assert_all_differ(&fingerprints);
    assert_eq!(combined(&fingerprints), 0x6eb3_c938_526f_d109, "a pinned value has changed");
}

#[test]
fn a_copy_in_another_place_or_in_a_plain_group_shares_the_fingerprint() {
    let drawing = Scene::new().drawing();
    let shift = vec2(300.0, -70.0);
    let moved = wrapped(&drawing, Layer { transform: Affine2::from_translation(shift), ..Layer::default() });
    assert_eq!(moved.fingerprint(shift), drawing.fingerprint(Vec2::ZERO));
}

#[test]
fn clips_that_cut_nothing_share_a_fingerprint() {
    let drawing = Scene::new().drawing();
    let [small_page, large_page] = [1000.0, 2000.0].map(|side| {
        let clip = Some(rect_outline(Rect::centered(Vec2::ZERO, [side, side])));
        wrapped(&drawing, Layer { clip, ..Layer::default() }).fingerprint(Vec2::ZERO)
    });
    assert_eq!(small_page, large_page);
}

#[test]
fn dash_offsets_share_a_fingerprint_only_if_they_are_whole_periods_apart() {
    assert_all_differ(&[0.0, 3.0, 3.001, -3.0].map(dashed_line));
    for offset in [13.0, -7.0, -27.0] {
        assert_eq!(dashed_line(offset), dashed_line(3.0), "{offset}");
    }
    for offset in [10.0, -10.0, -20.0] {
        assert_eq!(dashed_line(offset), dashed_line(0.0), "{offset}");
    }
}

#[test]
fn dashes_that_cannot_be_drawn_count_as_a_solid_stroke() {
    let solid = Scene { dashes: Vec::new(), dash_offset: 0.0, ..Scene::new() };
    let no_length = Scene { dashes: vec![0.0, 0.0], dash_offset: 5.0, ..Scene::new() };
    assert_eq!(no_length.fingerprint(), solid.fingerprint());

    let stroke = tiny_skia_path::Stroke::default();
    let plain = StrokeStyle::solid(stroke.clone());
    assert_eq!(format!("{:?}", StrokeStyle::dashed(stroke, &[0.0, 0.0], 5.0)), format!("{plain:?}"));
}
