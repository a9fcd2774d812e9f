use spritekiln::glam::Affine2;

use super::*;
use crate::art::*;
use crate::gpu::gpus;

/// A pixel that two edges cross sees only one of them, so a few sharp corners and narrow gaps can be far off.
const TOLERANCE: Tolerance = Tolerance { channel: 24, outliers: Outliers { count: 12, moved_samples: 12 } };
const HALF: Color = Color::WHITE.with_alpha(0.5);
/// It has gentle, square and sharp bends, and a segment that is shorter than the strokes are wide.
const ZIGZAG: [[f32; 2]; 8] = [
    [-50.0, -40.0],
    [-10.0, -45.0],
    [30.0, -35.0],
    [25.0, 0.0],
    [-40.0, 5.0],
    [20.0, 25.0],
    [22.0, 27.0],
    [45.0, 48.0],
];

struct Case {
    name: String,
    path: DrawnPath,
    svg: String,
    /// The points to zoom in on.
    foci: Vec<Vec2>,
}

fn data_of(points: &[[f32; 2]]) -> String {
    format!("M{}", Vec::from_iter(points.iter().map(|[x, y]| format!("{x} {y}"))).join("L"))
}

/// resvg draws round caps and joins to a fixed share of a unit, so it is given strokes in far smaller units.
fn stroked(data: &str, width: f32, attributes: &str) -> String {
    let magnified = |text: &str| {
        let is_separator = |letter: char| !letter.is_ascii_digit() && !"-.".contains(letter);
        let magnify = |piece: &str| {
            let number = piece.trim_end_matches(is_separator);
            number
                .parse()
                .map_or(piece.to_owned(), |value: f32| format!("{}{}", value * 256.0, &piece[number.len()..]))
        };
        String::from_iter(text.split_inclusive(is_separator).map(magnify))
    };
    let (unitless, lengths) = attributes.split_at(attributes.find("stroke-dash").unwrap_or(attributes.len()));
    let lengths = magnified(&format!(r#"d="{data}" stroke-width="{width}" {lengths}"#));
    format!(r#"<path transform="scale(0.00390625)" fill="none" stroke="white" {unitless} {lengths}/>"#)
}

fn strokes() -> Vec<Case> {
    let zigzag = data_of(&ZIGZAG);
    let foci = vec![vec2(-51.0, -39.0), vec2(31.0, -36.0), vec2(-41.0, 5.0), vec2(21.0, 26.0)];
    let mut cases = Vec::new();
    let mut add = |name: &str, path: DrawnPath, svg: String, foci: &[Vec2]| {
        cases.push(Case { name: name.to_owned(), path, svg, foci: foci.to_vec() });
    };
    let styles = [
        (Join::Miter, "miter", Cap::Butt, "butt"),
        (Join::Round, "round", Cap::Round, "round"),
        (Join::Bevel, "bevel", Cap::Square, "square"),
    ];
    for (join, join_name, cap, cap_name) in styles {
        let attributes = format!(r#"stroke-linejoin="{join_name}" stroke-linecap="{cap_name}""#);
        for width in [0.6, 5.0] {
            let pen = Stroke::new(width).join(join).cap(cap);
            add(
                &format!("{join_name}-{width}"),
                DrawnPath::polyline(ZIGZAG, pen),
                stroked(&zigzag, width, &attributes),
                &foci,
            );
        }
        let dashed = Stroke::new(4.0).join(join).cap(cap).dashed(&[14.0, 9.0], 3.0);
        let svg =
            stroked(&zigzag, 4.0, &format!(r#"{attributes} stroke-dasharray="14 9" stroke-dashoffset="3""#));
        add(&format!("dashed-{cap_name}"), DrawnPath::polyline(ZIGZAG, dashed), svg, &[vec2(-39.0, -41.0)]);
    }
    let long_miter = DrawnPath::polyline(ZIGZAG, Stroke::new(3.0).miter_limit(10.0));
    add("long-miter", long_miter, stroked(&zigzag, 3.0, r#"stroke-miterlimit="10""#), &[vec2(-45.0, 4.5)]);
    let dots = Stroke::new(5.0).cap(Cap::Round).dashed(&[0.0, 12.0], 0.0);
    let svg = stroked(&zigzag, 5.0, r#"stroke-linecap="round" stroke-dasharray="0 12""#);
    add("dots", DrawnPath::polyline(ZIGZAG, dots), svg, &[vec2(-50.0, -40.0)]);
    let triangle = [[-40.0, 35.0], [0.0, -42.0], [44.0, 30.0]];
    let closed = DrawnPath::stroke(Path::polygon(triangle), 4.0);
    add(
        "closed",
        closed,
        stroked(&(data_of(&triangle) + "Z"), 4.0, ""),
        &[vec2(-41.0, 35.0), vec2(2.0, 32.5)],
    );
    let curve = || {
        Path::new()
            .move_to([-50.0, 30.0])
            .cubic_to([-30.0, -90.0], [10.0, 80.0], [20.0, 0.0])
            .quad_to([25.0, -40.0], [50.0, -20.0])
    };
    for width in [0.8, 6.0] {
        let svg = stroked("M-50 30C-30 -90 10 80 20 0Q25 -40 50 -20", width, "");
        add(
            &format!("curve-{width}"),
            DrawnPath::stroke(curve(), width),
            svg,
            &[vec2(-50.0, 30.0), vec2(22.0, 0.0)],
        );
    }
    cases
}

fn fills() -> Vec<Case> {
    let star = [[0.0, -50.0], [30.0, 41.0], [-48.0, -16.0], [48.0, -15.0], [-30.0, 40.0]];
    let frame = Path::circle([0.0, 0.0], 45.0)
        .move_to([-20.0, -15.0])
        .line_to([0.0, 25.0])
        .line_to([22.0, -12.0])
        .close();
    let frame_data = "M45 0A45 45 0 1 1 -45 0A45 45 0 1 1 45 0ZM-20 -15L0 25L22 -12Z";
    let case = |name: &str, path: Path, svg: String, focus: Vec2| Case {
        name: name.to_owned(),
        path: DrawnPath::fill(path),
        svg,
        foci: vec![focus],
    };
    vec![
        case("star", Path::polygon(star), format!(r#"<path d="{}Z"/>"#, data_of(&star)), vec2(11.0, -15.0)),
        case(
            "even-odd-star",
            Path::polygon(star).fill_rule(FillRule::EvenOdd),
            format!(r#"<path d="{}Z" fill-rule="evenodd"/>"#, data_of(&star)),
            vec2(11.0, -15.0),
        ),
        case("hole", frame, format!(r#"<path d="{frame_data}"/>"#), vec2(0.0, 24.0)),
    ]
}

/// Rounding to a coarse grid can fold a thin triangle over, which paints a pixel twice.
fn excuse_one_overlap(image: &mut RgbaImage) {
    if let Some(pixel) = image.pixels_mut().find(|pixel| pixel[3] == 192) {
        pixel[3] = 128;
    }
}

fn check_at_every_zoom(cases: Vec<Case>) {
    let mut gpus = Vec::from_iter(gpus());
    for Case { name, path, svg, foci } in cases {
        let close_ups = foci.iter().map(|focus| camera_on(*focus, ZOOMS[2]));
        for (index, camera) in
            ZOOMS[..2].iter().map(|zoom| camera_on(Vec2::ZERO, *zoom)).chain(close_ups).enumerate()
        {
            let opaque = resvg_picture(&svg, &camera);
            let mut translucent = opaque.clone();
            translucent.pixels_mut().for_each(|pixel| pixel[3] = pixel[3].div_ceil(2));
            for gpu in &mut gpus {
                // The two are tessellated in different ways.
                for (expected, tint) in [(&opaque, Color::WHITE), (&translucent, HALF)] {
                    let mut actual = draw_one(gpu, Sprite::new(&path).tinted(tint), camera);
                    if has_coarse_grid() && tint == HALF {
                        excuse_one_overlap(&mut actual);
                    }
                    assert_agrees(
                        &format!("{name}-{index}-{}-{}", tint.to_array()[3], gpu.name),
                        expected,
                        &actual,
                        TOLERANCE,
                    );
                }
            }
        }
    }
}

#[test]
fn strokes_agree_with_resvg_at_every_zoom() {
    check_at_every_zoom(strokes());
}

#[test]
fn fills_with_holes_agree_with_resvg_at_every_zoom() {
    check_at_every_zoom(fills());
}

fn scribble(random: &mut fastrand::Rng) -> Vec<[f32; 2]> {
    let step = [6.0, 30.0, 100.0][random.usize(..3)];
    let mut point = Vec2::ZERO;
    let mut next = |_| {
        point = (point + (vec2(random.f32(), random.f32()) - 0.5) * step)
            .clamp(Vec2::splat(-50.0), Vec2::splat(50.0));
        point.to_array()
    };
    (0..12).map(&mut next).collect()
}

#[test]
fn a_translucent_polyline_is_never_darker_where_it_bends_or_crosses_itself() {
    let camera = camera_on(Vec2::ZERO, 1.0);
    for mut gpu in gpus() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut dark_pixels = 0;
        for round in 0..60 {
            let pen = Stroke::new(3.0 + random.f32() * 14.0)
                .join([Join::Miter, Join::Round, Join::Bevel][round % 3]);
            let path = DrawnPath::polyline(scribble(&mut random), pen);
            let opaque = draw_one(&mut gpu, Sprite::new(&path), camera);
            let image = draw_one(&mut gpu, Sprite::new(&path).tinted(HALF), camera);
            // Where every neighbour is covered, a pixel is inside the stroke and must have exactly the tint.
            let is_inside = |x: u32, y: u32| {
                (0..25).all(|cell| {
                    opaque
                        .get_pixel_checked((x + cell % 5).wrapping_sub(2), (y + cell / 5).wrapping_sub(2))
                        .is_some_and(|pixel| pixel[3] == 255)
                })
            };
            for (x, y, pixel) in image.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] != 128) {
                assert!(!is_inside(x, y), "round {round} at {x}, {y}: {pixel:?}");
                dark_pixels += usize::from(pixel[3] > 140);
            }
        }
        // The smooth edges of a gap that is narrower than a pixel overlap.
        assert!(dark_pixels <= 2, "{dark_pixels}");
    }
}

#[test]
fn a_kept_path_is_tessellated_once_for_any_place_turn_or_small_zoom_and_looks_like_a_fresh_one() {
    let make = || DrawnPath::polyline(ZIGZAG, Stroke::new(4.0).join(Join::Round));
    let kept = make();
    let camera = camera_on(Vec2::ZERO, 1.0);
    for mut gpu in gpus() {
        let mut counts = Vec::new();
        for (angle, scale) in [(0.0, 1.0), (1.0, 1.1), (2.0, -1.05), (3.0, 0.5), (0.3, 1.0)] {
            let transform =
                Affine2::from_scale_angle_translation(vec2(scale, f32::abs(scale)), angle, vec2(angle, 2.0));
            let image = draw_one(&mut gpu, Sprite::new(&kept).transformed(transform), camera);
            counts.push(gpu.headless.stats().tessellated);
            let mut list = DrawList::new();
            list.push(Sprite::new(&make()).transformed(transform));
            assert_alike(
                "kept",
                &gpu.headless.render(&list, &camera, Color::TRANSPARENT).unwrap(),
                &image,
                EXACT,
            );
        }
        assert_eq!(counts, [1, 0, 0, 1, 0]);
    }
}

#[test]
fn a_path_agrees_with_resvg_when_it_is_stretched_and_skewed() {
    let transform = Affine2::from_cols_array(&[-1.0, 0.2, 0.15, 0.6, 3.0, -2.0]);
    let camera = camera_on(Vec2::ZERO, 1.0).rotated(0.4);
    let mut gpus = Vec::from_iter(gpus());
    for Case { name, path, svg, .. } in strokes().into_iter().chain(fills()) {
        let expected =
            resvg_picture(&format!(r#"<g transform="matrix(-1 0.2 0.15 0.6 3 -2)">{svg}</g>"#), &camera);
        for gpu in &mut gpus {
            let actual = draw_one(gpu, Sprite::new(&path).transformed(transform), camera);
            assert_agrees(&format!("{name}-skewed-{}", gpu.name), &expected, &actual, TOLERANCE);
        }
    }
}

#[test]
fn a_path_keeps_a_smooth_edge_at_a_very_deep_zoom() {
    let disc = DrawnPath::fill(Path::circle([0.0, 100.0], 100.0));
    let line = DrawnPath::polyline([[-100.0, 1.0], [100.0, 1.0]], 2.0);
    let camera = Camera::with_scale(5000.0, [SIDE; 2]).looking_at([0.0, -0.5 / 5000.0]);
    for mut gpu in gpus() {
        for path in [&disc, &line] {
            let image = draw_one(&mut gpu, Sprite::new(path), camera);
            let column = [63, 64, 65].map(|y| image[(64, y)][3]);
            assert!(column[0] == 0 && column[1].abs_diff(128) < 24 && column[2] == 255, "{column:?}");
        }
    }
}

#[test]
fn paths_keep_their_order_take_layers_and_scissors_and_share_a_draw_call() {
    let bar = DrawnPath::polyline([[0.0, 8.0], [64.0, 8.0]], 8.0);
    let mut list = DrawList::new();
    list.push(Sprite::rect(Rect::new([40.0, 0.0], [8.0, 16.0])).tinted(BLUE).layer(1));
    list.push(Sprite::rect(Rect::new([0.0, 0.0], [64.0, 16.0])));
    list.push(Sprite::new(&bar).tinted(RED));
    list.scissored(Rect::new([16.0, 0.0], [40.0, 16.0]), |list| list.push(Sprite::new(&bar).tinted(GREEN)));
    for mut gpu in gpus() {
        let image = gpu.headless.render(&list, &Camera::with_scale(1.0, [64, 16]), Color::BLACK).unwrap();
        assert_eq!(
            [15, 16, 44, 55, 56].map(|x| Color::from(image[(x, 8)].0)),
            [RED, GREEN, BLUE, GREEN, RED]
        );
        assert_eq!([3, 4].map(|y| Color::from(image[(8, y)].0)), [Color::WHITE, RED]);
        assert_eq!(gpu.headless.stats().draw_calls, 3);
    }
}

#[test]
fn a_bad_path_is_invalid_and_an_endless_one_overflows() {
    let line = [[-40.0, 0.0], [40.0, 0.0]];
    let invalid = [
        DrawnPath::polyline([[0.0, 0.0], [f32::NAN, 1.0]], 2.0),
        DrawnPath::fill(Path::circle([0.0, 0.0], f32::INFINITY)),
        DrawnPath::polyline(line, f32::NAN),
        DrawnPath::polyline(line, -1.0),
        DrawnPath::polyline(line, Stroke::new(2.0).dashed(&[1.0, -1.0], 0.0)),
    ];
    let empty = [
        DrawnPath::fill(Path::new()),
        DrawnPath::polyline([[1.0, 1.0]], 2.0),
        DrawnPath::polyline(line, 0.0),
        DrawnPath::fill(Path::polygon(line)),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let tangle = Path::polygon((0..100_000).map(|_| [random.f32() * 90.0, random.f32() * 90.0]));
    let endless =
        [DrawnPath::polyline(line, Stroke::new(2.0).dashed(&[1e-5, 1e-5], 0.0)), DrawnPath::fill(tangle)];
    for mut gpu in gpus() {
        let sprites = invalid.iter().chain(&empty).chain(&endless).map(Sprite::new);
        assert_eq!(coverage(&gpu.draw(sprites, camera_on(Vec2::ZERO, 1.0), Color::TRANSPARENT)), 0.0);
        let stats = gpu.headless.stats();
        assert_eq!((stats.invalid, stats.overflow), (invalid.len(), endless.len()));
    }
}
