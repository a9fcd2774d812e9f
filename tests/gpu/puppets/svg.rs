//! Puppets from the named groups of an SVG.

use std::f32::consts::FRAC_PI_2;

use super::*;
use crate::art::document;
use crate::compare::{ROUNDING, assert_alike, oracle};
use crate::gpu::gpus;

/// A crane, with its jib turned by some degrees. Its markers have no paint, so that resvg leaves them out too.
fn crane(degrees: i32, jib_style: &str) -> String {
    let body = format!(
        r#"<g id="crane" transform="translate(10 50)"><circle id="pivot" r="1" fill="none"/>
        <rect x="-4" y="-40" width="8" height="40" fill="red"/>
        <g id="jib" transform="translate(0 -40) rotate({degrees})" {jib_style}><circle id="pivot_2" r="1" fill="none"/>
            <rect y="-2" width="40" height="4" fill="lime"/>
            <g id="hook" transform="translate(36)"><circle id="pivot_3" r="1" fill="none"/>
                <rect x="-3" y="-3" width="6" height="8" fill="blue"/>
                <circle id="point_load" cy="5" r="1" fill="none"/>
                <rect id="hitbox" x="-3" y="-3" width="6" height="8" fill="none"/>
            </g>
        </g>
        <rect x="-6" y="-24" width="12" height="6" fill="yellow"/></g>"#
    );
    document(64, &body)
}

fn load(source: &str) -> (Library, Puppet) {
    let mut library = Library::new();
    library.add(spritekiln::svg::Options::new().puppets().parse(source).unwrap()).unwrap();
    let puppet = library.puppet("crane").unwrap();
    (library, puppet)
}

#[test]
fn named_groups_turn_around_their_pivots_and_keep_their_order() {
    let (library, puppet) = load(&crane(0, ""));
    assert_eq!(library.warnings(), []);
    assert_eq!(Vec::from_iter(puppet.names()), ["jib", "hook", "point_load"]);
    let [jib, load] = ["jib", "point_load"].map(|name| puppet.part(name).unwrap());
    assert_near(puppet.at(0.0).point(load), [36.0, -35.0]);
    let lowered = puppet.at(0.0).turned(jib, FRAC_PI_2);
    assert_near(lowered.point(load), [-5.0, -4.0]);
    assert_near(Some(lowered.hit_shapes()[0].1.bounds().min), [-5.0, -7.0]);
    for mut gpu in gpus() {
        for (degrees, pose) in [(0, puppet.at(0.0)), (90, lowered.clone())] {
            let image = picture(
                &mut gpu,
                &library,
                [Sprite::new(pose).at([10.0, 50.0])],
                Camera::with_scale(2.0, [128; 2]),
            );
            assert_alike("puppet-crane", &oracle(&crane(degrees, ""), 2.0, 1), &image, ROUNDING);
        }
    }
}

#[test]
fn a_translucent_or_masked_group_stays_one_picture_with_a_warning() {
    let mask = r#"<mask id="m" maskUnits="userSpaceOnUse" y="-9"><path d="M-9-9h60v30h-60z" fill="gray"/></mask></svg>"#;
    let masked = crane(0, r#"mask="url(#m)""#).replace("</svg>", mask);
    for (source, bond) in [(crane(0, r#"opacity="0.5""#), "an opacity"), (masked, "a mask")] {
        let (library, puppet) = load(&source);
        let [warning] = library.warnings() else { panic!("{:?}", library.warnings()) };
        assert!(warning.cause.contains("`jib`") && warning.cause.starts_with(bond), "{warning}");
        for mut gpu in gpus() {
            let sprite = Sprite::new(puppet.at(0.0)).at([10.0, 50.0]);
            let image = picture(&mut gpu, &library, [sprite], Camera::with_scale(2.0, [128; 2]));
            assert_alike("puppet-faint-crane", &oracle(&source, 2.0, 1), &image, ROUNDING);
        }
    }
}
