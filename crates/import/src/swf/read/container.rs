//! Decompresses a movie and cuts it into tags.
//!
//! The `swf` crate's own parser is not used for this, since it inflates without a limit and recurses as deep
//! as the file nests.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use lzma_rs::decompress::{Options, UnpackedSize};
use spritekiln_files::limits;
use swf::Compression;
use swf::extensions::ReadSwfExt;
use swf::read::Reader;

use crate::archive::Archive;

/// The signature, the version and the file's length are never compressed.
const PLAIN_HEADER_LEN: usize = 8;
/// LZMA data starts with its compressed length, which the decoder does not expect.
const LZMA_LENGTH_LEN: usize = 4;

pub(super) struct Decompressed {
    /// The version of the format.
    pub version: u8,
    /// The rest of the header, and then the tags.
    pub body: Vec<u8>,
}

/// Decompresses a SWF, or the SWF inside a SWC archive.
pub(super) fn decompress(bytes: &[u8]) -> io::Result<Decompressed> {
    match Archive::open(bytes)? {
        Some(mut archive) => decompress_swf(&archive.read(&["library.swf"])?),
        None => decompress_swf(bytes),
    }
}

fn decompress_swf(bytes: &[u8]) -> io::Result<Decompressed> {
    let not_a_swf = || io::Error::other("it is not a SWF or a SWC");
    let (header, data) = bytes.split_first_chunk::<PLAIN_HEADER_LEN>().ok_or_else(not_a_swf)?;
    let [signature @ .., version, length0, length1, length2, length3] = *header;
    let compression = match &signature {
        b"FWS" => Compression::None,
        b"CWS" => Compression::Zlib,
        b"ZWS" => Compression::Lzma,
        _ => return Err(not_a_swf()),
    };
    if compression == Compression::None {
        return Ok(Decompressed { version, body: data.to_vec() });
    }

    let file_length = u32::from_le_bytes([length0, length1, length2, length3]);
    let body_length = u64::from(file_length).saturating_sub(PLAIN_HEADER_LEN as u64);
    if body_length > limits::INFLATED_BYTES {
        let cause = format!("it inflates past the size limit of {} MiB", limits::INFLATED_BYTES >> 20);
        return Err(io::Error::other(cause));
    }
    let result = if compression == Compression::Zlib {
        decode_zlib(data, body_length)
    } else {
        decode_lzma(data, body_length)
    };
    let body = result.map_err(|error| io::Error::other(format!("it is damaged or cut short: {error}")))?;
    Ok(Decompressed { version, body })
}

fn decode_zlib(data: &[u8], length: u64) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    ZlibDecoder::new(data).take(length).read_to_end(&mut body)?;
    Ok(body)
}

fn decode_lzma(data: &[u8], length: u64) -> io::Result<Vec<u8>> {
    let options = Options { unpacked_size: UnpackedSize::UseProvided(Some(length)), ..Options::default() };
    let mut stream = data.get(LZMA_LENGTH_LEN..).unwrap_or_default();
    let mut body = Vec::new();
    lzma_rs::lzma_decompress_with_options(&mut stream, &mut body, &options).map_err(io::Error::other)?;
    Ok(body)
}

/// A tag that is not yet parsed.
pub(super) struct RawTag<'a> {
    pub code: u16,
    /// The tag's header and body together.
    pub whole: &'a [u8],
    pub body: &'a [u8],
}

/// Takes a tag off the front of `bytes`. Returns `None` if the bytes end before the tag does.
pub(super) fn next_tag<'a>(bytes: &mut &'a [u8]) -> Option<RawTag<'a>> {
    // Tag headers are the same in every version of the format.
    let any_version = 0;
    let mut reader = Reader::new(bytes, any_version);
    let (code, length) = reader.read_tag_code_and_length().ok()?;
    let body = reader.read_slice(length).ok()?;
    let whole_length = bytes.len() - reader.get_ref().len();
    let whole = bytes.split_off(..whole_length)?;
    Some(RawTag { code, whole, body })
}
