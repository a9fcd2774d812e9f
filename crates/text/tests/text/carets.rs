//! Carets, selections and hit tests on a text, against the fonts' own advances.

use glam::vec2;
use spritekiln_core::Text;
use spritekiln_text::{Align, TextStyle};

use crate::fixtures::{FAMILY, SALAM, advance, assert_near, faces, monospaced_bitmap, style, with_emoji};

fn caret_x(text: &Text, index: usize) -> f32 {
    text.caret(index).min.x
}

/// The indices that clicks give, from the left of the first line to its right.
fn clicked_indices(text: &Text) -> Vec<usize> {
    let mut indices =
        Vec::from_iter((-20..text.size().x as i32 + 20).map(|x| text.caret_at([x as f32, 5.0])));
    indices.dedup();
    indices
}

#[test]
fn latin_carets_stand_between_the_advances() {
    let text = style().layout("Hi\nH");
    assert_eq!(caret_x(&text, 0), 0.0);
    assert_near(caret_x(&text, 1), advance('H'));
    assert_near(caret_x(&text, 2), advance('H') + advance('i'));
    assert_eq!(text.caret(3).min, vec2(0.0, text.size().y / 2.0));
    assert_eq!(text.caret(4), text.caret(99));
    assert_eq!(clicked_indices(&text), [0, 1, 2]);
    assert_eq!([text.caret_at([1e9, 1e9]), text.caret_at([-1e9, -1e9])], [4, 0]);

    let [first_line, second_line] = text.areas(1..)[..] else { panic!("{:?}", text.areas(1..)) };
    assert_near(first_line.size().x, advance('i'));
    assert_near(second_line.size().x, advance('H'));
}

#[test]
fn a_caret_can_stand_inside_a_ligature() {
    let text = style().layout("fi");
    assert_eq!((faces(&text).len(), clicked_indices(&text)), (1, vec![0, 1, 2]));
    assert_near(caret_x(&text, 1), text.size().x / 2.0);
}

#[test]
fn arabic_carets_run_from_the_right() {
    let text = style().layout(SALAM);
    assert_eq!(clicked_indices(&text), [8, 6, 4, 2, 0]);
    assert_near(caret_x(&text, 0), text.size().x);
    assert_near(caret_x(&text, 8), 0.0);
    // The presentation forms are the last letter, the ligature and the first letter as they are drawn here.
    let [last, ligature, first] = ['\u{fee1}', '\u{fefc}', '\u{feb3}'].map(advance);
    assert_near(caret_x(&text, 2), text.size().x - first);
    assert_near(text.areas(2..6)[0].min.x, last);
    assert_near(text.areas(2..6)[0].size().x, ligature);
    assert_near(faces(&text)[1].position.x, last);
}

#[test]
fn a_selection_across_a_change_of_direction_has_two_areas() {
    let text = style().layout(&format!("ab{SALAM}"));
    let [latin, arabic] = text.areas(1..4)[..] else { panic!("{:?}", text.areas(1..4)) };
    assert_near(latin.min.x, advance('a'));
    assert_near(latin.size().x, advance('b'));
    assert_near(arabic.max.x, text.size().x);
    assert_near(arabic.size().x, advance('\u{feb3}'));
    assert_eq!(text.areas(..).len(), 1);
}

#[test]
fn combining_marks_stay_with_their_letter() {
    let text = style().layout("q\u{301}\u{323}H");
    assert_eq!(Vec::from_iter(text.clusters().map(|cluster| cluster.range())), [0..5, 5..6]);
    assert_eq!(clicked_indices(&text), [0, 5, 6]);
    assert_eq!(text.caret(3), text.caret(0));
    assert_near(text.areas(0..5)[0].size().x, advance('q'));
}

#[test]
fn a_joined_emoji_is_one_cluster_whether_or_not_the_font_joins_it() {
    for (style, glyph_count) in [(TextStyle::new(&with_emoji(), 100.0), 3), (style(), 5)] {
        let text = style.layout(&format!("a{FAMILY}b"));
        assert_eq!(faces(&text).len(), glyph_count);
        assert_eq!(clicked_indices(&text), [0, 1, 19, 20]);
        let area = text.areas(1..19)[0];
        assert_near(area.size().x, text.size().x - advance('a') - advance('b'));
        assert_eq!(text.cluster_at(area.center()).unwrap().as_str(), FAMILY);
    }
}

#[test]
fn indices_are_those_of_the_string_as_it_was_given() {
    let text = TextStyle::new(&monospaced_bitmap(), 10.0).layout("a\tb\r\nc\rd\n");
    let carets = [0, 1, 2, 3, 5, 6, 7, 9].map(|index| text.caret(index).min.to_array());
    assert_eq!(
        carets,
        [
            [0.0, 0.0],
            [10.0, 0.0],
            [50.0, 0.0],
            [60.0, 0.0],
            [0.0, 12.0],
            [10.0, 12.0],
            [0.0, 24.0],
            [0.0, 36.0]
        ]
    );
    assert_eq!(text.caret_at([99.0, 1.0]), 3);
    assert_near(caret_x(&style().layout("\r\n\tH"), 3), 4.0 * advance(' '));
}

#[test]
fn an_empty_line_has_a_caret_and_an_anchor_moves_all_of_them() {
    let line_height = style().layout("H").size().y;
    for string in ["", "H\n"] {
        let caret = style().wrap(400.0).align(Align::Center).layout(string).caret(2);
        assert_near(caret.min.x, 200.0);
        assert_near(caret.size().y, line_height);
    }
    let centred = style().anchor([0.5, 0.5]).layout("HH");
    assert!(centred.caret(1).center().length() < 0.01);
    assert_eq!(centred.cluster_at([-1.0, 0.0]).unwrap().index(), 0);
    assert!(centred.cluster_at([advance('H') + 1.0, 0.0]).is_none());
}

#[test]
fn a_bitmap_font_wraps_between_clusters_and_hides_invisible_characters() {
    let style = TextStyle::new(&monospaced_bitmap(), 10.0).wrap(50.0);
    let lines = |string: &str| Vec::from_iter(style.layout(string).clusters().map(|cluster| cluster.line()));
    assert_eq!(lines("abc\u{200b}def"), [0, 0, 0, 0, 1, 1, 1]);
    let joined = style.layout("a\u{200d}\u{ad}b");
    assert_eq!((joined.size().x, joined.missing().len()), (20.0, 0));

    let wrapped = style.layout("abcd efgh");
    assert_eq!(wrapped.caret(wrapped.caret_at([99.0, 1.0])).min, vec2(40.0, 0.0));
}
