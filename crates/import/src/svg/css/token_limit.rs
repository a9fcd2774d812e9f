//! Counts a file's CSS before it is parsed, since a token of one byte can take hundreds once it is.

use cssparser::{Parser, Token};
use usvg::roxmltree::{Document, Node};

use super::{cascade, sheet_text};

/// The tokens in all the style sheets together, or in one attribute. White space and comments do not count.
const TOKEN_LIMIT: usize = 1 << 21;

pub(super) fn check(document: &Document<'_>) -> Result<(), String> {
    let sheets = document.descendants().filter(|node| node.tag_name().name() == "style");
    let sheets: Vec<String> = sheets.map(sheet_text).collect();
    if !fits(&sheets) || !document.descendants().all(attributes_fit) {
        return Err(format!("its CSS is past the limit of {TOKEN_LIMIT} tokens"));
    }
    Ok(())
}

fn attributes_fit(element: Node<'_, '_>) -> bool {
    let mut long = element.attributes().filter(|attribute| attribute.value().len() > TOKEN_LIMIT);
    long.all(|attribute| {
        let is_css =
            matches!(attribute.name(), "style" | "media") || cascade::needs_lowering(element, &attribute);
        !is_css || fits(&[attribute.value()])
    })
}

fn fits(texts: &[impl AsRef<str>]) -> bool {
    let bytes: usize = texts.iter().map(|text| text.as_ref().len()).sum();
    if bytes <= TOKEN_LIMIT {
        return true;
    }
    let mut tokens = texts.iter().flat_map(|text| tokens(text.as_ref()));
    tokens.nth(TOKEN_LIMIT).is_none()
}

/// A parser passes over a whole block at once, so each token gets a new one that knows of no block.
fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let mut parser = Parser::new(text);
        let token = parser.next().ok()?.clone();
        text = &text[parser.position().byte_index()..];
        Some(token)
    })
}
