//! The colours of an indexed file, which may change from frame to frame.

use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::scalars::{Color, dword};

/// The bytes of a palette chunk between its last index and its entries.
const RESERVED_BYTES: usize = 8;

#[derive(Clone)]
pub(super) struct Palette {
    colors: [[u8; 4]; 256],
    /// Files repeat their palette in an old chunk with no alpha, which must not replace the new one.
    has_new_chunk: bool,
}

impl Palette {
    pub fn new() -> Self {
        Self { colors: [[0; 4]; 256], has_new_chunk: false }
    }

    /// Whether no chunk has set any colour.
    pub fn is_blank(&self) -> bool {
        !self.has_new_chunk && self.colors.iter().all(|color| *color == [0; 4])
    }

    pub fn color(&self, index: u8) -> [u8; 4] {
        self.colors[usize::from(index)]
    }

    /// Applies a palette chunk, or gives `None` if it is damaged.
    /// The crate's parser refuses one that changes only some colours, or that has more than 256.
    pub fn change(&mut self, chunk: &[u8]) -> Option<()> {
        let (rest, _size) = dword(chunk).ok()?;
        let (rest, first) = dword(rest).ok()?;
        let (rest, last) = dword(rest).ok()?;
        let mut rest = rest.get(RESERVED_BYTES..)?;
        for color in self.colors.iter_mut().take((last as usize).saturating_add(1)).skip(first as usize) {
            let (after, entry) = parse_palette_entry(rest).ok()?;
            let Color { red, green, blue, alpha } = entry.color;
            *color = [red, green, blue, alpha];
            rest = after;
        }
        self.has_new_chunk = true;
        Some(())
    }

    /// Applies an old palette chunk whose channels go up to `full`, or gives `None` if it is damaged.
    pub fn change_old(&mut self, chunk: &[u8], full: u8) -> Option<()> {
        if self.has_new_chunk {
            return Some(());
        }
        let scale = |channel: u8| (u32::from(channel.min(full)) * 255 / u32::from(full)) as u8;
        let (_, chunk) = parse_old_palette_chunk(chunk).ok()?;
        let mut index = 0;
        for packet in chunk.packets {
            index += usize::from(packet.entries_to_skip);
            for color in packet.colors {
                *self.colors.get_mut(index)? = [scale(color.red), scale(color.green), scale(color.blue), 255];
                index += 1;
            }
        }
        Some(())
    }
}
