//! Merged paths, and the modifiers that bend a path.

use super::*;

fn circle([x, y, radius]: [f64; 3]) -> Value {
    json!({"ty": "el", "p": still([x, y]), "s": still([radius * 2.0; 2])})
}

fn merge(mode: u8) -> Value {
    json!({"ty": "mm", "mm": mode})
}

fn scene(shapes: Value, body: &str) -> (Value, String) {
    (animation(json!([layer(shapes)])), format!(r#"<g fill="none" stroke-width="2">{body}</g>"#))
}

#[test]
fn a_merge_gives_one_outline_to_stroke_and_fill() {
    let merged = |mode: u8, path: &str| {
        let shapes = json!([
            rect([8.0, 8.0, 32.0, 32.0]),
            circle([40.0, 40.0, 16.0]),
            merge(mode),
            with(stroke(2), json!({"lj": 2})),
            fill([1, 0, 0])
        ]);
        scene(shapes, &format!(r#"<path d="{path}" fill="red" stroke="black" stroke-linejoin="round"/>"#))
    };
    let moved = json!({"ty": "gr", "it": [rect([0.0, 0.0, 10.0, 10.0]), fill([0, 0, 1]), {"ty": "tr", "p": still([20, 20]), "s": still([200, 200])}]});
    let ring =
        [rect([8.0, 8.0, 40.0, 40.0]), with(rect([16.0, 16.0, 24.0, 24.0]), json!({"d": 3})), merge(1)];
    check(
        "merges",
        [
            merged(2, "M8 8H40V24A16 16 0 1 1 24 40H8Z"),
            merged(3, "M8 8H40V24A16 16 0 0 0 24 40H8Z"),
            merged(4, "M40 24V40H24A16 16 0 0 1 40 24Z"),
            merged(5, "M8 8H40V24A16 16 0 0 0 24 40H8ZM40 24A16 16 0 1 1 24 40H40Z"),
            // A group lends its paths where they lie, and its own fill goes with them.
            scene(
                json!([rect([10.0, 10.0, 40.0, 40.0]), moved, merge(3), fill([1, 0, 0])]),
                r#"<path d="M10 10H50V50H10ZM20 20V40H40V20Z" fill="red"/>"#,
            ),
            // Joined paths count as one, so their hole stays.
            scene(
                json!([{"ty": "gr", "it": ring}, rect([0.0, 0.0, 28.0, 64.0]), merge(4), fill([1, 0, 0])]),
                r#"<path d="M8 8H28V16H16V40H28V48H8Z" fill="red"/>"#,
            ),
        ],
    );
}

#[test]
fn random_merges_cover_the_points_that_their_rule_says() {
    let mut gpu = gpus().next().unwrap();
    let mut random = fastrand::Rng::with_seed(20);
    for round in 0..24 {
        // On a coarse grid, circles often touch or coincide.
        let circles = [(); 3].map(|()| {
            [random.u8(3..6), random.u8(3..6), random.u8(1..4)].map(|steps| f64::from(steps) * 8.0)
        });
        let mode = 2 + round % 4;
        let mut shapes = Vec::from_iter(circles.map(|one| with(circle(one), json!({"d": random.u8(2..4)}))));
        shapes.extend([merge(mode), fill([1, 0, 0])]);
        let (library, id) = frame(&animation(json!([layer(shapes.into())])), 0.0);
        let image = gpu.picture(
            &library,
            [Sprite::new(id).at([32.0; 2])],
            Camera::with_scale(1.0, [64, 64]),
            Color::TRANSPARENT,
        );
        for (x, y, pixel) in image.enumerate_pixels() {
            let depths = circles
                .map(|[cx, cy, radius]| radius - (f64::from(x) + 0.5 - cx).hypot(f64::from(y) + 0.5 - cy));
            let [a, b, c] = depths.map(|depth| depth > 0.0);
            let is_inside = [a | b | c, a & !b & !c, a & b & c, a ^ b ^ c][usize::from(mode - 2)];
            if depths.iter().all(|depth| depth.abs() > 0.75) {
                assert_eq!(
                    pixel[3],
                    if is_inside { 255 } else { 0 },
                    "mode {mode} of {circles:?} at {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn a_merged_curve_stays_a_curve_at_any_zoom() {
    let disc = || circle([32.0, 32.0, 30.0]);
    let close_up = |shapes: Value| {
        let (library, id) = frame(&animation(json!([layer(shapes)])), 0.0);
        let on_edge = vec2(32.0, 32.0) + Vec2::from_angle(-1.0) * 30.0;
        let camera = Camera::with_scale(1000.0, [256, 256]).looking_at(on_edge);
        let mut gpu = gpus().next().unwrap();
        gpu.headless
            .renderer()
            .keep_baked(&library, BakeOptions::new(1000.0), std::time::Duration::MAX)
            .unwrap();
        let mut list = DrawList::new();
        list.push(Sprite::new(id).at([32.0; 2]));
        gpu.headless.render(&list, &camera, Color::TRANSPARENT).unwrap()
    };
    let plain = close_up(json!([disc(), fill([1, 0, 0])]));
    let merged = close_up(json!([disc(), rect([0.0, 40.0, 64.0, 24.0]), merge(3), fill([1, 0, 0])]));
    assert!((20_000.0..45_000.0).contains(&crate::compare::coverage(&plain)));
    assert_alike("lottie-merge-zoom", &plain, &merged, Tolerance::within(40));
}

#[test]
fn a_merge_of_too_many_crossings_is_refused() {
    let hatch = |is_upright: bool| {
        let corners = (0..2000).map(|n| if is_upright { [n, n % 2 * 2000] } else { [n % 2 * 2000, n] });
        json!({"ty": "sh", "ks": path(&Vec::from_iter(corners), true)})
    };
    let source = animation(json!([layer(json!([hatch(true), hatch(false), merge(5), fill([1, 0, 0])]))]));
    let error = read(Options::new(), source.to_string()).unwrap_err().to_string();
    assert!(error.contains("layer art") && error.contains("steps for a frame"), "{error}");
}

#[test]
fn pucker_and_zig_zag_match_their_svg() {
    let square = || rect([16.0, 16.0, 32.0, 32.0]);
    let bar = || json!({"ty": "sh", "ks": path(&[[8, 32], [32, 32], [56, 32]], false)});
    let zig_zag = |points: u8| json!({"ty": "zz", "s": still(6), "r": still(1), "pt": still(points)});
    // The ends of an open zig zag lean, so only its middle is looked at.
    let middle = |points: u8, d: &str| {
        let (_, body) = scene(
            json!([]),
            &format!(
                r#"<clipPath id="c"><rect x="22" width="20" height="64"/></clipPath><path d="{d}" stroke="black" clip-path="url(#c)"/>"#
            ),
        );
        let mask = json!({"masksProperties": [{"mode": "a", "pt": path(&[[22, 0], [42, 0], [42, 64], [22, 64]], true)}]});
        (animation(json!([with(layer(json!([bar(), zig_zag(points), stroke(2)])), mask)])), body)
    };
    check(
        "distortions",
        [
            scene(
                json!([square(), {"ty": "pb", "a": still(50)}, fill([1, 0, 0])]),
                r#"<path d="M40 24C56 8 56 56 40 40C56 56 8 56 24 40C8 56 8 8 24 24C8 8 56 8 40 24Z" fill="red"/>"#,
            ),
            middle(1, "M20 26L32 38L44 26"),
            middle(2, "M20 26C26 26 26 38 32 38C38 38 38 26 44 26"),
        ],
    );
}

#[test]
fn a_twist_turns_each_point_less_the_farther_out_it_is() {
    let bar = json!({"ty": "sh", "ks": path(&[[4, 32], [60, 32]], false)});
    let point = |step: i32| {
        let radius = step as f32 / 4.0;
        let point = vec2(32.0, 32.0) + Vec2::from_angle(2.0 * (1.0 - radius.abs() / 28.0)) * radius;
        format!("{},{} ", point.x, point.y)
    };
    let spiral =
        format!(r#"<polyline points="{}" stroke="black"/>"#, String::from_iter((-112..=112).map(point)));
    check("twist", [scene(json!([bar, {"ty": "tw", "a": still(2.0_f64.to_degrees())}, stroke(2)]), &spiral)]);
}

#[test]
fn a_layer_that_turns_in_3d_is_foreshortened() {
    let turned = |key: &str| {
        let transform = json!({"a": still([10, 10]), "p": still([30, 30]), key: still(60)});
        animation(json!([with(block([0.0, 0.0, 20.0, 20.0]), json!({"ks": transform}))]))
    };
    assert_bounds(&turned("ry"), 0.0, [25.0, 20.0, 10.0, 20.0]);
    assert_bounds(&turned("rx"), 0.0, [20.0, 25.0, 20.0, 10.0]);
    assert!(frame(&turned("ry"), 0.0).0.warnings()[0].cause.contains("no perspective"));
}
