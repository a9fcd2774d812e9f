use std::f32::consts::{PI, TAU};
use std::time::Duration;

use spritekiln::glam::Affine2;

use super::*;
use crate::art::*;
use crate::gpu::gpus;

/// A distance function knows only its nearest edge, so the pixel on a corner can be off by a quarter.
const TOLERANCE: Tolerance = Tolerance { channel: 16, outliers: Outliers::at_most(8) };

/// A shape, the same in SVG, and a point of it to zoom in on.
struct Case {
    name: &'static str,
    shape: Shape,
    svg: String,
    focus: Vec2,
}

fn on_circle(radius: f32, angle: f32) -> Vec2 {
    Vec2::from_angle(angle) * radius
}

/// The path data of a clockwise arc, in short steps, since resvg turns each into only one curve.
fn arc_data(radius: f32, start: f32, sweep: f32) -> String {
    let point = |step: u32| on_circle(radius, start + sweep * step as f32 / 8.0);
    let steps = (1..=8).map(|step| format!(" A{radius} {radius} 0 0 1 {} {}", point(step).x, point(step).y));
    format!("{} {}{}", point(0).x, point(0).y, String::from_iter(steps))
}

fn cases() -> Vec<Case> {
    let case = |name, shape, svg: String, focus| Case { name, shape, svg, focus };
    let line = |width: f32| format!(r#"fill="none" stroke="white" stroke-width="{width}""#);
    let end = |angle: f32| {
        format!(r#"<circle cx="{}" cy="{}" r="2"/>"#, on_circle(40.0, angle).x, on_circle(40.0, angle).y)
    };
    let circle = arc_data(40.0, 0.0, TAU);
    let arc = arc_data(40.0, 0.5, 4.0);
    let slice = arc_data(45.0, -0.4, 1.3);
    let rect = r#"x="-45" y="-25" width="90" height="50""#;
    vec![
        case("circle", Shape::circle(40.0), format!(r#"<path d="M{circle}"/>"#), on_circle(40.0, 1.0)),
        case("dot", Shape::circle(3.0), r#"<circle r="3"/>"#.into(), on_circle(3.0, 1.0)),
        case(
            "outlined-circle",
            Shape::circle(40.0).outlined(3.0),
            format!(r#"<path d="M{circle}Z" {}/>"#, line(3.0)),
            on_circle(40.0, 2.0),
        ),
        case(
            "ring",
            Shape::ring(40.0, 12.0),
            format!(r#"<path d="M{circle}Z" {}/>"#, line(12.0)),
            on_circle(34.0, 4.0),
        ),
        case(
            "thin-ring",
            Shape::ring(40.0, 0.5),
            format!(r#"<path d="M{circle}Z" {}/>"#, line(0.5)),
            on_circle(40.0, 4.0),
        ),
        case(
            "arc",
            Shape::arc(40.0, 10.0, 0.5, 4.0),
            format!(r#"<path d="M{arc}" {}/>"#, line(10.0)),
            on_circle(45.0, 0.5),
        ),
        case(
            "backward-arc",
            Shape::arc(40.0, 10.0, 4.5, -4.0),
            format!(r#"<path d="M{arc}" {}/>"#, line(10.0)),
            on_circle(35.0, 4.5),
        ),
        case(
            "round-arc",
            Shape::arc(40.0, 4.0, 0.5, 4.0).with_round_ends(),
            format!(r#"<path d="M{arc}" {}/>{}{}"#, line(4.0), end(0.5), end(4.5)),
            on_circle(40.0, 0.5),
        ),
        case("pie", Shape::pie(45.0, -0.4, 1.3), format!(r#"<path d="M0 0L{slice}Z"/>"#), Vec2::ZERO),
        case(
            "wide-pie",
            Shape::pie(40.0, 0.5, 4.0),
            format!(r#"<path d="M0 0L{arc}Z"/>"#),
            on_circle(40.0, 0.5),
        ),
        case(
            "outlined-pie",
            Shape::pie(45.0, -0.4, 1.3).outlined(2.0),
            format!(r#"<path d="M0 0L{slice}Z" stroke-linejoin="round" {}/>"#, line(2.0)),
            on_circle(45.0, -0.4),
        ),
        case(
            "capsule",
            Shape::capsule(60.0, 20.0),
            r#"<rect x="-40" y="-10" width="80" height="20" rx="10"/>"#.into(),
            vec2(37.0, 7.0),
        ),
        case(
            "outlined-capsule",
            Shape::capsule(60.0, 20.0).outlined(2.0),
            format!(r#"<rect x="-40" y="-10" width="80" height="20" rx="10" {}/>"#, line(2.0)),
            vec2(37.0, 7.0),
        ),
        case(
            "rounded-rect",
            Shape::rounded_rect([90.0, 50.0], 8.0),
            format!(r#"<rect {rect} rx="8"/>"#),
            vec2(-43.0, 22.0),
        ),
        case(
            "outlined-rounded-rect",
            Shape::rounded_rect([90.0, 50.0], 2.0).outlined(5.0),
            format!(r#"<rect {rect} rx="2" {}/>"#, line(5.0)),
            vec2(-44.0, 24.0),
        ),
        case(
            "sharp-rect",
            Shape::rounded_rect([90.0, 50.0], 0.0),
            format!("<rect {rect}/>"),
            vec2(45.0, 25.0),
        ),
        case(
            "outlined-sharp-rect",
            Shape::rounded_rect([90.0, 50.0], 0.0).outlined(3.0),
            format!("<rect {rect} {}/>", line(3.0)),
            vec2(45.0, 25.0),
        ),
    ]
}

#[test]
fn each_shape_agrees_with_resvg_at_every_zoom() {
    let mut gpus = Vec::from_iter(gpus());
    for Case { name, shape, svg, focus } in cases() {
        for zoom in ZOOMS {
            let camera = camera_on(if zoom > 1.0 { focus } else { Vec2::ZERO }, zoom);
            let expected = resvg_picture(&svg, &camera);
            for gpu in &mut gpus {
                let actual = draw_one(gpu, Sprite::new(shape), camera);
                assert_agrees(&format!("{name}-{zoom}-{}", gpu.name), &expected, &actual, TOLERANCE);
            }
        }
    }
}

#[test]
fn a_shape_agrees_with_resvg_when_it_is_stretched_skewed_mirrored_and_turned() {
    let transform = Affine2::from_cols_array(&[-1.1, 0.3, 0.2, 0.5, 3.0, -2.0]);
    let camera = camera_on(Vec2::ZERO, 1.0).rotated(0.4);
    let mut gpus = Vec::from_iter(gpus());
    for Case { name, shape, svg, .. } in cases() {
        let expected =
            resvg_picture(&format!(r#"<g transform="matrix(-1.1 0.3 0.2 0.5 3 -2)">{svg}</g>"#), &camera);
        for gpu in &mut gpus {
            let actual = draw_one(gpu, Sprite::new(shape).transformed(transform), camera);
            assert_agrees(&format!("{name}-skewed-{}", gpu.name), &expected, &actual, TOLERANCE);
        }
    }
}

#[test]
fn an_outline_in_pixels_keeps_its_width_at_any_zoom_and_scale() {
    for mut gpu in gpus() {
        for (zoom, scale) in [(0.3, 1.0), (1.0, 7.0), (20.0, 0.5)] {
            let circle = Shape::circle(50.0 / zoom / scale).outlined_in_pixels(3.0);
            let image = draw_one(&mut gpu, Sprite::new(circle).scaled(scale), camera_on(Vec2::ZERO, zoom));
            assert!((coverage(&image) / (TAU * 50.0) - 3.0).abs() < 0.01, "{zoom}");
        }
    }
}

#[test]
fn a_soft_edge_fades_by_a_smooth_step_that_is_centred_on_it() {
    let camera = Camera::with_scale(2.0, [SIDE; 2]);
    let share = |gap: f32| {
        let along = (0.5 - gap / 20.0).clamp(0.0, 1.0);
        along * along * (3.0 - 2.0 * along)
    };
    let expected = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let radius = camera.pixel_to_world([x as f32 + 0.5, y as f32 + 0.5]).distance(vec2(32.0, 32.0));
        [255, 255, 255, (share(radius - 20.0) * 255.0).round() as u8].into()
    });
    for mut gpu in gpus() {
        let glow = Sprite::new(Shape::circle(20.0).softened(20.0)).at([32.0, 32.0]);
        assert_alike("soft", &expected, &draw_one(&mut gpu, glow, camera), Tolerance::within(1));
    }
}

#[test]
fn shapes_keep_their_order_and_take_layers_tints_blends_and_scissors() {
    let (library, id) = library_of(square(40.0, GREEN));
    let disc = |radius: f32| Sprite::new(Shape::circle(radius)).at([32.0, 32.0]);
    let mut list = DrawList::new();
    list.push(disc(4.0).tinted(BLUE).layer(1));
    list.push(disc(30.0).tinted(RED));
    list.push(Sprite::new(id).at([32.0, 32.0]));
    list.scissored(Rect::new([0.0, 0.0], [32.0, 64.0]), |list| {
        list.push(disc(12.0).tinted(RED).blend(BlendMode::Add))
    });
    list.push(Sprite::capsule([2.0, 62.0], [62.0, 62.0], 4.0));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let image = gpu.headless.render(&list, &Camera::with_scale(1.0, [64, 64]), Color::BLACK).unwrap();
        let row = [0, 6, 16, 24, 32, 40].map(|x| Color::from(image[(x, 32)].0));
        assert_eq!(row, [Color::BLACK, RED, GREEN, Color::hex(0xffff00), BLUE, GREEN]);
        assert_eq!(image[(40, 62)].0, [255; 4]);
        assert_eq!(gpu.headless.stats().draw_calls, 1);
    }
}

#[test]
fn ten_thousand_changing_arcs_among_sprites_take_one_draw_call_and_bake_nothing() {
    let (library, id) = library_of(square(4.0, RED));
    let camera = Camera::with_scale(1.0, [400, 400]);
    for mut gpu in gpus() {
        let renderer = gpu.headless.renderer();
        let mut batch = renderer.create_batch();
        let mut list = DrawList::new();
        for frame in 0..8 {
            list.clear();
            for index in 0..10_000 {
                let place = vec2((index % 100) as f32, (index / 100) as f32) * 4.0;
                let sweep = (index + frame * 37) as f32 * 0.01 % TAU;
                list.push(Sprite::new(id).at(place));
                list.push(Sprite::new(Shape::arc(3.0 + frame as f32, 1.0, -PI / 2.0, sweep)).at(place));
            }
            renderer.keep_baked(&library, 1.0, Duration::MAX).unwrap();
            renderer.prepare(&mut batch, &list, &camera).unwrap();
            let stats = batch.stats();
            assert_eq!((stats.draw_calls, stats.quads, stats.passes, stats.missing), (1, 20_000, 0, 0));
            // The first frame bakes the sprite.
            assert!(
                frame == 0 || (stats.baked_texels, stats.new_gpu_objects) == (0, 0),
                "{frame}: {stats:?}"
            );
        }
    }
}

#[test]
fn a_shape_with_a_bad_number_is_counted_and_one_with_no_size_draws_nothing() {
    let mut bad = Vec::new();
    for number in [f32::NAN, f32::INFINITY, -1.0] {
        let disc = Shape::circle(9.0);
        bad.extend([
            Shape::circle(number),
            Shape::ring(9.0, number),
            Shape::ring(number, 2.0),
            Shape::pie(number, 0.0, 1.0),
        ]);
        bad.extend([
            Shape::capsule(number, 4.0),
            Shape::rounded_rect([9.0, number], 1.0),
            Shape::rounded_rect([9.0; 2], number),
        ]);
        bad.extend([disc.outlined(number), disc.outlined_in_pixels(number), disc.softened(number)]);
    }
    bad.extend([Shape::arc(9.0, 2.0, f32::NAN, 1.0), Shape::arc(9.0, 2.0, 0.0, f32::NAN)]);
    let empty = [
        Shape::circle(0.0),
        Shape::ring(9.0, 0.0),
        Shape::pie(9.0, 1.0, 0.0),
        Shape::circle(9.0).outlined(0.0),
    ];
    for mut gpu in gpus() {
        let sprites = bad.iter().chain(&empty).map(|shape| Sprite::new(*shape));
        assert_eq!(coverage(&gpu.draw(sprites, camera_on(Vec2::ZERO, 1.0), Color::TRANSPARENT)), 0.0);
        assert_eq!(gpu.headless.stats().invalid, bad.len());
    }
}
