//! Sorts sprites by a number, in time that grows only with their count.

/// Under this many entries, a comparison sort is quicker than a radix sort.
const MIN_RADIX_SORTED: usize = 1024;
/// Three digits of this size cover a key, and their counts fit in the processor's first cache.
const DIGIT_BITS: usize = 11;
const DIGIT_VALUES: usize = 1 << DIGIT_BITS;
const DIGITS_PER_KEY: usize = (i32::BITS as usize).div_ceil(DIGIT_BITS);
const KEY_SHIFT: usize = 32;

/// A key in the upper half and an index in the lower, so that entries with equal keys keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortEntry(u64);

impl SortEntry {
    #[inline]
    fn new(key: i32, index: u64) -> Self {
        // Flipping the sign bit puts signed keys in unsigned order.
        let unsigned_key = (key ^ i32::MIN) as u32;
        Self((u64::from(unsigned_key) << KEY_SHIFT) | index)
    }

    /// Where the entry's key was among the keys before they were sorted.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    /// One digit of the key. Place 0 is the least significant.
    #[inline]
    fn digit(self, place: usize) -> usize {
        (self.0 >> (KEY_SHIFT + place * DIGIT_BITS)) as usize % DIGIT_VALUES
    }
}

/// A stable sort of indices. It keeps its memory, so a steady frame allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Sorter {
    entries: Vec<SortEntry>,
    spare: Vec<SortEntry>,
}

impl Sorter {
    /// Gives an entry for each key, from the lowest key to the highest.
    pub fn sort(&mut self, keys: impl Iterator<Item = i32>) -> &[SortEntry] {
        self.entries.clear();
        self.entries.extend(keys.zip(0..).map(|(key, index)| SortEntry::new(key, index)));
        if self.entries.len() < MIN_RADIX_SORTED {
            self.entries.sort_unstable();
        } else {
            self.radix_sort();
        }
        &self.entries
    }

    /// Sorts by each digit in turn, from the least significant, and skips a digit that all the keys share.
    fn radix_sort(&mut self) {
        let mut histograms = [[0u32; DIGIT_VALUES]; DIGITS_PER_KEY];
        for &entry in &self.entries {
            for (place, counts) in histograms.iter_mut().enumerate() {
                counts[entry.digit(place)] += 1;
            }
        }
        self.spare.resize(self.entries.len(), SortEntry(0));
        for (place, histogram) in histograms.iter_mut().enumerate() {
            let is_shared = histogram[self.entries[0].digit(place)] as usize == self.entries.len();
            if is_shared {
                continue;
            }
            counts_to_starts(histogram);
            let sorted = &mut self.spare[..];
            for &entry in &self.entries {
                let start = &mut histogram[entry.digit(place)];
                sorted[*start as usize] = entry;
                *start += 1;
            }
            std::mem::swap(&mut self.entries, &mut self.spare);
        }
    }
}

/// Replaces each count by the sum of those before it: an exclusive prefix sum.
fn counts_to_starts(histogram: &mut [u32; DIGIT_VALUES]) {
    let mut start = 0;
    for bucket in histogram {
        let count = *bucket;
        *bucket = start;
        start += count;
    }
}

/// A key that is in the same order as the numbers.
#[inline]
pub fn sort_key(number: f32) -> i32 {
    // Adding zero turns -0.0 into 0.0.
    let bits = (number + 0.0).to_bits() as i32;
    // The bits of a negative float grow as it falls, so all but its sign are flipped.
    let flipped_bits = (bits >> 31) & i32::MAX;
    bits ^ flipped_bits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sorter = Sorter::default();
        for _ in 0..200 {
            let mask = random.i32(..) >> random.u32(..32);
            let shift = random.u32(..32);
            let keys = Vec::from_iter((0..random.usize(..3000)).map(|_| (random.i32(..) & mask) << shift));
            let mut expected = Vec::from_iter(0..keys.len());
            expected.sort_by_key(|position| keys[*position]);
            assert!(sorter.sort(keys.into_iter()).iter().map(|entry| entry.index()).eq(expected));
        }
        assert!(
            [f32::MIN, -1.0, -0.0, 1e-30, 2.0, f32::INFINITY].map(sort_key).is_sorted()
                && sort_key(-0.0) == sort_key(0.0)
        );
    }
}
