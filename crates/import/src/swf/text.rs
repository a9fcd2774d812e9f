//! Static text, from the outlines that the file holds.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::Outline;
use spritekiln_core::{Color, FillRule};
use swf::{FontFlag, ShapeRecord};

use super::edges;
use super::movie::{affine, color};

pub(super) struct Font {
    /// The side of its em square, in twips.
    em: f32,
    /// A space has no outline.
    glyphs: Vec<Option<Outline>>,
}

impl Font {
    pub fn new<'a>(version: u8, glyphs: impl IntoIterator<Item = &'a Vec<ShapeRecord>>) -> Self {
        let outline = |records: &Vec<ShapeRecord>| {
            let (_, path) = edges::fills(&edges::runs(records)[0].1).next()?;
            Some(Outline::Fill(Arc::new(path), FillRule::NonZero))
        };
        Self {
            em: if version >= 3 { 20_480.0 } else { 1024.0 },
            glyphs: glyphs.into_iter().map(outline).collect(),
        }
    }
}

/// The `swf` crate would read a shared outline once for each glyph, so a small font could fill the memory.
pub(super) fn glyphs_overlap(font: &[u8]) -> bool {
    let [_, _, flags, _, name_length, ref rest @ ..] = *font else { return false };
    let Some([low, high, offsets @ ..]) = rest.get(usize::from(name_length)..) else { return false };
    let width = if FontFlag::from_bits_truncate(flags).contains(FontFlag::HAS_WIDE_OFFSETS) { 4 } else { 2 };
    let offsets = offsets.chunks_exact(width).take(u16::from_le_bytes([*low, *high]).into());
    !offsets.is_sorted_by(|one, next| one.iter().rev().lt(next.iter().rev()))
}

pub(super) struct Text {
    pub glyphs: Vec<(Outline, Affine2, Color)>,
    pub lacks_glyphs: bool,
}

impl Text {
    pub fn new(source: &swf::Text, fonts: &HashMap<u16, Font>) -> Self {
        let mut text = Self { glyphs: Vec::new(), lacks_glyphs: false };
        let (mut font, mut brush, mut height, mut pen) = (None, Color::BLACK, 0.0, Vec2::ZERO);
        for record in &source.records {
            font = record.font_id.map_or(font, |id| fonts.get(&id));
            brush = record.color.map_or(brush, color);
            height = record.height.map_or(height, |height| height.get() as f32);
            pen.x = record.x_offset.map_or(pen.x, |x| x.to_pixels() as f32);
            pen.y = record.y_offset.map_or(pen.y, |y| y.to_pixels() as f32);
            for glyph in &record.glyphs {
                match font.and_then(|font: &Font| Some((font.em, font.glyphs.get(glyph.index as usize)?))) {
                    Some((em, Some(outline))) => {
                        let place = Affine2::from_scale_angle_translation(Vec2::splat(height / em), 0.0, pen);
                        text.glyphs.push((outline.clone(), affine(&source.matrix) * place, brush));
                    }
                    Some(_) => {}
                    None => text.lacks_glyphs = true,
                }
                pen.x += glyph.advance as f32 / 20.0;
            }
        }
        text
    }
}
