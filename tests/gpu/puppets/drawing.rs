//! A pose is drawn as any sprite is.

use std::f32::consts::FRAC_PI_2;

use super::*;
use crate::art::{BLUE, GREEN, RED, square};
use crate::compare::{EXACT, assert_alike};
use crate::gpu::gpus;

const YELLOW: Color = Color::hex(0xffff00);

fn camera() -> Camera {
    Camera::with_scale(1.0, [200, 200])
}

fn color_at(image: &RgbaImage, x: u32, y: u32) -> Color {
    image[(x, y)].0.into()
}

#[test]
fn a_pose_is_placed_mirrored_tinted_and_flashed_as_one() {
    let (library, puppet) = puppet_of(&figure([100, 100]));
    for mut gpu in gpus() {
        let sprite = Sprite::new(puppet.at(0.0)).at([200.0, 0.0]).flipped_x(true);
        let image = picture(&mut gpu, &library, [sprite], camera());
        assert_eq!([60, 75, 140].map(|x| color_at(&image, x, 80)), [YELLOW, GREEN, Color::TRANSPARENT]);

        let sprite = Sprite::new(puppet.at(0.0)).at([150.0, 0.0]).rotated(FRAC_PI_2).scaled(0.5);
        let image = picture(&mut gpu, &library, [sprite.tinted(GREEN).flashed(BLUE)], camera());
        assert_eq!(color_at(&image, 110, 70), Color::hex(0x00ffff));
        assert_eq!(color_at(&image, 100, 50), BLUE);
    }
}

#[test]
fn a_swapped_sprite_takes_a_parts_pivot_and_its_place_in_the_order() {
    let (mut library, puppet) = puppet_of(&figure([100, 100]));
    let blade = Group::new().fill(Path::rect(Rect::new([-20.0, 0.0], [60.0, 10.0])), Color::WHITE);
    let blade =
        library.insert("blade", Asset::new(Drawing::new(blade).unwrap()).with_origin(Vec2::ZERO)).unwrap();
    let gem = library.insert("gem", Drawing::new(square(4.0, BLUE)).unwrap()).unwrap();
    let [arm, tip] = ["arm", "point_tip"].map(|name| puppet.part(name).unwrap());
    let pose = puppet.at(1.0).swapped(arm, blade).swapped(tip, gem);
    for mut gpu in gpus() {
        for is_flipped in [false, true] {
            let sprite =
                Sprite::new(&pose).at([if is_flipped { 200.0 } else { 0.0 }, 0.0]).flipped_x(is_flipped);
            let image = picture(&mut gpu, &library, [sprite], camera());
            let color = |x: u32, y: u32| color_at(&image, if is_flipped { 199 - x } else { x }, y);
            // The blade points down from 130, 80. It covers 120 to 130 across, and 60 to 120 down.
            assert_eq!([color(120, 60), color(129, 119)], [Color::WHITE; 2]);
            assert_eq!([color(119, 60), color(120, 59), color(131, 90)], [Color::TRANSPARENT; 3]);
            // It is over the body, and under the hand and the gem.
            assert_eq!([color(119, 90), color(120, 90)], [RED, Color::WHITE]);
            assert_eq!([color(127, 110), color(122, 116)], [YELLOW, BLUE]);
        }
    }
}

#[test]
fn a_part_that_only_one_pose_has_fades_and_a_tint_reaches_one_part() {
    let early = with(block([0.0, 0.0, 10.0, 10.0]), json!({"nm": "early", "ip": 0, "op": 10}));
    let late = with(block([20.0, 0.0, 10.0, 10.0]), json!({"nm": "late", "ip": 10, "op": 20}));
    let always = with(block([40.0, 0.0, 10.0, 10.0]), json!({"nm": "always"}));
    let (library, puppet) = puppet_of(&animation(json!([early, late, always])));
    let pose =
        puppet.at(0.0).blended(puppet.at(1.0), 0.25).tinted(puppet.part("always").unwrap(), Color::BLACK);
    for mut gpu in gpus() {
        let image = picture(&mut gpu, &library, [Sprite::new(&pose)], camera());
        assert_eq!([5, 25, 45].map(|x| image[(x, 5)].0), [[255, 0, 0, 191], [255, 0, 0, 64], [0, 0, 0, 255]]);
    }
}

