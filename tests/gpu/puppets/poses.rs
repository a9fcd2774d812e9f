//! Blends, turns, aiming and points, against transforms worked out by hand.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use spritekiln::glam::Affine2;

use super::*;

const UPRIGHT: [i32; 2] = [100, 100];
const MIRRORED: [i32; 2] = [-100, 100];

fn parts<const N: usize>(puppet: &Puppet, names: [&str; N]) -> [PartId; N] {
    names.map(|name| puppet.part(name).unwrap())
}

#[test]
fn points_and_transforms_follow_their_parents() {
    let (_, puppet) = puppet_of(&figure(UPRIGHT));
    let [hand, tip] = parts(&puppet, ["hand", "point_tip"]);
    assert_near(puppet.at(0.0).point(hand), [140.0, 80.0]);
    assert_near(puppet.at(0.0).point(tip), [146.0, 88.0]);
    assert_near(puppet.at(1.0).point(tip), [122.0, 116.0]);
    let quarter_turn = Affine2::from_cols_array(&[0.0, 1.0, -1.0, 0.0, 130.0, 110.0]);
    assert!(puppet.at(1.0).transform(hand).unwrap().abs_diff_eq(quarter_turn, 1e-4));

    let (_, mirrored) = puppet_of(&figure(MIRRORED));
    assert_near(mirrored.at(0.0).point(tip), [54.0, 88.0]);
    assert_near(mirrored.at(1.0).point(tip), [118.0, 116.0]);
}

#[test]
fn a_parts_pivot_is_its_anchor() {
    let transform = json!({"a": still([10, 4]), "p": still([30, 30]), "s": still([200, 200])});
    let (_, puppet) =
        puppet_of(&animation(json!([with(block([10.0, 0.0, 8.0, 8.0]), json!({"ks": transform}))])));
    let [art] = parts(&puppet, ["art"]);
    assert_near(puppet.at(0.0).point(art), [30.0, 30.0]);
    let turned = puppet.at(0.0).turned(art, FRAC_PI_2).bounds();
    assert_near(Some(turned.min), [22.0, 30.0]);
    assert_near(Some(turned.max), [38.0, 46.0]);
}

#[test]
fn a_cross_fade_turns_each_bone_part_of_the_way() {
    for (scale, side) in [(UPRIGHT, 1.0), (MIRRORED, -1.0)] {
        let (_, puppet) = puppet_of(&figure(scale));
        let [hand] = parts(&puppet, ["hand"]);
        let blend = |weight: f32| puppet.at(0.0).blended(puppet.at(1.0), weight);
        // The arm keeps its length, where a blend of matrices would shorten it.
        let reach = 30.0 * FRAC_1_SQRT_2;
        assert_near(blend(0.5).point(hand), [110.0 + side * (10.0 + reach), 80.0 + reach]);
        let far_reach = 15.0 * 3f32.sqrt();
        assert_near(blend(1.0 / 3.0).point(hand), [320.0 / 3.0 + side * (10.0 + far_reach), 95.0]);
        assert_near(blend(2.0 / 3.0).point(hand), [340.0 / 3.0 + side * 25.0, 80.0 + far_reach]);
        assert_near(blend(-1.0).point(hand), [100.0 + side * 40.0, 80.0]);
        assert_near(blend(7.0).point(hand), [120.0 + side * 10.0, 110.0]);
        assert_eq!(blend(0.5).sprites(), puppet.at(0.0).sprites());
    }
}

#[test]
fn a_blend_takes_the_shorter_way_round_and_joins_puppets_of_two_files() {
    let turned_by = |degrees: i32| {
        let tip = json!({"ty": 3, "nm": "tip", "parent": 1, "ks": {"p": still([10, 0])}});
        puppet_of(&animation(json!([tip, {"ty": 3, "nm": "dial", "ind": 1, "ks": {"r": still(degrees)}}]))).1
    };
    let [one, other] = [170, -170].map(turned_by);
    assert_near(one.at(0.0).blended(other.at(0.0), 0.5).point(one.part("tip").unwrap()), [-10.0, 0.0]);
}

