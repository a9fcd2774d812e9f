//! Reads bytes within a size limit, and decodes them as text.

use std::borrow::Cow;
use std::io::{self, Read};

use super::foreign::foreign_format;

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
///
/// # Errors
/// It is not valid text, which is `InvalidData`. Or its start shows that no reader will take it, and the message says why.
pub fn decode_text(bytes: &[u8]) -> io::Result<Cow<'_, str>> {
    if let Some(cause) = foreign_format(bytes) {
        return Err(io::Error::other(cause));
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let cause = format!("it is not valid {} text; save it as UTF-8", encoding.name());
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    let start = text.trim_start();
    if (start.starts_with("//") || start.starts_with("/*")) && start.contains('{') {
        return Err(io::Error::other(
            "it opens with a comment, which JSON does not allow; remove the comment",
        ));
    }
    Ok(text)
}