#[test]
fn puppets_are_sorted_whole_by_their_pivots_and_their_layers() {
    let (mut library, puppet) = puppet_of(&figure([100, 100]));
    let wall = library.insert("wall", Drawing::new(square(400.0, Color::WHITE)).unwrap()).unwrap();
    let at = |y: f32| Sprite::new(puppet.at(0.0)).at([y, y]);
    for mut gpu in gpus() {
        let mut in_order = DrawList::new();
        in_order.push(at(-4.0));
        in_order.push(Sprite::new(wall).at([0.0, 0.0]).tinted(Color::WHITE.with_alpha(0.5)));
        in_order.extend([at(4.0), at(8.0), at(-9.0)]);
        let mut sorted = DrawList::new();
        sorted.push(at(-9.0).layer(1));
        sorted.y_sorted(|list| {
            list.extend([at(8.0), at(-4.0), at(4.0)]);
            list.push(Sprite::new(wall).at([0.0, 0.0]).tinted(Color::WHITE.with_alpha(0.5)));
        });
        gpu.headless.bake(&library, 1.0).unwrap();
        let [expected, actual] =
            [in_order, sorted].map(|list| gpu.headless.render(&list, &camera(), Color::BLACK).unwrap());
        assert_alike("sorted-puppets", &expected, &actual, EXACT);
        assert_eq!(gpu.headless.stats().draw_calls, 1);
    }
}

#[test]
fn the_edge_of_the_composition_cuts_a_part_at_any_angle() {
    let slide = moving(json!([-40, 0]), json!([40, 0]), json!({}));
    let (library, puppet) =
        puppet_of(&animation(json!([with(block([0.0, -50.0, 64.0, 200.0]), json!({"ks": {"p": slide}}))])));
    assert_eq!(live_reasons(&puppet), [""; 0]);
    for mut gpu in gpus() {
        for (seconds, width) in [(0.0, 24.0), (0.25, 44.0), (0.45, 60.0), (0.875, 34.0)] {
            for radians in [0.0, 0.6] {
                let sprite = Sprite::new(puppet.at(seconds)).at([80.0, 40.0]).rotated(radians);
                let painted = crate::compare::coverage(&picture(&mut gpu, &library, [sprite], camera()));
                assert!((painted / 64.0 - width).abs() < 0.3, "{painted} at {seconds} s and {radians}");
            }
        }
    }
}

#[test]
fn a_part_that_jumps_out_of_the_composition_is_not_drawn() {
    for [before, after] in [[20, 100], [100, 20]] {
        let jump = moving(json!([before, 0]), json!([after, 0]), json!({"h": 1}));
        let (_, puppet) =
            puppet_of(&animation(json!([with(block([0.0, 9.0, 9.0, 9.0]), json!({"ks": {"p": jump}}))])));
        let counts = [0.5, 1.5].map(|seconds| puppet.at(seconds).sprites().len());
        assert_eq!(counts, [before, after].map(|x| usize::from(x < 64)));
    }
}

#[test]
fn a_backdrop_reaches_the_edge_of_the_composition_at_any_zoom() {
    let backdrop =
        json!({"ty": 1, "sc": "#00ff00", "sw": 100, "sh": 100, "ks": {"p": still([-10.3, -20.6])}});
    let source = with(animation(json!([backdrop])), json!({"w": 63, "h": 45})).to_string();
    let library = read(Options::new().puppets(), source).unwrap();
    let sprite = Sprite::new(library.puppet("wave").unwrap().at(0.0)).at([31.5, 22.5]);
    for mut gpu in gpus() {
        for zoom in [1.0, 2.0, 3.0] {
            let camera = Camera::with_scale(zoom, (vec2(63.0, 45.0) * zoom).as_uvec2());
            let image = picture(&mut gpu, &library, [sprite.clone()], camera);
            assert!(image.pixels().all(|pixel| pixel.0 == [0, 255, 0, 255]), "at {zoom}");
        }
    }
}

/// This is the figure in docs/puppets.md.
#[test]
fn parts_that_abut_let_at_most_a_quarter_of_the_background_through() {
    let half = |name: &str, x: f64| with(block([x, 0.0, 20.0, 20.0]), json!({"nm": name}));
    let (library, puppet) = puppet_of(&animation(json!([half("left", 0.0), half("right", 20.0)])));
    for mut gpu in gpus() {
        let least_alpha = |x: f32| {
            let image = picture(&mut gpu, &library, [Sprite::new(puppet.at(0.0)).at([x, 0.0])], camera());
            (5..35).map(|x| image[(x, 10)][3]).min().unwrap()
        };
        let alphas = [0.0, 0.25, 0.5, 0.75].map(least_alpha);
        assert!(
            alphas.iter().zip([255, 207, 191, 207]).all(|(alpha, wanted)| alpha.abs_diff(wanted) <= 1),
            "{alphas:?}"
        );
    }
}
