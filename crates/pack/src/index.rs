//! The index of a pack: the directories of its tables, and the names of all that it holds.

use miniz_oxide::deflate::compress_to_vec;
use spritekiln_files::limits;

use crate::codec::{Budget, Decoded, Reader, Writer, push_varint, stored_struct};
use crate::container::{HEADER_LEN, sealed};
use crate::tables::{BlockEntry, TABLE_COUNT, TableWriters, inflate};

#[derive(Clone, Default)]
pub(crate) struct Index {
    /// One for each table.
    pub directories: Vec<Vec<BlockEntry>>,
    pub sources: Vec<Source>,
    /// These three give the number of each name in its table.
    pub maps: Vec<(String, usize)>,
    pub projects: Vec<(String, usize)>,
    pub fonts: Vec<(String, usize)>,
    pub section_count: usize,
}

/// A file that went into the pack, with the bytes that it added before compression.
#[derive(Clone)]
pub(crate) struct Source {
    pub name: String,
    pub table_bytes: [u64; TABLE_COUNT],
    pub section_bytes: u64,
}

stored_struct!(Index { directories, sources, maps, projects, fonts, section_count });
stored_struct!(Source { name, table_bytes, section_bytes });

impl Index {
    /// Makes a whole pack. The index is followed by the sections, and those two are compressed as one block.
    pub fn assemble(mut self, sections: &[u8], tables: &TableWriters, level: u8) -> Decoded<Vec<u8>> {
        let (directories, blocks) = tables.compress(level);
        self.directories = directories;
        let mut inflated = Writer::encode(&self, &mut TableWriters::default())?;
        inflated.extend_from_slice(sections);
        let compressed = compress_to_vec(&inflated, level);

        let mut body = Vec::new();
        push_varint(&mut body, inflated.len() as u64);
        push_varint(&mut body, compressed.len() as u64);
        body.extend(compressed);
        body.extend(blocks);
        Ok(sealed(&body))
    }
}

/// Inflates the index and the sections of a pack whose header is checked. Returns them, and where the tables start.
pub(crate) fn inflate_index(pack: &[u8], budget: &Budget) -> Decoded<(Vec<u8>, usize)> {
    let mut reader = Reader::new(&pack[HEADER_LEN..], budget, None);
    let (inflated_len, stored_len): (usize, usize) = reader.get()?;
    if inflated_len as u64 > limits::INFLATED_BYTES {
        return Err(format!("its index is past the size limit of {} MiB", limits::INFLATED_BYTES >> 20));
    }
    let inflated = inflate(reader.bytes(stored_len)?, inflated_len, budget)?;
    Ok((inflated, pack.len() - reader.rest().len()))
}
