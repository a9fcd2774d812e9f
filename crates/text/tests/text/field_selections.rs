//! Moving the caret and selecting in a text field, with the keys and the pointer.

use glam::vec2;
use spritekiln_core::Rect;
use spritekiln_text::{TextField, TextStyle};

use crate::fixtures::{
    FAMILY, SALAM, advance, assert_near, field, monospaced_bitmap, press, style, with_emoji,
};

/// The caret's index after each of some presses of one key.
fn walk(field: &mut TextField, key: &str, count: usize) -> Vec<usize> {
    let step = |_| {
        press(field, key);
        field.selection().end
    };
    (0..count).map(step).collect()
}

fn multiline(style: &TextStyle, size: [f32; 2], string: &str) -> TextField {
    let mut field = field(style, "").multiline();
    field.set_area(Rect::new([0.0, 0.0], size));
    field.set_string(string);
    field
}

#[test]
fn arrows_step_over_letters_marks_and_joined_emoji() {
    for font in [with_emoji(), crate::fixtures::dejavu(), monospaced_bitmap()] {
        let mut field = field(&TextStyle::new(&font, 20.0), &format!("aq\u{301}\u{323}{FAMILY}b"));
        assert_eq!(walk(&mut field, "Left", 5), [24, 6, 1, 0, 0], "{font:?}");
        assert_eq!(walk(&mut field, "Right", 5), [1, 6, 24, 25, 25], "{font:?}");
        press(&mut field, "Left Shift+Left");
        assert_eq!(field.selected(), FAMILY);
        press(&mut field, "Shift+Left");
        assert_eq!(field.selected(), format!("q\u{301}\u{323}{FAMILY}"));
        field.select(2..9);
        assert_eq!(field.selection(), 1..24);
    }
}

#[test]
fn arabic_sits_at_the_right_and_the_left_arrow_goes_forward() {
    let mut field = field(&style(), SALAM);
    let width = field.text().size().x;
    let right_edge = 2000.0 - 7.0;
    assert_near(field.caret().min.x, right_edge - width);
    press(&mut field, "Home");
    assert_near(field.caret().min.x, right_edge);
    assert_eq!(walk(&mut field, "Left", 5), [2, 4, 6, 8, 8]);
    assert_eq!(walk(&mut field, "Right", 5), [6, 4, 2, 0, 0]);
    press(&mut field, "Shift+Left Shift+Left");
    assert_eq!(field.selected(), "سل");
    press(&mut field, "End Backspace");
    assert_eq!(field.string(), "سلا");
}

#[test]
fn the_right_arrow_always_moves_right_through_mixed_directions() {
    let mut field = field(&style(), &format!("ab {SALAM} cd"));
    press(&mut field, "Home");
    let mut edges = Vec::from_iter(field.text().clusters().map(|cluster| cluster.area().max.x));
    edges.sort_by(f32::total_cmp);
    for edge in edges {
        press(&mut field, "Right");
        assert_near(field.caret().min.x, edge);
    }
}

#[test]
fn right_to_left_lines_follow_on_at_their_left_ends() {
    let mut field = multiline(&style(), [1000.0, 500.0], "אב\nגד");
    press(&mut field, "Ctrl+Home");
    assert_eq!(walk(&mut field, "Left", 6), [2, 4, 5, 7, 9, 9]);
    assert_eq!(walk(&mut field, "Right", 6), [7, 5, 4, 2, 0, 0]);

    let mut wrapped = multiline(&style(), [200.0, 500.0], "אב גד");
    press(&mut wrapped, "Ctrl+Home");
    let mut visited = walk(&mut wrapped, "Left", 7);
    visited.dedup();
    assert_eq!(visited, [2, 4, 5, 7, 9]);
}

#[test]
fn up_and_down_keep_their_column_across_a_short_line() {
    let mono = spritekiln_text::Font::parse(dejavu::sans_mono::regular()).unwrap();
    for font in [mono, monospaced_bitmap()] {
        let mut field = multiline(&TextStyle::new(&font, 10.0), [500.0, 25.0], "abcd\na\nabcd\nabcd");
        field.select(3..3);
        assert_eq!(walk(&mut field, "Down", 4), [6, 10, 15, 16], "{font:?}");
        assert!(field.area().encloses(field.caret()), "it did not scroll to {:?}", field.caret());
        press(&mut field, "Home Right PageUp");
        assert_eq!(field.selection(), 6..6);
        press(&mut field, "Up Shift+End");
        assert_eq!(field.selected(), "bcd");
    }
}

#[test]
fn clicks_select_a_place_a_word_and_a_paragraph_and_drags_extend() {
    let mono = spritekiln_text::Font::parse(dejavu::sans_mono::regular()).unwrap();
    for font in [mono, monospaced_bitmap()] {
        let mut field = multiline(&TextStyle::new(&font, 10.0), [500.0, 50.0], "one two\nthree");
        let [on_n, on_w] =
            [1, 5].map(|index| field.text().cluster(index).unwrap().area().center() - vec2(1.0, 0.0));
        for expected in [5..5, 4..7, 0..7] {
            field.press_at(on_w, false);
            field.release();
            assert_eq!(field.selection(), expected, "{font:?}");
        }
        field.set_time(1.0);
        field.press_at(on_w, false);
        field.drag_to([900.0, 900.0]);
        field.release();
        field.drag_to(on_n);
        assert_eq!(field.selected(), "wo\nthree");
        field.press_at(on_n, true);
        assert_eq!(field.selected(), "ne t");
        field.press_at([-1.0, 0.0], false);
        assert!(!field.has_focus());
    }
}

#[test]
fn a_long_line_scrolls_to_its_caret() {
    let mut field = field(&style(), "HHHHHHHHHH");
    field.set_area(Rect::new([50.0, 0.0], [300.0, 200.0]));
    assert_near(field.caret().min.x, 350.0 - 7.0);
    assert_near(field.caret().center().y, 100.0);
    field.press_at([343.0 - advance('H'), 100.0], false);
    assert_eq!(field.selection(), 9..9);
    press(&mut field, "Home");
    assert_near(field.caret().min.x, 50.0);
}

#[test]
fn a_field_without_the_focus_shows_the_start_of_a_new_string_and_a_click_keeps_it_there() {
    let mut field = TextField::new(&style(), Rect::new([0.0, 0.0], [300.0, 120.0]));
    field.set_string("HHHHHHHHHH");
    field.press_at([2.0 * advance('H'), 60.0], false);
    assert_eq!((field.selection(), field.visible_area().min.x), (2..2, 0.0));
    field.set_style(&TextStyle::new(&crate::fixtures::dejavu(), 50.0));
    assert_near(field.caret().min.x, advance('H'));
}
