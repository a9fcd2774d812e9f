//! The size of an em, and the fonts that stand in for missing ones.

use spritekiln_import::svg::{self, Fonts, Options};

use crate::*;

#[test]
fn f1_an_em_is_16_units() {
    let icon = |attributes: &str| {
        let text = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes} viewBox="0 0 5 5"><circle r="2"/></svg>"#
        );
        asset(&Options::new().page("icon").parse(text).unwrap(), "icon").size()
    };
    assert_near(icon(r#"width="1em" height="2em""#), [16.0, 32.0]);
    assert_near(icon(r#"width="1em" height="1em" font-size="20""#), [20.0, 20.0]);
}

fn fonts() -> Fonts {
    Fonts::new()
        .data(dejavu::serif::regular())
        .data(dejavu::sans_mono::regular())
        .data(dejavu::sans::regular())
}

fn word_in(family: &str, fonts: Fonts) -> (Vec2, String) {
    let text =
        document(&format!(r#"<text id="word" y="20" font-size="12" font-family="{family}">million</text>"#));
    let art = svg::Options::new().fonts(fonts).parse(text).unwrap();
    (asset(&art, "word").size(), warnings(&art))
}

#[test]
fn f11_a_missing_font_gives_way_to_the_sans_serif_family_with_a_warning() {
    let (size, warnings) = word_in("Arial", fonts());
    assert_eq!(size, word_in("DejaVu Sans", fonts()).0);
    assert_says(warnings, &["Arial", "the font is missing, so DejaVu Sans is used"]);

    let (size, warnings) = word_in("Arial", fonts().sans_serif("DejaVu Sans Mono"));
    assert_eq!(size, word_in("DejaVu Sans Mono", fonts()).0);
    assert_says(warnings, &["DejaVu Sans Mono is used"]);
}

#[test]
fn f11_the_generic_families_find_fonts_of_their_kind() {
    let pairs = [("sans-serif", "DejaVu Sans"), ("serif", "DejaVu Serif"), ("monospace", "DejaVu Sans Mono")];
    for (generic, family) in pairs {
        assert_eq!(word_in(&format!("Quill, {generic}"), fonts()), word_in(family, fonts()));
    }
}

#[test]
fn a_serif_family_that_was_chosen_stands_in_for_missing_ones() {
    assert_eq!(word_in("Arial", fonts().serif("DejaVu Serif")).0, word_in("DejaVu Serif", fonts()).0);
    assert_eq!(word_in("Arial", fonts().serif("Quill")).0, word_in("DejaVu Sans", fonts()).0);
}

#[test]
fn f1_text_with_no_size_is_12_units_unless_the_page_is_in_ems() {
    let word = |page: &str, attribute: &str| {
        let text = document(&format!(r#"<text id="word" y="20" {attribute}>million</text>"#));
        let art = Options::new().fonts(fonts()).parse(text.replace("100", page)).unwrap();
        asset(&art, "word").size()
    };
    assert_eq!(word("100", ""), word("100", r#"font-size="12""#));
    assert_eq!(word("9em", ""), word("100", r#"font-size="16""#));
}

fn read_with_fonts(body: &str) -> Art {
    Options::new().fonts(fonts().default_family("DejaVu Sans")).parse(document(body)).unwrap()
}

#[test]
fn text_with_no_absolute_size_gives_a_warning() {
    let unsized_texts = [
        r#"<text id="word">a</text>"#,
        r#"<text id="word" font-size="2em">a</text>"#,
        r#"<g style="font-size: 150%"><text id="word"><tspan font-size="9">a</tspan>b</text></g>"#,
    ];
    for body in unsized_texts {
        assert_says(
            warnings(&read_with_fonts(body)),
            &[r#"<text id="word">"#, "12 units", "browsers take 16"],
        );
    }
}

#[test]
fn an_em_is_16_units_beside_text_that_has_a_size() {
    let sized_texts = [
        r#"<text font-size="9">a</text>"#,
        r#"<style>g { font: 9px serif }</style><g><text font-size="2em">a</text></g>"#,
        r#"<text> <tspan style="font-size: 9pt">a</tspan> </text>"#,
    ];
    for text in sized_texts {
        let art = read_with_fonts(&format!(r#"{text}<rect id="bar" width="2em" height="1em"/>"#));
        assert_eq!(warnings(&art), "", "{text}");
        assert_near(asset(&art, "bar").size(), [32.0, 16.0]);
    }
}
