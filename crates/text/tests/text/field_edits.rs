//! Typing, the clipboard, undo and input methods in a text field.

use spritekiln_core::Rect;
use spritekiln_text::{KeyOutcome, Keymap, TextField};

use crate::fixtures::{FAMILY, advance, assert_near, field, press, style};

fn type_in(field: &mut TextField, string: &str) {
    for character in string.chars() {
        field.insert(&character.to_string());
    }
}

#[test]
fn deleting_takes_whole_clusters_and_words() {
    let mut field = field(&style(), &format!("a q\u{301}\u{323}{FAMILY}🇫🇷"));
    for expected in [format!("a q\u{301}\u{323}{FAMILY}"), "a q\u{301}\u{323}".into(), "a ".into()] {
        press(&mut field, "Backspace");
        assert_eq!(field.string(), expected);
    }
    field.set_string(&format!("{FAMILY}one two b"));
    for (keys, expected) in
        [("Home Delete", "one two b"), ("End Ctrl+Backspace", "one two "), ("Home Ctrl+Delete", " two ")]
    {
        press(&mut field, keys);
        assert_eq!(field.string(), expected);
    }
}

#[test]
fn each_platform_has_its_own_keys() {
    for (keymap, keys, string, selection) in [
        (Keymap::Standard, "Ctrl+Shift+Left", "one two", 4..7),
        (Keymap::Standard, "Ctrl+a", "one two", 0..7),
        (Keymap::Standard, "Ctrl+Alt+a Cmd+a Alt+Left", "one two", 7..7),
        (Keymap::Standard, "Backspace Ctrl+Z Ctrl+y", "one tw", 6..6),
        (Keymap::Standard, "Shift+Home Shift+Delete", "", 0..0),
        (Keymap::Apple, "Alt+Shift+Left", "one two", 4..7),
        (Keymap::Apple, "Cmd+a", "one two", 0..7),
        (Keymap::Apple, "Ctrl+a Ctrl+f Ctrl+k", "o", 1..1),
        (Keymap::Apple, "Cmd+Left Cmd+Shift+Right", "one two", 0..7),
        (Keymap::Apple, "Left Cmd+Backspace", "o", 0..0),
        (Keymap::Apple, "Alt+Backspace Cmd+z Cmd+Shift+z", "one ", 4..4),
    ] {
        let mut field = field(&style(), "one two");
        field.set_keymap(keymap);
        press(&mut field, keys);
        assert_eq!((field.string(), field.selection()), (string, selection), "{keymap:?} {keys}");
    }
    assert_eq!(press(&mut field(&style(), ""), "Ctrl+s"), KeyOutcome::Ignored);
}

#[test]
fn the_clipboard_is_left_to_the_caller() {
    let mut field = field(&style(), "one two");
    assert_eq!(press(&mut field, "Ctrl+c"), KeyOutcome::Handled);
    assert_eq!(press(&mut field, "Ctrl+Shift+Left Ctrl+c"), KeyOutcome::Copy("two".into()));
    assert_eq!((press(&mut field, "Ctrl+x"), field.string()), (KeyOutcome::Copy("two".into()), "one "));
    assert_eq!(
        [press(&mut field, "Ctrl+v"), press(&mut field, "Shift+Insert")],
        [KeyOutcome::Paste, KeyOutcome::Paste]
    );
}

#[test]
fn pasted_text_is_cleaned_and_cut_at_a_cluster() {
    let pasted = "\u{feff}a\r\nb\rc\u{0}\u{1b}\td\r\n";
    assert_eq!(field(&style(), pasted).string(), "a b c    d");
    let mut multiline = field(&style(), "").multiline();
    multiline.paste(pasted);
    assert_eq!(multiline.string(), "a\nb\nc    d\n");

    let mut short = field(&style(), "a").max_length(3);
    short.paste(&format!("{FAMILY}ecd"));
    type_in(&mut short, "\u{301}x");
    assert_eq!(short.string(), format!("a{FAMILY}e\u{301}"));

    let huge = field(&style(), &"é ".repeat(1 << 20));
    assert_eq!(huge.string().len(), (1 << 16) - 1);
}

