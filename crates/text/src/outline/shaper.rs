//! Lays out text in TrueType and OpenType fonts, through parley.

use glam::{Vec2, vec2};
use parley::fontique::{Collection, CollectionOptions, FontInfoOverride};
use parley::{
    Alignment, FontContext, FontFamily, FontFamilyName, FontWeight, GlyphRun, Layout, LayoutContext,
    LineHeight, OverflowWrap, PositionedLayoutItem, Run, StyleProperty,
};
use spritekiln_core::Rect;
use spritekiln_core::internal::{Glyph, TextLayout};

use super::face::Face;
use super::glyph_cache::GlyphCache;
use crate::{Align, TextStyle};

/// A font draws this glyph, called `.notdef`, for a character that it lacks.
const MISSING_GLYPH_ID: u32 = 0;
/// Text is laid out in design units, and is scaled only when it is drawn.
const DISPLAY_SCALE: f32 = 1.0;
/// Design units are not pixels, so parley must not round positions to them.
const QUANTIZE: bool = false;

/// Shapes text in one font and its fallbacks.
pub(crate) struct Shaper {
    fonts: FontContext,
    context: LayoutContext<()>,
    /// A family for each face, in the order to try them.
    families: Vec<FontFamilyName<'static>>,
    glyph_cache: GlyphCache,
}

impl Shaper {
    pub fn new(faces: &[Face]) -> Self {
        // The system's fonts play no part, so that a game looks the same everywhere.
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut families = Vec::new();
        for (number, face) in faces.iter().enumerate() {
            // Each face gets a family of its own, or two files of one family would be one step of the fallback.
            let name = format!("face {number}");
            let rename = FontInfoOverride { family_name: Some(&name), ..Default::default() };
            collection.register_fonts(face.0.clone(), Some(rename));
            families.push(FontFamilyName::Named(name.into()));
        }
        let fonts = FontContext { collection, source_cache: Default::default() };
        Self { fonts, context: LayoutContext::new(), families, glyph_cache: GlyphCache::default() }
    }

    pub fn layout(&mut self, text: &str, style: &TextStyle) -> TextLayout {
        let shaped = self.shape(text, style);
        let mut glyphs = Vec::new();
        let mut missing = Vec::new();
        for line in shaped.lines() {
            for run in line.runs() {
                push_missing_characters(&mut missing, &run, text);
            }
            for item in line.items() {
                if let PositionedLayoutItem::GlyphRun(run) = item {
                    self.push_glyphs(&mut glyphs, &run, style);
                }
            }
        }
        // Lines that do not start at the left are placed within the whole wrapping width.
        let starts_at_left = style.align == Align::Left || (style.align == Align::Start && !shaped.is_rtl());
        let width = match style.wrap {
            Some(width) if !starts_at_left => width,
            _ => shaped.width(),
        };
        TextLayout {
            glyphs,
            scale: style.size,
            bounds: Rect::new(Vec2::ZERO, [width, shaped.height()]),
            lines: shaped.len(),
            missing,
        }
    }

    /// Has parley choose the glyphs, break the lines and align them.
    fn shape(&mut self, text: &str, style: &TextStyle) -> Layout<()> {
        let line_height = style.line_height.map(LineHeight::FontSizeRelative).unwrap_or_default();
        let weight = style.weight.map(FontWeight::new).unwrap_or_default();
        let mut builder = self.context.ranged_builder(&mut self.fonts, text, DISPLAY_SCALE, QUANTIZE);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(self.families.as_slice().into())));
        builder.push_default(StyleProperty::FontSize(style.size));
        builder.push_default(StyleProperty::LetterSpacing(style.letter_spacing));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        builder.push_default(StyleProperty::LineHeight(line_height));
        builder.push_default(StyleProperty::FontWeight(weight));
        let mut shaped = builder.build(text);
        shaped.set_alignment(to_parley_alignment(style.align), Default::default());
        shaped.break_all_lines(style.wrap);
        shaped
    }

    /// Adds the glyphs of a run that draw something, each after its outline.
    fn push_glyphs(&mut self, glyphs: &mut Vec<Glyph>, run: &GlyphRun<'_, ()>, style: &TextStyle) {
        for glyph in run.positioned_glyphs() {
            let position = vec2(glyph.x, glyph.y);
            if let Some(outline) = style.outline {
                let art = self.glyph_cache.get(run.run(), glyph.id, outline.width / style.size);
                if let Some(art) = art {
                    glyphs.push(Glyph { art, position, outline: Some(outline.color) });
                }
            }
            let art = self.glyph_cache.get(run.run(), glyph.id, 0.0);
            if let Some(art) = art {
                glyphs.push(Glyph { art, position, outline: None });
            }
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

/// Adds the characters of a run that no face has a glyph for.
fn push_missing_characters(missing: &mut Vec<char>, run: &Run<'_, ()>, text: &str) {
    for cluster in run.clusters() {
        if cluster.glyphs().any(|glyph| glyph.id == MISSING_GLYPH_ID) {
            let characters = text.get(cluster.text_range()).unwrap_or_default().chars();
            missing.extend(characters.filter(|character| !character.is_control()));
        }
    }
}
