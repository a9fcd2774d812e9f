//! Reads fonts, and places the glyphs of static text.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::Outline;
use spritekiln_core::{Color, FillRule};
use spritekiln_movie::swf::{PlacedGlyph, StaticText, TWIPS_PER_PIXEL};
use swf::{CharacterId, FontFlag, ShapeRecord, TextRecord};

use super::records::{to_affine, to_color};
use super::shapes::glyph_path;

/// The side of the EM square in twips, for `DefineFont` and `DefineFont2`.
const EM_SQUARE: f32 = 1024.0;
/// `DefineFont3` has twenty times the resolution.
const EM_SQUARE_OF_VERSION_3: f32 = 20_480.0;

pub(super) struct Font {
    em_square: f32,
    /// A glyph such as a space has no outline.
    glyphs: Vec<Option<Outline>>,
}

/// `version` is that of the font's tag: 3 for `DefineFont3`.
pub(super) fn read_font<'a>(version: u8, glyphs: impl IntoIterator<Item = &'a Vec<ShapeRecord>>) -> Font {
    Font {
        em_square: if version >= 3 { EM_SQUARE_OF_VERSION_3 } else { EM_SQUARE },
        glyphs: glyphs.into_iter().map(|records| glyph_outline(records)).collect(),
    }
}

fn glyph_outline(records: &[ShapeRecord]) -> Option<Outline> {
    Some(Outline::Fill(Arc::new(glyph_path(records)?), FillRule::NonZero))
}

/// Whether the offset table of a `DefineFont2` or `DefineFont3` tag ever fails to rise, so that glyphs share
/// bytes. The `swf` crate would read a shared outline once for each glyph, so a small font could fill the
/// memory.
pub(super) fn glyphs_overlap(tag_body: &[u8]) -> bool {
    let [_id_low, _id_high, flags, _language, name_length, ref rest @ ..] = *tag_body else { return false };
    let Some([count_low, count_high, table @ ..]) = rest.get(usize::from(name_length)..) else {
        return false;
    };
    let glyph_count = u16::from_le_bytes([*count_low, *count_high]);
    let has_wide_offsets = FontFlag::from_bits_truncate(flags).contains(FontFlag::HAS_WIDE_OFFSETS);
    let offset_size = if has_wide_offsets { size_of::<u32>() } else { size_of::<u16>() };
    let offsets = table.chunks_exact(offset_size).take(glyph_count.into());
    // The offsets are little-endian, so they are compared from their last byte.
    !offsets.is_sorted_by(|offset, next| offset.iter().rev().lt(next.iter().rev()))
}

/// The settings that carry over from one text record to the next.
struct TextState<'a> {
    font: Option<&'a Font>,
    color: Color,
    /// The font's height in twips.
    height: f32,
    /// Where the next glyph goes, in pixels.
    position: Vec2,
}

fn update_state<'a>(state: &mut TextState<'a>, record: &TextRecord, fonts: &'a HashMap<CharacterId, Font>) {
    if let Some(id) = record.font_id {
        state.font = fonts.get(&id);
    }
    if let Some(color) = record.color {
        state.color = to_color(color);
    }
    if let Some(height) = record.height {
        state.height = height.get() as f32;
    }
    if let Some(x) = record.x_offset {
        state.position.x = x.to_pixels() as f32;
    }
    if let Some(y) = record.y_offset {
        state.position.y = y.to_pixels() as f32;
    }
}

pub(super) fn read_static_text(tag: &swf::Text, fonts: &HashMap<CharacterId, Font>) -> StaticText {
    let mut text = StaticText { glyphs: Vec::new(), lacks_glyphs: false };
    let mut state = TextState { font: None, color: Color::BLACK, height: 0.0, position: Vec2::ZERO };
    let text_matrix = to_affine(&tag.matrix);
    for record in &tag.records {
        update_state(&mut state, record, fonts);
        for glyph in &record.glyphs {
            place_glyph(&mut text, glyph.index as usize, &state, text_matrix);
            state.position.x += glyph.advance as f32 / TWIPS_PER_PIXEL;
        }
    }
    text
}

fn place_glyph(text: &mut StaticText, index: usize, state: &TextState<'_>, text_matrix: Affine2) {
    let Some(font) = state.font.filter(|font| index < font.glyphs.len()) else {
        text.lacks_glyphs = true;
        return;
    };
    let Some(outline) = font.glyphs[index].clone() else { return };
    let scale = Vec2::splat(state.height / font.em_square);
    let transform = text_matrix * Affine2::from_scale_angle_translation(scale, 0.0, state.position);
    text.glyphs.push(PlacedGlyph { outline, transform, color: state.color });
}