#[test]
fn undo_goes_by_words_and_restores_the_selection() {
    let mut field = field(&style(), "");
    type_in(&mut field, "one two");
    press(&mut field, "Backspace Backspace Ctrl+a");
    field.paste("new");
    for (string, selection) in [("one t", 0..5), ("one two", 7..7), ("one ", 4..4), ("", 0..0)] {
        assert!(field.undo());
        assert_eq!((field.string(), field.selection()), (string, selection));
    }
    assert!(!field.undo());
    assert!(field.redo());
    field.insert("x");
    assert_eq!((field.redo(), field.string()), (false, "one x"));
}

#[test]
fn enter_submits_one_line_and_breaks_many() {
    let mut chat = field(&style(), "hi").clears_on_submit();
    assert_eq!((press(&mut chat, "Enter"), chat.string()), (KeyOutcome::Submit("hi".into()), ""));
    let mut note = field(&style(), "hi").multiline();
    assert_eq!(press(&mut note, "Enter Ctrl+Enter"), KeyOutcome::Submit("hi\n".into()));
    press(&mut note, "Escape");
    assert!(!note.has_focus());
}

#[test]
fn pre_edit_text_shows_but_joins_the_string_only_when_committed() {
    let mut field = field(&style(), "HxH");
    field.select(1..2);
    field.compose("ii", Some(1..1));
    assert_eq!((field.string(), field.text().string(), field.selected()), ("HxH", "HiiH", "x"));
    assert_near(field.caret().min.x, advance('H') + advance('i'));
    assert_near(field.ime_area().min.x, advance('H'));
    assert_near(field.ime_area().size().x, 2.0 * advance('i'));
    assert_eq!(press(&mut field, "Backspace Enter"), KeyOutcome::Handled);

    field.compose("", None);
    assert_eq!((field.text().string(), field.selection(), field.is_composing()), ("HxH", 1..2, false));
    field.compose("é", Some(1..99));
    field.insert("日本");
    assert_eq!((field.string(), field.text().string(), field.selection()), ("H日本H", "H日本H", 7..7));
    field.undo();
    assert_eq!((field.string(), field.selection()), ("HxH", 1..2));

    field.compose("ii", None);
    field.set_focus(false);
    assert_eq!(field.text().string(), "HxH");
}

#[test]
fn the_caret_blinks_for_a_while_and_then_rests() {
    let mut field = TextField::new(&style(), Rect::new([0.0, 0.0], [300.0, 120.0]));
    assert_eq!(field.seconds_to_blink(), None);
    field.set_time(100.0);
    field.set_focus(true);
    field.set_time(100.5);
    assert_near(field.seconds_to_blink().unwrap() * 100.0, 3.0);
    field.set_time(111.0);
    assert_eq!(field.seconds_to_blink(), None);
    field.insert("a");
    assert_eq!(field.seconds_to_blink(), Some(0.53));
}

#[test]
fn a_field_refuses_filtered_characters_overrides_and_endless_accents() {
    let mut digits = field(&style(), "").filter(|character| character.is_ascii_digit());
    digits.paste("1a2");
    assert_eq!(digits.string(), "12");
    assert_eq!(field(&style(), "a\u{202e}b").string(), "ab");

    let mut name = field(&style(), "a").max_length(2);
    type_in(&mut name, &"\u{301}".repeat(100));
    assert_eq!(name.string().len(), 127);
}

#[test]
fn deleting_to_the_end_of_a_line_from_there_joins_the_next() {
    let mut note = field(&style(), "").multiline();
    note.set_keymap(Keymap::Apple);
    note.set_string("ab\ncd");
    press(&mut note, "Cmd+Up Ctrl+k Ctrl+k");
    assert_eq!(note.string(), "cd");
}
