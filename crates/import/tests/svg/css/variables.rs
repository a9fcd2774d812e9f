//! Custom properties and `var()`.

use super::*;

#[test]
fn variables_are_inherited_and_fall_back() {
    let sheets = [
        ":root { --c: red } rect { fill: var(--c, blue) }",
        "rect { fill: VAR(--none, var(--other, red)) }",
        "rect { --a: var(--b); fill: var(--a); --b: red }",
        ":root { --c: red; --C: blue } rect { fill: var(--c) }",
        ":root { --rgb: 255, 0, 0 } rect { fill: rgba(var(--rgb), 1) }",
        ":root { --a: red; --b: var(--a) } rect { --a: blue; fill: var(--b) }",
        ":root { --c: blue } rect { --c: initial; fill: var(--c, red) }",
        "rect { --a: var(--b, blue); --b: var(--a, blue); fill: var(--a, red) }",
        "rect { --c: red !important; --c: blue; fill: var(--c) }",
    ];
    for sheet in sheets {
        assert_draws_as(&styled(sheet, &square("")), &filled("red"));
    }
    assert_draws_as(&styled("svg { --c: red }", &filled("var(--c)")), &filled("red"));
}

#[test]
fn a_variable_with_no_value_leaves_the_inherited_one() {
    let art = page(&format!(r#"<g fill="red">{}</g>"#, square(r#"fill="blue" style="fill: var(--team)""#)));
    assert_eq!(picture(&art), picture(&page(&format!("<g>{}</g>", filled("red")))));
    assert_says(warnings(&art), &["<rect>", "--team is not defined"]);
}

#[test]
fn each_clone_has_the_variables_of_its_use() {
    let flag = filled("var(--team)");
    let body = format!(
        r##"<defs><g id="flag">{flag}</g><use id="far" href="#flag"/></defs>
        <use href="#flag" style="--team: red"/><use href="#far" style="--team: blue"/>"##
    );
    let (red, blue) = (filled("red"), filled("blue"));
    let plain = format!(
        r##"<defs><g id="a">{red}</g><g id="b">{blue}</g><use id="far" href="#b"/></defs>
        <use href="#a"/><use href="#far"/>"##
    );
    assert_draws_as(&body, &plain);
}

#[test]
fn a_styled_clone_adds_no_sprite_and_shows_no_marker() {
    let flag = filled("var(--team, red)");
    let body = format!(
        r##"<g id="flag">{flag}<rect id="hitbox" width="50" height="50"/></g>
        <use id="foe" href="#flag" style="--team: blue"/>"##
    );
    let art = svg::parse(document(&body)).unwrap();
    assert_eq!(names(&art), ["flag", "foe"]);
    assert_near(asset(&art, "foe").size(), [10.0, 10.0]);
}
