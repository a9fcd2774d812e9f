//! Collects the warnings about a file's CSS.

use std::collections::HashSet;

use usvg::roxmltree::Node;

use crate::svg::diagnostics::Diagnostics;
use crate::svg::lines::Lines;

/// A warning quotes no more than this many characters of CSS.
const QUOTED_LENGTH: usize = 80;

pub(super) struct Warnings<'a> {
    diagnostics: &'a Diagnostics,
    lines: &'a Lines<'a>,
    causes: HashSet<String>,
}

impl<'a> Warnings<'a> {
    pub fn new(diagnostics: &'a Diagnostics, lines: &'a Lines<'a>) -> Self {
        Self { diagnostics, lines, causes: HashSet::new() }
    }

    /// One rule may reach thousands of elements, so each cause is reported only for the first.
    pub fn add(&mut self, element: Node<'_, '_>, cause: String) {
        if !self.causes.contains(&cause) {
            self.diagnostics.warn(self.lines.describe(element), &cause);
            self.causes.insert(cause);
        }
    }
}

/// Quotes the start of some CSS, on one line.
pub(super) fn quote(css: &str) -> String {
    let words: Vec<&str> = css.split_whitespace().take(QUOTED_LENGTH).collect();
    let start: String = words.join(" ").chars().take(QUOTED_LENGTH).collect();
    format!("`{start}`")
}
