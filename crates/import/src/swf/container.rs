//! Unpacks a movie and cuts it into tags.
//!
//! The `swf` crate's own way in inflates without a limit, and recurses as deep as the file nests.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use lzma_rs::decompress::{Options, UnpackedSize};
use spritekiln_files::limits;
use swf::extensions::ReadSwfExt;
use swf::read::Reader;

use crate::archive::Archive;

/// The format's version, and what follows the first eight bytes.
pub(super) fn unpack(bytes: &[u8]) -> io::Result<(u8, Vec<u8>)> {
    let library = Archive::open(bytes)?.map(|mut archive| archive.read(&["library.swf"])).transpose()?;
    let Some((&[kind @ (b'F' | b'C' | b'Z'), b'W', b'S', version, ref length @ ..], packed)) =
        library.as_deref().unwrap_or(bytes).split_first_chunk::<8>()
    else {
        return Err(io::Error::other("it is not a SWF or a SWC"));
    };
    let length = u64::from(u32::from_le_bytes(*length)).saturating_sub(8);
    if kind == b'F' {
        return Ok((version, packed.to_vec()));
    }
    if length > limits::INFLATED_BYTES {
        return Err(io::Error::other(format!(
            "it inflates past the size limit of {} MiB",
            limits::INFLATED_BYTES >> 20
        )));
    }
    let mut body = Vec::new();
    let outcome = if kind == b'C' {
        ZlibDecoder::new(packed).take(length).read_to_end(&mut body).map(drop)
    } else {
        let options =
            Options { unpacked_size: UnpackedSize::UseProvided(Some(length)), ..Options::default() };
        lzma_rs::lzma_decompress_with_options(&mut packed.get(4..).unwrap_or_default(), &mut body, &options)
            .map_err(io::Error::other)
    };
    outcome.map_err(|error| io::Error::other(format!("it is damaged or cut short: {error}")))?;
    Ok((version, body))
}

pub(super) struct RawTag<'a> {
    pub code: u16,
    /// With its header.
    pub whole: &'a [u8],
    pub body: &'a [u8],
}

/// Takes a tag off the front. `None` if the bytes end before it does.
pub(super) fn next_tag<'a>(bytes: &mut &'a [u8]) -> Option<RawTag<'a>> {
    let mut reader = Reader::new(bytes, 0);
    let (code, length) = reader.read_tag_code_and_length().ok()?;
    let body = reader.read_slice(length).ok()?;
    Some(RawTag { code, whole: bytes.split_off(..bytes.len() - reader.get_ref().len())?, body })
}
