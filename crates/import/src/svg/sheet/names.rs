//! What artists call things, as four editors write it down.

use usvg::roxmltree::Node;

use crate::naming::is_numbering;

pub(super) const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
const AFFINITY: &str = "http://www.serif.com/";

/// With digits after them, these are ids that an editor made up.
const AUTOMATIC_IDS: [&str; 21] = [
    "g", "path", "rect", "circle", "ellipse", "line", "polygon", "polyline", "use", "text", "image", "layer",
    "svg", "symbol", "switch", "a", "flowRoot", "XMLID_", "SVGID_", "svg_", "path-",
];
/// Alone or with a number, these are the names that an editor gives to new objects.
const DEFAULT_NAMES: [&str; 14] = [
    "Vector",
    "Group",
    "Rectangle",
    "Ellipse",
    "Union",
    "Subtract",
    "Intersect",
    "Exclude",
    "Mask group",
    "Clip path group",
    "Frame",
    "Artboard",
    "Page",
    "Path",
];
/// These are also good names for art, so they count only with a space and a number.
const NUMBERED_DEFAULT_NAMES: [&str; 4] = ["Line", "Polygon", "Star", "Arrow"];
/// "Layer", in the languages that editors come in.
const LAYER_WORDS: [&str; 21] = [
    "Layer",
    "Calque",
    "Ebene",
    "Capa",
    "Livello",
    "Laag",
    "Camada",
    "Lager",
    "Lag",
    "Taso",
    "Warstwa",
    "Vrstva",
    "Réteg",
    "Katman",
    "Слой",
    "Шар",
    "图层",
    "圖層",
    "レイヤー",
    "레이어",
    "Lapisan",
];

/// Everything that the element may be called, best first, automatic names included.
pub(super) fn aliases(node: Node<'_, '_>) -> Vec<String> {
    let label = node.attribute((INKSCAPE, "label")).filter(|label| !label.starts_with('#'));
    let written = [label, node.attribute("data-name"), node.attribute((AFFINITY, "id"))];
    let id = node.attribute("id");
    let names = written.into_iter().flatten().map(|name| name.trim().to_owned());
    let mut names: Vec<String> = names.chain(id.map(decode_id)).chain(id.map(str::to_owned)).collect();
    names.retain(|name| !name.is_empty());
    names.dedup();
    names
}

fn decode_id(id: &str) -> String {
    // Figma writes each byte of UTF-8 as a character of its own.
    let bytes: Option<Vec<u8>> = id.chars().map(|letter| u8::try_from(letter).ok()).collect();
    let id = bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| id.to_owned());
    // Illustrator writes `1` as `_x31_`.
    let (mut name, mut rest) = (String::new(), strip_copy_mark(&id));
    while let Some((before, after)) = rest.split_once("_x") {
        name.push_str(before);
        let escape = after
            .split_once('_')
            .filter(|(hex, _)| is_escape(hex))
            .and_then(|(hex, tail)| Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, tail)));
        match escape {
            Some((letter, _)) => name.push(letter),
            None => name.push_str("_x"),
        }
        rest = escape.map_or(after, |(_, tail)| tail);
    }
    name + rest
}

fn is_escape(hex: &str) -> bool {
    matches!(hex.len(), 2 | 4) && hex.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'A'..=b'F'))
}

/// Illustrator keeps ids unique by ending them in `_1_`.
fn strip_copy_mark(id: &str) -> &str {
    let Some(body) = id.strip_suffix('_') else { return id };
    let stem = body.trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem.strip_suffix('_').filter(|name| stem.len() < body.len() && !name.is_empty()).unwrap_or(id)
}

/// Whether an editor made the name up, so that it says nothing of what the artist meant.
pub(super) fn is_automatic(name: &str) -> bool {
    let follows = |words: &[&str], accepts: fn(&str) -> bool| {
        words
            .iter()
            .filter_map(|word| name.strip_prefix(word))
            .any(|rest| is_numbering(rest) && accepts(rest))
    };
    follows(&AUTOMATIC_IDS, |rest| rest.starts_with(|first: char| first.is_ascii_digit()))
        || follows(&DEFAULT_NAMES, |_| true)
        || follows(&NUMBERED_DEFAULT_NAMES, |rest| rest.starts_with(' '))
        || follows(&LAYER_WORDS, |_| true)
        || matches!(name, "XMLID" | "SVGID")
        || (name.starts_with('<') && name.ends_with('>'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::naming::*;

    #[test]
    fn ids_are_decoded() {
        let cases = [
            ("_x31_up", "1up"),
            ("big_x5F_tree_2_", "big_tree"),
            ("hero_x_ray", "hero_x_ray"),
            ("bonus_x2_big", "bonus_x2_big"),
            ("Ã©pÃ©e", "épée"),
            ("épée", "épée"),
            ("run_1", "run_1"),
            ("_1_", "_1_"),
        ];
        for (id, name) in cases {
            assert_eq!(decode_id(id), name);
        }
    }

    #[test]
    fn automatic_names_are_told_from_chosen_ones() {
        for name in ["g812", "rect4115-7-8", "layer1", "Calque 1", "图层_1", "Vector_2", "Star 1", "<Group>"]
        {
            assert!(is_automatic(name), "{name}");
        }
        for name in ["gem2", "circle", "Star", "path_left", "Pager", "frame_1", "a"] {
            assert!(!is_automatic(name), "{name}");
        }
    }

    #[test]
    fn markers_are_told_from_art() {
        let roles =
            ["Pivot_2", "pivoting", "hitboxHead", "point-hand", "pointHand", "pointer", "POINTS"].map(role);
        use Role::*;
        assert_eq!(roles, [Pivot, Art, Hitbox, Point, Point, Art, Art]);
    }
}
