//! Applies a file's CSS, and writes the result in the forms that usvg reads.
//!
//! usvg knows the CSS of SVG 1.1, drops the rest in silence, and tests every rule against every element. So
//! [`resolve`] reads the rules (`sheet`), gives each element its style (`tree`), measures what `transform-box`
//! needs (`boxes`) and writes a file that has no style sheet (`writer`).

// From text to rules.
mod conditions;
mod selector;
mod sheet;
mod value;

// From rules to the style of each element.
mod cascade;
mod computed;
mod properties;
mod shorthands;
mod tree;
mod variables;

// Kinds of value.
mod colors;
mod conic;
mod filter_functions;
mod math;
mod transform;

// From styles to text.
mod boxes;
mod writer;

// Limits and warnings.
mod budget;
mod token_limit;
mod warnings;

use usvg::roxmltree::{Document, Node};

use self::boxes::TreeBuilder;
use self::budget::Budget;
pub(super) use self::conic::SWEEP_ID_PREFIX;
pub(super) use self::filter_functions::FUNCTION_ID_PREFIX;
use self::sheet::StyleSheet;
use self::warnings::{Warnings, quote};
use self::writer::Writer;
pub(super) use self::writer::holds_copies;
use super::diagnostics::Diagnostics;
use super::document::SVG_NAMESPACE;
use super::lines::Lines;

/// Gives the text of the file with its CSS applied, or `None` if it has no CSS.
///
/// # Errors
/// The CSS is past a limit.
pub(super) fn resolve(
    document: &Document<'_>,
    diagnostics: &Diagnostics,
    build_tree: TreeBuilder<'_>,
) -> Result<Option<String>, String> {
    token_limit::check(document)?;
    let lines = Lines::new(document.input_text());
    let mut warnings = Warnings::new(diagnostics, &lines);
    let sheet = read_sheets(document, &mut warnings)?;
    if !document.descendants().any(has_css) {
        return Ok(None);
    }
    let budget = Budget::for_text(document.input_text());
    let tree = tree::build(document, &sheet, &budget, &mut warnings)?;
    let boxes = boxes::measure(&tree, &lines, build_tree, &mut warnings)?;
    Writer::new(&tree, &boxes, &lines).document(&[]).map(Some)
}

fn is_svg_element(node: Node<'_, '_>) -> bool {
    node.is_element() && node.tag_name().namespace().is_none_or(|namespace| namespace == SVG_NAMESPACE)
}

fn has_css(node: Node<'_, '_>) -> bool {
    node.tag_name().name() == "style"
        || node.has_attribute("style")
        || (is_svg_element(node) && node.attributes().any(|other| cascade::needs_lowering(node, &other)))
}

fn sheet_text(style: Node<'_, '_>) -> String {
    style.children().filter(Node::is_text).filter_map(|part| part.text()).collect()
}

fn read_sheets(document: &Document<'_>, warnings: &mut Warnings<'_>) -> Result<StyleSheet, String> {
    let mut sheet = StyleSheet::default();
    for node in document.descendants() {
        let is_link = node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet")
            || (node.tag_name().name() == "link" && node.attribute("rel") == Some("stylesheet"));
        if is_link {
            warnings.add(document.root_element(), "a style sheet in another file is not followed".into());
        }
        if node.tag_name().name() != "style" {
            continue;
        }
        let language = node.attribute("type").unwrap_or("");
        let media = node.attribute("media").unwrap_or("");
        if !language.is_empty() && !language.eq_ignore_ascii_case("text/css") {
            warnings.add(node, format!("a style sheet of the type {} is not applied", quote(language)));
        } else if !value::parse_text(media).is_some_and(|queries| conditions::media_holds(&queries)) {
            warnings.add(node, format!("a style sheet for the media {} is not applied", quote(media)));
        } else {
            for cause in sheet.add(&sheet_text(node)) {
                warnings.add(node, cause);
            }
        }
    }
    sheet.check_limit()?;
    Ok(sheet)
}
