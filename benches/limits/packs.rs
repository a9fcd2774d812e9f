//! Small packs whose indexes inflate to far too much.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use spritekiln::limits::INFLATED_BYTES;
use spritekiln_pack::internal::reseal;

const HEADER_LEN: usize = 28;
/// The directories of six tables with no blocks.
const NO_TABLES: [u8; 7] = [6, 0, 0, 0, 0, 0, 0];

fn leb128(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// A pack whose index has some bytes, a count, and then zeros to the limit and `excess` past it.
fn pack(start: &[u8], count: usize, excess: usize) -> Vec<u8> {
    let mut index = [&NO_TABLES, start, &leb128(count)].concat();
    index.resize(INFLATED_BYTES as usize + excess, 0);
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    let stored = encoder.write_all(&index).and_then(|()| encoder.finish()).unwrap_or_default();
    let mut bytes = [vec![0; HEADER_LEN], leb128(index.len()), leb128(stored.len()), stored].concat();
    reseal(&mut bytes);
    bytes
}

pub fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("INFLATED_BYTES.kiln", pack(&[], 0, 1)),
        ("PACK_DECODED_BYTES-files.kiln", pack(&[], 16_000_000, 0)),
        ("PACK_DECODED_BYTES-sections.kiln", pack(&[0; 4], 14_000_000, 0)),
        // One section, with nothing before its warnings.
        ("PACK_DECODED_BYTES-warnings.kiln", pack(&[0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0], 12_000_000, 0)),
    ]
}
