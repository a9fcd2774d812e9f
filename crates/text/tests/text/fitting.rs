//! Texts that are cut short or shrunk to fit a box.

use spritekiln_text::{Icon, RichText, Span, TextStyle};

use crate::fixtures::{FAMILY, RED, SALAM, advance, dejavu, faces, library, monospaced_bitmap, style};

#[test]
fn an_ellipsis_follows_as_much_as_fits() {
    let shown = |size: [f32; 2], string: &str| {
        let text = TextStyle::new(&monospaced_bitmap(), 10.0).ellipsis(size).layout(string);
        (text.string().to_owned(), text.is_truncated())
    };
    assert_eq!(shown([100.0, 0.0], "the dragon"), ("the dragon".into(), false));
    assert_eq!(shown([100.0, 0.0], "the dragons"), ("the dra...".into(), true));
    assert_eq!(shown([70.0, 12.0], "the dragons"), ("the...".into(), true));
    assert_eq!(shown([100.0, 35.0], "one\ntwo\nthree"), ("one\ntwo...".into(), true));
    assert_eq!(shown([100.0, 36.0], "one\ntwo\nthree"), ("one\ntwo\nthree".into(), false));
    assert_eq!(shown([100.0, 0.0], "sword\r\n"), ("sword".into(), false));
    assert_eq!(shown([30.0, 0.0], "dragon"), ("...".into(), true));
}

#[test]
fn an_ellipsis_splits_no_cluster_and_takes_the_look_and_the_side_of_the_text() {
    let width = advance('H') + advance('…') + 80.0;
    assert_eq!(style().ellipsis([width, 0.0]).layout(&format!("H{FAMILY}HHH")).string(), "H…");

    let rich = RichText::new().span("HHH", &Span::new().color(RED)).plain("HHH");
    let text = style().ellipsis([width, 0.0]).layout_rich(&rich);
    assert_eq!((text.string(), faces(&text)[2].color), ("HH…", Some(RED)));

    let arabic = style().ellipsis([400.0, 0.0]).layout(&[SALAM; 5].join(" "));
    let ellipsis = arabic.clusters().next_back().unwrap();
    assert_eq!(ellipsis.as_str(), "…");
    assert!(arabic.clusters().all(|cluster| cluster.area().min.x >= ellipsis.area().min.x));
}

#[test]
fn a_text_shrinks_only_as_far_as_it_must_and_breaks_no_word() {
    let size_in = |size: [f32; 2], min_size: f32| {
        let text = style().shrink_to_fit(size, min_size).layout("HHHH");
        (faces(&text)[0].scale, text.line_count(), text.is_truncated())
    };
    let width = 4.0 * advance('H');
    assert_eq!(size_in([width + 1.0, 500.0], 10.0), (100.0, 1, false));
    assert_eq!(size_in([width / 2.0 + 0.1, 500.0], 10.0), (50.0, 1, false));
    assert_eq!(size_in([width / 2.0 + 0.1, 0.0], 10.0), (50.0, 1, false));
    assert_eq!(size_in([width / 2.0, 0.0], 70.0), (70.0, 1, true));
}

#[test]
fn any_sentence_stays_in_any_box_that_holds_a_line() {
    let mut random = fastrand::Rng::with_seed(3);
    let words = ["a ", "dragon ", "sleeps\n", "unpronounceable ", SALAM, " ", FAMILY];
    let style = TextStyle::new(&dejavu(), 20.0);
    for _ in 0..200 {
        let string = String::from_iter((0..random.usize(..12)).map(|_| random.choice(words).unwrap()));
        let size = [70.0 + random.f32() * 200.0, 24.0 + random.f32() * 80.0];
        let text = style.clone().shrink_to_fit(size, random.f32() * 30.0).layout(&string);
        assert!(text.size().x <= size[0] + 0.01 && text.size().y <= size[1] + 0.01, "{string:?} in {size:?}");
        assert!(string.starts_with(text.string().trim_end_matches('…')));
        assert_eq!(text.is_truncated(), text.string() != string.trim_end_matches('\n'));
    }
}

#[test]
fn an_icon_that_is_wider_than_the_box_shrinks_or_is_cut() {
    let coin = RichText::new().icon(Icon::new(&library(), "coin").unwrap(), &Span::new());
    assert_eq!(style().shrink_to_fit([100.0, 500.0], 10.0).layout_rich(&coin).size().x, 100.0);
    assert_eq!(style().ellipsis([150.0, 500.0]).layout_rich(&coin).string(), "…");
}
