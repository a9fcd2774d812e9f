//! Decodes the bytes of an SVG in the encoding that it declares.

use std::borrow::Cow;
use std::io;

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};
use spritekiln_files::internal::decode_text;

/// The XML declaration is looked for in this many bytes.
const DECLARATION_BYTES: usize = 256;

pub(super) fn decode(bytes: &[u8]) -> io::Result<Cow<'_, str>> {
    let encoding = match bytes {
        [b'<', 0, ..] => UTF_16LE,
        [0, b'<', ..] => UTF_16BE,
        _ => declared_encoding(bytes)?,
    };
    if encoding == UTF_8 {
        return decode_text(bytes);
    }
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    text.ok_or_else(|| {
        io::Error::other(format!("it is not valid {} text; save it as UTF-8", encoding.name()))
    })
}

fn declared_encoding(bytes: &[u8]) -> io::Result<&'static Encoding> {
    let Some(label) = declared_label(bytes) else { return Ok(UTF_8) };
    let declared = Encoding::for_label_no_replacement(label.as_bytes());
    // Editors save as UTF-8 and leave an old declaration, and text in other encodings is hardly ever valid UTF-8.
    // ISO-2022-JP always is, since it uses only ASCII.
    if declared != Some(ISO_2022_JP) && str::from_utf8(bytes).is_ok() {
        return Ok(UTF_8);
    }
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let encoding = declared.map(Encoding::output_encoding);
    encoding.ok_or_else(|| io::Error::other(format!("its encoding `{label}` is not known; save it as UTF-8")))
}

fn declared_label(bytes: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]);
    let (declaration, _) = start.strip_prefix("<?xml")?.split_once("?>")?;
    let (_, rest) = declaration.split_once("encoding")?;
    rest.split(['"', '\'']).nth(1).map(str::to_owned)
}
