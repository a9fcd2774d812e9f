//! Reads the names that artists give to elements, as Inkscape, Illustrator, Figma and Affinity write them.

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
    let labels = [label, node.attribute("data-name"), node.attribute((AFFINITY, "id"))];
    let mut names: Vec<String> = labels.into_iter().flatten().map(|name| name.trim().to_owned()).collect();
    if let Some(id) = node.attribute("id") {
        names.push(decode_id(id));
        names.push(id.to_owned());
    }
    names.retain(|name| !name.is_empty());
    names.dedup();
    names
}

/// Undoes what editors do to a name to make an id of it.
fn decode_id(id: &str) -> String {
    let id = repair_utf8(id).unwrap_or_else(|| id.to_owned());
    unescape(strip_copy_suffix(&id))
}

/// Figma writes each byte of UTF-8 as a character of its own. An id that was not written so gives `None`.
fn repair_utf8(id: &str) -> Option<String> {
    let bytes: Option<Vec<u8>> = id.chars().map(|letter| u8::try_from(letter).ok()).collect();
    String::from_utf8(bytes?).ok()
}

/// Illustrator escapes characters in hexadecimal: it writes `1` as `_x31_`.
fn unescape(id: &str) -> String {
    let mut name = String::new();
    let mut rest = id;
    while let Some((before, after)) = rest.split_once("_x") {
        name.push_str(before);
        match parse_escape(after) {
            Some((letter, tail)) => {
                name.push(letter);
                rest = tail;
            }
            None => {
                name.push_str("_x");
                rest = after;
            }
        }
    }
    name + rest
}

/// Parses what follows an `_x`. Gives the character, and the text after the escape.
fn parse_escape(text: &str) -> Option<(char, &str)> {
    let (hex, tail) = text.split_once('_')?;
    let is_escape =
        matches!(hex.len(), 2 | 4) && hex.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'A'..=b'F'));
    if !is_escape {
        return None;
    }
    let code = u32::from_str_radix(hex, 16).ok()?;
    Some((char::from_u32(code)?, tail))
}

/// Illustrator keeps ids unique by ending them in `_1_`.
fn strip_copy_suffix(id: &str) -> &str {
    let Some(body) = id.strip_suffix('_') else { return id };
    let stem = body.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let has_number = stem.len() < body.len();
    match stem.strip_suffix('_') {
        Some(name) if has_number && !name.is_empty() => name,
        _ => id,
    }
}

/// Whether an editor made the name up, so that it says nothing of what the artist meant.
pub(super) fn is_automatic(name: &str) -> bool {
    let starts_with_digit = |numbering: &str| numbering.starts_with(|first: char| first.is_ascii_digit());
    is_numbered_word(name, &AUTOMATIC_IDS, starts_with_digit)
        || is_numbered_word(name, &DEFAULT_NAMES, |_| true)
        || is_numbered_word(name, &NUMBERED_DEFAULT_NAMES, |numbering| numbering.starts_with(' '))
        || is_numbered_word(name, &LAYER_WORDS, |_| true)
        || matches!(name, "XMLID" | "SVGID")
        || (name.starts_with('<') && name.ends_with('>'))
}

/// Whether `name` is one of `words`, followed by a numbering (perhaps empty) that `accepts` allows.
fn is_numbered_word(name: &str, words: &[&str], accepts: fn(&str) -> bool) -> bool {
    words.iter().filter_map(|word| name.strip_prefix(word)).any(|rest| is_numbering(rest) && accepts(rest))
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
        use spritekiln_movie::Role::*;
        assert_eq!(roles, [Pivot, Art, Hitbox, Point, Point, Art, Art]);
    }
}
