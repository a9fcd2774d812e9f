//! Effects, layer styles and feathered masks, held to resvg's filters or to arithmetic.

use super::*;

const SQUARE: &str = r#"<rect x="16" y="16" width="32" height="32" fill="red"/>"#;

fn square(more: Value) -> Value {
    animation(json!([with(block([16.0, 16.0, 32.0, 32.0]), more)]))
}

fn filtered(steps: &str, body: &str) -> String {
    format!(
        r#"<filter id="f" filterUnits="userSpaceOnUse" x="0" y="0" width="64" height="64" color-interpolation-filters="sRGB">{steps}</filter><g filter="url(#f)">{body}</g>"#
    )
}

fn painted(fill: &str) -> String {
    SQUARE.replace("red", fill)
}

#[test]
fn shadows_and_blurs_match_their_filters() {
    let shadow = |is_alone: u8| json!({"ef": [effect("ADBE Drop Shadow", json!([[0, 0, 1, 1], 127.5, 180, 6, 8, is_alone]))]});
    let blur = |dimensions: u8| effect("ADBE Gaussian Blur 2", json!([10, dimensions, 0]));
    let half = json!([{"mode": "a", "pt": path(&[[0, 0], [32, 0], [32, 64], [0, 64]], true)}]);
    check_within(
        "blurs",
        12,
        [
            (
                square(shadow(0)),
                filtered(
                    r#"<feDropShadow dx="0" dy="6" stdDeviation="2" flood-color="blue" flood-opacity="0.5"/>"#,
                    SQUARE,
                ),
            ),
            (
                square(shadow(1)),
                filtered(
                    r#"<feGaussianBlur stdDeviation="2"/>"#,
                    r#"<rect x="16" y="22" width="32" height="32" fill="blue" opacity="0.5"/>"#,
                ),
            ),
            (square(json!({"ef": [blur(1)]})), filtered(r#"<feGaussianBlur stdDeviation="3"/>"#, SQUARE)),
            (square(json!({"ef": [blur(3)]})), filtered(r#"<feGaussianBlur stdDeviation="0 3"/>"#, SQUARE)),
            // A mask cuts the layer before its effects see it.
            (
                square(json!({"ef": [blur(2)], "masksProperties": half})),
                filtered(
                    r#"<feGaussianBlur stdDeviation="3 0"/>"#,
                    &SQUARE.replace(r#"width="32""#, r#"width="16""#),
                ),
            ),
            (
                square(
                    json!({"ef": [with(blur(1), json!({"en": 0})), effect("ADBE Slider Control", json!([5]))]}),
                ),
                SQUARE.to_owned(),
            ),
        ],
    );
}

#[test]
fn a_blur_that_repeats_its_edges_leaves_a_solid_as_it_is() {
    let solid = json!({"ty": 1, "sc": "#ff0000", "sw": 32, "sh": 32, "ks": {"p": still([16, 16])}, "ef": [effect("ADBE Gaussian Blur 2", json!([10, 1, 1]))]});
    check_within("edges", 12, [(animation(json!([solid])), SQUARE.to_owned())]);
}

#[test]
fn colour_effects_give_the_colours_of_their_formulas() {
    let with_effects = |effects: Value| square(json!({"ef": effects}));
    let fill = || effect("ADBE Fill", json!([0, 0, [0, 1, 0, 1], 0, 0, 0, 1]));
    let tint = |amount: u8| effect("ADBE Tint", json!([[0, 0, 1, 1], [1, 1, 1, 1], amount]));
    let tritone =
        |original: u8| effect("ADBE Tritone", json!([[1, 1, 1, 1], [0, 1, 0, 1], [0, 0, 1, 1], original]));
    let ramp =
        |shape: u8| effect("ADBE Ramp", json!([[16, 32], [0, 0, 0, 1], [48, 32], [0, 0, 1, 1], shape, 0, 0]));
    let gradient = |tag: &str, geometry: &str| {
        let stops = r#"<stop/><stop offset="1" stop-color="blue"/>"#;
        format!(
            r#"<{tag} id="g" gradientUnits="userSpaceOnUse" {geometry}>{stops}</{tag}>{}"#,
            painted("url(#g)")
        )
    };
    let turned = json!({"ks": {"a": still([32, 32]), "p": still([32, 32]), "r": still(90)}, "ef": [ramp(1)]});
    // The luminance of red is 0.2126, and that of green 0.7152.
    check_within(
        "colors",
        3,
        [
            (with_effects(json!([fill()])), painted("lime")),
            (with_effects(json!([tint(100)])), painted("rgb(54,54,255)")),
            (with_effects(json!([tint(50)])), painted("rgb(155,27,128)")),
            (with_effects(json!([fill(), tint(100)])), painted("rgb(182,182,255)")),
            (with_effects(json!([tritone(0)])), painted("rgb(0,108,147)")),
            (with_effects(json!([tritone(50)])), painted("rgb(128,54,73)")),
            (with_effects(json!([ramp(2)])), gradient("radialGradient", r#"cx="16" cy="32" r="32""#)),
            // On shapes, a ramp stays where it is in the composition.
            (square(turned), gradient("linearGradient", r#"x1="16" x2="48""#)),
        ],
    );
}

#[test]
fn layer_styles_stack_in_their_own_order_and_keep_their_direction() {
    let style = |kind: u8, fields: Value| {
        let fields =
            fields.as_object().unwrap().iter().map(|(key, value)| (key.clone(), still(value.clone())));
        with(Value::Object(fields.collect()), json!({"ty": kind}))
    };
    let styled = |styles: Value| {
        square(json!({"sy": styles, "ks": {"a": still([32, 32]), "p": still([32, 32]), "r": still(90)}}))
    };
    let shadow = |kind: u8| style(kind, json!({"c": [0, 0, 0], "o": 100, "a": 180, "d": 8, "s": 0, "bm": 5}));
    let overlay = |mode: u8| style(7, json!({"c": [0, 0, 1], "so": 100, "bm": mode}));
    let glow = |kind: u8| style(kind, json!({"c": [0, 0, 1], "o": 100, "s": 10, "sr": 1}));
    let gradient = with(
        style(8, json!({"a": 90, "gt": 1, "re": 1})),
        json!({"gf": {"p": 2, "k": still([0, 0, 0, 0, 1, 0, 0, 1])}}),
    );
    let bar = |x: u8| format!(r#"<rect x="{x}" y="16" width="8" height="32"/>"#);
    let blurred = |body: &str| filtered(r#"<feGaussianBlur stdDeviation="3"/>"#, body);
    check_within(
        "styles",
        12,
        [
            (styled(json!([shadow(1), shadow(2), overlay(1)])), painted("blue") + &bar(16) + &bar(48)),
            (styled(json!([overlay(11)])), painted("magenta")),
            (styled(json!([glow(3)])), blurred(&painted("blue")) + SQUARE),
            (
                styled(json!([glow(4)])),
                format!(
                    r#"<clipPath id="c">{SQUARE}</clipPath><g clip-path="url(#c)">{}{}</g>"#,
                    painted("blue"),
                    blurred(SQUARE)
                ),
            ),
            (
                styled(json!([gradient])),
                format!(
                    r#"<linearGradient id="g" x2="0" y2="1"><stop/><stop offset="1" stop-color="blue"/></linearGradient>{}"#,
                    painted("url(#g)")
                ),
            ),
        ],
    );
}

#[test]
fn a_feathered_mask_fades_across_its_edge() {
    let feathered = |mode: &str| {
        let mask = json!({"mode": mode, "pt": path(&[[32, -99], [99, -99], [99, 99], [32, 99]], true), "f": still([10, 10])});
        square(json!({"masksProperties": [mask]}))
    };
    let masked = |x: i8| {
        let half = filtered(
            r#"<feGaussianBlur stdDeviation="3.8"/>"#,
            &format!(r#"<rect x="{x}" y="-32" width="64" height="128" fill="white"/>"#),
        );
        format!(r#"<mask id="m">{half}</mask><g mask="url(#m)">{SQUARE}</g>"#)
    };
    check_within("feather", 12, [(feathered("a"), masked(32)), (feathered("s"), masked(-32))]);
}
