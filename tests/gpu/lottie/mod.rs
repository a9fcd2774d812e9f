//! Lottie animations. Pictures are held to resvg's of the same scene in SVG, and motion to arithmetic.

mod effects;
mod expressions;
mod files;
mod modifiers;
mod text;

use serde_json::{Value, json};
use spritekiln::image::RgbaImage;
use spritekiln::lottie::{Fonts, Options};
use spritekiln::prelude::*;

use crate::art::{data_url, document, png};
use crate::compare::{EXACT, Tolerance, assert_alike, oracle};
use crate::gpu::gpus;
use crate::lottie_files::*;
use crate::packs::through_pack;

const FOX: &str = include_str!("../../../assets/fox.json");

fn options() -> Options {
    Options::new().fonts(Fonts::new().data(dejavu::sans::regular()).data(dejavu::sans::bold()))
}

fn frame(animation: &Value, time: f32) -> (Library, SpriteId) {
    let library = read(options().frames(time..time + 1.0), animation.to_string()).unwrap();
    let id = library.sprite("wave").unwrap();
    (library, id)
}

#[track_caller]
fn assert_bounds(animation: &Value, time: f32, [x, y, width, height]: [f32; 4]) {
    let (library, id) = frame(animation, time);
    let (bounds, expected) = (library[id].drawing().bounds(), Rect::new([x, y], [width, height]));
    assert!(
        bounds.min.abs_diff_eq(expected.min, 0.02) && bounds.max.abs_diff_eq(expected.max, 0.02),
        "{bounds:?}"
    );
}

#[track_caller]
fn check<const N: usize>(name: &str, scenes: [(Value, String); N]) {
    check_within(name, 40, scenes);
}

/// Holds the first frame of each animation to its SVG, within some levels, and to the same from a pack.
#[track_caller]
fn check_within<const N: usize>(name: &str, levels: u8, scenes: [(Value, String); N]) {
    for mut gpu in gpus() {
        for (number, (animation, body)) in scenes.iter().enumerate() {
            let (library, id) = frame(animation, 0.0);
            assert_eq!(library.warnings(), []);
            let mut picture = |library: &Library, id: SpriteId| {
                gpu.picture(
                    library,
                    [Sprite::new(id).at([32.0; 2])],
                    Camera::with_scale(1.0, [64, 64]),
                    Color::TRANSPARENT,
                )
            };
            let image = picture(&library, id);
            // With more than one frame, a pack stores the timeline.
            let packed = through_pack(
                options().file_name("wave.json").frames(0.0..2.0).parse(animation.to_string()).unwrap(),
            );
            let first = packed.sprites().next().unwrap().0;
            assert_alike(&format!("lottie-{name}-{number}-packed"), &image, &picture(&packed, first), EXACT);
            let tolerance = Tolerance::within(levels);
            assert_alike(
                &format!("lottie-{name}-{number}"),
                &oracle(&document(64, body), 1.0, 8),
                &image,
                tolerance,
            );
        }
    }
}

#[test]
fn keys_ease_hold_bend_and_split() {
    let at = |position: Value, more: Value| {
        animation(json!([with(with(block([0.0, 0.0, 4.0, 2.0]), json!({"ks": {"p": position}})), more)]))
    };
    let slide = |key: Value| at(moving(json!([0, 0]), json!([40, 40]), key), json!({}));
    assert_bounds(&slide(json!({})), 2.5, [10.0, 10.0, 4.0, 2.0]);
    assert_bounds(&slide(json!({"h": 1})), 9.9, [0.0, 0.0, 4.0, 2.0]);
    assert_bounds(&slide(json!({"h": 1})), 10.0, [40.0, 40.0, 4.0, 2.0]);
    // With x at thirds, these handles give the cube and the square of the time.
    let easing = json!({"o": {"x": [1.0 / 3.0, 1.0 / 3.0], "y": [0, 0]}, "i": {"x": [2.0 / 3.0, 2.0 / 3.0], "y": [0, 1.0 / 3.0]}});
    assert_bounds(&slide(easing), 5.0, [5.0, 10.0, 4.0, 2.0]);
    let old_form = json!({"a": 1, "k": [{"t": 0, "s": [0, 0], "e": [20, 0]}, {"t": 10}]});
    assert_bounds(&at(old_form.clone(), json!({})), 5.0, [10.0, 0.0, 4.0, 2.0]);
    assert_bounds(&at(old_form, json!({})), 15.0, [20.0, 0.0, 4.0, 2.0]);
    assert_bounds(
        &at(json!({"s": true, "x": still(7), "y": moving(json!([0]), json!([30]), json!({}))}), json!({})),
        5.0,
        [7.0, 15.0, 4.0, 2.0],
    );
    // Half way round this arch it is at its farthest right, and heading down.
    let arch = moving(json!([10, 0]), json!([10, 40]), json!({"to": [40, 0], "ti": [40, 0]}));
    assert_bounds(&at(arch, json!({"ao": 1})), 5.0, [38.0, 20.0, 2.0, 4.0]);
}

