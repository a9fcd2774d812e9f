//! The fonts, styles and fields that the tests share.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use spritekiln_core::internal::{Glyph, GlyphRole, TextExt};
use spritekiln_core::{Color, Drawing, Group, Library, Path, Rect, Text};
use spritekiln_files::Files;
use spritekiln_text::{EditKey, Font, KeyOutcome, Keymap, Keystroke, TextField, TextStyle};

pub const RED: Color = Color::hex(0xff0000);
/// A man, a woman and a girl, joined into one emoji.
pub const FAMILY: &str = "👨\u{200d}👩\u{200d}👧";
/// Four Arabic letters, of which the second and the third make a ligature.
pub const SALAM: &str = "سلام";

pub fn dejavu() -> Font {
    Font::parse(dejavu::sans::regular()).unwrap()
}

pub fn with_emoji() -> Font {
    dejavu().with_fallback(&Font::parse(damascene_fonts_emoji::NOTO_COLOR_EMOJI).unwrap()).unwrap()
}

/// DejaVu Sans at 100 units to the em.
pub fn style() -> TextStyle {
    TextStyle::new(&dejavu(), 100.0)
}

/// The advance of a letter in that style, from the font's own table.
pub fn advance(letter: char) -> f32 {
    let font = FontRef::new(dejavu::sans::regular()).unwrap();
    let metrics = font.glyph_metrics(Size::new(100.0), LocationRef::default());
    metrics.advance_width(font.charmap().map(letter).unwrap()).unwrap()
}

/// A BMFont of size 10 in which each ASCII character is 10 wide. A line is 12 high, with its baseline at 9.
pub fn monospaced_bitmap() -> Font {
    let mut description =
        "info size=10\ncommon lineHeight=12 base=9\npage id=0 file=\"page.png\"\n".to_owned();
    for id in 32..127 {
        let side = if id == 32 { 0 } else { 8 };
        description +=
            &format!("char id={id} x=0 y=0 width={side} height={side} xoffset=1 yoffset=1 xadvance=10\n");
    }
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_pixel(8, 8, Rgba([255; 4])).write_to(&mut png, ImageFormat::Png).unwrap();
    Font::parse_with(description, &Files::new().with("page.png", png.get_ref())).unwrap()
}

/// It has a sprite `coin` that is twice as wide as it is high, with its pivot in the middle.
pub fn library() -> Library {
    let mut library = Library::new();
    let coin = Group::new().fill(Path::rect(Rect::centered([0.0, 0.0], [40.0, 20.0])), RED);
    library.insert("coin", Drawing::new(coin).unwrap()).unwrap();
    library
}

pub fn faces(text: &Text) -> Vec<&Glyph> {
    text.layout().glyphs.iter().filter(|glyph| glyph.role == GlyphRole::Face).collect()
}

pub fn shapes(text: &Text) -> Vec<u64> {
    text.layout().glyphs.iter().map(|glyph| glyph.art().unwrap().key).collect()
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.05, "{actual} is not {expected}");
}

/// A wide field at the origin, with the focus and the caret after `string`.
pub fn field(style: &TextStyle, string: &str) -> TextField {
    let mut field = TextField::new(style, Rect::new([0.0, 0.0], [2000.0, 120.0]));
    field.set_keymap(Keymap::Standard);
    field.set_time(0.0);
    field.set_focus(true);
    field.set_string(string);
    field
}

/// Presses keys that are written as in `"Ctrl+Shift+Left Backspace"`, and returns what came of the last.
pub fn press(field: &mut TextField, keys: &str) -> KeyOutcome {
    let mut outcome = KeyOutcome::Ignored;
    for chord in keys.split(' ') {
        let name = chord.rsplit('+').next().unwrap();
        let key = match name {
            "Left" => EditKey::Left,
            "Right" => EditKey::Right,
            "Up" => EditKey::Up,
            "Down" => EditKey::Down,
            "Home" => EditKey::Home,
            "End" => EditKey::End,
            "PageUp" => EditKey::PageUp,
            "PageDown" => EditKey::PageDown,
            "Backspace" => EditKey::Backspace,
            "Delete" => EditKey::Delete,
            "Insert" => EditKey::Insert,
            "Enter" => EditKey::Enter,
            "Escape" => EditKey::Escape,
            letter => EditKey::Character(letter.parse().unwrap()),
        };
        let keystroke = Keystroke::new(key).shift(chord.contains("Shift+")).control(chord.contains("Ctrl+"));
        outcome = field.press_key(keystroke.alt(chord.contains("Alt+")).command(chord.contains("Cmd+")));
    }
    outcome
}
