//! Decodes the cells of tile layers, within the limit.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use glam::{IVec2, UVec2};
use spritekiln_files::internal::Record;
use spritekiln_files::limits;
use spritekiln_world::map::{CHUNK_SIDE, Cell, TileId};

use super::element::Element;

// The top four bits of a global tile id are flags, as the TMX format defines them.
const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
pub(super) const ROTATED_120: u32 = 1 << 28;
const ID_MASK: u32 = ROTATED_120 - 1;

const GID_BYTES: usize = size_of::<u32>();
/// An error quotes no more than this many characters of a tile id that cannot be parsed.
const QUOTED_GID_LENGTH: usize = 20;

/// A global tile id with its flags, as a cell stores it.
#[derive(Clone, Copy)]
pub(super) struct Gid(u32);

impl Gid {
    /// The id without the flags. An empty cell has 0.
    pub fn id(self) -> u32 {
        self.0 & ID_MASK
    }

    /// A cell that shows `tile`, flipped and turned as the flags say.
    pub fn cell(self, tile: TileId) -> Cell {
        Cell::new(tile)
            .flipped_x(self.0 & FLIPPED_HORIZONTALLY != 0)
            .flipped_y(self.0 & FLIPPED_VERTICALLY != 0)
            .flipped_diagonally(self.0 & FLIPPED_DIAGONALLY != 0)
            .turned_120(self.0 & ROTATED_120 != 0)
    }
}

/// The decoded cells of a [`Block`].
pub(super) struct Gids {
    first: IVec2,
    columns: usize,
    /// The gids are row by row, in little-endian bytes.
    bytes: Vec<u8>,
}

impl Gids {
    /// `cell` is in the map's coordinates, and must lie in the block.
    pub fn get(&self, cell: IVec2) -> Gid {
        let place = (cell - self.first).as_uvec2();
        let (gids, _) = self.bytes.as_chunks();
        Gid(u32::from_le_bytes(gids[place.y as usize * self.columns + place.x as usize]))
    }
}

/// A rectangle of encoded cells: a whole layer, or a chunk of an infinite one.
pub(super) struct Block<'a> {
    /// The top left cell.
    pub first: IVec2,
    pub size: UVec2,
    /// The `<data>` element, which says how the cells are encoded.
    data: &'a Element,
    /// The element that holds the cells: the `<data>` itself, or a `<chunk>` in it.
    content: &'a Element,
}

pub(super) fn blocks(layer: &Element) -> Result<Vec<Block<'_>>, String> {
    let mut blocks = Vec::new();
    for data in &layer.children {
        for chunk in data.children.iter().filter(|child| child.name == "chunk") {
            blocks.push(Block {
                first: chunk.offset(["x", "y"])?,
                size: chunk.size(["width", "height"])?,
                data,
                content: chunk,
            });
        }
        if !data.text.trim().is_empty() || data.children.iter().any(|child| child.name == "tile") {
            blocks.push(Block {
                first: IVec2::ZERO,
                size: layer.size(["width", "height"])?,
                data,
                content: data,
            });
        }
    }
    Ok(blocks)
}

/// Refuses layers whose chunks would pass the limit, before any is decoded.
pub(super) fn check_cell_limit(layers: &[Element]) -> Result<(), String> {
    let mut cells: u64 = 0;
    for layer in layers {
        // Four of the editor's chunks share one of ours, which must be counted only once.
        let mut shared_chunks = HashSet::new();
        for block in blocks(layer).map_err(|cause| format!("{}: {cause}", layer.describe()))? {
            let last_cell = block.first + block.size.max(UVec2::ONE).as_ivec2() - 1;
            let first_chunk = block.first.div_euclid(IVec2::splat(CHUNK_SIDE));
            let last_chunk = last_cell.div_euclid(IVec2::splat(CHUNK_SIDE));
            if first_chunk == last_chunk {
                let is_new = shared_chunks.insert(first_chunk);
                if !is_new {
                    continue;
                }
            }
            let chunks = (last_chunk - first_chunk + 1).as_u64vec2().element_product();
            cells = cells.saturating_add(chunks * CHUNK_SIDE.pow(2) as u64);
        }
    }
    if cells > limits::MAP_CELLS {
        return Err(format!("its layers have {cells} cells, past the limit of {}", limits::MAP_CELLS));
    }
    Ok(())
}

impl Block<'_> {
    pub fn decode(&self) -> Result<Gids, String> {
        let count = self.size.as_u64vec2().element_product();
        let expected_bytes = count * GID_BYTES as u64;
        let bytes = match &*self.data.text("encoding").unwrap_or_default() {
            "base64" => self.decode_base64(expected_bytes)?,
            "csv" => self.decode_csv()?,
            "" => self.decode_tile_elements()?,
            other => return Err(format!("the encoding `{other}` is not csv or base64")),
        };
        if bytes.len() as u64 != expected_bytes {
            let found = if bytes.len() as u64 > expected_bytes {
                "more".to_owned()
            } else {
                (bytes.len() / GID_BYTES).to_string()
            };
            return Err(format!(
                "it is {} x {}, which is {count} cells, but its data has {found}",
                self.size.x, self.size.y
            ));
        }
        Ok(Gids { first: self.first, columns: self.size.x as usize, bytes })
    }

    fn decode_csv(&self) -> Result<Vec<u8>, String> {
        let fields = self.content.text.split(|letter: char| letter == ',' || letter.is_whitespace());
        let mut bytes = Vec::new();
        for field in fields.filter(|field| !field.is_empty()) {
            bytes.extend(parse_gid(field)?.to_le_bytes());
        }
        Ok(bytes)
    }

    /// Decodes the oldest form, which has a `<tile>` element for each cell.
    fn decode_tile_elements(&self) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        for tile in &self.content.children {
            let gid = parse_gid(tile.text("gid").as_deref().unwrap_or("0"))?;
            bytes.extend(gid.to_le_bytes());
        }
        Ok(bytes)
    }

    /// Decompression stops one byte past `expected_bytes`, which is enough to tell that there are too many.
    fn decode_base64(&self, expected_bytes: u64) -> Result<Vec<u8>, String> {
        let packed = base64_bytes(&self.content.text).map_err(undecodable)?;
        let decoder: Box<dyn Read> = match &*self.data.text("compression").unwrap_or_default() {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(undecodable)?),
            other => return Err(format!("the compression `{other}` is not zlib, gzip or zstd")),
        };
        let mut bytes = Vec::new();
        decoder.take(expected_bytes + 1).read_to_end(&mut bytes).map_err(undecodable)?;
        Ok(bytes)
    }
}

fn parse_gid(text: &str) -> Result<u32, String> {
    if let Ok(gid) = text.parse() {
        return Ok(gid);
    }
    // Some tools write whole numbers with decimals.
    match text.parse::<f64>() {
        Ok(number) if number == f64::from(number as u32) => Ok(number as u32),
        _ => {
            let quoted: String = text.chars().take(QUOTED_GID_LENGTH).collect();
            Err(format!("`{quoted}` is not a tile's id"))
        }
    }
}

fn undecodable(error: impl Display) -> String {
    format!("its data cannot be decoded: {error}")
}

/// Decodes the text of a `<data>` element, which may be wrapped into lines.
pub(super) fn base64_bytes(text: &str) -> Result<Vec<u8>, base64::DecodeError> {
    let digits = text.replace(|letter: char| letter.is_whitespace() || letter == '=', "");
    STANDARD_NO_PAD.decode(digits)
}
