//! Files that are not in UTF-8.

use spritekiln_import::svg;

use crate::*;

/// A file that declares an encoding, with one sprite whose name is these bytes.
fn declared(encoding: &str, name: &[u8]) -> Vec<u8> {
    let text = document(r#"<rect id="NAME" width="9" height="9"/>"#);
    let (before, after) = text.split_once("NAME").unwrap();
    let declaration = format!("<?xml version='1.0' encoding = '{encoding}'?>\r\n");
    [declaration.as_bytes(), before.as_bytes(), name, after.as_bytes()].concat()
}

#[test]
fn a_declared_encoding_is_used() {
    let cases: [(&str, &[u8], &str); 5] = [
        ("ISO-8859-1", b"fl\xe8che", "flèche"),
        ("windows-1251", b"\xec\xe5\xf7", "меч"),
        ("Shift_JIS", b"\x8c\x95", "剣"),
        ("gb2312", b"\xbd\xa3", "剑"),
        ("iso-2022-jp", b"\x1b$B7u\x1b(B", "剣"),
    ];
    for (encoding, bytes, name) in cases {
        assert_eq!(names(&svg::parse(declared(encoding, bytes)).unwrap()), [name]);
    }
}

#[test]
fn utf_8_is_read_whatever_an_old_declaration_says() {
    for encoding in ["iso-8859-1", "utf-16", "runes"] {
        assert_eq!(names(&svg::parse(declared(encoding, "flèche".as_bytes())).unwrap()), ["flèche"]);
    }
}

#[test]
fn utf_16_needs_no_byte_order_mark() {
    let text = String::from_utf8(declared("UTF-16", "flèche".as_bytes())).unwrap();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(names(&svg::parse(bytes).unwrap()), ["flèche"]);
    }
}

#[test]
fn an_encoding_that_is_unknown_or_broken_is_named() {
    assert_says(svg::parse(declared("runes", b"\xe8")).unwrap_err(), &["`runes` is not known"]);
    assert_says(svg::parse(declared("shift_jis", b"\x8c")).unwrap_err(), &["not valid Shift_JIS"]);
}
