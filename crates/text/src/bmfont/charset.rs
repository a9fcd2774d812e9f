//! Tells which character an id means. In a font that is not Unicode, it is a byte of one of Windows's code pages.

use encoding_rs::Encoding;

/// Each charset's name in the text form, its number in the binary form, and its encoding.
const CHARSETS: [(&str, u8, &Encoding); 11] = [
    ("ANSI", 0, encoding_rs::WINDOWS_1252),
    ("MAC", 77, encoding_rs::MACINTOSH),
    ("GREEK", 161, encoding_rs::WINDOWS_1253),
    ("TURKISH", 162, encoding_rs::WINDOWS_1254),
    ("VIETNAMESE", 163, encoding_rs::WINDOWS_1258),
    ("HEBREW", 177, encoding_rs::WINDOWS_1255),
    ("ARABIC", 178, encoding_rs::WINDOWS_1256),
    ("BALTIC", 186, encoding_rs::WINDOWS_1257),
    ("RUSSIAN", 204, encoding_rs::WINDOWS_1251),
    ("EASTEUROPE", 238, encoding_rs::WINDOWS_1250),
    ("THAI", 222, encoding_rs::WINDOWS_874),
];

#[derive(Clone, Copy)]
pub(super) enum Charset {
    Unicode,
    CodePage(&'static Encoding),
}

impl Charset {
    /// The charset of this name or number, if it is known.
    pub fn named(name: &str) -> Option<Self> {
        let is_meant = |(other, number, _): &(&str, u8, _)| {
            name.eq_ignore_ascii_case(other) || name.parse() == Ok(*number)
        };
        CHARSETS.into_iter().find(is_meant).map(|(_, _, encoding)| Self::CodePage(encoding))
    }

    /// The character with an id. Tools give the glyph for missing characters an id of -1 or 0, which is none.
    pub fn character(self, id: f32) -> Option<char> {
        match (self, u8::try_from(id as i32)) {
            _ if id <= 0.0 => None,
            (Self::CodePage(encoding), Ok(byte)) => {
                encoding.decode_without_bom_handling(&[byte]).0.chars().next()
            }
            _ => char::from_u32(id as u32),
        }
    }
}
