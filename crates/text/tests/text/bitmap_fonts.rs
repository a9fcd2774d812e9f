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
        ("info", "BMF\u{3}", ["binary", "text or XML"]),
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
