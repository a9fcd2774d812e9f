use super::*;

#[test]
fn screen_and_world_map_onto_each_other_under_any_camera() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let (center, spot) = (point(&mut random, 900.0), point(&mut random, 900.0));
        let half = Camera::fit([800.0, 600.0], [1920, 1080]).inset(Rect::new([400.0, 0.0], [400.0, 600.0]));
        let camera = half.zoomed(0.2 + random.f32() * 4.0).looking_at(center).rotated(random.f32() * 7.0);
        assert!(camera.world_to_pixel(center).abs_diff_eq(vec2(1320.0, 540.0), 0.01));
        assert!(camera.pixel_to_world(camera.world_to_pixel(spot)).abs_diff_eq(spot, 0.01));
    }
    let turned = looking_at([0.0, 0.0]).rotated(std::f32::consts::FRAC_PI_2);
    assert!(turned.world_to_pixel([10.0, 0.0]).abs_diff_eq(vec2(100.0, 40.0), 1e-4));
}

#[test]
fn a_rig_eases_the_same_at_any_frame_rate_and_rests_in_its_dead_zone() {
    let screen = looking_at([0.0, 0.0]);
    for frames in [1, 30, 240] {
        let mut rig = CameraRig::new([0.0, 0.0]).smoothed(0.5).with_dead_zone([40.0, 40.0]);
        (0..frames).for_each(|_| _ = rig.follow([120.0, 15.0], 1.0 / frames as f32, &screen));
        assert!(
            rig.position.abs_diff_eq(vec2(100.0 * (1.0 - (-2.0f32).exp()), 0.0), 0.01),
            "{}",
            rig.position
        );
    }
}

#[test]
fn a_rig_never_looks_outside_its_bounds() {
    let (screen, mut rig) =
        (looking_at([0.0, 0.0]), CameraRig::new([0.0, 0.0]).within(Rect::new([0.0, 0.0], [1000.0, 80.0])));
    assert_eq!(rig.follow([-500.0, -500.0], 0.1, &screen).center(), vec2(100.0, 40.0));
    rig.zoom = 2.0;
    assert_eq!(rig.follow([5000.0, 500.0], 0.1, &screen).visible_area().max, vec2(1000.0, 80.0));
    assert_eq!(rig.follow([f32::NAN, 0.0], 0.1, &screen).center(), vec2(950.0, 55.0));
}

#[test]
fn a_backdrop_lags_by_its_parallax_and_scrolls_by_itself() {
    let (library, [art]) = library_of([[150.0, 20.0]]);
    let mut hills =
        Backdrop::new(&library, art).repeating(true, false).with_parallax([0.25, 1.0]).moving([-20.0, 0.0]);
    hills.update(8.0);
    // 160 to the left by itself and 300 to the right by parallax, so copies start at 290 and 440.
    let copies = drawn(|list| hills.draw(list, &looking_at([400.0, 0.0])));
    assert_eq!(copies, [(art, vec2(365.0, 10.0)), (art, vec2(515.0, 10.0))]);
}
