//! Sorts sprites by a number, in time that grows only with their count.

/// Under this many, comparing is quicker than counting.
const FEWEST_COUNTED: usize = 1024;
const DIGIT_BITS: usize = 11;

/// A key above a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// Where its key was among the others.
    #[inline]
    pub fn position(self) -> usize {
        self.0 as u32 as usize
    }
}

/// A stable sort of positions. It keeps its memory, so a steady frame allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Sorter {
    entries: Vec<Rank>,
    spare: Vec<Rank>,
}

impl Sorter {
    /// From the lowest key to the highest.
    pub fn of(&mut self, keys: impl Iterator<Item = i32>) -> &[Rank] {
        self.entries.clear();
        self.entries.extend(
            keys.zip(0..).map(|(key, position)| Rank(u64::from((key ^ i32::MIN) as u32) << 32 | position)),
        );
        if self.entries.len() < FEWEST_COUNTED {
            self.entries.sort_unstable();
        } else {
            self.count_digits();
        }
        &self.entries
    }

    /// A radix sort, of only the digits that the keys differ in.
    fn count_digits(&mut self) {
        let digit =
            |entry: Rank, place: usize| (entry.0 >> (32 + place * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
        let mut counts = [[0u32; 1 << DIGIT_BITS]; 32usize.div_ceil(DIGIT_BITS)];
        for &entry in &self.entries {
            counts.iter_mut().enumerate().for_each(|(place, counts)| counts[digit(entry, place)] += 1);
        }
        self.spare.resize(self.entries.len(), Rank(0));
        for (place, starts) in counts.iter_mut().enumerate() {
            if starts[digit(self.entries[0], place)] as usize == self.entries.len() {
                continue;
            }
            starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            let sorted = &mut self.spare[..];
            for &entry in &self.entries {
                let start = &mut starts[digit(entry, place)];
                sorted[*start as usize] = entry;
                *start += 1;
            }
            std::mem::swap(&mut self.entries, &mut self.spare);
        }
    }
}

/// A key that is in the same order as the numbers.
#[inline]
pub fn sort_key(number: f32) -> i32 {
    let bits = (number + 0.0).to_bits() as i32;
    bits ^ (bits >> 31) & i32::MAX
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort() {
        let (mut random, mut order) = (fastrand::Rng::with_seed(1), Sorter::default());
        for _ in 0..200 {
            let (mask, shift) = (random.i32(..) >> random.u32(..32), random.u32(..32));
            let keys = Vec::from_iter((0..random.usize(..3000)).map(|_| (random.i32(..) & mask) << shift));
            let mut expected = Vec::from_iter(0..keys.len());
            expected.sort_by_key(|position| keys[*position]);
            assert!(order.of(keys.into_iter()).iter().map(|rank| rank.position()).eq(expected));
        }
        assert!(
            [f32::MIN, -1.0, -0.0, 1e-30, 2.0, f32::INFINITY].map(sort_key).is_sorted()
                && sort_key(-0.0) == sort_key(0.0)
        );
    }
}
