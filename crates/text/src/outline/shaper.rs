//! Has parley choose a text's glyphs, break its lines and align them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use parley::fontique::{Collection, CollectionOptions, FontInfoOverride};
use parley::setting::Tag;
use parley::{
    Alignment, FontContext, FontData, FontFamily, FontFamilyName, FontStyle, FontVariation, FontVariations,
    FontWeight, InlineBox, InlineBoxKind, Layout, LayoutContext, LineBreakContext, LineHeight, OverflowWrap,
    VerticalAlign,
};
use spritekiln_core::Warning;
use spritekiln_core::internal::WarningExt;

use super::emoji::split_by_presentation;
use super::face::Face;
use super::family::{Family, OutlineFont};
use crate::layout::{LayoutBuilder, Run};
use crate::rich_text::ICON_CHARACTER;
use crate::{Align, Span, TextStyle};

/// Text is laid out in design units, and is scaled only when it is drawn.
const DISPLAY_SCALE: f32 = 1.0;
/// Design units are not pixels, so parley must not round positions to them.
const QUANTIZE: bool = false;
/// Past this many families, those that earlier texts' spans brought are forgotten, so that their memory is freed.
const MAX_KEPT_FAMILIES: usize = 64;
/// The most styles in one text. Parley's time grows with the square of their number.
const MAX_STYLES: usize = 1024;
/// The number of the text's own style, which every line is at least as high as.
const ROOT_STYLE: u16 = 0;
const NO_BREAK_SPACE: char = '\u{a0}';

pub(super) struct Shaper {
    fonts: FontContext,
    context: LayoutContext<()>,
    /// The names of the families that parley has been given.
    families: HashSet<String>,
    /// Their faces, by their ids.
    faces: HashMap<u64, Face>,
}

/// What tells apart the styles that parley sees. Colours and bars are not among them.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ShapingStyle<'a> {
    /// The names of the families, in the order to try them.
    families: Vec<&'a str>,
    /// Numbers are kept as their bits, which can be hashed.
    size: u32,
    weight: Option<u32>,
    axes: Vec<([u8; 4], u32)>,
    is_italic: bool,
}

impl Default for Shaper {
    fn default() -> Self {
        // The system's fonts play no part, so that a game looks the same everywhere.
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let fonts = FontContext { collection, source_cache: Default::default() };
        Self { fonts, context: LayoutContext::new(), families: HashSet::new(), faces: HashMap::new() }
    }
}

impl Shaper {
    pub fn shape(&mut self, font: &OutlineFont, builder: &mut LayoutBuilder<'_>) -> Layout<()> {
        let source = builder.source;
        let style = builder.style;
        if self.families.len() > MAX_KEPT_FAMILIES + font.families.len() {
            *self = Self::default();
        }
        self.register(font);
        for run in &source.runs {
            self.register(run.font.as_outline().unwrap_or(font));
        }

        let mut parley =
            self.context.style_run_builder(&mut self.fonts, &source.string, DISPLAY_SCALE, QUANTIZE);
        if source.runs.iter().any(|run| run.icon.is_some()) {
            parley.set_line_break_override(Some(&may_break_beside_icon));
        }
        let plain = Span::new();
        let root = ShapingStyle::new(font, style.size_of(&plain), &plain, style, false);
        let mut numbers = HashMap::from([(root.clone(), parley.push_style(root.to_parley(style)))]);
        for run in &source.runs {
            let font = run.font.as_outline().unwrap_or(font);
            for (range, is_emoji) in parts_of(run, font, &source.string) {
                let shaping = ShapingStyle::new(font, run.size, run.span, style, is_emoji);
                let number = if numbers.len() < MAX_STYLES || numbers.contains_key(&shaping) {
                    *numbers.entry(shaping).or_insert_with_key(|key| parley.push_style(key.to_parley(style)))
                } else {
                    let cause = format!("a text has more than {MAX_STYLES} styles, so the rest are plain");
                    builder.warn(Warning::new(style.font.name(), "span", cause));
                    ROOT_STYLE
                };
                parley.push_style_run(number, range);
            }
            if let Some(width) = run.icon_width() {
                parley.push_inline_box(icon_box(run, width));
            }
        }
        let mut shaped = parley.build(&source.string);
        shaped.set_alignment(to_parley_alignment(style.align), Default::default());
        shaped.break_all_lines(style.wrap);
        shaped
    }

