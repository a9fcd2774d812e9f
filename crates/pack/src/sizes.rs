//! Says what takes the room in a pack.

use crate::index::{Index, Source};
use crate::pack::Pack;
use crate::tables::{BlockEntry, TABLE_COUNT};

const TABLE_NAMES: [&str; TABLE_COUNT] = ["paths", "bitmaps", "drawings", "animations", "maps", "fonts"];
const INDEX_NAME: &str = "names, clips and puppets";

/// A pack's bytes, divided in two ways. Each list has the largest first.
pub struct SizeReport {
    /// The size of the file.
    pub bytes: u64,
    /// By what they hold.
    pub kinds: Vec<Share>,
    /// By the file that they came from. Files are compressed together, so these are estimates, and what several
    /// share counts for the first.
    pub sources: Vec<Share>,
}

/// Some of a pack's bytes.
pub struct Share {
    /// What they are, or where they came from.
    pub name: String,
    /// How many they are, compressed.
    pub bytes: u64,
}

impl SizeReport {
    /// Measures a pack, without decoding any of it.
    pub fn of(pack: &Pack) -> Self {
        let Index { directories, sources, .. } = &pack.index;
        let stored_bytes =
            |blocks: &Vec<BlockEntry>| blocks.iter().map(|block| block.stored_len as u64).sum();
        let mut sizes: Vec<u64> = directories.iter().map(stored_bytes).collect();
        sizes.push(pack.len - sizes.iter().sum::<u64>());

        let added =
            |source: &Source| Vec::from_iter(source.table_bytes.into_iter().chain([source.section_bytes]));
        let mut totals = vec![0.0; sizes.len()];
        for source in sources {
            totals.iter_mut().zip(added(source)).for_each(|(total, bytes)| *total += bytes as f64);
        }
        let share_of = |source: &Source| {
            let parts = added(source).into_iter().zip(&totals).zip(&sizes);
            let bytes: f64 =
                parts.map(|((added, total), size)| added as f64 / total.max(1.0) * *size as f64).sum();
            Share { name: source.name.clone(), bytes: bytes.round() as u64 }
        };
        let kinds = TABLE_NAMES.into_iter().chain([INDEX_NAME]).zip(&sizes);
        Self {
            bytes: pack.len,
            kinds: largest_first(kinds.map(|(name, bytes)| Share { name: name.to_owned(), bytes: *bytes })),
            sources: largest_first(sources.iter().map(share_of)),
        }
    }
}

/// What each file or map that went into a pack is called, in their order.
pub fn source_names(pack: &Pack) -> impl Iterator<Item = &str> {
    pack.index.sources.iter().map(|source| source.name.as_str())
}

fn largest_first(shares: impl Iterator<Item = Share>) -> Vec<Share> {
    let mut shares: Vec<Share> = shares.filter(|share| share.bytes > 0).collect();
    shares.sort_by_key(|share| std::cmp::Reverse(share.bytes));
    shares
}
