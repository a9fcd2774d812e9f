//! Decodes the cells of tile layers, within the limit.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use glam::{IVec2, UVec2};
use spritekiln_files::internal::Record;
use spritekiln_files::limits;
use spritekiln_world::map::CHUNK_SIDE;

use super::element::Element;

/// A whole layer, or a chunk of an infinite one.
pub(super) struct Block<'a> {
    pub first: IVec2,
    pub size: UVec2,
    /// It says how the content is encoded.
    data: &'a Element,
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
pub(super) fn count_cells(layers: &[Element]) -> Result<(), String> {
    let mut cells: u64 = 0;
    for layer in layers {
        let mut small = std::collections::HashSet::new();
        for block in blocks(layer).map_err(|cause| format!("{}: {cause}", layer.describe()))? {
            let [first, last] = [block.first, block.first + block.size.max(UVec2::ONE).as_ivec2() - 1]
                .map(|cell| cell.div_euclid(IVec2::splat(CHUNK_SIDE)));
            // Four of the editor's chunks share one of ours.
            let chunks = if first == last {
                u64::from(small.insert(first))
            } else {
                (last - first + 1).as_u64vec2().element_product()
            };
            cells = cells.saturating_add(chunks * CHUNK_SIDE.pow(2) as u64);
        }
    }
    if cells > limits::MAP_CELLS {
        Err(format!("its layers have {cells} cells, past the limit of {}", limits::MAP_CELLS))
    } else {
        Ok(())
    }
}

impl Block<'_> {
    /// Row by row, in little-endian bytes.
    pub fn gids(&self) -> Result<Vec<u8>, String> {
        let count = self.size.as_u64vec2().element_product();
        let parse = |gid: &str| {
            let number = gid.parse::<u32>().ok().or_else(|| {
                gid.parse::<f64>().ok().filter(|gid| *gid == f64::from(*gid as u32)).map(|gid| gid as u32)
            });
            number
                .map(u32::to_le_bytes)
                .ok_or_else(|| format!("`{}` is not a tile's id", String::from_iter(gid.chars().take(20))))
        };
        let bytes = match &*self.data.text("encoding").unwrap_or_default() {
            "base64" => self.inflated(count * 4)?,
            "csv" => {
                let gids = self.content.text.split(|letter: char| letter == ',' || letter.is_whitespace());
                gids.filter(|gid| !gid.is_empty()).map(parse).collect::<Result<Vec<_>, _>>()?.into_flattened()
            }
            "" => {
                let gids = self
                    .content
                    .children
                    .iter()
                    .map(|tile| parse(tile.text("gid").as_deref().unwrap_or("0")));
                gids.collect::<Result<Vec<_>, _>>()?.into_flattened()
            }
            other => return Err(format!("the encoding `{other}` is not csv or base64")),
        };
        if bytes.len() as u64 != count * 4 {
            let found = if bytes.len() as u64 > count * 4 {
                "more".to_owned()
            } else {
                (bytes.len() / 4).to_string()
            };
            return Err(format!(
                "it is {} x {}, which is {count} cells, but its data has {found}",
                self.size.x, self.size.y
            ));
        }
        Ok(bytes)
    }

    /// It stops one byte past `expected`.
    fn inflated(&self, expected: u64) -> Result<Vec<u8>, String> {
        let broken = |error: &dyn std::fmt::Display| format!("its data cannot be decoded: {error}");
        let packed = STANDARD_NO_PAD
            .decode(self.content.text.replace(|letter: char| letter.is_whitespace() || letter == '=', ""))
            .map_err(|error| broken(&error))?;
        let reader: Box<dyn Read> = match &*self.data.text("compression").unwrap_or_default() {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| broken(&error))?,
            ),
            other => return Err(format!("the compression `{other}` is not zlib, gzip or zstd")),
        };
        let mut bytes = Vec::new();
        reader.take(expected + 1).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
        Ok(bytes)
    }
}
