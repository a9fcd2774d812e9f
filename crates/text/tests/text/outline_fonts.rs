//! Layout in TrueType fonts, checked against the numbers in the fonts' own tables.

use skrifa::MetadataProvider;
use spritekiln_core::internal::TextExt;
use spritekiln_core::{Color, Text};
use spritekiln_text::{Align, Font, TextStyle};

use crate::fixtures::{RED, advance, assert_near, dejavu, shapes, style};

fn pens(text: &Text) -> Vec<f32> {
    text.layout().glyphs.iter().map(|glyph| glyph.position.x).collect()
}

#[test]
fn widths_are_the_fonts_advances_less_its_kerning() {
    assert_near(style().layout("Hill 7").size().x, "Hill 7".chars().map(advance).sum());
    assert_near(pens(&style().letter_spacing(5.0).layout("HH"))[1], advance('H') + 5.0);
    assert!(style().layout("AV").size().x < advance('A') + advance('V') - 3.0);
}

#[test]
fn shaping_makes_ligatures_joins_arabic_and_composes_accents() {
    let style = style();
    assert_eq!(shapes(&style.layout("fi")).len(), 1);
    assert_eq!(shapes(&style.layout("e\u{301}")), shapes(&style.layout("é")));
    // Unicode's presentation forms name the final, medial and initial shapes of one letter.
    let forms = ["\u{fe90}", "\u{fe92}", "\u{fe91}"].map(|form| shapes(&style.layout(form))[0]);
    assert_eq!(shapes(&style.layout("ببب")), forms);
}

#[test]
fn right_to_left_text_runs_from_the_right_with_numbers_in_their_own_order() {
    let style = style();
    let text = style.clone().wrap(1000.0).layout("אב 12");
    assert_eq!(shapes(&text), ["1", "2", "ב", "א"].map(|letter| shapes(&style.layout(letter))[0]));
    assert_near(pens(&text)[3] + advance('א'), 1000.0);
}

#[test]
fn lines_wrap_and_align() {
    let (letter, wide) = (advance('H'), style().wrap(400.0).line_height(1.5));
    let text = wide.layout("HH HH HH");
    assert_eq!((text.line_count(), text.size().y), (2, 300.0));
    assert_near(text.size().x, 4.0 * letter + advance(' '));
    for (align, first, last) in [
        (Align::Right, 400.0 - 4.0 * letter - advance(' '), 400.0 - letter),
        (Align::Center, (400.0 - 4.0 * letter - advance(' ')) / 2.0, 200.0),
        (Align::Justify, 0.0, letter),
    ] {
        let pens = pens(&wide.clone().align(align).layout("HH HH HH"));
        assert_near(pens[0], first);
        assert_near(pens[5], last);
    }
    assert_near(pens(&wide.clone().align(Align::Justify).layout("HH HH HH"))[3], 400.0 - letter);
    assert_near(pens(&style().align(Align::Right).layout("H\r\nHHH"))[0], 2.0 * letter);
    assert_eq!(wide.layout("HHHHHHHH").line_count(), 2);
    assert_near(wide.anchor([0.5, 0.5]).layout("HH").bounds().center().length(), 0.0);
}

#[test]
fn a_fallback_draws_what_the_font_lacks_and_the_rest_is_reported() {
    let noto = Font::parse(notosans::REGULAR_TTF).unwrap();
    let lay_out = |font: &Font, string| TextStyle::new(font, 20.0).layout(string);
    assert_eq!(lay_out(&noto, "a♞♞語").missing(), ['♞', '語']);
    let both = lay_out(&noto.with_fallback(&dejavu()).unwrap(), "a♞語");
    assert_eq!(both.missing(), ['語']);
    assert_eq!(shapes(&both)[..2], [shapes(&lay_out(&noto, "a"))[0], shapes(&lay_out(&dejavu(), "♞"))[0]]);
    assert_eq!(shapes(&both).len(), 3);
}

#[test]
fn an_outline_lies_behind_all_the_letters_and_is_as_wide_as_asked() {
    let text = style().outline(4.0, Color::BLACK).layout("HH");
    let glyphs = &text.layout().glyphs;
    assert_eq!(Vec::from_iter(glyphs.iter().map(|glyph| glyph.color.is_some())), [true, true, false, false]);
    assert_near(
        (glyphs[0].art().unwrap().asset.size().x - glyphs[2].art().unwrap().asset.size().x) * 100.0,
        8.0,
    );
}

