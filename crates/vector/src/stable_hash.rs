//! Hashes that can be stored in files, since they are the same on every platform and Rust version.
//!
//! `std::hash::Hash` promises none of that: it writes native byte order, pointer-sized lengths and the
//! compiler's own numbers for enum variants. Here each value is spelled out as little-endian bytes for XXH3.

use xxhash_rust::xxh3::Xxh3Default;

/// The bits that stand for every NaN, since processors differ in the NaNs that they make.
const CANONICAL_NAN: u32 = 0x7fc0_0000;

/// A value with a fixed encoding as bytes.
///
/// No encoding may be the start of another of the same type, so lists begin with their length and enums with
/// a tag. A new variant takes a new tag, and a tag never changes.
pub(crate) trait StableHash {
    fn stable_hash(&self, hasher: &mut StableHasher);
}

/// Takes in values, and gives their 64-bit XXH3 hash.
pub(crate) struct StableHasher(Xxh3Default);

impl StableHasher {
    pub fn new() -> Self {
        Self(Xxh3Default::new())
    }

    pub fn write(&mut self, value: &(impl StableHash + ?Sized)) {
        value.stable_hash(self);
    }

    /// Writes the number that stands for an enum's variant.
    pub fn write_tag(&mut self, tag: u8) {
        self.write_bytes(&[tag]);
    }

    /// Writes a length or an index as 64 bits, whatever the size of a pointer.
    pub fn write_len(&mut self, len: usize) {
        self.write(&(len as u64));
    }

    /// Writes bytes with no length before them.
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}

impl StableHash for bool {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(if *self { 1 } else { 0 });
    }
}

impl StableHash for u32 {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_bytes(&self.to_le_bytes());
    }
}

impl StableHash for i32 {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_bytes(&self.to_le_bytes());
    }
}

impl StableHash for u64 {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_bytes(&self.to_le_bytes());
    }
}

impl StableHash for i64 {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_bytes(&self.to_le_bytes());
    }
}

impl StableHash for f32 {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let bits = if self.is_nan() { CANONICAL_NAN } else { self.to_bits() };
        hasher.write(&bits);
    }
}

impl<T: StableHash> StableHash for Option<T> {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write(&self.is_some());
        if let Some(value) = self {
            hasher.write(value);
        }
    }
}

impl<T: StableHash> StableHash for [T] {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_len(self.len());
        for item in self {
            hasher.write(item);
        }
    }
}

impl<A: StableHash, B: StableHash> StableHash for (A, B) {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write(&self.0);
        hasher.write(&self.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_hashed_as_little_endian_bytes() {
        let mut hasher = StableHasher::new();
        hasher.write(&Some(0x0102_0304_u32));
        hasher.write([1.0_f32].as_slice());
        hasher.write(&-f32::NAN);
        let bytes: [&[u8]; 4] =
            [&[1, 4, 3, 2, 1], &[1, 0, 0, 0, 0, 0, 0, 0], &[0, 0, 0x80, 0x3f], &[0, 0, 0xc0, 0x7f]];
        assert_eq!(hasher.finish(), xxhash_rust::xxh3::xxh3_64(&bytes.concat()));
    }
}
