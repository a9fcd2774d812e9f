//! Reads bytes within a size limit, and decodes them as text.

use std::borrow::Cow;
use std::io::{self, Read};

const MEBIBYTE: u64 = 1 << 20;

/// Reads to the end, or fails as [`check_size`] does without reading the rest.
pub fn read_at_most(reader: impl Read, limit: u64, subject: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // One more byte tells a stream that is past the limit from one that just fits.
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    check_size(&bytes, limit, subject)?;
    Ok(bytes)
}

/// Fails if there are more than `limit` bytes. The message starts with `subject`, such as "it is".
pub fn check_size(bytes: &[u8], limit: u64, subject: &str) -> io::Result<()> {
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("{subject} past the size limit of {} MiB", limit / MEBIBYTE)));
    }
    Ok(())
}

/// Decodes text as UTF-8, or in the encoding that its byte order mark names.
pub fn decode_text(bytes: &[u8]) -> io::Result<Cow<'_, str>> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err(io::Error::other(format!("it is not valid {} text; save it as UTF-8", encoding.name())));
    }
    Ok(text)
}
