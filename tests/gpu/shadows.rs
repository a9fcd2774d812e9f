//! The filter graphs that editors write for shadows, which are simplified before they are planned.

use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

const HARD_ALPHA: &str =
    r#"<feColorMatrix in="SourceAlpha" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="hard"/>"#;
const PURPLE: &str = r#"<feColorMatrix values="0 0 0 0 .5 0 0 0 0 .1 0 0 0 0 .9 0 0 0 .8 0"/>"#;
const CLEAR: &str = r#"<feFlood flood-opacity="0" result="clear"/>"#;
const MOVED_AND_BLURRED: &str = r#"<feOffset dx="2.5" dy="4"/><feGaussianBlur stdDeviation="3"/>"#;

fn drop_shadow() -> String {
    format!(
        r#"{CLEAR}{HARD_ALPHA}{MOVED_AND_BLURRED}{PURPLE}<feBlend in2="clear" result="shadow"/><feBlend in="SourceGraphic" in2="shadow"/>"#
    )
}

fn inner_shadow() -> String {
    format!(
        r#"{CLEAR}<feBlend in="SourceGraphic" in2="clear" result="shape"/>{HARD_ALPHA}{MOVED_AND_BLURRED}<feComposite in2="hard" operator="arithmetic" k2="-1" k3="1"/>{PURPLE}<feBlend in2="shape"/>"#
    )
}

fn flooded_shadow() -> String {
    format!(
        r#"<feFlood flood-color="cadetblue" flood-opacity=".7"/><feComposite in2="SourceGraphic" operator="in"/>{MOVED_AND_BLURRED}<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>"#
    )
}

fn scene(side: u32, space: &str, primitives: &str, groups: &str) -> String {
    let region = format!(r#"filterUnits="userSpaceOnUse" x="0" y="0" width="{side}" height="{side}""#);
    document(
        side,
        &format!(
            r#"<filter id="f" {region} color-interpolation-filters="{space}">{primitives}</filter>{groups}"#
        ),
    )
}

#[test]
fn simplified_shadows_match_resvg() {
    // resvg keeps linear light in 8 bits, so it is no oracle for dark colours.
    let lone = r#"<rect x="12" y="12" width="30" height="24" fill="tan" fill-opacity=".7"/>"#;
    let pair = format!(r#"{lone}<rect x="30" y="28" width="20" height="20" fill="plum"/>"#);
    // Its mask keeps it from being drawn as a silhouette.
    let masked = format!(
        r#"<mask id="m"><rect width="36" height="64" fill="white"/></mask><g mask="url(#m)">{lone}</g>"#
    );
    let cut_by_the_region = r#"<rect x="-20" y="20" width="50" height="20" fill="skyblue"/>"#;
    for mut gpu in gpus() {
        for primitives in [drop_shadow(), inner_shadow(), flooded_shadow()] {
            for space in ["sRGB", "linearRGB"] {
                for shapes in [lone, &pair, &masked, cut_by_the_region] {
                    let source =
                        scene(64, space, &primitives, &format!(r#"<g filter="url(#f)">{shapes}</g>"#));
                    assert_alike(
                        "shadow",
                        &oracle(&source, 1.0, 4),
                        &gpu.page(&source, 1.0),
                        Tolerance::within(8),
                    );
                }
            }
        }
    }
}

#[test]
fn a_shadow_costs_what_its_shape_reaches_and_not_its_region() {
    let discs: String = (0..20)
        .map(|disc| format!(r#"<circle cx="{}" cy="40" r="6" filter="url(#f)"/>"#, 20 + disc * 24))
        .collect();
    let bake = |gpu: &mut crate::gpu::Gpu, source: String| {
        let mut library = Library::new();
        library.add(svg::Options::new().page("page").parse(source).unwrap()).unwrap();
        gpu.headless.bake(&library, 1.0).unwrap()
    };
    for mut gpu in gpus() {
        let plain = bake(&mut gpu, document(512, r#"<rect width="512" height="512"/>"#));
        let shadowed = bake(&mut gpu, scene(512, "sRGB", &drop_shadow(), &discs));
        // The silhouettes, their shifted copies and the blur's two passes are shared by all the discs.
        assert!(shadowed.passes <= plain.passes + 4, "{shadowed:?}");
        assert!(shadowed.bytes_stored < 2 * plain.bytes_stored, "{shadowed:?}");
    }
}

#[test]
fn steps_that_share_an_input_do_not_multiply_the_work() {
    let doubled = "<feMerge><feMergeNode/><feMergeNode/></feMerge>".repeat(40);
    let source =
        scene(16, "sRGB", &doubled, r#"<rect width="8" height="16" fill-opacity=".1" filter="url(#f)"/>"#);
    for mut gpu in gpus() {
        let image = gpu.page(&source, 1.0);
        assert!(image[(4, 8)][3] >= 254 && image[(12, 8)][3] == 0, "{:?}", image[(4, 8)]);
    }
}
