//! Counts path segments through `<use>` before usvg copies them, which it would do without a limit.

use std::collections::HashMap;

use spritekiln_files::limits::{NESTING, PATH_SEGMENTS, SPRITE_SEGMENTS};
use usvg::roxmltree::{Document, Node};

struct Counter<'a, 'input> {
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    totals: Vec<Option<u64>>,
    measure: fn(&str, &str) -> u64,
}

pub(super) fn check(document: &Document<'_>) -> Result<(), String> {
    // A segment takes a byte at least, so hardly any file has its paths parsed here.
    if total(document, |_, data| data.len() as u64) <= SPRITE_SEGMENTS
        || total(document, segments) <= SPRITE_SEGMENTS
    {
        return Ok(());
    }
    Err(format!(
        "its paths are past the limit of {PATH_SEGMENTS} segments in one, or of {SPRITE_SEGMENTS} with all their <use> copies"
    ))
}

fn segments(attribute: &str, data: &str) -> u64 {
    let most = PATH_SEGMENTS as usize + 1;
    let count = match attribute {
        "d" => svgtypes::PathParser::from(data).take(most).count(),
        _ => svgtypes::PointsParser::from(data).take(most).count(),
    };
    if count == most { u64::MAX } else { count as u64 }
}

fn total(document: &Document<'_>, measure: fn(&str, &str) -> u64) -> u64 {
    // Of two elements with one id, the first counts.
    let by_id = document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Counter { by_id, totals: vec![None; document.descendants().len()], measure }
        .count(document.root_element(), 0)
}

impl Counter<'_, '_> {
    fn count(&mut self, node: Node<'_, '_>, depth: u32) -> u64 {
        // usvg refuses what is deeper, and drops a copy of an element inside itself.
        if let Some(total) = self.totals[node.id().get_usize()].or((depth > 4 * NESTING).then_some(0)) {
            return total;
        }
        self.totals[node.id().get_usize()] = Some(0);
        let mut total = node
            .children()
            .filter(Node::is_element)
            .fold(0, |sum, child| self.count(child, depth + 1).saturating_add(sum));
        for attribute in node.attributes() {
            total = total.saturating_add(match (attribute.name(), attribute.value()) {
                (name @ ("d" | "points"), data) => (self.measure)(name, data),
                ("href", link) if node.has_tag_name("use") => {
                    let source = self.by_id.get(link.trim().trim_start_matches('#')).copied();
                    source.map_or(0, |source| self.count(source, depth + 1))
                }
                _ => 0,
            });
        }
        *self.totals[node.id().get_usize()].insert(total)
    }
}
