//! Writes Aseprite files, chunk by chunk.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

/// A file's header. Index 0 is the transparent one, and frame `n` lasts `100 + 50 * n` ms.
#[derive(Clone, Copy)]
pub struct File {
    pub size: [u16; 2],
    pub depth: u16,
    pub flags: u32,
}

impl File {
    pub fn rgba(size: [u16; 2]) -> Self {
        Self { size, depth: 32, flags: 1 }
    }

    pub fn write(self, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
        let mut bytes = words(&[0xa5e0, frames.len() as u16, self.size[0], self.size[1], self.depth]);
        bytes.extend(self.flags.to_le_bytes());
        bytes.resize(124, 0);
        for (number, chunks) in frames.iter().enumerate() {
            let header = words(&[0xf1fa, 0, 100 + 50 * (number % 100) as u16, 0]);
            let count = dwords(&[chunks.len() as u32]);
            bytes.extend(sized(&[header, count, chunks.concat()].concat()));
        }
        sized(&bytes)
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    /// 0 for an image, 1 for a group and 2 for a tilemap.
    pub kind: u16,
    pub level: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, mode: 0, opacity: 255 };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };

impl Layer {
    pub fn chunk(self) -> Vec<u8> {
        let start = words(&[self.flags, self.kind, self.level, 0, 0, self.mode]);
        chunk(0x2004, &[start, vec![self.opacity, 0, 0, 0], string("ink"), dwords(&[0])])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

impl Cel {
    pub fn on(layer: u16) -> Self {
        Self { layer, at: [0, 0], opacity: 255, z_index: 0 }
    }

    pub fn raw(self, size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
        self.chunk(0, [&words(&size), pixels].concat())
    }

    pub fn link(self, frame: u16) -> Vec<u8> {
        self.chunk(1, words(&[frame]))
    }

    pub fn image(self, size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
        self.chunk(2, [words(&size), deflate(pixels)].concat())
    }

    pub fn letters(self, rows: &[&str]) -> Vec<u8> {
        self.image([rows[0].len() as u16, rows.len() as u16], &crate::image_from_letters(rows))
    }

    /// One row of cells. Their top three bits flip them in x, in y and diagonally.
    pub fn tilemap(self, cells: &[u32]) -> Vec<u8> {
        let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
        self.chunk(
            3,
            [words(&[cells.len() as u16, 1, 32]), masks, vec![0; 10], deflate(&dwords(cells))].concat(),
        )
    }

    fn chunk(self, kind: u16, content: Vec<u8>) -> Vec<u8> {
        let place = words(&[self.layer, self.at[0] as u16, self.at[1] as u16]);
        chunk(0x2005, &[place, vec![self.opacity], words(&[kind, self.z_index as u16]), vec![0; 5], content])
    }
}

/// Tiles of 2 x 2, one under another.
pub fn tileset(rows: &[&str]) -> Vec<u8> {
    let pixels = deflate(&crate::image_from_letters(rows));
    let start = [dwords(&[0, 6, rows.len() as u32 / 2]), words(&[2, 2, 1]), vec![0; 14], string("set")];
    chunk(0x2023, &[start.concat(), dwords(&[pixels.len() as u32]), pixels])
}

/// Sets colours from index `first` on, in a palette of 300.
pub fn palette(first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let entries = colors.iter().flat_map(|color| [&[0, 0][..], color].concat()).collect();
    chunk(0x2019, &[dwords(&[300, first, first + colors.len() as u32 - 1, 0, 0]), entries])
}

pub fn tag(name: &str, frames: [u16; 2], direction: u8, repeats: u16) -> Vec<u8> {
    let tag = [words(&frames), vec![direction], words(&[repeats]), vec![0; 10], string(name)];
    chunk(0x2018, &[words(&[1]), vec![0; 8], tag.concat()])
}

/// Each key is its frame and its bounds, then a centre if `flags` has 1, then a pivot if it has 2.
pub fn slice(name: &str, flags: u32, keys: &[&[u32]]) -> Vec<u8> {
    chunk(0x2022, &[dwords(&[keys.len() as u32, flags, 0]), string(name), dwords(&keys.concat())])
}

pub fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    sized(&[words(&[kind]), parts.concat()].concat())
}

fn sized(body: &[u8]) -> Vec<u8> {
    [&dwords(&[body.len() as u32 + 4]), body].concat()
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn dwords(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
