//! Aseprite files that are past each of their limits.

use spritekiln::limits::*;

const IMAGE_LAYER: u16 = 0;
const GROUP_LAYER: u16 = 1;
const LINKED_CEL: u16 = 1;
const COMPRESSED_CEL: u16 = 2;

pub fn files() -> Vec<(&'static str, Vec<u8>)> {
    let ink = layer(IMAGE_LAYER, 0);
    let mut linked_cels = vec![vec![ink.clone(), image_cel(0, 4096)]];
    linked_cels.resize(60_000, vec![cel(0, LINKED_CEL, &[0])]);
    let groups = |depth: u16| Vec::from_iter((0..depth).map(|level| layer(GROUP_LAYER, level)));
    let deep_cel = [groups(100), vec![layer(IMAGE_LAYER, 100), image_cel(100, 1)]].concat();
    let tags = vec![tag(1999); CLIP_FRAMES / 2000 + 1];
    vec![
        ("ELEMENTS.aseprite", file(1, &[vec![chunk(0, &[]); 10 << 20]])),
        ("NESTING.aseprite", file(1, &[groups(60_000)])),
        ("BITMAP_PIXELS.aseprite", file(1024, &vec![vec![]; 65])),
        ("BITMAP_PIXELS-groups.aseprite", file(4096, &[deep_cel])),
        ("CEL_PIXELS.aseprite", file(1, &linked_cels)),
        ("INFLATED_BYTES.aseprite", file(1, &[vec![ink, image_cel(0, 9000)]])),
        ("FRAME_PIXELS.aseprite", file(4096, &[vec![slice(4096); 64]])),
        ("CLIP_FRAMES.aseprite", file(1, &[vec![tags], vec![vec![]; 1999]].concat())),
        ("SHEET_NUMBER.aseprite", file(1, &[vec![slice(SHEET_NUMBER * 2)]])),
    ]
}

/// A square RGBA file that blends its groups separately. Each frame is a list of chunks.
fn file(side: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes = [words(&[0xa5e0, frames.len() as u16, side, side, 32]), dwords(&[3])].concat();
    bytes.resize(124, 0);
    for chunks in frames {
        let header = [words(&[0xf1fa, 0, 100, 0]), dwords(&[chunks.len() as u32])];
        bytes.extend(sized(&[header.concat(), chunks.concat()].concat()));
    }
    sized(&bytes)
}

fn layer(kind: u16, level: u16) -> Vec<u8> {
    chunk(0x2004, &[words(&[1, kind, level, 0, 0, 0]), vec![255, 0, 0, 0], name()])
}

/// It has a size and no pixels, since it is to be refused before they are read.
fn image_cel(layer: u16, side: u16) -> Vec<u8> {
    cel(layer, COMPRESSED_CEL, &[side, side])
}

fn cel(layer: u16, kind: u16, content: &[u16]) -> Vec<u8> {
    chunk(0x2005, &[words(&[layer, 0, 0]), vec![255], words(&[kind, 0]), vec![0; 5], words(content)])
}

fn tag(last_frame: u16) -> Vec<u8> {
    chunk(0x2018, &[words(&[1]), vec![0; 8], words(&[0, last_frame]), vec![0; 13], name()])
}

fn slice(side: u32) -> Vec<u8> {
    chunk(0x2022, &[dwords(&[1, 0, 0]), name(), dwords(&[0, 0, 0, side, side])])
}

fn name() -> Vec<u8> {
    vec![1, 0, b'a']
}

fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    sized(&[words(&[kind]), parts.concat()].concat())
}

fn sized(body: &[u8]) -> Vec<u8> {
    [&dwords(&[body.len() as u32 + 4]), body].concat()
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn dwords(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
