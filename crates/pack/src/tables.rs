//! The tables that hold the bulk of a pack. Equal items are stored once, and each is decoded when it is first needed.
//!
//! Neighbouring items are compressed together, in blocks that are small enough to inflate in the middle of a frame.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use spritekiln_core::internal::{Bitmap, Node};
use tiny_skia_path::Path;

use crate::codec::{Budget, Decoded, Reader, invalid, push_varint, require, stored_struct};
use crate::stored::{Movie, read_bitmap, read_path};

/// A block ends with the item that takes it to this many bytes.
const BLOCK_BYTES: usize = 64 << 10;
/// The most that Deflate can expand its input.
const MAX_EXPANSION: usize = 1032;
/// The slowest and the best of miniz's levels.
pub(crate) const BEST_COMPRESSION: u8 = 10;

/// In the order that they are stored in.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Paths,
    Bitmaps,
    Trees,
    Movies,
    Maps,
    Fonts,
}

pub(crate) const TABLE_COUNT: usize = 6;

/// The entry of a pack's directory for one block.
#[derive(Clone, Copy)]
pub(crate) struct BlockEntry {
    pub item_count: usize,
    pub inflated_len: usize,
    pub stored_len: usize,
}

stored_struct!(BlockEntry { item_count, inflated_len, stored_len }, |entry| {
    entry.item_count <= entry.inflated_len && entry.inflated_len / MAX_EXPANSION <= entry.stored_len
});

/// Inflates a block, which must come to its stated length.
pub(crate) fn inflate(stored: &[u8], inflated_len: usize, budget: &Budget) -> Decoded<Vec<u8>> {
    budget.spend(inflated_len as u64)?;
    let bytes = decompress_to_vec_with_limit(stored, inflated_len).ok();
    bytes.filter(|bytes| bytes.len() == inflated_len).ok_or_else(|| invalid("a compressed block"))
}

/// The tables of a pack that is being made.
#[derive(Clone, Default)]
pub(crate) struct TableWriters {
    tables: [TableWriter; TABLE_COUNT],
    /// These two spare encoding again what many shapes share. Each holds its pointer, so that no address is used twice.
    pub known_paths: HashMap<usize, (Arc<Path>, usize)>,
    pub known_bitmaps: HashMap<usize, (Arc<Bitmap>, usize)>,
}

#[derive(Clone, Default)]
struct TableWriter {
    items: Vec<Arc<[u8]>>,
    numbers: HashMap<Arc<[u8]>, usize>,
    bytes: u64,
}

impl TableWriters {
    /// Returns the item's number, which is that of an equal item if there is one.
    pub fn add(&mut self, kind: Kind, item: Vec<u8>) -> usize {
        let table = &mut self.tables[kind as usize];
        if let Some(&number) = table.numbers.get(&item[..]) {
            return number;
        }
        let item: Arc<[u8]> = item.into();
        let number = table.items.len();
        table.bytes += item.len() as u64;
        table.numbers.insert(item.clone(), number);
        table.items.push(item);
        number
    }

    /// The bytes in each table so far, before compression.
    pub fn sizes(&self) -> [u64; TABLE_COUNT] {
        self.tables.each_ref().map(|table| table.bytes)
    }

    /// Returns the directory of each table, and the bytes of all their blocks.
    pub fn compress(&self, level: u8) -> (Vec<Vec<BlockEntry>>, Vec<u8>) {
        let mut stored = Vec::new();
        let directories = self.tables.iter().map(|table| table.compress(level, &mut stored)).collect();
        (directories, stored)
    }
}

impl TableWriter {
    fn compress(&self, level: u8, stored: &mut Vec<u8>) -> Vec<BlockEntry> {
        let mut entries = Vec::new();
        let mut block = Vec::new();
        let mut item_count = 0;
        for (number, item) in self.items.iter().enumerate() {
            push_varint(&mut block, item.len() as u64);
            block.extend_from_slice(item);
            item_count += 1;
            // A large item has a block to itself, so that a small one never waits for it.
            let next_len = self.items.get(number + 1).map_or(BLOCK_BYTES, |next| next.len());
            if block.len() >= BLOCK_BYTES || next_len >= BLOCK_BYTES {
                let compressed = compress_to_vec(&block, level);
                entries.push(BlockEntry {
                    item_count,
                    inflated_len: block.len(),
                    stored_len: compressed.len(),
                });
                stored.extend(compressed);
                block.clear();
                item_count = 0;
            }
        }
        entries
    }
}

/// The tables of an open pack, with all its bytes.
pub(crate) struct Tables {
    bytes: Vec<u8>,
    pub budget: Budget,
    paths: Table<Arc<Path>>,
    bitmaps: Table<Arc<Bitmap>>,
    trees: Table<Node>,
    movies: Table<Movie>,
    maps: Table<Vec<u8>>,
    fonts: Table<Vec<u8>>,
}

struct Table<T> {
    blocks: Vec<Block<T>>,
}

