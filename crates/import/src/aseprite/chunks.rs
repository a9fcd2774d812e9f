//! Splits a file into frames and chunks.
//!
//! The crate's own splitting parses every chunk, and its parser of user data can panic or overflow the stack.

use aseprite_loader::binary::chunk_type::ChunkType;

use super::Fault;

const FRAME_MAGIC: [u8; 2] = [0xfa, 0xf1];
/// A frame and a chunk both start with their size, which counts these bytes too.
const SIZE_BYTES: usize = 4;

/// A frame whose chunks have not been read yet.
pub(super) struct RawFrame<'a> {
    pub milliseconds: u16,
    pub chunk_count: u32,
    rest: &'a [u8],
}

impl<'a> RawFrame<'a> {
    /// Takes a frame from the start of `bytes`.
    pub fn take(bytes: &mut &'a [u8]) -> Result<Self, Fault> {
        let block = take_block(bytes).ok_or_else(|| Fault::damaged("the file is cut short"))?;
        let Some((header, rest)) =
            block.split_first_chunk::<12>().filter(|_| block.starts_with(&FRAME_MAGIC))
        else {
            return Err(Fault::damaged("its header is damaged"));
        };
        let old_count = u16::from_le_bytes([header[2], header[3]]);
        let milliseconds = u16::from_le_bytes([header[4], header[5]]);
        let new_count = u32::from_le_bytes([header[8], header[9], header[10], header[11]]);
        let chunk_count = if new_count == 0 { old_count.into() } else { new_count };
        Ok(Self { milliseconds, chunk_count, rest })
    }

    /// The next chunk's type, if it is a known one, and its data.
    pub fn take_chunk(&mut self) -> Result<(Option<ChunkType>, &'a [u8]), Fault> {
        let chunk = take_block(&mut self.rest).and_then(<[u8]>::split_first_chunk);
        let (number, data) = chunk.ok_or_else(|| Fault::damaged("a chunk does not fit in it"))?;
        Ok((ChunkType::from_repr(u16::from_le_bytes(*number).into()), data))
    }
}

fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = u32::from_le_bytes(*bytes.first_chunk()?);
    let (block, rest) = bytes.split_at_checked(size as usize)?;
    *bytes = rest;
    block.get(SIZE_BYTES..)
}
