//! Reading markup, and keeping values out of it.

use spritekiln_core::internal::TextExt;
use spritekiln_core::{Color, Text};
use spritekiln_text::{Align, Font, Icon, Markup, RichText, Span, TextStyle};

use crate::fixtures::{FAMILY, RED, dejavu, faces, library, monospaced_bitmap, style};

fn markup() -> Markup {
    let noto = Font::parse(notosans::REGULAR_TTF).unwrap();
    Markup::new().style("Hero", Span::new().color(RED)).font("noto", &noto).icons(&library())
}

/// All that decides how a text looks.
fn picture(rich: &RichText) -> Vec<String> {
    let text = style().layout_rich(rich);
    let describe = |glyph: &spritekiln_core::internal::Glyph| {
        format!("{:?} {} {} {:?}", glyph.art().map(|art| art.key), glyph.position, glyph.scale, glyph.color)
    };
    text.layout().glyphs.iter().map(describe).collect()
}

#[test]
fn each_tag_gives_the_span_that_code_would() {
    let noto = Font::parse(notosans::REGULAR_TTF).unwrap();
    for (source, span) in [
        ("[b]a[/b]", Span::new().bold()),
        ("[i]a[/i]", Span::new().italic()),
        ("[u]a[/u]", Span::new().underline()),
        ("[s]a[/]", Span::new().strikethrough()),
        ("[color=#f00]a[/color]", Span::new().color(RED)),
        ("[color=#ff000080]a[/]", Span::new().color(Color::rgba(255, 0, 0, 128))),
        ("[size=30]a[/size]", Span::new().size(30.0)),
        ("[size=50%][size=50%]a[/][/]", Span::new().size(25.0)),
        ("[size=50%][size=30]a[/][/]", Span::new().size(30.0)),
        ("[weight=800]a[/weight]", Span::new().weight(800.0)),
        ("[font=noto]a[/font]", Span::new().font(&noto)),
        ("[hero][b]a[/b][/hero]", Span::new().color(RED).bold()),
    ] {
        let parsed = markup().parse(&format!("x{source}y")).unwrap();
        assert_eq!(
            picture(&parsed),
            picture(&RichText::new().plain("x").span("a", &span).plain("y")),
            "{source}"
        );
        assert_ne!(picture(&parsed), picture(&RichText::new().plain("xay")), "{source}");
    }
    let coin = Icon::new(&library(), "coin").unwrap();
    let expected = RichText::new().icon(coin, &Span::new().size(50.0));
    assert_eq!(picture(&markup().parse("[size=50][icon=coin][/size]").unwrap()), picture(&expected));
}

#[test]
fn markup_as_people_save_and_type_it_reads_the_same() {
    let clean = picture(&markup().parse("[color=red]a\n[b]b[/b][/color]").unwrap());
    for saved in [
        "\u{feff}[color=red]a\n[b]b[/b][/color]",
        "[color=red]a\r\n[b]b[/b][/color]",
        "[color=red]a\r[b]b[/b][/color]",
        "[COLOR=Red]a\n[B]b[/b][/Color]",
        "[ color = \"red\" ]a\n[b ]b[/ b][/color]",
        "[color=“red”]a\n[b]b[/b][/color]",
        "[color\u{a0}=\u{a0}red]a\n[b]b[/b][/color]",
    ] {
        assert_eq!(picture(&markup().parse(saved).unwrap()), clean, "{saved:?}");
    }
    assert_eq!(markup().parse("[[b]] {{x}} ] }").unwrap().string(), "[b] {x} ] }");
}

#[test]
fn links_and_styles_are_found_by_their_names() {
    let text = style().layout_rich(&markup().parse("Ask [link=shop]the [hero]smith[/][/link].").unwrap());
    let at = |index: usize| text.link_at(text.cluster(index).unwrap().area().center());
    assert_eq!([at(0), at(4), at(8), at(13)], [None, Some("shop"), Some("shop"), None]);
    assert_eq!(Vec::from_iter(text.cluster(8).unwrap().spans()), ["Hero", "shop"]);
    assert_eq!(text.revealed(4).link_at(text.cluster(4).unwrap().area().center()), None);
    assert_eq!(text.span_areas("shop"), text.areas(4..13));
    assert_eq!(text.link_at([text.cluster(4).unwrap().area().center().x, -1.0]), None);
}

#[test]
fn a_value_stays_text_in_the_look_around_it() {
    for value in ["[b]x[/b]", "[/hero]", "{name}", "[icon=coin]", "[[", "\u{fffc}"] {
        let rich =
            markup().format("[hero]{name}[/hero] has {count}", &[("name", &value), ("count", &3)]).unwrap();
        let expected = RichText::new().span(value, &Span::new().color(RED)).plain(" has 3");
        assert_eq!((rich.string(), picture(&rich)), (expected.string(), picture(&expected)));
    }
}

