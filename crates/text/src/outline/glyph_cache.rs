//! Turns the glyphs of a font into drawings, and keeps them. The renderer keeps their baked pixels apart.

use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use parley::Run;
use skrifa::GlyphId;
use skrifa::instance::{LocationRef, NormalizedCoord};
use spritekiln_core::internal::{GlyphArt, WarningExt};
use spritekiln_core::{Asset, Color, Drawing, Group, Join, Stroke, Warning};

use super::face::Face;
use super::path_pen::glyph_path;
use super::{bitmap_glyph, color};
use crate::cache::Cache;

/// The width of an outline is rounded to this share of the em, so that text which grows reuses drawings.
const OUTLINE_WIDTH_STEP: f32 = 1.0 / 1024.0;
/// An outline is no wider than this many ems.
const MAX_OUTLINE_WIDTH: f32 = 1.0;
/// A font with no bold face is grown by this many ems on each side.
const THICKENING: f32 = 0.02;

/// One glyph, as a run of text wants it.
pub(super) struct GlyphRequest<'a> {
    pub face: &'a Face,
    pub run: &'a Run<'a, ()>,
    pub id: u32,
    pub is_thickened: bool,
    /// The colour of those layers of a colour glyph that take the text's.
    pub foreground: Color,
}

#[derive(Clone, Default)]
pub(super) struct DrawnGlyph {
    /// There is none for a glyph that draws nothing.
    pub art: Option<Arc<GlyphArt>>,
    /// Whether the art has colours of its own. Other art is white.
    pub is_colored: bool,
    pub warning: Option<Arc<Warning>>,
}

#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    face_id: u64,
    /// The coordinates on a variable font's axes, as F2Dot14 bits.
    variation: Vec<i16>,
    glyph_id: u32,
    outline_steps: u32,
    is_thickened: bool,
    /// How far a font with no italic is slanted, in degrees.
    slant: i8,
    foreground: Color,
}

#[derive(Default)]
pub(super) struct GlyphCache(Cache<GlyphKey, DrawnGlyph>);

impl GlyphCache {
    /// The art of a glyph, grown on all sides by `outline_width` ems.
    pub fn get(&mut self, request: &GlyphRequest<'_>, outline_width: f32) -> DrawnGlyph {
        let key = GlyphKey {
            face_id: request.face.id(),
            variation: request
                .run
                .normalized_coords()
                .iter()
                .map(|coordinate| coordinate.to_bits())
                .collect(),
            glyph_id: request.id,
            outline_steps: (outline_width.min(MAX_OUTLINE_WIDTH) / OUTLINE_WIDTH_STEP).round() as u32,
            is_thickened: request.is_thickened,
            slant: request.run.synthesis().skew().unwrap_or(0.0) as i8,
            foreground: if request.face.has_color_layers() { request.foreground } else { Color::WHITE },
        };
        self.0.get_or_make(key, |key| draw_glyph(request.face, key))
    }
}

/// Draws a glyph from its colour layers, or else from its bitmap, or else from its outline.
fn draw_glyph(face: &Face, key: &GlyphKey) -> DrawnGlyph {
    let variation: Vec<NormalizedCoord> =
        key.variation.iter().copied().map(NormalizedCoord::from_bits).collect();
    let location = LocationRef::new(&variation);
    let id = GlyphId::new(key.glyph_id);
    let colored = if face.has_color() && key.outline_steps == 0 {
        color::draw(face, id, location, key.foreground).or_else(|| bitmap_glyph::draw(face, id))
    } else {
        None
    };
    let warning = match colored {
        Some(Ok(glyph)) => return glyph,
        Some(Err(cause)) => {
            let cause = format!("{cause}, so it is drawn as its plain outline, if it has one");
            Some(Arc::new(Warning::new(face.name(), format!("colour glyph {}", key.glyph_id), cause)))
        }
        None => None,
    };
    DrawnGlyph { art: draw_outline(face, key, location), is_colored: false, warning }
}

fn draw_outline(face: &Face, key: &GlyphKey, location: LocationRef<'_>) -> Option<Arc<GlyphArt>> {
    let slant = f32::from(key.slant).to_radians().tan();
    let slanting = Affine2::from_cols(Vec2::X, vec2(-slant, 1.0), Vec2::ZERO);
    let path = glyph_path(&face.font()?, GlyphId::new(key.glyph_id), location, slanting * face.to_ems())?;

    let mut group = Group::new().fill(path.clone(), Color::WHITE);
    let thickening = if key.is_thickened { THICKENING } else { 0.0 };
    let growth = key.outline_steps as f32 * OUTLINE_WIDTH_STEP + thickening;
    if growth > 0.0 {
        let join = if key.outline_steps > 0 { Join::Round } else { Join::Miter };
        // Half of a stroke lies inside the glyph, so the stroke is twice as wide as the growth.
        group = group.stroke(path, Stroke::new(growth * 2.0).join(join), Color::WHITE);
    }
    GlyphArt::new(Asset::new(Drawing::new(group).ok()?))
}
