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
    let least_factor = (fit.min_size / style.size).min(1.0);
    let last_step = (-least_factor.log2() * STEPS_PER_OCTAVE).ceil() as usize;
    let style_at = |step: usize| style.shrunk((-(step as f32) / STEPS_PER_OCTAVE).exp2().max(least_factor));
    let is_too_large = |step: usize| {
        let laid_out = lay_out(text, &style_at(step));
        laid_out.has_broken_word || !is_within(&laid_out.layout, fit)
    };
    // Most texts fit as they are, so that is tried before the search.
    let step = if last_step > 0 && is_too_large(0) { count_while(last_step, is_too_large) } else { 0 };
    let style = style_at(step);
    let layout = lay_out(text, &style).layout;
    if layout.lines.len() == 1 || is_within(&layout, fit) {
        return layout;
    }
    truncated(text, &style, &layout, fit)
}

/// A box with no height stands for one line.
fn is_within(layout: &TextLayout, fit: Fit) -> bool {
    if fit.height == 0.0 { layout.lines.len() == 1 } else { layout.bounds.size().y <= fit.height + TOLERANCE }
}

/// The most of a text that fits with an ellipsis after it. `whole` is its layout with nothing cut.
fn truncated(text: &RichText, style: &TextStyle, whole: &TextLayout, fit: Fit) -> TextLayout {
    let line_count = whole.lines.partition_point(|line| line.bottom <= fit.height + TOLERANCE).max(1);
    let ending = if style.font.has_character(ELLIPSIS) { ELLIPSIS.to_string() } else { DOTS.to_owned() };
    let cut_before = |cluster: usize| {
        let start = whole.clusters.get(cluster).map_or(text.string().len(), |cluster| cluster.range.start);
        let length = text.string()[..start].trim_end().len();
        lay_out(&text.cut(length, &ending), style).layout
    };
    // The last line can take the start of a word that wrapping had moved to the line after it.
    let most_clusters = whole.lines.get(line_count).map_or(whole.clusters.len(), |line| line.clusters.end);
    let kept = count_while(most_clusters, |count| {
        let layout = cut_before(count + 1);
        layout.lines.len() == 1 || (layout.lines.len() <= line_count && is_within(&layout, fit))
    });
    TextLayout { is_truncated: true, ..cut_before(kept) }
}

/// How many of the numbers from 0 up to `limit` pass a test, which all pass up to some number and none from there on.
fn count_while(limit: usize, passes: impl Fn(usize) -> bool) -> usize {
    let numbers: Vec<usize> = (0..limit).collect();
    numbers.partition_point(|number| passes(*number))
}
