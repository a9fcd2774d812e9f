//! One TrueType or OpenType file, checked before any text is shaped in it.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, vec2};
use parley::fontique::Blob;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::Decoration;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};
use spritekiln_core::internal::WarningExt;
use spritekiln_core::{Error, Result, Warning};

use crate::layout::{Bar, Bars};

const LAYER_TABLE: Tag = Tag::new(b"COLR");
/// The tables of Google's and of Apple's colour bitmaps.
const BITMAP_TABLES: [Tag; 2] = [Tag::new(b"CBDT"), Tag::new(b"sbix")];
const SVG_TABLE: Tag = Tag::new(b"SVG ");
const WEIGHT_AXIS: Tag = Tag::new(b"wght");
/// Of a collection, only the first font is used.
const FONT_INDEX: u32 = 0;
const COLLECTION_SIGNATURE: &[u8] = b"ttcf";
const COLLECTION_COUNT_BYTES: Range<usize> = 8..12;
/// From this weight up, a face counts as bold.
const LEAST_BOLD_WEIGHT: f32 = 600.0;
/// The bars of a font that states none.
const DEFAULT_BARS: Bars = Bars {
    underline: Bar { top: 0.1, thickness: 0.06 },
    strikethrough: Bar { top: -0.3, thickness: 0.06 },
    middle: 0.36,
};

/// One axis of a variable font.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// fn heaviest(font: &Font) -> Option<f32> {
///     font.axes().iter().find(|axis| &axis.tag == b"wght").map(|axis| axis.max)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FontAxis {
    /// Its four letters, such as `wght`, `wdth` or `opsz`.
    pub tag: [u8; 4],
    /// Its least value.
    pub min: f32,
    /// Its value when it is not set.
    pub default: f32,
    /// Its greatest value.
    pub max: f32,
}

/// A font file that has been checked. Cloning it is cheap.
#[derive(Clone)]
pub(crate) struct Face(Arc<FaceData>);

struct FaceData {
    name: String,
    bytes: Blob<u8>,
    units_per_em: f32,
    has_color_layers: bool,
    has_color_bitmaps: bool,
    can_be_bold: bool,
    bars: Bars,
}

impl Face {
    /// Checks a font, and warns of what in it cannot be drawn. Messages call it `file`.
    pub fn new(file: &str, mut bytes: Vec<u8>, warnings: &mut Vec<Warning>) -> Result<Self> {
        keep_first_of_collection(&mut bytes);
        let font = parse_checked(&bytes)
            .map_err(|cause| Error::file(file, None, format!("the font is damaged: {cause}")))?;
        let has_table = |tag: Tag| font.table_data(tag).is_some();
        let has_color_layers = has_table(LAYER_TABLE);
        let has_color_bitmaps = BITMAP_TABLES.into_iter().any(has_table);
        if font.outline_glyphs().format().is_none() && !has_color_bitmaps {
            return Err(Error::file(file, None, "the font has neither outlines nor colour bitmaps"));
        }
        if has_table(SVG_TABLE) && !has_color_layers && !has_color_bitmaps {
            let cause =
                "SVG glyphs are drawn as their plain outlines, if they have any; use the font's COLR version";
            warnings.push(Warning::new(file, format!("table {SVG_TABLE}"), cause));
        }
        let is_bold = font.attributes().weight.value() >= LEAST_BOLD_WEIGHT;
        Ok(Self(Arc::new(FaceData {
            name: file.to_owned(),
            units_per_em: font.head().map_or(1.0, |head| f32::from(head.units_per_em())),
            has_color_layers,
            has_color_bitmaps,
            can_be_bold: is_bold || font.axes().get_by_tag(WEIGHT_AXIS).is_some(),
            bars: read_bars(&font),
            bytes: Blob::from(bytes),
        })))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// A number that no other face has.
    pub fn id(&self) -> u64 {
        self.0.bytes.id()
    }

    pub fn bytes(&self) -> &Blob<u8> {
        &self.0.bytes
    }

    pub fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.0.bytes.data(), FONT_INDEX).ok()
    }

    /// From the font's units, whose y runs up, to ems, whose y runs down.
    pub fn to_ems(&self) -> Affine2 {
        Affine2::from_scale(vec2(1.0, -1.0) / self.0.units_per_em)
    }

    pub fn has_color(&self) -> bool {
        self.0.has_color_layers || self.0.has_color_bitmaps
    }

    pub fn has_color_layers(&self) -> bool {
        self.0.has_color_layers
    }

    /// Whether a weight is bold, and the face is not and cannot vary.
    pub fn needs_thickening_for(&self, weight: f32) -> bool {
        weight >= LEAST_BOLD_WEIGHT && !self.0.can_be_bold
    }

    pub fn bars(&self) -> Bars {
        self.0.bars
    }

    /// The characters that the font has glyphs for.
    pub fn characters(&self) -> Vec<char> {
        let Some(font) = self.font() else { return Vec::new() };
        font.charmap().mappings().filter_map(|(code, _)| char::from_u32(code)).collect()
    }

    pub fn has_character(&self, character: char) -> bool {
        self.font().is_some_and(|font| font.charmap().map(character).is_some())
    }

    pub fn axes(&self) -> Vec<FontAxis> {
        let Some(font) = self.font() else { return Vec::new() };
        let axes = font.axes().iter().map(|axis| FontAxis {
            tag: axis.tag().to_be_bytes(),
            min: axis.min_value(),
            default: axis.default_value(),
            max: axis.max_value(),
        });
        axes.collect()
    }
}

/// Parley would choose among all the fonts of a collection, so its header is made to count only the first.
fn keep_first_of_collection(bytes: &mut [u8]) {
    if bytes.starts_with(COLLECTION_SIGNATURE)
        && let Some(count) = bytes.get_mut(COLLECTION_COUNT_BYTES)
    {
        count.copy_from_slice(&1u32.to_be_bytes());
    }
}

fn read_bars(font: &FontRef<'_>) -> Bars {
    let metrics = font.metrics(Size::unscaled(), LocationRef::default());
    let em = f32::from(metrics.units_per_em);
    let bar = |stated: Option<Decoration>| {
        let stated = stated.filter(|stated| stated.thickness > 0.0)?;
        Some(Bar { top: -stated.offset / em, thickness: stated.thickness / em })
    };
    let cap_height = metrics.cap_height.filter(|height| *height > 0.0);
    Bars {
        underline: bar(metrics.underline).unwrap_or(DEFAULT_BARS.underline),
        strikethrough: bar(metrics.strikeout).unwrap_or(DEFAULT_BARS.strikethrough),
        middle: cap_height.map_or(DEFAULT_BARS.middle, |height| height / em / 2.0),
    }
}

/// Parses a font's table directory, and checks that the tables which shaping needs are whole.
fn parse_checked(bytes: &[u8]) -> Result<FontRef<'_>, String> {
    let font = FontRef::from_index(bytes, FONT_INDEX).map_err(|error| error.to_string())?;
    for record in font.table_directory.table_records() {
        let tag = record.tag();
        if record.length() > 0 && font.table_data(tag).is_none() {
            return Err(format!("the file ends before its `{tag}` table does"));
        }
    }
    let has_header = font.head().is_ok_and(|head| head.units_per_em() > 0);
    if !has_header || !font.charmap().has_map() {
        return Err("it has no header, or no table of characters".to_owned());
    }
    Ok(font)
}
