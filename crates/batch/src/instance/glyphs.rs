//! Places the glyphs of one text on the screen: culls them, and snaps them to pixels.

use glam::{Affine2, Mat2, Vec2};
use spritekiln_atlas::internal::{MAX_SMALL_GLYPH_SIZE, SUBPIXEL_STEPS, ViewTable};
use spritekiln_core::internal::{AssetExt, Glyph, Placement, TextLayout};
use spritekiln_core::{Camera, Color};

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
    /// Whether the text is neither turned, flipped nor stretched, so that its glyphs can be snapped.
    is_upright: bool,
    /// The pixel of the text's origin, on a whole row, and on a whole column if the camera snaps.
    snapped_origin: Vec2,
}

/// Where the origin of a glyph goes.
struct GlyphPosition {
    pixel: Vec2,
    /// How many subpixel steps the glyph lies to the right of a pixel's edge.
    subpixel: u8,
}

impl<'a> TextPlacer<'a> {
    /// Returns `None` for a text that has no size or no finite place, and so shows nothing.
    pub fn new(text: &'a Placement, layout: &'a TextLayout, camera: &'a Camera) -> Option<Self> {
        let to_screen = camera.transform() * text.transform();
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
            is_upright,
            snapped_origin: Vec2::new(snapped_x, origin.y.round()),
        })
    }

    /// Adds a placement for each glyph in view, which shows the glyph's entry in the view's table.
    pub fn place_glyphs(&self, table: &mut ViewTable, placements: &mut Vec<Placement>) {
        let axes = self.text.axes.map(|axis| axis * self.layout.scale);
        let design_size = axes[0].length().max(axes[1].length());
        for glyph in &self.layout.glyphs {
            let offset = self.to_screen.transform_vector2(glyph.position);
            if !self.is_in_view(glyph, offset) {
                continue;
            }
            let GlyphPosition { pixel, subpixel } = self.snap(glyph, offset);
            let position = self.camera.pixel_to_world(pixel);
            let placement = Placement { axes, position, tint: self.tint(glyph), ..*self.text };
            placements.push(placement.showing_entry(table.glyph_entry(&glyph.art, design_size, subpixel)));
        }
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
        if self.size > MAX_SMALL_GLYPH_SIZE {
            return GlyphPosition { pixel, subpixel: 0 };
        }
        // A small glyph is baked for its subpixel position, so that its texels lie on the screen's pixels.
        let steps = (pixel.x * SUBPIXEL_STEPS).round();
        GlyphPosition {
            pixel: pixel.with_x(steps / SUBPIXEL_STEPS),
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