#[test]
fn an_overlay_changes_only_its_branch() {
    let (_, puppet) = puppet_of(&figure(UPRIGHT));
    let [body, arm, hand, leg] = parts(&puppet, ["body", "arm", "hand", "leg"]);
    let pose = puppet.at(0.0).overlaid(arm, puppet.at(1.0), 1.0);
    assert_near(pose.point(body), [100.0, 100.0]);
    assert_near(pose.point(hand), [110.0, 110.0]);
    assert_near(pose.transform(leg).map(|leg| leg.y_axis), [0.0, 1.0]);
    assert_eq!(pose.sprites(), puppet.at(0.0).sprites());

    let legs = puppet.at(1.0).overlaid(leg, puppet.at(0.0), 0.5);
    assert_near(legs.transform(leg).map(|leg| leg.y_axis), [-0.5, 3f32.sqrt() / 2.0]);
    assert_near(legs.point(hand), [130.0, 110.0]);
}

#[test]
fn turns_and_moves_are_in_the_puppets_space_even_under_a_mirrored_parent() {
    for (scale, side) in [(UPRIGHT, 1.0), (MIRRORED, -1.0)] {
        let (_, puppet) = puppet_of(&figure(scale));
        let [arm, hand] = parts(&puppet, ["arm", "hand"]);
        let shoulder = 100.0 + side * 10.0;
        // Clockwise takes an arm that points right down, and one that points left up.
        assert_near(puppet.at(0.0).turned(arm, FRAC_PI_2).point(hand), [shoulder, 80.0 + side * 30.0]);
        assert_near(puppet.at(0.0).moved(arm, [3.0, 4.0]).point(hand), [shoulder + side * 30.0 + 3.0, 84.0]);
        assert_near(puppet.at(0.0).scaled(arm, 0.5).point(hand), [shoulder + side * 15.0, 80.0]);
    }
}

#[test]
fn aiming_puts_the_tip_on_the_line_to_the_target() {
    let mut random = fastrand::Rng::with_seed(1);
    for scale in [UPRIGHT, MIRRORED, [150, -60]] {
        let (_, puppet) = puppet_of(&figure(scale));
        let [arm, tip] = parts(&puppet, ["arm", "point_tip"]);
        for _ in 0..100 {
            let target = vec2(random.f32(), random.f32()) * 400.0 - 100.0;
            let pose = puppet.at(random.f32() * 2.0).aimed(arm, tip, target);
            let shoulder = pose.point(arm).unwrap();
            let direction = (pose.point(tip).unwrap() - shoulder).normalize();
            assert!(direction.abs_diff_eq((target - shoulder).normalize(), 1e-3), "{scale:?} at {target}");
        }
    }
    let (_, puppet) = puppet_of(&figure(UPRIGHT));
    let [arm, tip] = parts(&puppet, ["arm", "point_tip"]);
    assert_near(puppet.at(0.0).aimed(arm, tip, [110.0, 0.0]).point(tip), [110.0, 80.0 - 36f32.hypot(8.0)]);
}

#[test]
fn a_flipped_sprite_aims_at_a_point_of_the_world() {
    let (_, puppet) = puppet_of(&figure(UPRIGHT));
    let [arm, hand] = parts(&puppet, ["arm", "hand"]);
    let to_world = Sprite::new(puppet.at(0.0)).at([500.0, 0.0]).scaled(2.0).flipped_x(true).transform();
    // The shoulder is at 280, 160, and the target is 3 to the left of it for every 4 down.
    let target = to_world.inverse().transform_point2(vec2(250.0, 200.0));
    let point = puppet.at(0.0).aimed(arm, hand, target).point(hand);
    assert_near(point.map(|point| to_world.transform_point2(point)), [244.0, 208.0]);
}

#[test]
fn hit_shapes_follow_the_pose_and_go_with_a_hidden_part() {
    let (_, puppet) = puppet_of(&figure(UPRIGHT));
    let [arm] = parts(&puppet, ["arm"]);
    let [(name, shape)] = &puppet.at(0.0).turned(arm, FRAC_PI_2).hit_shapes()[..] else { panic!() };
    assert_eq!(name, "hitbox_fist");
    assert_near(Some(shape.bounds().min), [105.0, 105.0]);
    assert_near(Some(shape.bounds().max), [115.0, 115.0]);
    let hidden = puppet.at(0.0).hidden(arm);
    assert!(hidden.hit_shapes().is_empty());
    assert_eq!(hidden.sprites(), puppet.at(0.0).sprites()[..2]);
}

