//! Spans and icons, and revealing and animating a text.

use glam::vec2;
use spritekiln_core::internal::{GlyphShape, TextExt};
use spritekiln_core::{ClusterPose, Color, Rect, Text};
use spritekiln_text::{Align, Font, Icon, RichText, Span, TextStyle};

use crate::fixtures::{RED, advance, assert_near, dejavu, faces, library, monospaced_bitmap, shapes, style};

fn one_span(style: &TextStyle, string: &str, span: Span) -> Text {
    style.layout_rich(&RichText::new().span(string, &span))
}

fn bars(text: &Text) -> Vec<Rect> {
    let shown = text.shown_glyphs().filter(|shown| matches!(shown.glyph.shape, GlyphShape::Bar(_)));
    shown.map(|shown| shown.painted.transformed(shown.transform())).collect()
}

#[test]
fn spans_have_their_own_colour_and_size_on_one_baseline() {
    let rich = RichText::new()
        .plain("H")
        .span("H", &Span::new().color(RED).size(200.0))
        .span("H", &Span::new().scaled(0.5));
    let text = style().layout_rich(&rich);
    let letters = faces(&text);
    assert_eq!(
        Vec::from_iter(letters.iter().map(|glyph| (glyph.color, glyph.scale))),
        [(None, 100.0), (Some(RED), 200.0), (None, 50.0)]
    );
    assert!(letters.iter().all(|glyph| glyph.position.y == letters[0].position.y));
    assert_near(letters[2].position.x, 3.0 * advance('H'));
    assert_near(text.size().y, 2.0 * style().layout("H").size().y);
}

#[test]
fn a_change_of_colour_breaks_neither_kerning_nor_joining() {
    for (first, second) in [("A", "V"), ("بب", "ب")] {
        let split = style().layout_rich(&RichText::new().plain(first).span(second, &Span::new().color(RED)));
        let whole = style().layout(&format!("{first}{second}"));
        assert_eq!((shapes(&split), split.size()), (shapes(&whole), whole.size()));
    }
}

#[test]
fn a_span_takes_its_own_font_or_the_nearest_face() {
    let noto = Font::parse(notosans::REGULAR_TTF).unwrap();
    let in_font = |font: &Font| shapes(&TextStyle::new(font, 100.0).layout("a"));
    assert_eq!(shapes(&one_span(&style(), "a", Span::new().font(&noto))), in_font(&noto));

    let bold = Font::parse(dejavu::sans::bold()).unwrap();
    let oblique = Font::parse(dejavu::sans::oblique()).unwrap();
    let family = TextStyle::new(&dejavu().with_face(&bold).unwrap().with_face(&oblique).unwrap(), 100.0);
    assert_eq!(shapes(&one_span(&family, "a", Span::new())), in_font(&dejavu()));
    assert_eq!(shapes(&one_span(&family, "a", Span::new().bold())), in_font(&bold));
    assert_eq!(shapes(&one_span(&family, "a", Span::new().italic())), in_font(&oblique));
}

#[test]
fn a_font_with_no_bold_or_italic_is_thickened_or_slanted_for_a_span_only() {
    let size = |text: Text| faces(&text)[0].art().unwrap().asset.size() * 100.0;
    let plain = size(style().layout("I"));
    assert_eq!(size(style().weight(700.0).layout("I")), plain);
    assert_near(size(one_span(&style(), "I", Span::new().bold())).x, plain.x + 4.0);
    assert_near(
        size(one_span(&style(), "I", Span::new().italic())).x,
        plain.x + plain.y * 14f32.to_radians().tan(),
    );
}

#[test]
fn an_underline_is_one_bar_for_each_line_without_the_spaces_at_its_end() {
    let text = one_span(&style().wrap(400.0), "HH HH HH", Span::new().underline());
    let [first, second] = bars(&text)[..] else { panic!("{:?}", bars(&text)) };
    assert_near(first.size().x, 4.0 * advance('H') + advance(' '));
    assert_near(second.size().x, 2.0 * advance('H'));
    // DejaVu's table puts a line of 90 units 130 under the baseline, with 2048 to the em.
    let baseline = faces(&text).iter().find(|glyph| glyph.art().is_some()).unwrap().position.y;
    assert_near(first.min.y - baseline, 130.0 / 20.48);
    assert_near(first.size().y, 90.0 / 20.48);

    assert_near(bars(&text.revealed(4))[0].size().x, 3.0 * advance('H') + advance(' '));
    assert!(bars(&one_span(&style(), "HH", Span::new().strikethrough()))[0].max.y < baseline - 15.0);
}

