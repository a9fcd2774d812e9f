//! Each movie is held to resvg's picture of the same scene in SVG, and to itself from a pack.

use spritekiln::image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};
use spritekiln::swf::Options;
use swf::*;

use super::fixtures::*;
use super::read;
use crate::art::document;
use crate::compare::{EXACT, Tolerance, assert_alike, oracle};
use crate::gpu::{Gpu, gpus};
use crate::packs::through_pack;

fn stage(gpu: &mut Gpu, tags: &[Tag<'_>], frame: u32, scale: f32) -> RgbaImage {
    let options = Options::new().stage().frames(frame..frame + 1);
    let library = read(options.clone(), &movie(tags)).unwrap();
    assert_eq!(library.warnings(), []);
    let camera = spritekiln::Camera::with_scale(scale, [(64.0 * scale) as u32; 2]);
    let packed = through_pack(options.file_name("movie.swf").parse(movie(tags)).unwrap());
    let [image, from_pack] = [library, packed].map(|library| {
        gpu.picture(&library, [library.sprite("movie").unwrap()], camera, spritekiln::Color::TRANSPARENT)
    });
    assert_alike("swf-packed", &image, &from_pack, EXACT);
    image
}

#[track_caller]
fn check(name: &str, tags: &[Tag<'_>], frames: &[(u32, impl AsRef<str>)]) {
    for mut gpu in gpus() {
        for (frame, body) in frames {
            let expected = oracle(
                &document(64, &format!(r#"<path d="M0 0h64v64H0z" fill="white"/>{}"#, body.as_ref())),
                1.0,
                4,
            );
            let tolerance = Tolerance::within(6);
            assert_alike(
                &format!("swf-{name}-{frame}"),
                &expected,
                &stage(&mut gpu, tags, *frame, 1.0),
                tolerance,
            );
        }
    }
}

fn rect([x, y, width, height]: [u32; 4], fill: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)
}

#[test]
fn fills_that_share_a_curved_edge_leave_no_hairline() {
    let curve = ShapeRecord::CurvedEdge {
        control_delta: PointDelta::from_pixels(47.3, 21.1),
        anchor_delta: PointDelta::from_pixels(-27.3, 42.9),
    };
    // The edges come in no order, and some run backwards.
    let records = vec![
        pen([20.0, 0.0], [0, 2, 0]),
        line(44.0, 0.0),
        line(0.0, 64.0),
        line(-24.0, 0.0),
        pen([20.0, 0.0], [1, 0, 0]),
        line(-20.0, 0.0),
        line(0.0, 64.0),
        line(40.0, 0.0),
        pen([20.0, 0.0], [2, 1, 0]),
        curve,
    ];
    let tags = [shape(1, vec![FillStyle::Color(RED), FillStyle::Color(BLUE)], vec![], records), place(1, 1)];
    for mut gpu in gpus() {
        for scale in [1.0, 2.75] {
            let image = stage(&mut gpu, &tags, 0, scale);
            assert!(image.pixels().all(|pixel| pixel[1] == 0), "the white stage shows through");
            assert!(image.pixels().filter(|pixel| pixel[0] > 0 && pixel[2] > 0).count() > 40);
        }
    }
}

#[test]
fn nested_timelines_play_on_through_their_parents_loop_unless_they_are_placed_again() {
    let tags = [
        block(1, [0.0, 0.0, 8.0, 8.0], RED),
        block(2, [0.0, 0.0, 4.0, 4.0], BLUE),
        walker(3, 1, 5),
        place(1, 3),
        place_with(2, 1, |place| place.matrix = at(0.0, 20.0)),
        Tag::ShowFrame,
        change(2, PlaceObjectAction::Replace(2), |_| {}),
        place_with(3, 3, |place| place.matrix = at(0.0, 40.0)),
        Tag::ShowFrame,
        Tag::RemoveObject(RemoveObject { depth: 2, character_id: None }),
        Tag::ShowFrame,
    ];
    let (red, blue) = (|x, y| rect([x, y, 8, 8], "red"), rect([0, 20, 4, 4], "blue"));
    let frames = [
        (0, red(0, 0) + &red(0, 20)),
        (1, red(10, 0) + &blue + &red(0, 40)),
        (2, red(20, 0) + &red(10, 40)),
        (4, red(40, 0) + &blue + &red(0, 40)),
        (6, red(10, 0) + &red(0, 20)),
    ];
    check("timelines", &tags, &frames);
}

#[test]
fn tweens_text_and_stretched_lines() {
    let mut tags = Vec::from(text(1, 2));
    tags.extend([
        tween(3, [([40.0, 0.0, 8.0, 8.0], RED), ([48.0, 8.0, 16.0, 24.0], BLUE)]),
        shape(
            4,
            vec![],
            vec![
                LineStyle::new()
                    .with_width(twips(0.4))
                    .with_join_style(LineJoinStyle::Miter(Fixed8::from_f32(3.0))),
            ],
            outline([1.0, 40.0, 7.0, 20.0], [0, 0, 1]),
        ),
        place(1, 2),
        place_with(2, 3, |place| place.ratio = Some(16_384)),
        place_with(3, 4, |place| place.matrix = Some(scale(7.0, 1.0))),
    ]);
    let line = r#"<rect x="7" y="40" width="49" height="20" fill="none" stroke="black" stroke-width="2"/>"#;
    check(
        "kinds",
        &tags,
        &[(
            0,
            rect([4, 10, 10, 20], "blue")
                + &rect([19, 10, 10, 20], "blue")
                + &rect([42, 2, 10, 12], "#bf0040")
                + line,
        )],
    );
}

#[test]
fn colour_transforms_nest_and_a_mask_covers_only_its_depths() {
    let tint = |edit: fn(&mut ColorTransform)| {
        let mut tint = ColorTransform::IDENTITY;
        edit(&mut tint);
        Some(tint)
    };
    let tags = [
        block(1, [0.0, 0.0, 40.0, 10.0], RED),
        block(2, [10.0, 0.0, 10.0, 64.0], Color::from_rgb(0, 0)),
        symbol(3, vec![place_with(1, 1, |place| place.color_transform = tint(|tint| tint.g_add = 200))]),
        place_with(1, 2, |place| place.clip_depth = Some(2)),
        place_with(2, 3, |place| {
            place.color_transform = tint(|tint| tint.g_multiply = Fixed8::from_f32(0.5))
        }),
        place_with(3, 1, |place| {
            (place.matrix, place.color_transform) =
                (at(0.0, 20.0), tint(|tint| tint.a_multiply = Fixed8::from_f32(0.25)))
        }),
    ];
    check("tints", &tags, &[(0, rect([10, 0, 10, 10], "#ff6400") + &rect([0, 20, 40, 10], "#ffbfbf"))]);
}

#[test]
fn blend_modes_follow_their_formulas() {
    let modes = [
        (BlendMode::Multiply, "#402010"),
        (BlendMode::Add, "#ffc0a0"),
        (BlendMode::Subtract, "#004060"),
        (BlendMode::Invert, "#7f7f7f"),
        (BlendMode::Difference, "#004060"),
        (BlendMode::Erase, "white"),
        (BlendMode::Alpha, "#808080"),
    ];
    let blended = modes.iter().zip(1..).map(|((mode, _), depth)| {
        place_with(depth + 1, 2, |place| {
            (place.matrix, place.blend_mode) = (at(f64::from(depth) * 8.0, 0.0), Some(*mode))
        })
    });
    let tags = [
        block(1, [0.0, 0.0, 64.0, 8.0], Color::from_rgb(0x808080, 255)),
        block(2, [0.0, 0.0, 8.0, 8.0], Color::from_rgb(0x804020, 255)),
        symbol(3, [place(1, 1)].into_iter().chain(blended).collect()),
        place_with(1, 3, |place| place.blend_mode = Some(BlendMode::Layer)),
    ];
    let cells = modes.iter().zip(1..).map(|((_, fill), cell)| rect([cell * 8, 0, 8, 8], fill));
    check("blends", &tags, &[(0, rect([0, 0, 8, 8], "#808080") + &String::from_iter(cells))]);
}

#[test]
fn filters_keep_their_size_in_a_scaled_symbol() {
    let [blur_x, blur_y, distance] = [7.0, 7.0, 10.0].map(Fixed16::from_f32);
    let shadow = DropShadowFilter {
        color: Color::from_rgb(0, 128),
        blur_x,
        blur_y,
        angle: Fixed16::ZERO,
        distance,
        strength: Fixed8::ONE,
        flags: DropShadowFilterFlags::from_passes(1) | DropShadowFilterFlags::COMPOSITE_SOURCE,
    };
    let mut swap = ColorMatrixFilter { matrix: [0.0; 20] };
    (swap.matrix[10], swap.matrix[9], swap.matrix[18]) = (1.0, 51.0, 1.0);
    let filters = vec![Filter::ColorMatrixFilter(swap.into()), Filter::DropShadowFilter(shadow.into())];
    let tags = [
        block(1, [5.0, 5.0, 10.0, 10.0], RED),
        symbol(2, vec![place_with(1, 1, |place| place.filters = Some(filters))]),
        place_with(1, 2, |place| place.matrix = Some(scale(2.0, 2.0))),
    ];
    let shadow = r#"<filter id="f" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="2"/></filter>
        <rect x="20" y="10" width="20" height="20" opacity=".5" filter="url(#f)"/>"#;
    check("filters", &tags, &[(0, shadow.to_owned() + &rect([10, 10, 20, 20], "#0033ff"))]);
}

#[test]
fn bitmaps_of_each_format_fill_shapes() {
    let mut jpeg = std::io::Cursor::new(vec![0xff, 0xd9, 0xff, 0xd8]);
    jpeg.set_position(4);
    DynamicImage::from(RgbImage::from_pixel(2, 1, [128, 0, 0].into()))
        .write_to(&mut jpeg, ImageFormat::Jpeg)
        .unwrap();
    let alpha = deflated(&[255, 128]);
    let mut tags = vec![
        lossless(1, 1, BitmapFormat::ColorMap8 { num_colors: 1 }, &[0, 0, 255, 255, 0, 0, 1, 0, 0, 0]),
        lossless(2, 1, BitmapFormat::Rgb32, &[0, 255, 0, 0, 0, 0, 0, 255]),
        lossless(3, 2, BitmapFormat::Rgb32, &[255, 255, 0, 0, 128, 0, 0, 128]),
        lossless(4, 1, BitmapFormat::Rgb15, &[0x7c, 0, 0, 0x1f]),
        Tag::DefineBitsJpeg3(DefineBitsJpeg3 {
            id: 5,
            version: 3,
            deblocking: Fixed8::ZERO,
            data: jpeg.get_ref(),
            alpha_data: &alpha,
        }),
    ];
    let (colors, mut expected) = (
        [["red", "blue"], ["red", "blue"], ["red", "#7f7fff"], ["red", "blue"], ["maroon", "#ff7f7f"]],
        String::new(),
    );
    for (id, [left, right]) in (1..).zip(colors) {
        // One that does not repeat carries its last pixel on.
        let is_repeating = id == 2;
        let fill = FillStyle::Bitmap { id, matrix: scale(160.0, 160.0), is_smoothed: false, is_repeating };
        tags.extend([
            filled(id + 10, [0.0, 0.0, 24.0, 8.0], fill),
            place_with(id, id + 10, |place| place.matrix = at(0.0, f64::from(id) * 8.0)),
        ]);
        let row = [left, right, if is_repeating { left } else { right }];
        expected
            .extend((0..).zip(row).map(|(column, fill)| rect([column * 8, u32::from(id) * 8, 8, 8], fill)));
    }
    check("bitmaps", &tags, &[(0, expected)]);
}

#[test]
fn an_opaque_background_fills_the_box_of_its_instance_until_it_is_cleared() {
    let tags = [
        block(1, [0.0, 0.0, 10.0, 10.0], RED),
        symbol(2, vec![place(1, 1), place_with(2, 1, |place| place.matrix = at(20.0, 10.0)), Tag::ShowFrame]),
        place_with(1, 2, |place| place.background_color = Some(Color { a: 100, ..BLUE })),
        Tag::ShowFrame,
        change(1, PlaceObjectAction::Modify, |place| place.matrix = at(0.0, 0.0)),
        Tag::ShowFrame,
        change(1, PlaceObjectAction::Modify, |place| place.background_color = Some(Color { a: 0, ..BLUE })),
        Tag::ShowFrame,
    ];
    let cleared = rect([0, 0, 10, 10], "red") + &rect([20, 10, 10, 10], "red");
    let backed = rect([0, 0, 30, 20], "blue") + &cleared;
    check("background", &tags, &[(0, &backed), (1, &backed), (2, &cleared)]);
}

#[test]
fn the_opaque_background_of_a_slanted_instance_is_upright() {
    let tags = [
        block(1, [0.0, 0.0, 10.0, 10.0], RED),
        place_with(1, 1, |place| {
            place.matrix = Some(Matrix { c: Fixed16::ONE, ..at(8.0, 40.0).unwrap() });
            place.background_color = Some(BLUE);
        }),
    ];
    let (white, red, blue) = ([255; 4], [255, 0, 0, 255], [0, 0, 255, 255]);
    for mut gpu in gpus() {
        let image = stage(&mut gpu, &tags, 0, 1.0);
        let row = [7, 8, 11, 13, 21, 23, 27, 28].map(|x| image[(x, 44)].0);
        assert_eq!(row, [white, blue, blue, red, red, blue, blue, white]);
    }
}
