//! CSS takes linear time, or is refused. Work is counted in steps, so a file that loads has taken few.

use super::*;

fn refusal(body: &str) -> String {
    svg::parse(document(body)).unwrap_err().to_string()
}

#[test]
fn f13_20_000_classes_are_within_the_limit() {
    let sheet: String = (0..20_000).map(|class| format!(".c{class} {{ x: {class}px }}")).collect();
    let body: String = (0..20_000).map(|class| square(&format!(r#"class="c{class}""#))).collect();
    let art = svg::parse(document(&styled(&sheet, &format!(r#"<g id="row">{body}</g>"#)))).unwrap();
    assert_near(asset(&art, "row").size(), [20_009.0, 10.0]);
}

#[test]
fn f13_rules_that_must_all_be_tried_are_refused() {
    let sheet: String = (0..3_000).map(|number| format!("[a{number}] {{ fill: red }}")).collect();
    assert_says(refusal(&styled(&sheet, &"<g/>".repeat(3_000))), &["its CSS is past the limit"]);
}

#[test]
fn f13_a_selector_that_backtracks_is_refused() {
    let sheet = format!("text {} {{ fill: red }}", "g ".repeat(30));
    let body = "<g>".repeat(60) + &"</g>".repeat(60);
    assert_says(refusal(&styled(&sheet, &body)), &["its CSS is past the limit"]);
}

#[test]
fn f13_variables_that_double_give_a_warning() {
    let doubling: String =
        (0..60).map(|level| format!("--v{}: var(--v{level}) var(--v{level});", level + 1)).collect();
    let art = page(&square(&format!(r#"style="--v0: 1; {doubling} stroke-dasharray: var(--v60)""#)));
    assert_says(warnings(&art), &["var(--v60)", "not applied"]);
}

#[test]
fn f13_clones_that_double_are_refused() {
    let level = |level: usize| {
        let clone = |value: usize| format!(r##"<use href="#g{level}" style="--v{level}: {value}"/>"##);
        format!(r#"<g id="g{}">{}{}</g>"#, level + 1, clone(0), clone(1))
    };
    let levels: String = (0..40).map(level).collect();
    assert_says(refusal(&(square(r#"id="g0" fill="var(--c, red)""#) + &levels)), &["past the limit"]);
}

#[test]
fn css_of_too_many_tokens_is_refused_but_a_long_token_is_not() {
    let half = format!("g {{ x: min({}) }}", "1,".repeat(550_000));
    let long_list = "1 ".repeat(2_100_000);
    let bodies = [
        styled(&half, "").repeat(2),
        square(&format!(r#"style="stroke-dasharray: {long_list}""#)),
        square(&format!(r#"fill="{long_list}""#)),
    ];
    for body in bodies {
        assert_says(refusal(&body), &["past the limit of 2097152 tokens"]);
    }
    let font = format!("@font-face {{ src: url(data:font/woff;base64,{}) }}", "A/+b".repeat(1 << 20));
    assert_says(warnings(&page(&styled(&font, &square("")))), &["@font-face"]);
}

#[test]
fn deep_nesting_gives_a_warning() {
    let chain: String = (0..20_000).map(|link| format!("--v{link}: calc(var(--v{}));", link + 1)).collect();
    let sheets = [
        format!("rect {{ {chain} opacity: var(--v0) }}"),
        format!("rect {{ opacity: {}1 }}", "calc(".repeat(20_000)),
        format!("{}rect {{ fill: red }}", ":not(".repeat(20_000)),
        "g {".repeat(20_000),
        "a:b{".repeat(20_000),
        "@media all {".repeat(20_000),
    ];
    for sheet in sheets {
        assert_says(warnings(&page(&styled(&sheet, &square("")))), &["not applied"]);
    }
}

#[test]
fn a_styled_clone_of_itself_is_left_out() {
    let body = format!(r##"<g id="a">{}<use href="#a" style="--c: red"/></g>"##, filled("var(--c, blue)"));
    assert_says(warnings(&page(&body)), &["refers to itself"]);
}

#[test]
fn boxes_that_nest_too_deeply_give_a_warning() {
    let body = "<g>".repeat(12) + &square("") + &"</g>".repeat(12);
    let art = page(&styled("g { transform-box: fill-box; translate: 10%; scale: 1.1 }", &body));
    assert_says(warnings(&art), &["transform-box", "past the limit of 8"]);
}

#[test]
fn damaged_css_never_spoils_the_rest_of_the_file() {
    const FILE: &str = include_str!("../fixtures/modern-css.svg");
    const PIECES: [&str; 16] = [
        "",
        "(",
        ")",
        "{",
        "}",
        ";",
        ",",
        "'",
        "\\1 ",
        "é",
        "1e39",
        "-",
        "/0",
        "var(",
        "!important",
        "&amp;",
    ];
    assert_eq!(warnings(&svg::parse(FILE).unwrap()), "");
    let sheet = FILE.find("@layer").unwrap()..FILE.find("</style>").unwrap() - 8;
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1_000 {
        let start = random.usize(sheet.clone());
        let mut damaged = FILE.to_owned();
        damaged.replace_range(start..start + random.usize(0..8), PIECES[random.usize(..PIECES.len())]);
        let art = svg::parse(&damaged).unwrap_or_else(|error| panic!("{error} in {damaged}"));
        assert_eq!(names(&art), ["flag", "foe", "dial"], "{damaged}");
    }
}
