//! Counts path segments through `<use>` before usvg copies them, which it would do without a limit.

use std::collections::HashMap;

use spritekiln_files::limits::{NESTING, PATH_SEGMENTS, SPRITE_SEGMENTS};
use usvg::roxmltree::{Document, Node};

/// Counting stops at this depth, through children and `<use>`. usvg refuses a file that goes deeper.
const MAX_DEPTH: u32 = 4 * NESTING;

/// Gives the size of a `d` or a `points` attribute.
type Measure = fn(attribute: &str, data: &str) -> u64;

pub(super) fn check(document: &Document<'_>) -> Result<(), String> {
    // A segment takes at least one byte, so a count of bytes clears most files without parsing their paths.
    if total(document, count_bytes) <= SPRITE_SEGMENTS || total(document, count_segments) <= SPRITE_SEGMENTS {
        return Ok(());
    }
    Err(format!(
        "its paths are past the limit of {PATH_SEGMENTS} segments in one, or of {SPRITE_SEGMENTS} with all their <use> copies"
    ))
}

fn count_bytes(_attribute: &str, data: &str) -> u64 {
    data.len() as u64
}

/// A path that is past its own limit counts as `u64::MAX`, which fails the whole file.
fn count_segments(attribute: &str, data: &str) -> u64 {
    let too_many = PATH_SEGMENTS as usize + 1;
    let count = match attribute {
        "d" => svgtypes::PathParser::from(data).take(too_many).count(),
        _ => svgtypes::PointsParser::from(data).take(too_many).count(),
    };
    if count == too_many { u64::MAX } else { count as u64 }
}

fn total(document: &Document<'_>, measure: Measure) -> u64 {
    // Of two elements with one id, the first counts, so it is inserted last.
    let by_id = document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut counter = Counter { by_id, totals: vec![None; document.descendants().len()], measure };
    counter.count(document.root_element(), 0)
}

struct Counter<'a, 'input> {
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    /// The total of each node that has been visited, by the node's index.
    totals: Vec<Option<u64>>,
    measure: Measure,
}

impl Counter<'_, '_> {
    fn count(&mut self, node: Node<'_, '_>, depth: u32) -> u64 {
        let index = node.id().get_usize();
        if let Some(total) = self.totals[index] {
            return total;
        }
        if depth > MAX_DEPTH {
            return 0;
        }
        // usvg drops a copy of an element inside itself, so such a copy counts as 0.
        self.totals[index] = Some(0);

        let mut total: u64 = 0;
        for child in node.children().filter(Node::is_element) {
            total = total.saturating_add(self.count(child, depth + 1));
        }
        for attribute in node.attributes() {
            let count = match attribute.name() {
                name @ ("d" | "points") => (self.measure)(name, attribute.value()),
                "href" if node.has_tag_name("use") => self.count_copy(attribute.value(), depth + 1),
                _ => 0,
            };
            total = total.saturating_add(count);
        }
        self.totals[index] = Some(total);
        total
    }

    fn count_copy(&mut self, href: &str, depth: u32) -> u64 {
        match self.by_id.get(href.trim().trim_start_matches('#')) {
            Some(&original) => self.count(original, depth),
            None => 0,
        }
    }
}
