//! Which glyphs come in colour, and what damaged ones do. Their pixels are tested on the GPU.

use spritekiln_core::Color;
use spritekiln_text::{Font, RichText, Span, TextStyle};

use crate::fixtures::{RED, faces, shapes, with_emoji};

fn test_glyphs() -> TextStyle {
    TextStyle::new(&Font::parse(font_test_data::COLRV0V1).unwrap(), 100.0)
}

#[test]
fn an_emoji_comes_from_the_colour_font_though_the_text_font_has_a_symbol() {
    let style = TextStyle::new(&with_emoji(), 20.0).outline(1.0, Color::BLACK).color(RED);
    for (string, is_colored) in [
        ("😀", true),
        ("😀\u{fe0e}", false),
        ("❤", false),
        ("❤\u{fe0f}", true),
        ("1", false),
        ("1\u{fe0f}\u{20e3}", true),
        ("👍🏽", true),
        ("🇫🇷", true),
    ] {
        let text = style.layout(string);
        let colors = Vec::from_iter(faces(&text).iter().map(|glyph| glyph.color.unwrap()));
        assert_eq!(colors, [if is_colored { Color::WHITE } else { RED }], "{string}");
        assert_eq!((text.missing(), text.warnings()), (&[][..], &[][..]), "{string}");
    }
    assert_eq!(with_emoji().warnings(), []);
}

#[test]
fn a_layer_in_the_foreground_colour_follows_the_span() {
    let in_color = |string: &str, color: Color| {
        test_glyphs().layout_rich(&RichText::new().span(string, &Span::new().color(color)))
    };
    // The first glyph has a gradient from a palette's colour to the foreground, and the second has only the foreground.
    assert_ne!(shapes(&in_color("\u{f0b00}", RED)), shapes(&in_color("\u{f0b00}", Color::BLACK)));
    assert_eq!(shapes(&in_color("\u{f0b06}", RED)), shapes(&in_color("\u{f0b06}", Color::BLACK)));
    assert_eq!(faces(&test_glyphs().layout("\u{f0b06}"))[0].color, None);
}

#[test]
fn a_glyph_that_paints_itself_gives_a_warning() {
    let text = test_glyphs().layout("\u{f1100}\u{f1100}");
    let [warning] = text.warnings() else { panic!("{:?}", text.warnings()) };
    assert!(warning.element.starts_with("colour glyph") && warning.cause.contains("cycle"), "{warning}");
}

#[test]
fn a_colour_font_with_any_bytes_changed_is_refused_or_lays_out() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut drawn = 0;
    for whole in [font_test_data::COLRV0V1, font_test_data::CBDT, font_test_data::NOTO_HANDWRITING_SBIX] {
        let characters = Font::parse(whole).unwrap().characters();
        for _ in 0..60 {
            let mut bytes = whole.to_vec();
            for _ in 0..bytes.len() / 400 + 1 {
                bytes[random.usize(..whole.len())] = random.u8(..);
            }
            let Ok(font) = Font::parse(&bytes) else { continue };
            let string = String::from_iter((0..20).map(|_| random.choice(&characters).unwrap()));
            let text = TextStyle::new(&font, 20.0).shadow([1.0, 1.0], 1.0, RED).layout(&string);
            assert!(text.size().is_finite());
            drawn += faces(&text).len();
        }
    }
    assert!(drawn > 500, "{drawn}");
}
