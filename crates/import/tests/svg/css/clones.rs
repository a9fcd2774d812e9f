//! A clone is styled as a tree of its own, which inherits from its `<use>`. Chromium 156 draws these cases so.

use spritekiln_core::Rect;

use super::*;

#[test]
fn selectors_see_nothing_around_a_clone() {
    let body = |attribute: &str| {
        let square = square(&format!(r#"class="square" {attribute}"#));
        format!(
            r##"<defs><g class="shelf" xml:lang="de"><circle/><g id="art">{square}</g><circle/></g></defs>
            <use class="clone" href="#art"/>"##
        )
    };
    let cases = [
        ("#art > rect", true),
        ("#art:only-child", true),
        ("rect:not(.shelf *)", true),
        ("#art:has(rect)", true),
        (".shelf rect", false),
        (".shelf > #art", false),
        (":root rect", false),
        (".clone rect", false),
        ("circle + #art", false),
        ("circle ~ #art", false),
        ("#art:has(+ circle)", false),
        ("#art:nth-child(2)", false),
        ("rect:lang(de)", false),
    ];
    for (selector, matches) in cases {
        let plain = body(if matches { r#"fill="red""# } else { "" });
        assert_draws_as(&styled(&format!("{selector} {{ fill: red }}"), &body("")), &plain);
    }
}

#[test]
fn an_original_keeps_the_rules_that_its_clone_loses() {
    let body = format!(r##"<g class="night">{}</g><use href="#a" x="20"/>"##, square(r#"id="a""#));
    let plain = format!(
        r##"<defs>{}</defs><g class="night">{}</g><use href="#b" x="20"/>"##,
        square(r#"id="b""#),
        square(r#"id="a" fill="navy""#)
    );
    assert_draws_as(&styled(".night rect { fill: navy }", &body), &plain);
}

fn bounds_of_clone(original: &str, attributes: &str) -> Rect {
    let other = r##"<use href="#art" display="none"/>"##;
    let art = page(&format!(r##"<defs>{original}</defs>{other}<use href="#art" {attributes}/>{other}"##));
    assert_eq!(warnings(&art), "");
    asset(&art, "page").drawing().bounds()
}

#[test]
fn a_clone_has_the_font_size_and_the_viewport_of_its_use() {
    let in_ems = r#"<rect id="art" height="5" style="width: calc(1em + 1px)"/>"#;
    assert_near(bounds_of_clone(in_ems, r#"font-size="50""#).max, [51.0, 5.0]);
    let moved = square(r#"id="art" style="translate: 1em""#);
    assert_near(bounds_of_clone(&moved, r#"font-size="50""#).min, [50.0, 0.0]);
    let half = r#"<symbol id="art"><rect height="5" style="width: calc(50% + 1px)"/></symbol>"#;
    assert_near(bounds_of_clone(half, r#"width="40" height="20""#).max, [21.0, 5.0]);
}

#[test]
fn a_clone_has_the_current_colour_of_its_use() {
    let cloned = |style: &str| {
        let original = square(&format!(r#"id="art" style="{style}""#));
        format!(r##"<defs>{original}</defs><use href="#art" color="red"/>"##)
    };
    for style in [
        "fill: currentColor",
        "fill: rgb(from currentColor r g b)",
        "filter: drop-shadow(20px 0 currentColor)",
    ] {
        assert_draws_as(&cloned(style), &cloned(&style.replace("currentColor", "red")));
    }
    assert_draws_as(&cloned("filter: drop-shadow(20px 0)"), &cloned("filter: drop-shadow(20px 0 red)"));
}