#[test]
fn an_icon_is_one_em_high_and_takes_part_in_wrapping_and_direction() {
    let coin = Icon::new(&library(), "coin").unwrap();
    let around =
        |before: &str, after: &str| RichText::new().plain(before).icon(coin, &Span::new()).plain(after);
    let text = style().layout_rich(&around("H", "H"));
    assert_eq!((text.string(), text.missing()), ("H\u{fffc}H", &[][..]));
    let [first, icon, last] = faces(&text)[..] else { panic!("there are not three glyphs") };
    assert_eq!((icon.scale, icon.color), (5.0, Some(Color::WHITE)));
    assert_near(icon.position.x, advance('H') + 100.0);
    assert!((first.position.y - icon.position.y - 36.0).abs() < 1.0, "it is not centred on the capitals");
    assert_near(last.position.x, advance('H') + 200.0);

    assert_eq!(style().wrap(250.0).layout_rich(&around("H ", "")).cluster(2).unwrap().line(), 1);
    let hebrew = style().layout_rich(&around("א", "ב"));
    assert_near(hebrew.cluster(1).unwrap().area().min.x, advance('ב'));
    assert!(text.to_asset(RED).unwrap_err().to_string().contains("icon"));
    assert!(Icon::new(&library(), "coim").unwrap_err().to_string().contains("coin"));
}

#[test]
fn a_bitmap_font_has_spans_and_icons_and_warns_of_what_it_cannot_do() {
    let style = TextStyle::new(&monospaced_bitmap(), 10.0);
    let coin = Icon::new(&library(), "coin").unwrap();
    let large = Span::new().color(RED).size(20.0).underline();
    let text = style.layout_rich(&RichText::new().plain("a").span("b", &large).icon(coin, &Span::new()));
    assert_eq!((text.size(), text.warnings()), (vec2(50.0, 24.0), &[][..]));
    let letters = Vec::from_iter(faces(&text).into_iter().filter(|glyph| glyph.art().is_some()));
    assert_eq!([letters[0].position, letters[1].position], [vec2(0.0, 9.0), vec2(10.0, 0.0)]);
    assert_eq!(bars(&text), [Rect::new([10.0, 20.0], [20.0, 2.0])]);

    for (span, cause) in
        [(Span::new().font(&dejavu()), "cannot be in one text"), (Span::new().bold(), "no bold")]
    {
        let text = one_span(&style, "a", span);
        assert!(text.warnings()[0].cause.contains(cause), "{:?}", text.warnings());
        assert_eq!(faces(&text).len(), 1);
    }
}

#[test]
fn revealing_goes_by_clusters_in_reading_order_and_moves_nothing() {
    let text = style().wrap(400.0).align(Align::Center).outline(2.0, RED).layout("q\u{301}b אב");
    let shown = |count: usize| {
        let text = text.revealed(count);
        Vec::from_iter(text.shown_glyphs().map(|shown| (shown.glyph.cluster, shown.glyph.position.x)))
    };
    // The first cluster has a letter and an accent, and each glyph has an outline.
    assert_eq!([0, 1, 2, 3, 4, 5, 99].map(|count| shown(count).len()), [0, 4, 6, 6, 8, 10, 10]);
    assert!(shown(4).iter().all(|glyph| shown(5).contains(glyph)));
    assert!(text.cluster(3).unwrap().area().min.x > text.cluster(4).unwrap().area().min.x);
}

#[test]
fn a_pose_moves_and_tints_one_cluster_and_leaves_earlier_clones_alone() {
    let rich = RichText::new().plain("H").span("H", &Span::new().name("shout"));
    let still = style().outline(2.0, Color::BLACK).layout_rich(&rich);
    let mut text = still.clone();
    let shout = ClusterPose::new().moved([0.0, -9.0]).scaled(2.0).tinted(RED.with_alpha(0.2));
    text.animate(|cluster| if cluster.is_in("shout") { shout } else { ClusterPose::new() });
    assert_ne!(text, still);

    let colors = Vec::from_iter(text.shown_glyphs().map(|shown| shown.color(Color::WHITE)));
    assert_eq!(colors, [Color::BLACK, Color::BLACK.with_alpha(0.2), Color::WHITE, RED.with_alpha(0.2)]);
    let pen = |text: &Text, index: usize| text.shown_glyphs().nth(index).unwrap().transform().translation;
    assert_eq!(pen(&text, 2), pen(&still, 2));
    let center = text.cluster(1).unwrap().area().center();
    assert!(pen(&text, 3).abs_diff_eq(center + (pen(&still, 3) - center) * 2.0 - vec2(0.0, 9.0), 0.01));
}

#[test]
fn more_styles_than_the_limit_give_a_warning() {
    let mut rich = RichText::new();
    for step in 0..1100 {
        rich = rich.span(" ", &Span::new().size(10.0 + step as f32 / 1000.0));
    }
    let text = style().layout_rich(&rich);
    assert_eq!(text.clusters().len(), 1100);
    assert!(text.warnings()[0].cause.contains("styles"));
}

#[test]
fn a_line_breaks_beside_an_icon_only_at_a_space() {
    let coin = Icon::new(&library(), "coin").unwrap();
    let price = RichText::new().plain("for 30").icon(coin, &Span::new()).plain(". Yes");
    for width in (380..800).step_by(20) {
        let text = style().wrap(width as f32).layout_rich(&price);
        let lines = [5, 6, 7].map(|index| text.cluster(index).unwrap().line());
        assert_eq!(lines, [lines[0]; 3], "{width}");
    }
}
