//! SVGs whose CSS is past each of its limits.

use crate::{drawing, times};

pub fn files() -> Vec<(&'static str, Vec<u8>)> {
    let unkeyed_rules = times(20_000, |number| format!("[a{number}]{{fill:red}}"));
    let backtracking = format!("text {}{{fill:red}}", "g ".repeat(30));
    let doubling = times(60, |level| format!("--v{}:var(--v{level}) var(--v{level});", level + 1));
    let clones = times(40, |level| {
        let pair = times(2, |value| format!(r##"<use href="#g{level}" style="--v{level}:{value}"/>"##));
        format!(r#"<g id="g{}">{pair}</g>"#, level + 1)
    });
    let nested =
        |depth: usize| "<g>".repeat(depth) + r#"<rect width="9" height="9"/>"# + &"</g>".repeat(depth);
    vec![
        ("css-tokens.svg", styled(&"a{fill:red}".repeat(5 << 20), "")),
        ("css-tokens-attribute.svg", drawing(&format!(r#"<g style="x:f({})"/>"#, "(a)".repeat(20 << 20)))),
        ("css-selectors.svg", styled(&format!("{}a{{fill:red}}", "a,".repeat(1_000_000)), "")),
        ("css-steps.svg", styled(&unkeyed_rules, &"<g/>".repeat(20_000))),
        ("css-steps-backtracking.svg", styled(&backtracking, &nested(60))),
        ("css-steps-clones.svg", drawing(&format!(r#"<rect id="g0" fill="var(--c,red)"/>{clones}"#))),
        (
            "css-variable.svg",
            styled(&format!("rect{{--v0:1;{doubling}opacity:{}}}", "var(--v13)".repeat(9)), &nested(0)),
        ),
        ("css-boxes.svg", styled("g{transform-box:fill-box;translate:10%;scale:1.1}", &nested(100))),
    ]
}

fn styled(sheet: &str, body: &str) -> Vec<u8> {
    drawing(&format!("<style>{sheet}</style>{body}"))
}
