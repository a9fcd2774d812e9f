//! Which rules reach an element, and which of them wins.

use super::*;

/// Three squares in a group, of which those at the given positions are to be red.
#[track_caller]
fn assert_selects(sheet: &str, expected: &[usize]) {
    let attributes =
        [r#"class="a b""#, r#"id="second" data-kind="Wall-top""#, r#"class="b" xml:lang="fr-CA""#];
    let body: String = attributes.map(square).concat();
    let plain: String =
        (1..=3).map(|at| filled(if expected.contains(&at) { "red" } else { "black" })).collect();
    assert_draws_as(&styled(sheet, &format!("<g>{body}</g>")), &format!("<g>{plain}</g>"));
}

#[test]
fn selectors_match_as_in_a_browser() {
    let cases: [(&str, &[usize]); 20] = [
        (":root", &[1, 2, 3]),
        (":ROOT > g > .a.b", &[1]),
        (":root > rect", &[]),
        (".a + rect", &[2]),
        (".a~rect", &[2, 3]),
        ("rect:not(.a, #second)", &[3]),
        (":is(.a, #second)", &[1, 2]),
        ("rect:nth-child(odd)", &[1, 3]),
        ("rect:nth-last-child(-n + 2)", &[2, 3]),
        ("rect:last-of-type", &[3]),
        ("rect:only-child", &[]),
        ("g:has(> .a)", &[1, 2, 3]),
        ("rect:has(+ .b)", &[2]),
        ("[data-kind]", &[2]),
        ("[data-kind^=wall]", &[]),
        ("[data-kind|='wall' i]", &[2]),
        ("[class~=b]:empty", &[1, 3]),
        (":lang(fr)", &[3]),
        (r"#\73 econd", &[2]),
        (":host, .a", &[1]),
    ];
    for (selector, expected) in cases {
        assert_selects(&format!("{selector} {{ fill: red }}"), expected);
    }
}

#[test]
fn the_strongest_declaration_wins() {
    assert_selects("#second { fill: red } g > rect:not(.x) { fill: black }", &[2]);
    assert_selects("rect { fill: red } :where(#second) { fill: black }", &[1, 2, 3]);
    assert_selects(
        ".a { fill: black !important } .b { FILL: Red ! IMPORTANT } rect.b { fill: black }",
        &[1, 3],
    );
    assert_selects("@layer x, y; @layer y { .b { fill: red } } @layer x { rect.a { fill: black } }", &[1, 3]);
    assert_selects(
        "rect { fill: black } @layer x { #second { fill: red } .a { fill: red !important } }",
        &[1],
    );
    let sheet = "rect { fill: red; stroke: red !important }";
    let body = square(r#"fill="green" style="fill: blue; stroke: blue""#);
    assert_draws_as(&styled(sheet, &body), &square(r#"fill="blue" stroke="red""#));
}

#[test]
fn nested_rules_and_conditions_that_hold_are_applied() {
    assert_selects("g { .a { fill: red } > #second { fill: red } }", &[1, 2]);
    assert_selects("rect { &.b { fill: red } &:first-child { fill: black } }", &[3]);
    assert_selects("@media screen and (prefers-color-scheme: light) { .a { fill: red } }", &[1]);
    assert_selects(".a { @media not print { fill: red } }", &[1]);
    assert_selects("@supports (fill: oklch(1 0 0)) or (a: b) { .a { fill: red } }", &[1]);
}

#[test]
fn keywords_geometry_and_calc_are_lowered() {
    let body = format!(
        r#"<g fill="red" stroke="red">{}</g>"#,
        square(r#"fill="blue" style="fill:unset;stroke:initial""#)
    );
    assert_draws_as(&body, &format!("<g>{}</g>", filled("red")));
    let sheet =
        "circle { r: calc(2px * (1 + 2)); cx: 1rem; cy: min(10%, 2em) } path { d: path('M0 0H5V5Z') }";
    assert_draws_as(
        &styled(sheet, "<circle/><path/>"),
        r#"<circle r="6" cx="16" cy="10"/><path d="M0 0H5V5Z"/>"#,
    );
}

#[test]
fn a_child_selector_still_matches_a_named_sprite() {
    let body = styled("svg > rect { stroke: red; stroke-width: 4 }", &square(r#"id="tile""#));
    assert_near(asset(&svg::parse(document(&body)).unwrap(), "tile").size(), [14.0, 14.0]);
}

#[test]
fn entities_prefixes_a_bom_and_crlf_change_nothing() {
    let text = "\u{feff}<!DOCTYPE svg [<!ENTITY st 'fill:var(--c)'><!ENTITY box '<s:rect width=\"10\" height=\"10\" \
        style=\"&st;\"/>'>]>\r\n<s:svg xmlns:s='http://www.w3.org/2000/svg' width='100' height='100'>\r\n\
        <s:style>\r\n:root {\r\n--c: red\r\n}</s:style><s:title>a &lt; b &amp; c</s:title>&box;</s:svg>";
    let art = Options::new().page("page").parse(text).unwrap();
    assert_eq!(picture(&art), picture(&page(&filled("red"))));
}

#[test]
fn css_is_applied_in_an_svg_that_is_shown_as_an_image() {
    use base64::Engine;
    let image = |body: &str| {
        let data = base64::engine::general_purpose::STANDARD.encode(document(body));
        format!(r#"<image width="100" height="100" href="data:image/svg+xml;base64,{data}"/>"#)
    };
    assert_draws_as(&image(&styled(":root { fill: red }", &square(""))), &image(&filled("red")));
}

#[test]
fn text_takes_shorthands_and_white_space() {
    let text = |attributes: &str| {
        let fonts = svg::Fonts::new().data(dejavu::sans::regular()).data(dejavu::sans::bold());
        let body = format!(r#"<text y="40" {attributes}>a   b</text>"#);
        let art = Options::new().fonts(fonts).page("page").parse(document(&body)).unwrap();
        (picture(&art), warnings(&art))
    };
    let css = r#"style="font: bold 2rem/1.5 'DejaVu Sans', serif; white-space: pre; text-decoration: underline solid red""#;
    let plain = r#"font-family="DejaVu Sans" font-weight="bold" font-size="32" xml:space="preserve" text-decoration="underline""#;
    assert_eq!(text(css), text(plain));
}
