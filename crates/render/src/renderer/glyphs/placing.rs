//! Places the glyphs of one text on the screen: culls them, and snaps them to pixels.

use glam::{Affine2, Mat2, Vec2};
use spritekiln_core::internal::{AssetExt, Glyph, Placement, SpriteKind, TextLayout};
use spritekiln_core::{Camera, Color, Result};

use super::cache::GlyphCache;
use super::key::{GlyphKey, MAX_SMALL_SIZE, SUBPIXEL_STEPS, size_step};

/// A text counts as upright while its axes are off by no more than this share of its size.
const UPRIGHT_TOLERANCE: f32 = 1e-4;
/// A glyph this many pixels outside the viewport is kept, since snapping and filtering can bring it in.
const CULL_MARGIN_PIXELS: f32 = 2.0;

/// One text, as a camera sees it.
pub(super) struct TextPlacer<'a> {
    text: &'a Placement,
    layout: &'a TextLayout,
    camera: &'a Camera,
    /// From the text's own space to pixels.
    to_screen: Affine2,
    /// From a glyph's ems to pixels.
    em_to_screen: Mat2,
    /// In pixels to the em.
    size: f32,
    size_step: i32,
    /// Whether the text is neither turned, flipped nor stretched, so that its glyphs can be snapped.
    is_upright: bool,
    /// The pixel of the text's origin, on a whole row, and on a whole column if the camera snaps.
    snapped_origin: Vec2,
}

/// Where the origin of a glyph goes.
struct GlyphPosition {
    pixel: Vec2,
    /// See [`GlyphKey::subpixel`].
    subpixel: u8,
}

impl<'a> TextPlacer<'a> {
    /// Returns `None` for a text that has no size or no finite place, and so shows nothing.
    pub fn new(text: &'a Placement, layout: &'a TextLayout, camera: &'a Camera) -> Option<Self> {
        let [x_axis, y_axis] = text.axes;
        let to_world = Affine2::from_mat2_translation(Mat2::from_cols(x_axis, y_axis), text.position);
        let to_screen = camera.transform() * to_world;
        let em_x = to_screen.x_axis * layout.scale;
        let em_y = to_screen.y_axis * layout.scale;
        let size = em_x.length().max(em_y.length());
        if !(size.is_normal() && to_screen.is_finite()) {
            return None;
        }
        let tolerance = size * UPRIGHT_TOLERANCE;
        let is_upright =
            em_x.abs_diff_eq(Vec2::X * size, tolerance) && em_y.abs_diff_eq(Vec2::Y * size, tolerance);
        // The origin is snapped apart from the glyphs' offsets, which keeps the letters in step as the camera scrolls.
        let origin = to_screen.translation;
        let snapped_x = if camera.is_snapped() { origin.x.round() } else { origin.x };
        Some(Self {
            text,
            layout,
            camera,
            to_screen,
            em_to_screen: Mat2::from_cols(em_x, em_y),
            size,
            size_step: size_step(size),
            is_upright,
            snapped_origin: Vec2::new(snapped_x, origin.y.round()),
        })
    }

    /// Adds a placement for each glyph in view, and puts the glyph in the cache.
    pub fn place_glyphs(&self, cache: &mut GlyphCache, placements: &mut Vec<Placement>) -> Result<()> {
        let axes = self.text.axes.map(|axis| axis * self.layout.scale);
        for glyph in &self.layout.glyphs {
            let offset = self.to_screen.transform_vector2(glyph.position);
            if !self.is_in_view(glyph, offset) {
                continue;
            }
            let position = self.snap(glyph, offset);
            // A bitmap is baked at its own size, whatever the size of the text.
            let size_step = if is_bitmap(glyph) { 0 } else { self.size_step };
            let key = GlyphKey { art: glyph.art.key, size_step, subpixel: position.subpixel };
            let id = cache.get_or_insert(key, &glyph.art)?;
            placements.push(Placement {
                id,
                axes,
                position: self.camera.pixel_to_world(position.pixel),
                tint: self.tint(glyph),
                style: self.text.style.with_kind(SpriteKind::Glyph),
                ..*self.text
            });
        }
        Ok(())
    }

    /// `offset` is from the text's origin to the glyph's, in pixels.
    fn is_in_view(&self, glyph: &Glyph, offset: Vec2) -> bool {
        let asset = &glyph.art.asset;
        let bounds = asset.drawing().bounds().translated(-asset.origin());
        let glyph_to_screen =
            Affine2::from_mat2_translation(self.em_to_screen, self.to_screen.translation + offset);
        bounds.transformed(glyph_to_screen).expanded([CULL_MARGIN_PIXELS; 2]).overlaps(self.camera.viewport())
    }

    /// An upright bitmap goes on whole pixels, and an upright outline on a whole row.
    fn snap(&self, glyph: &Glyph, offset: Vec2) -> GlyphPosition {
        let origin = self.to_screen.translation;
        if !self.is_upright {
            return GlyphPosition { pixel: origin + offset, subpixel: 0 };
        }
        if is_bitmap(glyph) {
            return GlyphPosition { pixel: origin.round() + offset.round(), subpixel: 0 };
        }
        let pixel = self.snapped_origin + Vec2::new(offset.x, offset.y.round());
        if self.size > MAX_SMALL_SIZE {
            return GlyphPosition { pixel, subpixel: 0 };
        }
        // A small glyph is drawn on a whole pixel, from a copy that was baked with the rest of the offset.
        let steps = (pixel.x * SUBPIXEL_STEPS).round();
        GlyphPosition {
            pixel: pixel.with_x((steps / SUBPIXEL_STEPS).floor()),
            subpixel: steps.rem_euclid(SUBPIXEL_STEPS) as u8,
        }
    }

    /// The outline of a text keeps its own colour, and only fades with the text.
    fn tint(&self, glyph: &Glyph) -> Color {
        match glyph.outline {
            Some(outline) => outline.with_alpha(outline.alpha() * self.text.tint.alpha()),
            None => self.text.tint,
        }
    }
}

fn is_bitmap(glyph: &Glyph) -> bool {
    glyph.art.asset.pixel_density().is_some()
}