#[test]
fn the_direction_of_a_value_does_not_reorder_the_words_around_it() {
    let left_of = |text: &Text, letter: &str| {
        text.clusters().find(|cluster| cluster.as_str() == letter).unwrap().area().min.x
    };
    for name in ["אב", "١", "k\nאב", "k\u{2029}אב", "\u{202e}k", "\u{2069}\u{202e}ק"] {
        let text = style().layout_rich(&markup().format("{name}: 1 xy", &[("name", &name)]).unwrap());
        let lefts = [":", "1", "x", "y"].map(|letter| left_of(&text, letter));
        assert!(lefts.is_sorted() && lefts[0] > 1.0, "{name}: {lefts:?}");
        assert!(text.missing().is_empty());
    }
    let score = style().layout_rich(&markup().format("{a} - {b}", &[("a", &"١"), ("b", &"٢")]).unwrap());
    assert!(left_of(&score, "١") < left_of(&score, "٢"));
    assert_eq!(markup().format("{a}", &[("a", &"hi\r\nAdmin: go")]).unwrap().string(), "hi Admin: go");

    // A font need not have the isolates, and they draw nothing.
    let rich = markup().format("{name}", &[("name", &"א")]).unwrap();
    for font in [dejavu(), Font::parse(damascene_fonts_inter::INTER_VARIABLE).unwrap(), monospaced_bitmap()] {
        let style = TextStyle::new(&font, 10.0);
        let [isolated, plain] = [style.layout_rich(&rich), style.layout("א")];
        assert_eq!((faces(&isolated).len(), isolated.missing()), (faces(&plain).len(), plain.missing()));
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let too_deep = "[b]".repeat(65);
    for (source, expected) in [
        ("a\r\né [colr=red]b", &["line 2, column 3", "[colr=red]", "color"][..]),
        ("[b]a", &["column 1", "has no `[/b]`"]),
        ("[b][i]a[/b][/i]", &["column 8", "`[i]` must be closed first"]),
        ("a[/b]", &["no tag is open"]),
        ("3 [ 4", &["write `[[`"]),
        ("[color]a[/]", &["needs a value"]),
        ("[link=]a[/]", &["needs a value"]),
        ("[b=1]a[/]", &["takes no value"]),
        ("[color=reddish]a[/]", &["`reddish` is not a CSS colour"]),
        ("[size=1,5]a[/]", &["`1,5` is not a number"]),
        ("[size=NaN]a[/]", &["not a number above 0"]),
        ("[icon=coim]", &["no such icon", "coin"]),
        ("[font=mono]a[/]", &["no such font"]),
        ("[color={x}]a[/]", &["placeholder cannot be inside a tag"]),
        ("{player}", &["has no value", "player"]),
        (&too_deep, &["limit of 64"]),
    ] {
        let message = markup().parse(source).unwrap_err().to_string();
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn any_markup_is_an_error_or_lays_out_with_a_box_for_each_cluster() {
    let pieces = [
        "[b]",
        "[i]",
        "[u]",
        "[s]",
        "[size=300%]",
        "[size=0.001]",
        "[font=noto]",
        "[link=a]",
        "[/]",
        "[/]",
        "[icon=coin]",
        "{v}",
        "[",
        "a",
        " ",
        "\r",
        "\n",
        "\t",
        "\u{301}",
        "\u{200d}",
        "\u{fffc}",
        "\u{202e}",
        "لا",
        "א",
        FAMILY,
        "fi",
    ];
    let mut random = fastrand::Rng::with_seed(19);
    let markup = markup();
    let fonts = [dejavu(), monospaced_bitmap()];
    let mut laid_out = 0;
    for _ in 0..3000 {
        let mut source = String::from_iter((0..random.usize(..10)).map(|_| random.choice(pieces).unwrap()));
        let opened = source
            .matches('[')
            .count()
            .saturating_sub(2 * source.matches("[/").count() + source.matches("[icon").count());
        source += &"[/]".repeat(opened);
        let Ok(rich) = markup.format(&source, &[("v", &random.choice(pieces).unwrap())]) else { continue };
        let align = random.choice([Align::Start, Align::Center, Align::Justify]).unwrap();
        let style =
            TextStyle::new(random.choice(&fonts).unwrap(), 10.0).align(align).shadow([1.0, 1.0], 0.0, RED);
        let size = [random.f32() * 60.0, random.f32() * 40.0];
        let style = if random.bool() { style.wrap(size[0]) } else { style.shrink_to_fit(size, 5.0) };
        let text = style.layout_rich(&rich);
        assert_eq!(String::from_iter(text.clusters().map(|cluster| cluster.as_str())), text.string());
        assert!(text.clusters().map(|cluster| cluster.line()).is_sorted(), "{source:?}");
        assert!(text.clusters().all(|cluster| cluster.area().size().is_finite()), "{source:?}");
        assert!(text.shown_glyphs().all(|shown| shown.transform().is_finite()), "{source:?}");
        laid_out += 1;
    }
    assert!(laid_out > 1000, "{laid_out}");
}