#[test]
fn parents_move_their_children_and_compositions_bend_time() {
    let slider = with(
        block([0.0, 0.0, 2.0, 2.0]),
        json!({"ks": {"p": moving(json!([0, 0]), json!([20, 0]), json!({}))}}),
    );
    let nested = |more: Value| {
        let parent =
            json!({"ty": 3, "ind": 7, "ks": {"p": still([0, 30]), "s": still([200, 100]), "o": still(0)}});
        let layers =
            json!([with(json!({"ty": 0, "refId": "inner", "w": 64, "h": 64, "parent": 7}), more), parent]);
        with(animation(layers), json!({"assets": [{"id": "inner", "layers": [slider]}]}))
    };
    assert_bounds(&nested(json!({})), 3.0, [12.0, 30.0, 4.0, 2.0]);
    assert_bounds(&nested(json!({"st": 4, "sr": 2})), 10.0, [12.0, 30.0, 4.0, 2.0]);
    assert_bounds(
        &nested(json!({"tm": moving(json!([1]), json!([0]), json!({}))})),
        7.0,
        [12.0, 30.0, 4.0, 2.0],
    );
    let (library, id) = frame(&nested(json!({"ip": 0, "op": 3})), 3.0);
    assert!(library[id].drawing().bounds().is_empty());
}

