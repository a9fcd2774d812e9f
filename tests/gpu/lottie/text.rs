//! Text layers. Embedded glyphs are held to arithmetic, and fonts to resvg's text.

use super::*;

/// Text in `Blocks` whose origin is (32, 20).
fn blocks(document: Value, more: Value) -> Value {
    let mut layer =
        with(caption(with(json!({"f": "Blocks"}), document)), json!({"ks": {"p": still([32, 20])}}));
    layer["t"] = with(layer["t"].take(), more);
    with_fonts(json!([layer]))
}

/// The letters of `Blocks`, each by the left end of its baseline.
fn squares(origins: &[[i32; 2]]) -> String {
    origins.iter().map(|[x, y]| format!(r#"<rect x="{x}" y="{}" width="6" height="6"/>"#, y - 6)).collect()
}

#[test]
fn embedded_glyphs_are_tracked_aligned_and_wrapped() {
    let set = |document: Value, origins: &[[i32; 2]]| (blocks(document, json!({})), squares(origins));
    let boxed =
        |justification: u8| json!({"t": "A A AAAAA", "sz": [30, 50], "ps": [-20, -7], "j": justification});
    check_within(
        "glyphs",
        2,
        [
            set(json!({"t": "AA A", "tr": 100}), &[[32, 20], [41, 20], [55, 20]]),
            set(
                json!({"t": "AA \rA\u{3}\r\nA", "j": 1, "lh": 10}),
                &[[16, 20], [24, 20], [24, 30], [24, 50]],
            ),
            set(json!({"t": "aa", "j": 2, "ca": 1, "ls": 3}), &[[24, 17], [32, 17]]),
            set(boxed(0), &[[12, 20], [24, 20], [12, 32], [20, 32], [28, 32], [12, 44], [20, 44]]),
            set(boxed(4), &[[12, 20], [34, 20], [18, 32], [26, 32], [34, 32], [26, 44], [34, 44]]),
        ],
    );
    let outlined = |is_on_top: bool| {
        blocks(json!({"t": "A", "s": 20, "sc": [1, 0, 0], "sw": 4, "of": is_on_top}), json!({}))
    };
    let square = |order: &str| {
        format!(
            r#"<rect x="32" y="8" width="12" height="12" stroke="red" stroke-width="4" stroke-linejoin="round" paint-order="{order}"/>"#
        )
    };
    check("outlined", [(outlined(true), square("fill")), (outlined(false), square("stroke"))]);
}

#[test]
fn a_text_changes_at_its_keyframes() {
    let keyed =
        |time: u8, text: &str| json!({"t": time, "s": {"f": "Blocks", "s": 10, "fc": [0, 0, 0], "t": text}});
    let source = blocks(json!({}), json!({"d": {"k": [keyed(2, "A"), keyed(5, "AAA")]}}));
    assert_bounds(&source, 0.0, [32.0, 14.0, 6.0, 6.0]);
    assert_bounds(&source, 4.9, [32.0, 14.0, 6.0, 6.0]);
    assert_bounds(&source, 5.0, [32.0, 14.0, 22.0, 6.0]);
}

#[test]
fn animators_work_on_the_units_that_their_selectors_pick() {
    let animated = |selector: Value, attributes: Value, more: Value| {
        blocks(json!({"t": "AA AA", "j": 2}), with(json!({"a": [{"s": selector, "a": attributes}]}), more))
    };
    let lowered = |selector: Value, drops: [i32; 4]| {
        let origins = Vec::from_iter([14, 22, 34, 42].into_iter().zip(drops).map(|(x, drop)| [x, 20 + drop]));
        (animated(selector, json!({"p": still([0, 16])}), json!({})), squares(&origins))
    };
    let last_word = || json!({"b": 3, "s": still(50)});
    check_within(
        "animators",
        2,
        [
            lowered(json!({"s": still(30)}), [0, 8, 16, 16]),
            lowered(
                json!({"r": 2, "b": 2, "s": still(0), "e": still(2), "o": still(1), "a": still(-50)}),
                [0, -8, -8, 0],
            ),
            lowered(json!({"b": 2, "sh": 2}), [2, 6, 10, 14]),
            lowered(json!({"b": 2, "sh": 4}), [4, 12, 12, 4]),
            lowered(json!({"s": still(28), "sm": still(0)}), [0, 16, 16, 16]),
            (
                animated(json!({}), json!({"t": still(2)}), json!({})),
                squares(&[[10, 20], [20, 20], [36, 20], [46, 20]]),
            ),
            (
                animated(last_word(), json!({"r": still(180)}), json!({"m": {"g": 2}})),
                squares(&[[14, 20], [22, 20], [36, 26], [44, 26]]),
            ),
            (
                animated(last_word(), json!({"fc": still([1, 0, 0]), "o": still(50)}), json!({})),
                format!(
                    r#"{}<g fill="red" opacity="0.5">{}</g>"#,
                    squares(&[[14, 20], [22, 20]]),
                    squares(&[[34, 20], [42, 20]])
                ),
            ),
        ],
    );
}

#[test]
fn text_follows_a_mask() {
    let mut source = blocks(json!({"t": "AA AA"}), json!({"p": {"m": 0, "f": still(2)}}));
    source["layers"][0]["masksProperties"] =
        json!([{"mode": "n", "pt": path(&[[-20, 0], [0, 0], [0, 9]], false)}]);
    // The last two letters lie on their sides, and the very last is past the end of the path.
    check_within("text-path", 2, [(source, squares(&[[14, 20], [22, 20], [32, 28], [32, 36]]))]);
}

#[test]
fn a_callers_font_is_shaped_as_resvg_shapes_it() {
    let line = |text: &str| {
        let layer = with(caption(json!({"t": text, "s": 16})), json!({"ks": {"p": still([2, 30])}}));
        (
            with_fonts(json!([layer])),
            format!(r#"<text x="2" y="30" font-family="DejaVu Sans" font-size="16">{text}</text>"#),
        )
    };
    check("fonts", [line("AVfi e\u{301}"), line("a אב 12"), line("سلام")]);
}

#[test]
fn a_font_is_found_by_name_by_style_or_in_the_file_and_a_missing_one_is_a_warning() {
    let source = |font: &str, text: &str| {
        with_fonts(json!([with(
            caption(json!({"t": text, "f": font})),
            json!({"ks": {"p": still([2, 30])}})
        )]))
    };
    let load = |options: Options, bytes: &[u8]| {
        let library = read(options, bytes).unwrap();
        let width = library[library.sprite("wave").unwrap()].drawing().bounds().size().x.max(0.0);
        (width, Vec::from_iter(library.warnings().iter().map(ToString::to_string)).join("\n"))
    };
    let with_dejavu = |font: &str, text: &str| load(options(), source(font, text).to_string().as_bytes());
    let (regular, warnings) = with_dejavu("DejaVuSans", "Mill");
    assert_eq!(warnings, "");
    assert!(
        matches!(with_dejavu("Other", "Mill"), (bold, warnings) if bold > regular * 1.1 && warnings.is_empty())
    );

    let mut packed = source("Lost", "Mill");
    packed["fonts"]["list"][3]["fPath"] = "/f/lost.ttf".into();
    let archive = files::zipped(&[
        ("data.json", packed.to_string().as_bytes()),
        ("f/lost.ttf", dejavu::sans::regular()),
    ]);
    assert_eq!(load(Options::new(), &archive), (regular, String::new()));

    for ((width, warnings), expected_width, cause) in [
        (
            with_dejavu("Lost", "Mill"),
            regular,
            r#"layer art: the font "Lost" is missing, so DejaVu Sans is used"#,
        ),
        (with_dejavu("DejaVuSans", "Mill語"), regular, r#"no outline for "語""#),
        (with_dejavu("Blocks", "AB"), 6.0, r#"no outline for "B""#),
        (with_dejavu("Unlisted", "A"), 0.0, "not in the file's list"),
        (with_dejavu("Blocks", &"A".repeat(1 << 18)), 0.0, "past the limit"),
        (load(Options::new(), source("Lost", "A").to_string().as_bytes()), 0.0, "export it with glyphs"),
    ] {
        assert!((width - expected_width).abs() < 0.01 && warnings.contains(cause), "{width} {warnings}");
    }
}
