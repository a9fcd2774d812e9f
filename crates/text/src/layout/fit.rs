//! Makes a text fit a box, by shrinking it and then by cutting it short.

use spritekiln_core::internal::TextLayout;

use super::lay_out;
use crate::style::Fit;
use crate::{RichText, TextStyle};

/// A text shrinks in steps, this many to a halving, so that texts share their baked glyphs.
const STEPS_PER_OCTAVE: f32 = 24.0;
/// A text may pass its box by this many design units, so that rounding error changes none that just fits.
const TOLERANCE: f32 = 1e-3;
const ELLIPSIS: char = '…';
/// What a font with no ellipsis shows.
const DOTS: &str = "...";

pub(crate) fn fitted(text: &RichText, style: &TextStyle, fit: Fit) -> TextLayout {
    // A line break at the end, as a line of a file has, is not worth shrinking or cutting for.
    let text = &text.cut(text.string().trim_end_matches(['\r', '\n']).len(), "");
    let least_factor = (fit.min_size / style.size).min(1.0);
    let last_step = (-least_factor.log2() * STEPS_PER_OCTAVE).ceil() as usize;
    let style_at = |step: usize| style.shrunk((-(step as f32) / STEPS_PER_OCTAVE).exp2().max(least_factor));
    let is_too_large = |step: usize| {
        let laid_out = lay_out(text, &style_at(step));
        laid_out.has_broken_word || is_too_wide(&laid_out.layout, style) || is_too_high(&laid_out.layout, fit)
    };
    // Most texts fit as they are, so that is tried before the search.
    let step = if last_step > 0 && is_too_large(0) { count_while(last_step, is_too_large) } else { 0 };
    let style = style_at(step);
    let layout = lay_out(text, &style).layout;
    if needs_cutting(&layout, &style, fit) { truncated(text, &style, &layout, fit) } else { layout }
}

/// A box with no height stands for one line.
fn is_too_high(layout: &TextLayout, fit: Fit) -> bool {
    if fit.height == 0.0 { layout.lines.len() > 1 } else { layout.bounds.size().y > fit.height + TOLERANCE }
}

/// Wrapping can break anything but a cluster, such as a wide icon.
fn is_too_wide(layout: &TextLayout, style: &TextStyle) -> bool {
    let width = style.wrap.unwrap_or(f32::INFINITY);
    layout.clusters.iter().any(|cluster| cluster.right - cluster.left > width + TOLERANCE)
}

/// One line always shows, however high it is.
fn needs_cutting(layout: &TextLayout, style: &TextStyle, fit: Fit) -> bool {
    is_too_wide(layout, style) || (layout.lines.len() > 1 && is_too_high(layout, fit))
}

/// The most of a text that fits with an ellipsis after it. `whole` is its layout with nothing cut.
fn truncated(text: &RichText, style: &TextStyle, whole: &TextLayout, fit: Fit) -> TextLayout {
    let ending = if style.font.has_character(ELLIPSIS) { ELLIPSIS.to_string() } else { DOTS.to_owned() };
    let cut_before = |cluster: usize| {
        let start = whole.clusters.get(cluster).map_or(text.string().len(), |cluster| cluster.range.start);
        let length = text.string()[..start].trim_end().len();
        lay_out(&text.cut(length, &ending), style).layout
    };
    let line_count = whole.lines.partition_point(|line| line.bottom <= fit.height + TOLERANCE).max(1);
    // The last line can take the start of a word that wrapping had moved to the line after it.
    let most_clusters = whole.lines.get(line_count).map_or(whole.clusters.len(), |line| line.clusters.end);
    let kept = count_while(most_clusters, |count| !needs_cutting(&cut_before(count + 1), style, fit));
    TextLayout { is_truncated: true, ..cut_before(kept) }
}

/// How many of the numbers from 0 up to `limit` pass a test, which all pass up to some number and none from there on.
fn count_while(limit: usize, passes: impl Fn(usize) -> bool) -> usize {
    let mut undecided = 0..limit;
    while !undecided.is_empty() {
        let middle = undecided.start.midpoint(undecided.end);
        undecided = if passes(middle) { middle + 1..undecided.end } else { undecided.start..middle };
    }
    undecided.start
}