#[test]
fn figures_styles_and_modifiers_match_their_svg() {
    let scene = |shapes: Value, body: &str| {
        (animation(json!([layer(shapes)])), format!(r#"<g fill="none" stroke-width="4">{body}</g>"#))
    };
    let square = rect([12.0, 12.0, 40.0, 40.0]);
    let trim = |start: u8, end: u8, offset: u16, mode: u8| json!({"ty": "tm", "s": still(start), "e": still(end), "o": still(offset), "m": mode});
    let bars = [10, 30].map(|y| json!({"ty": "sh", "ks": path(&[[0, y], [40, y]], false)}));
    let gradient = json!({"ty": "gf", "t": 2, "s": still([32, 32]), "e": still([52, 32]), "h": still(50), "a": still(90),
        "g": {"p": 2, "k": still([0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0])}});
    let repeater = json!({"ty": "rp", "c": still(3), "o": still(1), "tr": {"p": still([15, 5]), "so": still(100), "eo": still(50)}});
    check(
        "shapes",
        [
            scene(
                json!([{"ty": "el", "p": still([30, 30]), "s": still([50, 30])}, stroke(4), fill([0, 1, 0])]),
                r#"<ellipse cx="30" cy="30" rx="25" ry="15" fill="lime" stroke="black"/>"#,
            ),
            scene(
                json!([with(square.clone(), json!({"r": still(9)})), fill([0, 0, 1])]),
                r#"<rect x="12" y="12" width="40" height="40" rx="9" fill="blue"/>"#,
            ),
            scene(
                json!([square, {"ty": "rd", "r": still(9)}, fill([0, 0, 1])]),
                r#"<rect x="12" y="12" width="40" height="40" rx="9" fill="blue"/>"#,
            ),
            scene(
                json!([square, {"ty": "op", "a": still(5), "lj": 2}, fill([0, 0, 1])]),
                r#"<rect x="7" y="7" width="50" height="50" rx="5" fill="blue"/>"#,
            ),
            scene(
                json!([{"ty": "sr", "sy": 1, "pt": still(2), "p": still([32, 32]), "or": still(30), "ir": still(10)}, fill([1, 0, 0])]),
                r#"<path d="M32 2l10 30-10 30-10-30z" fill="red"/>"#,
            ),
            scene(
                json!([square, stroke(4), trim(0, 25, 315, 1)]),
                r#"<path d="M32 12h20v20" stroke="black"/>"#,
            ),
            scene(
                json!([with(square.clone(), json!({"d": 3})), trim(0, 25, 0, 1), stroke(4)]),
                r#"<path d="M52 12H12" stroke="black"/>"#,
            ),
            scene(
                json!([bars[0], bars[1], trim(25, 75, 0, 1), stroke(4)]),
                r#"<path d="M10 10h20M10 30h20" stroke="black"/>"#,
            ),
            scene(
                json!([bars[0], bars[1], trim(25, 75, 0, 2), stroke(4)]),
                r#"<path d="M20 10h20M0 30h20" stroke="black"/>"#,
            ),
            scene(
                json!([
                    bars[0],
                    with(
                        stroke(4),
                        json!({"d": [{"n": "d", "v": still(6)}, {"n": "g", "v": still(3)}, {"n": "o", "v": still(2)}]})
                    )
                ]),
                r#"<path d="M0 10h40" stroke="black" stroke-dasharray="6 3" stroke-dashoffset="2"/>"#,
            ),
            scene(
                json!([square, gradient]),
                r#"<radialGradient id="g" gradientUnits="userSpaceOnUse" cx="32" cy="32" r="20" fx="32" fy="42">
            <stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity="0"/></radialGradient><rect x="12" y="12" width="40" height="40" fill="url(#g)"/>"#,
            ),
            scene(
                json!([rect([0.0, 0.0, 9.0, 9.0]), fill([1, 0, 0]), repeater]),
                r#"<g fill="red"><path d="M15 5h9v9h-9z"/><path d="M30 10h9v9h-9z" opacity=".75"/><path d="M45 15h9v9h-9z" opacity=".5"/></g>"#,
            ),
            scene(
                json!([{"ty": "gr", "it": [rect([0.0, 0.0, 20.0, 20.0]), {"ty": "tr", "p": still([30, 5]), "sk": still(45)}]}, stroke(4)]),
                r#"<path d="M30 5h20l-20 20h-20z" stroke="black"/>"#,
            ),
        ],
    );
}

#[test]
fn masks_and_mattes_in_each_mode() {
    let page = || block([0.0, 0.0, 64.0, 64.0]);
    let band = |left: i32, mode: &str| json!({"mode": mode, "pt": path(&[[left, -9], [left + 32, -9], [left + 32, 99], [left, 99]], true)});
    let quarters = |shares: [f32; 4]| {
        String::from_iter((0..).zip(shares).map(|(number, share)| {
            format!(r#"<rect x="{}" width="16" height="64" fill="red" opacity="{share}"/>"#, number * 16)
        }))
    };
    let masked = |masks: Value, shares| {
        (animation(json!([with(page(), json!({"masksProperties": masks}))])), quarters(shares))
    };
    let faint = |mode| json!([with(band(0, "a"), json!({"o": still(50)})), band(16, mode)]);
    let matte = |mode: u8, shares| {
        let source = with(layer(json!([rect([0.0, 0.0, 16.0, 64.0]), fill([0, 1, 0])])), json!({"td": 1}));
        (animation(json!([source, with(page(), json!({"tt": mode}))])), quarters(shares))
    };
    check(
        "masks",
        [
            masked(json!([band(16, "a"), band(0, "n")]), [0.0, 1.0, 1.0, 0.0]),
            masked(json!([band(16, "s")]), [1.0, 0.0, 0.0, 1.0]),
            masked(json!([with(band(16, "a"), json!({"inv": true}))]), [1.0, 0.0, 0.0, 1.0]),
            masked(json!([with(band(0, "a"), json!({"x": still(16)}))]), [1.0, 1.0, 1.0, 0.0]),
            masked(faint("a"), [0.5, 1.0, 1.0, 0.0]),
            masked(faint("s"), [0.5, 0.0, 0.0, 0.0]),
            masked(faint("i"), [0.0, 0.5, 0.0, 0.0]),
            masked(faint("l"), [0.5, 1.0, 1.0, 0.0]),
            masked(faint("d"), [0.0, 0.5, 0.0, 0.0]),
            masked(faint("f"), [0.5, 0.5, 1.0, 0.0]),
            matte(1, [1.0, 0.0, 0.0, 0.0]),
            matte(2, [0.0, 1.0, 1.0, 1.0]),
            matte(3, [0.715, 0.0, 0.0, 0.0]),
            matte(4, [0.285, 1.0, 1.0, 1.0]),
        ],
    );
}

#[test]
fn solids_images_and_blend_modes() {
    let image = json!({"id": "dot", "w": 16, "h": 16, "p": data_url(&RgbaImage::from_pixel(2, 2, [0, 255, 255, 255].into()))});
    let layers = json!([{"ty": 2, "refId": "dot", "bm": 1}, {"ty": 1, "sc": "#FFFF00", "sw": 32, "sh": 16}]);
    let body = r#"<path d="M0 0h16v16H0z" fill="lime"/><path d="M16 0h16v16H16z" fill="yellow"/>"#;
    check("plates", [(with(animation(layers), json!({"assets": [image]})), body.to_owned())]);
}

#[test]
fn markers_rates_and_repeated_frames() {
    let library = read(Options::new().frame_rate(15.0), FOX).unwrap();
    let (clip, jump) = (library.clip("wave").unwrap(), library.clip("wave.jump").unwrap());
    assert_eq!((clip.frames().len(), jump.frames().len()), (24, 12));
    assert!((clip.seconds() - 1.6).abs() < 1e-5 && (clip.time_of("jump").unwrap() - 0.8).abs() < 1e-5);
    let mut file: serde_json::Value = serde_json::from_slice(FOX.as_ref()).unwrap();
    for comment in [r#"{"name": "hop"}"#, "speed: 2\r\nname: hop"] {
        file["markers"][0]["cm"] = comment.into();
        assert!(read(Options::new(), file.to_string()).unwrap().clip("wave.hop").is_ok());
    }
    // Both moves start from the same pose.
    assert_eq!(jump.frames()[0].sprite, library.sprite("wave").unwrap());
    assert_eq!(library[jump.frames()[5].sprite].bounds(), Rect::centered(Vec2::ZERO, [96.0, 112.0]));
}

#[test]
fn frames_are_not_kept_in_memory_and_their_cost_is_known_before_baking() {
    let held = |rate: f32| {
        let mut library = None;
        let bytes = allocation_counter::measure(|| library = read(Options::new().frame_rate(rate), FOX).ok())
            .bytes_current;
        (library.unwrap(), bytes)
    };
    let ((few, few_bytes), (many, many_bytes)) = (held(5.0), held(300.0));
    let frames = many.sprites().count() as i64;
    assert!(frames > 300 && (many_bytes - few_bytes) / frames < 1500, "{few_bytes} and {many_bytes}");
    let options = BakeOptions::new(1.0);
    assert_eq!(
        options.measure(&few).unwrap().bytes,
        gpus().next().unwrap().headless.bake(&few, options).unwrap().bytes
    );
}

#[test]
fn what_is_not_drawn_is_a_warning_that_names_its_layer() {
    let layers = json!([
        {"ty": 5, "nm": "title"},
        with(block([0.0, 0.0, 9.0, 9.0]), json!({"nm": "wobble", "ks": {"p": {"k": [1, 2], "x": "wiggle(2, 9)"}}})),
        with(layer(json!([{"ty": "zq"}])), json!({"nm": "saw", "ef": [{"ty": 31, "nm": "Warp"}], "sy": [{"ty": 5, "nm": "Bevel"}]})),
        {"ty": 3, "nm": "knot", "ind": 1, "parent": 1},
        {"ty": 0, "refId": "loop"},
    ]);
    let source = with(
        animation(layers),
        json!({"assets": [{"id": "loop", "layers": [{"ty": 0, "nm": "echo", "refId": "loop"}]}]}),
    );
    assert_bounds(&source, 0.0, [1.0, 2.0, 9.0, 9.0]);
    let expected = [
        ("title", "text"),
        ("wobble", "expression"),
        ("saw", "Warp"),
        ("saw", "Bevel"),
        ("saw", "`zq`"),
        ("knot", "ancestor"),
        ("echo", "itself"),
    ];
    let warnings = frame(&source, 0.0).0.warnings().to_vec();
    assert_eq!(warnings.len(), expected.len());
    assert!(
        warnings
            .iter()
            .zip(expected)
            .all(|(warning, (layer, cause))| warning.element == format!("layer {layer}")
                && warning.cause.contains(cause))
    );
}

#[test]
fn endless_and_broken_files_are_refused() {
    let refused = |source: &str, cause: &str| {
        let error = read(Options::new(), source).unwrap_err().to_string();
        assert!(error.starts_with("art/wave.json: ") && error.contains(cause), "{error}");
    };
    let repeated = |copies: u32, times: usize| {
        let repeaters = vec![json!({"ty": "rp", "c": still(copies)}); times];
        animation(json!([layer([rect([0.0, 0.0, 1.0, 1.0])].into_iter().chain(repeaters).collect())]))
            .to_string()
    };
    refused(&repeated(1_000_000, 1), "layer art: a repeater of 1000000 is past the limit");
    refused(&repeated(1000, 9), "steps for a frame");
    refused(&repeated(1, 999), "128 levels");
    refused(
        &animation(json!([layer(json!([{"ty": "sr", "pt": still(1e9)}]))])).to_string(),
        "steps for a frame",
    );
    refused(&with(animation(json!([])), json!({"op": 1e9})).to_string(), "65536 frames");
    refused(&with(animation(json!([])), json!({"fr": 0})).to_string(), "`fr`");
    refused(&format!("[{}0]", "0,".repeat(3 << 20)), "JSON values");
    (0..FOX.trim().len()).step_by(13).for_each(|length| refused(&FOX[..length], "cut short"));
}

#[test]
fn no_changed_number_makes_loading_panic() {
    let modifiers = json!([
        {"ty": "sr", "sy": 1, "pt": still(5), "or": still(20), "ir": still(9), "os": still(3)}, {"ty": "rd", "r": still(2)}, {"ty": "op", "a": still(2), "lj": 1},
        {"ty": "tm", "s": still(9), "e": still(80), "o": still(1), "m": 2}, {"ty": "rp", "c": still(2), "tr": {"s": still([90, 90])}},
        {"ty": "gs", "w": still(2), "t": 2, "g": {"p": 1, "k": still([0, 1, 1, 1, 0, 1])}, "d": [{"n": "d", "v": still(3)}]},
    ]);
    let more = json!({"ao": 1, "tt": 1, "ks": {"p": moving(json!([1, 2]), json!([9, 9]), json!({"to": [4, 4], "ti": [1, 1]}))},
        "masksProperties": [{"mode": "s", "x": still(1), "pt": path(&[[0, 0], [9, 9], [0, 9]], true)}]});
    let whole = animation(json!([block([0.0, 0.0, 50.0, 50.0]), with(layer(modifiers), more)])).to_string();
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..1500 {
        let values = ["0", "-1", "3", "1e-9", "1e300", "-4e9", "null", "[]"];
        let text = with_digits_replaced(&whole, &values, &mut random);
        loaded += usize::from(read(Options::new().frames(3.0..4.0), &text).is_ok());
    }
    assert!(loaded > 700, "only {loaded} loaded");
}

#[test]
fn a_chain_of_parents_is_followed_as_far_as_the_steps_allow() {
    let chain = |length: u32| {
        let link = |index: u32| json!({"ty": 3, "ind": index, "parent": index + 1, "ks": {"p": still([0.0625, 0.0])}});
        let mut layers = vec![with(block([0.0, 0.0, 2.0, 2.0]), json!({"nm": "tip", "parent": 1}))];
        layers.extend((1..length).map(link));
        layers.push(json!({"ty": 3, "ind": length, "ks": {"p": still([0.0625, 0.0])}}));
        animation(layers.into())
    };
    assert_bounds(&chain(800), 0.0, [50.0, 0.0, 2.0, 2.0]);
    assert_eq!(frame(&chain(800), 0.0).0.warnings(), []);

    for options in [Options::new(), Options::new().puppets()] {
        let error = read(options, chain(20_000).to_string()).unwrap_err().to_string();
        assert!(error.contains("limit of 2097152 steps"), "{error}");
    }
}
