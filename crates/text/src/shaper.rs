//! Lays out text in TrueType and OpenType fonts, through parley.

use glam::{Vec2, vec2};
use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride};
use parley::{
    Alignment, FontContext, FontFamily, FontFamilyName, FontWeight, LayoutContext, LineHeight, OverflowWrap,
    PositionedLayoutItem, Run, StyleProperty,
};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};
use spritekiln_core::internal::{Glyph, TextLayout};
use spritekiln_core::{Art, Error, Rect, Result, Warning};

use crate::outlines::Outlines;
use crate::{Align, TextStyle};

const COLOR_TABLES: [&[u8; 4]; 4] = [b"COLR", b"CBDT", b"sbix", b"SVG "];

/// The bytes of a font that has been checked.
#[derive(Clone)]
pub(crate) struct Face(Blob<u8>);

impl Face {
    pub fn new(file: &str, bytes: Vec<u8>) -> Result<(Self, Vec<Warning>)> {
        let refuse = |cause: String| Error::file(file, None, format!("the font is damaged: {cause}"));
        let font = FontRef::from_index(&bytes, 0).map_err(|error| refuse(error.to_string()))?;
        let records = font.table_directory.table_records().iter().filter(|record| record.length() > 0);
        if let Some(cut) = records.map(|record| record.tag()).find(|tag| font.table_data(*tag).is_none()) {
            return Err(refuse(format!("the file ends before its `{cut}` table does")));
        }
        if !font.head().is_ok_and(|head| head.units_per_em() > 0) || !font.charmap().has_map() {
            return Err(refuse("it has no header, or no table of characters".to_owned()));
        }
        if font.outline_glyphs().format().is_none() {
            return Err(Error::file(
                file,
                None,
                "the font has no outlines; fonts of colour bitmaps are not drawn",
            ));
        }
        let mut notes = Art::new(file);
        for tag in COLOR_TABLES.map(Tag::new).into_iter().filter(|tag| font.table_data(*tag).is_some()) {
            notes.warn(
                format!("table {tag}"),
                "colour glyphs are drawn as their plain outlines, if they have any",
            );
        }
        Ok((Self(Blob::from(bytes)), notes.warnings().to_vec()))
    }

    pub fn characters(&self) -> Vec<char> {
        let codes = |font: FontRef<'_>| {
            font.charmap().mappings().filter_map(|(code, _)| char::from_u32(code)).collect()
        };
        FontRef::from_index(self.0.data(), 0).map(codes).unwrap_or_default()
    }
}

pub(crate) struct Shaper {
    fonts: FontContext,
    context: LayoutContext<()>,
    families: Vec<FontFamilyName<'static>>,
    outlines: Outlines,
}

impl Shaper {
    /// The system's fonts play no part, so that a game looks the same everywhere.
    pub fn new(faces: &[Face]) -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut families = Vec::new();
        for (number, face) in faces.iter().enumerate() {
            // Two files of one family must stay two steps of the fallback.
            let name = format!("face {number}");
            let rename = FontInfoOverride { family_name: Some(&name), ..Default::default() };
            collection.register_fonts(face.0.clone(), Some(rename));
            families.push(FontFamilyName::Named(name.into()));
        }
        let fonts = FontContext { collection, source_cache: Default::default() };
        Self { fonts, context: LayoutContext::new(), families, outlines: Outlines::default() }
    }

    pub fn layout(&mut self, text: &str, style: &TextStyle) -> TextLayout {
        let mut builder = self.context.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List((&self.families[..]).into())));
        builder.push_default(StyleProperty::FontSize(style.size));
        builder.push_default(StyleProperty::LetterSpacing(style.letter_spacing));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        builder.push_default(StyleProperty::LineHeight(
            style.line_height.map_or_else(LineHeight::default, LineHeight::FontSizeRelative),
        ));
        builder.push_default(StyleProperty::FontWeight(
            style.weight.map_or_else(FontWeight::default, FontWeight::new),
        ));
        let mut shaped = builder.build(text);
        let alignment = match style.align {
            Align::Start => Alignment::Start,
            Align::Left => Alignment::Left,
            Align::Center => Alignment::Center,
            Align::Right => Alignment::Right,
            Align::Justify => Alignment::Justify,
        };
        shaped.set_alignment(alignment, Default::default());
        shaped.break_all_lines(style.wrap);

        let (mut glyphs, mut missing) = (Vec::new(), Vec::new());
        for line in shaped.lines() {
            line.runs().for_each(|run| missing.extend(missing_characters(&run, text)));
            for item in line.items() {
                let PositionedLayoutItem::GlyphRun(run) = item else { continue };
                let outline = style.outline.map(|(width, color)| (width / style.size, Some(color)));
                for glyph in run.positioned_glyphs() {
                    for (reach, outline) in outline.into_iter().chain([(0.0, None)]) {
                        let art = self.outlines.get(run.run(), glyph.id, reach);
                        glyphs.extend(art.map(|art| Glyph {
                            art,
                            position: vec2(glyph.x, glyph.y),
                            outline,
                        }));
                    }
                }
            }
        }
        // Lines that do not start at the left are placed within the whole wrapping width.
        let hugs_left = alignment == Alignment::Left || (alignment == Alignment::Start && !shaped.is_rtl());
        let width = style.wrap.filter(|_| !hugs_left).unwrap_or(shaped.width());
        TextLayout {
            glyphs,
            scale: style.size,
            bounds: Rect::new(Vec2::ZERO, [width, shaped.height()]),
            lines: shaped.len(),
            missing,
        }
    }
}

fn missing_characters<'a>(run: &Run<'a, ()>, text: &'a str) -> impl Iterator<Item = char> + use<'a> {
    let lacking = run.clusters().filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0));
    lacking
        .flat_map(|cluster| text.get(cluster.text_range()).unwrap_or_default().chars())
        .filter(|letter| !letter.is_control())
}
