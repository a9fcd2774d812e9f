//! The header of a pack: its magic number, its version, its length and its checksum.

use xxhash_rust::xxh3::xxh3_64;

use crate::codec::Decoded;

/// As in PNG, the first byte and the line ends show a file that was handled as text.
pub const MAGIC: &[u8; 8] = b"\x89KILN\r\n\x1a";
/// The version that is written. Any change to what is stored needs a new one, and every older one must still be read.
pub const VERSION: u32 = 1;

const VERSION_AT: usize = MAGIC.len();
const LENGTH_AT: usize = VERSION_AT + size_of::<u32>();
const CHECKSUM_AT: usize = LENGTH_AT + size_of::<u64>();
pub(crate) const HEADER_LEN: usize = CHECKSUM_AT + size_of::<u64>();

/// Puts a header before a body.
pub(crate) fn sealed(body: &[u8]) -> Vec<u8> {
    let mut bytes = [&[0; HEADER_LEN], body].concat();
    reseal(&mut bytes);
    bytes
}

/// Writes the header that suits the rest of the bytes, so that a test can change those and still reach the decoder.
pub fn reseal(bytes: &mut [u8]) {
    let length = bytes.len() as u64;
    let Some((header, body)) = bytes.split_at_mut_checked(HEADER_LEN) else { return };
    header[..VERSION_AT].copy_from_slice(MAGIC);
    header[VERSION_AT..LENGTH_AT].copy_from_slice(&VERSION.to_le_bytes());
    header[LENGTH_AT..CHECKSUM_AT].copy_from_slice(&length.to_le_bytes());
    header[CHECKSUM_AT..].copy_from_slice(&xxh3_64(body).to_le_bytes());
}

/// Checks a whole file against its header. Returns its checksum.
pub(crate) fn check(bytes: &[u8]) -> Decoded<u64> {
    let common = bytes.len().min(MAGIC.len());
    if bytes.is_empty() || bytes[..common] != MAGIC[..common] {
        let was_mangled = bytes.windows(4).take(4).any(|letters| letters == b"KILN");
        return Err(if was_mangled {
            "it was changed as if it were text; copy it as binary, and mark it so in version control"
                .to_owned()
        } else {
            "it is not a Spritekiln pack; `spritekiln pack` makes those".to_owned()
        });
    }
    let cut_short = || format!("it is cut short, at {} bytes", bytes.len());
    let version = u32::from_le_bytes(field(bytes, VERSION_AT).ok_or_else(cut_short)?);
    if version > VERSION {
        return Err(format!(
            "it is a pack of version {version}, and this Spritekiln reads up to version {VERSION}; update the game, or \
             pack the art again"
        ));
    }
    let length = u64::from_le_bytes(field(bytes, LENGTH_AT).ok_or_else(cut_short)?);
    let checksum = u64::from_le_bytes(field(bytes, CHECKSUM_AT).ok_or_else(cut_short)?);
    let is_intact = xxh3_64(&bytes[HEADER_LEN..]) == checksum;
    if !is_intact && (bytes.len() as u64) < length {
        return Err(format!("{} of {length}", cut_short()));
    }
    if !is_intact || version == 0 || bytes.len() as u64 != length {
        return Err("it is damaged: its bytes do not match its checksum and its length".to_owned());
    }
    Ok(checksum)
}

fn field<const N: usize>(bytes: &[u8], start: usize) -> Option<[u8; N]> {
    bytes.get(start..)?.first_chunk().copied()
}
