//! Takes values from the bytes of one item of a pack, within the limits. The bytes are not trusted.

use std::sync::atomic::{AtomicU64, Ordering};

use spritekiln_core::Library;
use spritekiln_core::internal::Node;
use spritekiln_files::limits;

use super::{Decoded, Stored, invalid, require, unzigzag};
use crate::tables::Tables;

/// The deepest nesting of lists and nodes. It bounds the recursion, and leaves room for the deepest drawing.
const MAX_DEPTH: u32 = Node::MAX_DEPTH * 2 + 16;

/// The bytes of memory that decoding has taken.
#[derive(Default)]
pub(crate) struct Budget(AtomicU64);

impl Budget {
    pub fn spend(&self, bytes: u64) -> Decoded<()> {
        // The clamp keeps the total from wrapping round, however often it is refused.
        let bytes = bytes.min(limits::PACK_DECODED_BYTES + 1);
        if self.0.fetch_add(bytes, Ordering::Relaxed) + bytes > limits::PACK_DECODED_BYTES {
            return Err(format!(
                "it is past the limit of {} MiB once decoded",
                limits::PACK_DECODED_BYTES >> 20
            ));
        }
        Ok(())
    }
}

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    pub budget: &'a Budget,
    /// Where the paths and the bitmaps are that the item refers to. The pack's own index has none.
    tables: Option<&'a Tables>,
    /// Where a map's sprites are found by their names.
    pub library: Option<&'a Library>,
    last_path: usize,
    /// The nodes so far, in the order that they ended in.
    pub nodes: Vec<Node>,
    /// The path segments of those nodes, counting each node once.
    pub segments: u64,
    depth: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], budget: &'a Budget, tables: Option<&'a Tables>) -> Self {
        Self { bytes, budget, tables, library: None, last_path: 0, nodes: Vec::new(), segments: 0, depth: 0 }
    }

    pub fn tables(&self) -> Decoded<&'a Tables> {
        self.tables.ok_or_else(|| invalid("a reference"))
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn get<T: Stored>(&mut self) -> Decoded<T> {
        T::read(self)
    }

    pub fn byte(&mut self) -> Decoded<u8> {
        self.array().map(|[byte]| byte)
    }

    pub fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        let (array, rest) = self.bytes.split_first_chunk().ok_or_else(ends_early)?;
        self.bytes = rest;
        Ok(*array)
    }

    pub fn bytes(&mut self, count: usize) -> Decoded<&'a [u8]> {
        self.bytes.split_off(..count).ok_or_else(ends_early)
    }

    pub fn varint(&mut self) -> Decoded<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(invalid("a number"))
    }

    /// Reads the length of a list, and counts the memory that its items will take.
    pub fn count<T>(&mut self) -> Decoded<usize> {
        let count: usize = self.get()?;
        if count > self.bytes.len() {
            return Err(ends_early());
        }
        self.budget.spend(count as u64 * size_of::<T>() as u64)?;
        Ok(count)
    }

    /// Reads a list with a function for its items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Decoded<T>) -> Decoded<Vec<T>> {
        let count = self.count::<T>()?;
        self.nested(|reader| {
            let mut items = Vec::with_capacity(count);
            for _ in 0..count {
                items.push(item(reader)?);
            }
            Ok(items)
        })
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Decoded<T>) -> Decoded<T> {
        if self.depth == MAX_DEPTH {
            return Err(format!("it is nested past the limit of {} levels", Node::MAX_DEPTH));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub fn path_number(&mut self) -> Decoded<usize> {
        let number = (self.last_path as i64).saturating_add(unzigzag(self.varint()?));
        require((0..=i64::from(u32::MAX)).contains(&number), "a reference")?;
        self.last_path = number as usize;
        Ok(self.last_path)
    }
}

fn ends_early() -> String {
    "a part of it ends too early".to_owned()
}