#[test]
fn a_broken_font_is_an_error() {
    let whole = dejavu::sans::regular();
    for (bytes, cause) in
        [(&whole[..100_000], "ends before"), (&whole[..8], "damaged"), (b"wOF2", "WOFF"), (b"", "TrueType")]
    {
        let message = Font::parse(bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_string_in_any_style_lays_out_finitely() {
    let (font, mut random) = (dejavu(), fastrand::Rng::with_seed(8));
    let letters: Vec<char> = "aW \n\r\t\0\u{200d}\u{202e}\u{301}\u{fe0f}\u{2028}بאก語😀".chars().collect();
    for _ in 0..1000 {
        let string: String =
            (0..random.usize(..12)).map(|_| letters[random.usize(..letters.len())]).collect();
        let align = random.choice([Align::Start, Align::Center, Align::Right, Align::Justify]).unwrap();
        let mut number =
            || random.choice([0.0, -5.0, 1.0, 20.0, 20.0, 1e30, f32::NAN, f32::INFINITY]).unwrap();
        let style =
            TextStyle::new(&font, number()).wrap(number()).line_height(number()).letter_spacing(number());
        let text = style
            .align(align)
            .outline(number(), Color::BLACK)
            .shadow([number(), 1.0], number(), RED)
            .layout(&string);
        assert!(
            text.size().is_finite() && text.layout().glyphs.iter().all(|glyph| glyph.position.is_finite()),
            "{string:?}"
        );
    }
}

#[test]
fn the_axes_of_a_variable_font_are_listed_and_set() {
    let inter = Font::parse(damascene_fonts_inter::INTER_VARIABLE).unwrap();
    let axes = Vec::from_iter(inter.axes().iter().map(|axis| (axis.tag, axis.min, axis.default, axis.max)));
    assert_eq!(axes, [(*b"opsz", 14.0, 14.0, 32.0), (*b"wght", 100.0, 400.0, 900.0)]);
    assert_eq!(dejavu().axes(), []);

    let style = TextStyle::new(&inter, 100.0);
    let shape = |style: TextStyle| shapes(&style.layout("a"));
    assert_eq!(shape(style.clone().axis(b"wght", 800.0)), shape(style.clone().weight(800.0)));
    assert_eq!(shape(style.clone().axis(b"opsz", 32.0)), shape(style.clone().axis(b"opsz", 1e9)));
    assert_eq!(shape(style.clone().axis(b"wdth", 50.0)), shape(style.clone()));

    // The advance at the end of an axis comes from the font's own tables.
    let font = skrifa::FontRef::new(damascene_fonts_inter::INTER_VARIABLE).unwrap();
    let location = font.axes().location([("opsz", 32.0)]);
    let metrics = font.glyph_metrics(skrifa::instance::Size::new(100.0), &location);
    let expected = metrics.advance_width(font.charmap().map('a').unwrap()).unwrap();
    assert_near(style.clone().axis(b"opsz", 32.0).layout("a").size().x, expected);
    assert!(style.layout("a").size().x > expected + 1.0);
}

#[test]
fn a_shadow_lies_behind_the_outline_and_reaches_as_far_as_its_blur() {
    let text = style().outline(4.0, Color::BLACK).shadow([5.0, 7.0], 6.25, RED).layout("H");
    let [shadow, outline, face] = &text.layout().glyphs[..] else { panic!("there are not three glyphs") };
    assert_eq!([shadow.color, outline.color, face.color], [Some(RED), Some(Color::BLACK), None]);
    assert_eq!(shadow.position - face.position, glam::vec2(5.0, 7.0));
    let [blurred, sharp] = [shadow, outline].map(|glyph| glyph.art().unwrap().asset.size().x * 100.0);
    assert_near(blurred - sharp, 2.0 * 3.0 * 6.25);
}

#[test]
fn a_collection_gives_its_first_font_whatever_weight_is_asked_for() {
    let fonts = [dejavu::sans::bold(), dejavu::sans::regular()];
    let mut collection = [b"ttcf", &[0, 1, 0, 0], &[0, 0, 0, 2], &[0; 4], &[0; 4]].map(|word| *word).concat();
    for (index, font) in fonts.into_iter().enumerate() {
        let start = collection.len().next_multiple_of(4);
        collection.resize(start, 0);
        collection.extend(font);
        collection[12 + 4 * index..][..4].copy_from_slice(&(start as u32).to_be_bytes());
        // The offsets of a font's tables count from the start of the collection.
        for table in 0..usize::from(font[5]) {
            let offset: &mut [u8; 4] = collection[start + 20 + 16 * table..].first_chunk_mut().unwrap();
            *offset = (u32::from_be_bytes(*offset) + start as u32).to_be_bytes();
        }
    }
    let [of_collection, of_first] = [&collection[..], fonts[0]]
        .map(|bytes| TextStyle::new(&Font::parse(bytes).unwrap(), 20.0).layout("Wide"));
    assert_eq!((shapes(&of_collection), of_collection.size()), (shapes(&of_first), of_first.size()));
}
