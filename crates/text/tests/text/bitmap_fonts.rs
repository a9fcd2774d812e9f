//! BMFont files, and layout in them.

use std::io::Cursor;

use glam::{Vec2, vec2};
use image::{ImageFormat, Rgba, RgbaImage};
use spritekiln_core::internal::TextExt;
use spritekiln_core::{Rect, Result, Sampling, Text};
use spritekiln_files::Files;
use spritekiln_text::{Align, Font, TextStyle};

const TEXT: &str = r#"info face="Two Words" size=-8 smooth=0
common lineHeight=10 base=8 pages=2
page id=0 file="first page.png"
page id=1 file="second.png"
chars count=4
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0
char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=2 xadvance=6 page=0 letter="""
char id=66 x=4 y=1 width=3 height=5 xoffset=0 yoffset=3 xadvance=5 page=1
char id=63 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2 page=0
kerning first=65 second=66 amount=-2
"#;

fn xml() -> String {
    let element = |line: &str| {
        let quoted = line.split(' ').map(|word| {
            word.split_once('=').map_or(word.to_owned(), |(key, value)| format!("{key}='{value}'"))
        });
        format!("<{}/>\n", Vec::from_iter(quoted).join(" ").replace('+', " "))
    };
    let plain = TEXT.replace("Two W", "Two+W").replace("first p", "first+p").replace('"', "");
    format!("<?xml version='1.0'?>\n<font>{}</font>", String::from_iter(plain.lines().map(element)))
}

fn parse(description: impl AsRef<[u8]>) -> Result<Font> {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_pixel(8, 8, Rgba([255; 4])).write_to(&mut png, ImageFormat::Png).unwrap();
    Font::parse_with(
        description,
        &Files::new().with("first page.png", png.get_ref()).with("second.png", png.get_ref()),
    )
}

fn boxes(text: &Text) -> Vec<[Vec2; 2]> {
    let glyphs = &text.layout().glyphs;
    let corners = |Rect { min, max }: Rect| [min, max];
    glyphs
        .iter()
        .map(|glyph| {
            corners(glyph.art().unwrap().asset.bounds()).map(|corner| corner * glyph.scale + glyph.position)
        })
        .collect()
}

#[test]
fn text_and_xml_however_saved_give_the_same_letters() {
    let reordered = TEXT.replace("id=66 x=4 y=1", "y=1.0\tx=4.00  id=66");
    for form in [TEXT.to_owned(), reordered, xml()] {
        for saved in [format!("\u{feff}{form}"), form.replace('\n', "\r\n"), form] {
            let font = parse(&saved).unwrap();
            assert_eq!((font.bitmap_size(), font.warnings()), (Some(8.0), &[][..]));
            let text = TextStyle::new(&font, 16.0).layout("AB\nA");
            let expected = [
                [vec2(2.0, 4.0), vec2(10.0, 16.0)],
                [vec2(8.0, 6.0), vec2(14.0, 16.0)],
                [vec2(2.0, 24.0), vec2(10.0, 36.0)],
            ];
            assert_eq!((boxes(&text), text.size()), (expected.to_vec(), vec2(18.0, 40.0)), "{saved}");
        }
    }
}

#[test]
fn lines_wrap_and_align_and_missing_letters_are_reported() {
    let style = TextStyle::new(&parse(TEXT).unwrap(), 8.0).wrap(17.0);
    let lefts = |align| {
        Vec::from_iter(boxes(&style.clone().align(align).layout("B B BB")).iter().map(|corners| corners[0].x))
    };
    assert_eq!(lefts(Align::Left), [0.0, 8.0, 0.0, 5.0]);
    assert_eq!(lefts(Align::Center), [2.0, 10.0, 3.0, 8.0]);
    assert_eq!(lefts(Align::Right), [4.0, 12.0, 7.0, 12.0]);
    assert_eq!(lefts(Align::Justify), [0.0, 12.0, 0.0, 5.0]);
    assert_eq!(style.layout("BBBBBBB").line_count(), 3);
    let text = style.layout("Aé");
    assert_eq!((text.missing(), boxes(&text)), (&['é'][..], boxes(&style.layout("A?"))));
}

#[test]
fn a_fault_names_its_line() {
    for (from, to, parts) in [
        ("x=4", "x=9", ["line 8", "outside the image"]),
        ("xadvance=5 page=1", "xadvance=5 page=4", ["line 8", "no page 4"]),
        ("lineHeight=10", "lineHeight=ten", ["line 2", "`ten`"]),
        ("second.png", "gone.png", ["image", "gone.png"]),
        ("info", "BMF\u{3}", ["font", "cut short"]),
    ] {
        let message = parse(TEXT.replace(from, to)).unwrap_err().to_string();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
    let cut = parse(&TEXT[..TEXT.find("char id=66").unwrap()]).unwrap();
    assert!(cut.warnings()[0].cause.contains("cut short"));
}

#[test]
fn mutated_fonts_never_panic() {
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..2000 {
        let mut source = if random.bool() { TEXT.to_owned() } else { xml() };
        let at = random.usize(..source.len());
        source
            .replace_range(at..=at, random.choice(["", "0", "-1", "\"", "=", "\n", "999999", "é"]).unwrap());
        if let Ok(font) = parse(&source) {
            assert!(TextStyle::new(&font, 8.0).wrap(9.0).layout("AB A\nc").size().is_finite());
            loaded += 1;
        }
    }
    assert!(loaded > 500, "only {loaded} got past the first checks");
}

#[test]
fn a_pixel_font_of_white_on_black_in_a_tga_is_crisp_and_see_through() {
    let mut tga = Cursor::new(Vec::new());
    let page = RgbaImage::from_fn(8, 8, |x, _| Rgba(if x == 2 { [255; 4] } else { [0, 0, 0, 255] }));
    page.write_to(&mut tga, ImageFormat::Tga).unwrap();
    let files = Files::new().with("first page.TGA", tga.get_ref()).with("second.TGA", tga.get_ref());
    for (header, sampling) in [("smooth=0 aa=1", Sampling::Crisp), ("smooth=0 aa=4", Sampling::Smooth)] {
        let font =
            Font::parse_with(TEXT.replace(".png", ".TGA").replace("smooth=0", header), &files).unwrap();
        let text = TextStyle::new(&font, 8.0).layout("A");
        assert_eq!(boxes(&text), [[vec2(3.0, 2.0), vec2(4.0, 8.0)]]);
        assert_eq!(text.layout().glyphs[0].art().unwrap().asset.sampling(), sampling);
    }
}

/// A binary font of one letter with this id, on the second page, that kerns with itself.
fn binary(flags: u8, charset: u8, id: u8) -> Vec<u8> {
    let blocks: [(u8, &[u8]); 5] = [
        (1, &[0xf8, 0xff, flags, charset, 100, 0, 1, 0, 0, 0, 0, 0, 0, 0, b'x', 0]),
        (2, &[10, 0, 8, 0, 8, 0, 8, 0, 2, 0, 0, 0, 0, 0, 0]),
        (3, b"first page.png\0second.png\0"),
        (4, &[id, 0, 0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 0xff, 0xff, 2, 0, 5, 0, 1, 15]),
        (5, &[id, 0, 0, 0, id, 0, 0, 0, 0xfe, 0xff]),
    ];
    let mut bytes = b"BMF\x03".to_vec();
    for (kind, block) in blocks {
        bytes.push(kind);
        bytes.extend((block.len() as u32).to_le_bytes());
        bytes.extend(block);
    }
    bytes
}

fn one_letter(info: &str, id: &str) -> Font {
    let letter = "x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2 xadvance=5";
    parse(format!(
        "info size=8 {info}\ncommon lineHeight=10\npage id=0 file=\"second.png\"\nchar id={id}{letter}"
    ))
    .unwrap()
}

#[test]
fn a_binary_font_has_its_letters_pages_and_kerning() {
    let font = parse(binary(0xc0, 0, b'A')).unwrap();
    assert_eq!((font.bitmap_size(), font.warnings()), (Some(8.0), &[][..]));
    let text = TextStyle::new(&font, 8.0).layout("AA");
    assert_eq!(boxes(&text), [[vec2(-1.0, 2.0), vec2(2.0, 6.0)], [vec2(2.0, 2.0), vec2(5.0, 6.0)]]);
    assert_eq!(text.size(), vec2(8.0, 10.0));
}

#[test]
fn a_binary_font_that_is_cut_or_changed_is_refused_or_lays_out() {
    let whole = binary(0xc0, 0, b'A');
    // A file may end after any block, and only the last of these has letters before that.
    let accepted = Vec::from_iter((0..whole.len()).filter(|length| parse(&whole[..*length]).is_ok()));
    assert_eq!(accepted, [whole.len() - 15]);
    assert!(parse(b"BMF\x02").unwrap_err().to_string().contains("version 2"));

    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let mut bytes = whole.clone();
        bytes[random.usize(..whole.len())] = random.u8(..);
        if let Ok(font) = parse(bytes) {
            assert!(TextStyle::new(&font, 8.0).layout("AA").size().is_finite());
        }
    }
}

#[test]
fn f5_ids_are_bytes_of_the_charset_unless_the_font_is_unicode() {
    for (info, id, expected) in [
        ("charset=\"RUSSIAN\" unicode=0", "198 ", 'Ж'),
        ("charset=\"greek\" unicode=0", "217 ", 'Ω'),
        ("charset=\"ANSI\" unicode=0", "128 ", '€'),
        ("charset=\"RUSSIAN\" unicode=1", "198 ", 'Æ'),
        ("charset=\"\" unicode=0", "198 ", 'Æ'),
        ("charset=\"ANSI\" unicode=0", "1046 ", 'Ж'),
    ] {
        let font = one_letter(info, id);
        assert_eq!((font.characters(), font.warnings()), (vec![expected], &[][..]), "{info}");
    }
    assert_eq!(parse(binary(0x80, 204, 198)).unwrap().characters(), ['Ж']);
    assert!(one_letter("charset=\"SHIFTJIS\" unicode=0", "198 ").warnings()[0].cause.contains("SHIFTJIS"));
}

#[test]
fn a_long_id_may_run_into_the_next_key_as_hiero_writes_it() {
    let font = one_letter("unicode=0", "128512");
    assert_eq!(boxes(&TextStyle::new(&font, 8.0).layout("😀")), [[vec2(-1.0, 2.0), vec2(2.0, 6.0)]]);
}