#[test]
fn motion_is_smooth_between_frames() {
    // With x at thirds, these handles give the square of the time.
    let easing = json!({"o": {"x": 1.0 / 3.0, "y": 0}, "i": {"x": 2.0 / 3.0, "y": 1.0 / 3.0}});
    let transform = json!({"p": moving(json!([0, 0]), json!([50, 0]), easing), "r": moving(json!([0]), json!([720]), json!({}))});
    let (_, puppet) =
        puppet_of(&animation(json!([with(block([0.0, 0.0, 4.0, 4.0]), json!({"ks": transform}))])));
    let [art] = parts(&puppet, ["art"]);
    for seconds in (0..1000).map(|step| step as f32 / 1000.0) {
        let expected = Affine2::from_angle_translation(
            (seconds * 720.0).to_radians(),
            vec2(50.0 * seconds * seconds, 0.0),
        );
        assert!(puppet.at(seconds).transform(art).unwrap().abs_diff_eq(expected, 0.02), "{seconds}");
    }
}

#[test]
fn sections_and_events_go_through_a_clips_player() {
    let (library, puppet) = puppet_of(&figure(UPRIGHT));
    let [body] = parts(&puppet, ["body"]);
    let wave = puppet.section("wave").unwrap();
    assert_near(wave.at(0.0).point(body), [120.0, 100.0]);
    assert_near(wave.at(5.99).point(body), [120.0, 100.0]);
    assert_near(library.puppet("wave.rest").unwrap().at(1.99).point(body), [100.0, 100.0]);
    assert_near(puppet.reversed().at(0.0).point(body), [120.0, 100.0]);
    assert_near(puppet.ping_pong().at(3.5).point(body), [100.0, 100.0]);

    let once = puppet.labeled(15, "shout").unwrap().once();
    let mut player = ClipPlayer::new();
    let events = Vec::from_iter(player.advance(once.clip(), 9.0));
    let labels = ["rest", "wave", "shout"].map(ClipEvent::Label);
    assert_eq!(events, [&labels[..], &[ClipEvent::Finished]].concat());
    assert_near(once.pose(&player).point(body), [120.0, 100.0]);
}

#[test]
fn a_path_tells_parts_of_one_name_apart() {
    let side = |name: &str, x: i32| json!({"ty": 0, "nm": name, "refId": "limb", "ks": {"p": still([x, 0])}});
    let hand = with(block([0.0, 0.0, 4.0, 4.0]), json!({"nm": "hand", "ks": {"p": still([0, 9])}}));
    let assets = json!({"assets": [{"id": "limb", "layers": [hand]}]});
    let (library, puppet) = puppet_of(&with(animation(json!([side("left", 10), side("right", 40)])), assets));
    let [both, left, right] = parts(&puppet, ["hand", "left.hand", "right.hand"]);
    assert_near(puppet.at(0.0).point(left), [10.0, 9.0]);
    assert_near(puppet.at(0.0).point(right), [40.0, 9.0]);
    assert_eq!(puppet.at(0.0).hidden(left).sprites().len(), 1);
    assert_eq!(puppet.at(0.0).hidden(both).sprites().len(), 0);
    // The two hands are one sprite.
    assert_eq!(library.sprites().count(), 1);
    assert!(puppet.part("hnad").unwrap_err().to_string().contains("`hand`"));
}

#[test]
fn numbers_that_are_not_finite_change_nothing() {
    let (_, puppet) = puppet_of(&figure(UPRIGHT));
    let [arm, hand] = parts(&puppet, ["arm", "hand"]);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let pose =
            puppet.at(0.0).turned(arm, bad).moved(arm, [bad; 2]).scaled(arm, bad).aimed(arm, hand, [bad; 2]);
        assert_near(pose.blended(puppet.at(1.0), f32::NAN).point(hand), [140.0, 80.0]);
        assert!(puppet.at(bad).point(hand).unwrap().is_finite());
    }
}