    /// The face that parley has chosen for a run.
    pub fn face(&self, font: &FontData) -> Option<&Face> {
        self.faces.get(&font.data.id())
    }

    fn register(&mut self, font: &OutlineFont) {
        for family in &font.families {
            if self.families.contains(&family.name) {
                continue;
            }
            self.families.insert(family.name.clone());
            for face in &family.faces {
                let rename = FontInfoOverride { family_name: Some(&family.name), ..Default::default() };
                self.fonts.collection.register_fonts(face.bytes().clone(), Some(rename));
                self.faces.insert(face.id(), face.clone());
            }
        }
    }
}

/// The parts of a run, each with whether it wants a colour font first. Text fonts often have plain symbols for emoji.
fn parts_of(run: &Run<'_>, font: &OutlineFont, string: &str) -> Vec<(Range<usize>, bool)> {
    let text = &string[run.range.clone()];
    if text.is_empty() {
        return Vec::new();
    }
    if text.is_ascii() || !font.families.iter().any(Family::has_color) {
        return vec![(run.range.clone(), false)];
    }
    let mut parts = split_by_presentation(text);
    for (range, _) in &mut parts {
        *range = range.start + run.range.start..range.end + run.range.start;
    }
    parts
}

/// Unicode lets a line break on both sides of an icon, which would part a price from its coin.
fn may_break_beside_icon(context: LineBreakContext) -> Option<bool> {
    let neighbour = match (context.before, context.after) {
        (ICON_CHARACTER, neighbour) | (neighbour, ICON_CHARACTER) => neighbour,
        _ => return None,
    };
    let is_gap = neighbour == ICON_CHARACTER || (neighbour.is_whitespace() && neighbour != NO_BREAK_SPACE);
    (!is_gap).then_some(false)
}

fn icon_box(run: &Run<'_>, width: f32) -> InlineBox {
    InlineBox {
        id: 0,
        kind: InlineBoxKind::InFlow,
        index: run.range.start,
        width,
        height: run.size,
        baseline: Some(run.size * (0.5 + run.font.bars().middle)),
        vertical_align: VerticalAlign::BASELINE,
    }
}

impl<'a> ShapingStyle<'a> {
    fn new(font: &'a OutlineFont, size: f32, span: &Span, style: &TextStyle, is_emoji: bool) -> Self {
        let mut families: Vec<&Family> = font.families.iter().collect();
        if is_emoji {
            families.sort_by_key(|family| !family.has_color());
        }
        Self {
            families: families.into_iter().map(|family| family.name.as_str()).collect(),
            size: size.to_bits(),
            weight: span.weight.or(style.weight).map(f32::to_bits),
            axes: style.axes.iter().chain(&span.axes).map(|axis| (axis.tag, axis.value.to_bits())).collect(),
            is_italic: span.is_italic,
        }
    }

    fn to_parley(&self, style: &TextStyle) -> parley::TextStyle<'a, 'static, ()> {
        let families = self.families.iter().map(|name| FontFamilyName::Named((*name).into()));
        let axes =
            self.axes.iter().map(|(tag, value)| FontVariation::new(Tag::new(tag), f32::from_bits(*value)));
        parley::TextStyle {
            font_family: FontFamily::List(families.collect()),
            font_size: f32::from_bits(self.size),
            font_weight: self
                .weight
                .map(|weight| FontWeight::new(f32::from_bits(weight)))
                .unwrap_or_default(),
            font_style: if self.is_italic { FontStyle::Italic } else { FontStyle::Normal },
            font_variations: FontVariations::List(axes.collect()),
            letter_spacing: style.letter_spacing,
            line_height: style.line_height.map(LineHeight::FontSizeRelative).unwrap_or_default(),
            overflow_wrap: OverflowWrap::BreakWord,
            ..Default::default()
        }
    }
}

fn to_parley_alignment(align: Align) -> Alignment {
    match align {
        Align::Start => Alignment::Start,
        Align::Left => Alignment::Left,
        Align::Center => Alignment::Center,
        Align::Right => Alignment::Right,
        Align::Justify => Alignment::Justify,
    }
}
