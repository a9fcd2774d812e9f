//! Collects the bytes of one item of a pack.

use std::collections::HashMap;

use spritekiln_core::SpriteId;

use super::{Decoded, Stored, zigzag};
use crate::tables::TableWriters;

pub(crate) struct Writer<'a> {
    bytes: Vec<u8>,
    /// The paths and the bitmaps that the item refers to go here.
    pub tables: &'a mut TableWriters,
    /// The number of the path that was last referred to.
    last_path: usize,
    /// The number of each node that has been written, by its address.
    pub nodes: HashMap<usize, usize>,
    /// What the pack calls each sprite that a map uses.
    pub sprite_names: HashMap<SpriteId, String>,
    failure: Option<String>,
}

impl<'a> Writer<'a> {
    pub fn new(tables: &'a mut TableWriters) -> Self {
        let (bytes, nodes, sprite_names) = Default::default();
        Self { bytes, tables, last_path: 0, nodes, sprite_names, failure: None }
    }

    /// The bytes of one value.
    pub fn encode(value: &impl Stored, tables: &'a mut TableWriters) -> Decoded<Vec<u8>> {
        let mut writer = Self::new(tables);
        writer.put(value);
        writer.finish()
    }

    pub fn finish(self) -> Decoded<Vec<u8>> {
        self.failure.map_or(Ok(self.bytes), Err)
    }

    /// Notes that something cannot be stored. The first such cause is the error of [`finish`](Self::finish).
    pub fn fail(&mut self, cause: impl Into<String>) {
        self.failure.get_or_insert_with(|| cause.into());
    }

    pub fn put(&mut self, value: &impl Stored) {
        value.write(self);
    }

    /// Writes some values as a `Vec` of them is written.
    pub fn put_all<'v, T: Stored + 'v>(
        &mut self,
        values: impl IntoIterator<Item = &'v T, IntoIter: ExactSizeIterator>,
    ) {
        let values = values.into_iter();
        self.put(&values.len());
        for value in values {
            self.put(value);
        }
    }

    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn varint(&mut self, number: u64) {
        push_varint(&mut self.bytes, number);
    }

    /// Most paths are new, and so follow the one before them. Only the step from that one is written.
    pub fn path_number(&mut self, number: usize) {
        self.varint(zigzag(number as i64 - self.last_path as i64));
        self.last_path = number;
    }
}

/// LEB128: seven bits in each byte, the lowest first, with the top bit set in all but the last.
pub(crate) fn push_varint(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
