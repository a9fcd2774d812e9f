//! The colours of CSS Color 4 and 5. The expected values are what Chromium paints.

use super::*;

#[test]
fn modern_colours_are_computed_in_attributes_and_in_styles() {
    let cases = [
        ("rgb(0 0 255 / 20%)", "#0000ff33"),
        ("RGB(none 50% calc(100 + 2))", "#008066"),
        ("hsl(0.5turn 100 20 / .2)", "#00666633"),
        ("oklch(62.8% 0.2577 29.23)", "#ff0000"),
        ("oklab(0.6 -0.1 0.05)", "#439360"),
        ("lab(50 40 -20)", "#ab5a9a"),
        ("lch(70% 30 200deg)", "#5dbabd"),
        ("color(display-p3 0 1 0)", "#00ff00"),
        ("color(srgb-linear 0.2 0.2 0.2)", "#7c7c7c"),
        ("color-mix(in srgb, red 20%, blue)", "#3300cc"),
        ("color-mix(in srgb, red 20%, transparent)", "#ff000033"),
        ("color-mix(in hsl longer hue, red, lime)", "#0000ff"),
        ("rgb(from #102030 b r calc(g * 2))", "#301040"),
        ("hsl(from red calc(h + 120) s l / 0.2)", "#00ff0033"),
        ("light-dark(teal, white)", "teal"),
        ("CanvasText", "black"),
    ];
    for (color, expected) in cases {
        assert_draws_as(&filled(color), &filled(expected));
        assert_draws_as(&square(&format!(r#"style="fill: {color}""#)), &filled(expected));
    }
}

#[test]
fn current_color_can_be_mixed() {
    let body = format!(r#"<g color="red">{}</g>"#, filled("color-mix(in srgb, currentcolor 20%, blue)"));
    assert_draws_as(&body, &format!("<g>{}</g>", filled("#3300cc")));
    let heirs = square(r#"color="red""#) + &square(r#"color="red" fill="gold""#);
    let body = format!(r#"<g fill="color-mix(in srgb, currentcolor 20%, blue)">{heirs}</g>"#);
    assert_draws_as(&body, &format!("<g>{}{}</g>", filled("#3300cc"), filled("gold")));
}

#[test]
fn stops_and_shadows_take_modern_colours() {
    let art = |color: &str| {
        let user = square(&format!(r#"fill="url(#g)" style="filter: drop-shadow(1px 1px 2px {color})""#));
        format!(
            r#"<linearGradient id="g"><stop stop-color="{color}"/><stop offset="1"/></linearGradient>{user}"#
        )
    };
    assert_draws_as(&art("lab(50 40 -20)"), &art("#ab5a9a"));
}
