//! What holds after any sequence of edits.

use spritekiln_core::{DrawList, Rect};
use spritekiln_text::{Align, Keymap, TextField, TextStyle};
use unicode_segmentation::UnicodeSegmentation;

use crate::fixtures::{FAMILY, SALAM, dejavu, monospaced_bitmap, press, with_emoji};

const PIECES: [&str; 22] = [
    "a",
    "fi",
    "word ",
    " ",
    "\n",
    "\r\n",
    "\t",
    "\u{301}",
    "\u{200d}",
    "\u{fe0f}",
    "\u{202e}",
    "\u{600}",
    "🇫",
    "👩",
    "🏽",
    FAMILY,
    SALAM,
    "א",
    "12",
    "ᄀ",
    "ᅡ",
    "क्ष",
];
const KEYS: [&str; 18] = [
    "Left",
    "Left",
    "Right",
    "Right",
    "Up",
    "Down",
    "Home",
    "End",
    "PageUp",
    "PageDown",
    "Backspace",
    "Delete",
    "Enter",
    "a",
    "x",
    "z",
    "y",
    "k",
];

fn random_string(random: &mut fastrand::Rng) -> String {
    (0..random.usize(1..4)).map(|_| random.choice(PIECES).unwrap()).collect()
}

fn edit_at_random(field: &mut TextField, random: &mut fastrand::Rng) {
    let point = [random.f32() * 140.0 - 10.0, random.f32() * 70.0 - 5.0];
    match random.u8(..16) {
        0..4 => field.insert(random.choice(PIECES).unwrap()),
        4 => field.paste(&random_string(random)),
        5 => {
            field.compose(&random_string(random), random.bool().then(|| random.usize(..9)..random.usize(..9)))
        }
        6 => field.compose("", None),
        7 => field.press_at(point, random.bool()),
        8 => field.drag_to(point),
        9 => field.select(random.usize(..40)..random.usize(..40)),
        _ => {
            let modifier = random.choice(["", "", "Ctrl+", "Alt+", "Cmd+"]).unwrap();
            let shift = random.choice(["", "Shift+"]).unwrap();
            press(field, &format!("{modifier}{shift}{}", random.choice(KEYS).unwrap()));
        }
    }
}

fn is_boundary(string: &str, index: usize) -> bool {
    index == string.len() || string.grapheme_indices(true).any(|(start, _)| start == index)
}

/// Whether the new string is the old one with some whole clusters replaced.
fn replaces_whole_clusters(old: &str, new: &str, old_selection: std::ops::Range<usize>) -> bool {
    let boundaries = Vec::from_iter((0..=old.len()).filter(|index| is_boundary(old, *index)));
    let is_insertion =
        new.starts_with(&old[..old_selection.start]) && new.ends_with(&old[old_selection.end..]);
    let is_deletion = |start: &usize| {
        let end = (start + old.len()).wrapping_sub(new.len());
        end >= *start && boundaries.contains(&end) && [&old[..*start], &old[end..]].concat() == new
    };
    is_insertion || boundaries.iter().any(is_deletion)
}

#[test]
fn no_edits_panic_or_split_a_cluster_and_undo_restores_the_text() {
    let fonts = [dejavu(), with_emoji(), monospaced_bitmap()];
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let align = random.choice([Align::Start, Align::Center, Align::Justify]).unwrap();
        let style = TextStyle::new(random.choice(&fonts).unwrap(), 16.0).align(align);
        let max_length = random.choice([6, 1000]).unwrap();
        let mut field = TextField::new(&style, Rect::new([0.0, 0.0], [120.0, 60.0])).max_length(max_length);
        if random.bool() {
            field = field.multiline();
        }
        field.set_keymap(random.choice([Keymap::Standard, Keymap::Apple]).unwrap());
        field.set_string(&random_string(&mut random));
        let mut strings = vec![field.string().to_owned()];

        for _ in 0..60 {
            let old_selection = field.selection();
            edit_at_random(&mut field, &mut random);
            let string = field.string();
            let selection = field.selection();
            assert!(
                is_boundary(string, selection.start) && is_boundary(string, selection.end),
                "seed {seed}"
            );
            let was_undone_or_redone = strings.iter().any(|earlier| earlier == string);
            let old = strings.last().unwrap();
            assert!(
                was_undone_or_redone || replaces_whole_clusters(old, string, old_selection),
                "seed {seed}: {old:?} became {string:?}"
            );
            assert!(field.caret().size().is_finite() && field.ime_area().size().is_finite(), "seed {seed}");
            DrawList::new().push(&field);
            strings.push(string.to_owned());
        }

        let mut steps = 0;
        while field.undo() {
            assert!(strings.iter().any(|earlier| earlier == field.string()), "seed {seed}");
            steps += 1;
        }
        assert_eq!(field.string(), strings[0], "seed {seed}");
        assert!((0..steps).all(|_| field.redo()));
        assert_eq!(field.string(), strings.last().unwrap(), "seed {seed}");
    }
}

#[test]
fn an_arrow_that_is_held_passes_every_cluster_of_every_line_in_the_order_on_screen() {
    let words = ["one ", "fi", "12 ", "אב ", "ג", SALAM, " ", "\n", "q\u{301}", FAMILY];
    let style = TextStyle::new(&with_emoji(), 16.0);
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let string = String::from_iter((0..10).map(|_| random.choice(words).unwrap()));
        let mut field = TextField::new(&style, Rect::new([0.0, 0.0], [90.0, 900.0])).multiline();
        field.set_string(&string);
        let text = field.text().clone();
        for key in ["Left", "Right"] {
            let opposite = if key == "Left" { "Right" } else { "Left" };
            press(&mut field, &[opposite; 80].join(" "));
            let mut visited = vec![field.caret()];
            for _ in 0..80 {
                press(&mut field, key);
                visited.push(field.caret());
            }
            // A caret is kept inside the area, so the spaces that hang out of it are left out.
            let areas = text.clusters().map(|cluster| cluster.area());
            for area in areas.filter(|area| area.min.x >= 0.0 && area.max.x < 88.0 && !area.is_empty()) {
                let [from, to] =
                    if key == "Left" { [area.max.x, area.min.x] } else { [area.min.x, area.max.x] };
                let is_at = |caret: Rect, x: f32| caret.min.abs_diff_eq(area.min.with_x(x), 0.01);
                let was_passed = visited.windows(2).any(|step| is_at(step[0], from) && is_at(step[1], to));
                assert!(was_passed, "seed {seed}: {key} skips {area:?} of {string:?}");
            }
        }
    }
}