struct Block<T> {
    /// The numbers of its items.
    numbers: Range<usize>,
    /// Where it lies in the pack.
    stored: Range<usize>,
    inflated_len: usize,
    items: OnceLock<Decoded<Vec<Item<T>>>>,
}

struct Item<T> {
    /// They are let go once the value is decoded.
    bytes: Mutex<Vec<u8>>,
    value: OnceLock<Decoded<T>>,
}

impl Tables {
    /// The blocks start at `start` in the bytes, and run to their end.
    pub fn new(
        bytes: Vec<u8>,
        mut start: usize,
        directories: &[Vec<BlockEntry>],
        budget: Budget,
    ) -> Decoded<Self> {
        let [paths, bitmaps, trees, movies, maps, fonts] = directories else {
            return Err(invalid("a directory"));
        };
        let tables = Self {
            paths: Table::new(paths, &mut start)?,
            bitmaps: Table::new(bitmaps, &mut start)?,
            trees: Table::new(trees, &mut start)?,
            movies: Table::new(movies, &mut start)?,
            maps: Table::new(maps, &mut start)?,
            fonts: Table::new(fonts, &mut start)?,
            bytes,
            budget,
        };
        require(start == tables.bytes.len(), "a directory")?;
        Ok(tables)
    }

    pub fn path(&self, number: usize) -> Decoded<&Arc<Path>> {
        self.paths.get(number, self, |bytes| read_path(&mut self.reader(&bytes)).map(Arc::new))
    }

    pub fn bitmap(&self, number: usize) -> Decoded<&Arc<Bitmap>> {
        self.bitmaps.get(number, self, |bytes| read_bitmap(&mut self.reader(&bytes)).map(Arc::new))
    }

    pub fn tree(&self, number: usize) -> Decoded<&Node> {
        self.trees.get(number, self, |bytes| self.reader(&bytes).get())
    }

    pub fn movie(&self, number: usize) -> Decoded<&Movie> {
        self.movies.get(number, self, |bytes| Movie::read(&mut self.reader(&bytes)))
    }

    /// A map is decoded afresh for each library, so only its bytes are kept.
    pub fn map(&self, number: usize) -> Decoded<&[u8]> {
        self.maps.get(number, self, Ok).map(Vec::as_slice)
    }

    pub fn font(&self, number: usize) -> Decoded<&[u8]> {
        self.fonts.get(number, self, Ok).map(Vec::as_slice)
    }

    /// Decodes every drawing and every animation.
    pub fn decode_all(&self) -> Decoded<()> {
        (0..self.trees.len()).try_for_each(|number| self.tree(number).map(drop))?;
        (0..self.movies.len()).try_for_each(|number| self.movie(number).map(drop))
    }

    fn reader<'a>(&'a self, bytes: &'a [u8]) -> Reader<'a> {
        Reader::new(bytes, &self.budget, Some(self))
    }
}

impl<T> Table<T> {
    /// Moves `start` past the table's blocks.
    fn new(entries: &[BlockEntry], start: &mut usize) -> Decoded<Self> {
        let mut table = Self { blocks: Vec::new() };
        for entry in entries {
            let end = start.checked_add(entry.stored_len).ok_or_else(|| invalid("a directory"))?;
            let last_number =
                table.len().checked_add(entry.item_count).ok_or_else(|| invalid("a directory"))?;
            let numbers = table.len()..last_number;
            table.blocks.push(Block {
                numbers,
                stored: *start..end,
                inflated_len: entry.inflated_len,
                items: OnceLock::new(),
            });
            *start = end;
        }
        Ok(table)
    }

    fn len(&self) -> usize {
        self.blocks.last().map_or(0, |last| last.numbers.end)
    }

    /// An item refers only to those of earlier tables, so decoding one never waits for itself.
    fn get(&self, number: usize, tables: &Tables, decode: impl FnOnce(Vec<u8>) -> Decoded<T>) -> Decoded<&T> {
        let block = self.blocks.get(self.blocks.partition_point(|block| block.numbers.end <= number));
        let block = block.ok_or_else(|| invalid("a reference"))?;
        let items = block.items.get_or_init(|| block.inflate(tables)).as_ref().map_err(String::clone)?;
        let item = &items[number - block.numbers.start];
        let take_bytes = || mem::take(&mut *item.bytes.lock().unwrap_or_else(PoisonError::into_inner));
        item.value.get_or_init(|| decode(take_bytes())).as_ref().map_err(String::clone)
    }
}

impl<T> Block<T> {
    fn inflate(&self, tables: &Tables) -> Decoded<Vec<Item<T>>> {
        tables.budget.spend(self.numbers.len() as u64 * size_of::<Item<T>>() as u64)?;
        let bytes = inflate(&tables.bytes[self.stored.clone()], self.inflated_len, &tables.budget)?;
        let mut reader = Reader::new(&bytes, &tables.budget, None);
        let mut item = |_| {
            let length = reader.get()?;
            Ok(Item { bytes: Mutex::new(reader.bytes(length)?.to_vec()), value: OnceLock::new() })
        };
        self.numbers.clone().map(&mut item).collect()
    }
}
