//! Places the glyphs of one text on the screen: culls them, and snaps them to pixels.

use glam::{Affine2, Vec2};
use spritekiln_atlas::internal::{MAX_SMALL_GLYPH_SIZE, SUBPIXEL_STEPS, ViewTable};
use spritekiln_core::internal::{AssetExt, GlyphArt, GlyphShape, Placement, ShownGlyph, SpriteKind, TextExt};
use spritekiln_core::{Camera, Rect, SpriteId, Text};

/// A text counts as upright while its axes are off by no more than this share of its size.
const UPRIGHT_TOLERANCE: f32 = 1e-4;
/// A glyph this many pixels outside the viewport is kept, since snapping and filtering can bring it in.
const CULL_MARGIN_PIXELS: f32 = 2.0;

/// One text, as a camera sees it.
pub(super) struct TextPlacer<'a> {
    placement: &'a Placement,
    text: &'a Text,
    camera: &'a Camera,
    /// From the text's own space to pixels.
    to_screen: Affine2,
    /// Pixels to a unit of the text's own space.
    pixels_per_unit: f32,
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
    pub fn new(placement: &'a Placement, text: &'a Text, camera: &'a Camera) -> Option<Self> {
        let to_screen = camera.transform() * placement.transform();
        let pixels_per_unit = to_screen.x_axis.length().max(to_screen.y_axis.length());
        if !(pixels_per_unit.is_normal() && to_screen.is_finite()) {
            return None;
        }
        let tolerance = pixels_per_unit * UPRIGHT_TOLERANCE;
        let is_upright = to_screen.x_axis.abs_diff_eq(Vec2::X * pixels_per_unit, tolerance)
            && to_screen.y_axis.abs_diff_eq(Vec2::Y * pixels_per_unit, tolerance);
        // The origin is snapped apart from the glyphs' offsets, which keeps the letters in step as the camera scrolls.
        let origin = to_screen.translation;
        let snapped_x = if camera.is_snapped() { origin.x.round() } else { origin.x };
        let snapped_origin = Vec2::new(snapped_x, origin.y.round());
        Some(Self { placement, text, camera, to_screen, pixels_per_unit, is_upright, snapped_origin })
    }

    /// Adds a placement for each glyph in view. A glyph of a font shows its entry in the view's table.
    pub fn place_glyphs(&self, table: &mut ViewTable, placements: &mut Vec<Placement>) {
        for shown in self.text.shown_glyphs() {
            let to_text = shown.transform();
            if !self.is_in_view(shown.painted, to_text) {
                continue;
            }
            let to_world = self.placement.transform() * to_text;
            let placement = Placement {
                axes: [to_world.x_axis, to_world.y_axis],
                position: to_world.translation,
                tint: shown.color(self.placement.tint),
                ..*self.placement
            };
            placements.push(match &shown.glyph.shape {
                GlyphShape::Art(art) => {
                    let design_size = to_world.x_axis.length().max(to_world.y_axis.length());
                    let (position, subpixel) = self.place_art(&shown, art, placement.position);
                    Placement { position, ..placement }.showing_entry(table.glyph_entry(
                        art,
                        design_size,
                        subpixel,
                    ))
                }
                GlyphShape::Icon(id, _) => self.place_icon(&shown, *id, placement),
                GlyphShape::Bar(_) => self.place_bar(&shown, placement),
            });
        }
    }

    /// A glyph that is flat or not finite is never in view.
    fn is_in_view(&self, painted: Rect, to_text: Affine2) -> bool {
        let to_screen = self.to_screen * to_text;
        let has_size =
            to_screen.is_finite() && to_screen.x_axis.length().max(to_screen.y_axis.length()).is_normal();
        has_size
            && painted
                .transformed(to_screen)
                .expanded([CULL_MARGIN_PIXELS; 2])
                .overlaps(self.camera.viewport())
    }

    fn can_snap(&self, shown: &ShownGlyph<'_>) -> bool {
        self.is_upright && shown.turn.is_none()
    }

    /// Where a snapped pixel is in the world, once its glyph has moved. Motion is added last, so that it is smooth.
    fn moved_to_world(&self, shown: &ShownGlyph<'_>, pixel: Vec2) -> Vec2 {
        self.camera.pixel_to_world(pixel + shown.offset * self.pixels_per_unit)
    }

    /// The position in the world of a glyph of a font, and its subpixel step.
    fn place_art(&self, shown: &ShownGlyph<'_>, art: &GlyphArt, unsnapped: Vec2) -> (Vec2, u8) {
        if !self.can_snap(shown) {
            return (unsnapped, 0);
        }
        let GlyphPosition { pixel, subpixel } = self.snap(shown, art);
        (self.moved_to_world(shown, pixel), subpixel)
    }

    /// An upright bitmap goes on whole pixels, and an upright outline on a whole row.
    fn snap(&self, shown: &ShownGlyph<'_>, art: &GlyphArt) -> GlyphPosition {
        let offset = self.to_screen.transform_vector2(shown.glyph.position);
        if art.asset.pixel_density().is_some() {
            return GlyphPosition { pixel: self.to_screen.translation.round() + offset.round(), subpixel: 0 };
        }
        let pixel = self.snapped_origin + Vec2::new(offset.x, offset.y.round());
        if self.pixels_per_unit * shown.glyph.scale > MAX_SMALL_GLYPH_SIZE {
            return GlyphPosition { pixel, subpixel: 0 };
        }
        // A small glyph is baked for its subpixel position, so that its texels lie on the screen's pixels.
        let steps = (pixel.x * SUBPIXEL_STEPS).round();
        GlyphPosition {
            pixel: pixel.with_x(steps / SUBPIXEL_STEPS),
            subpixel: steps.rem_euclid(SUBPIXEL_STEPS) as u8,
        }
    }

    /// The whole pixel that is nearest to a point of an upright text.
    fn whole_pixel(&self, point: Vec2) -> Vec2 {
        (self.snapped_origin + point * self.pixels_per_unit).round()
    }

    /// An upright icon has its pivot on a whole pixel, where a sprite is sharpest.
    fn place_icon(&self, shown: &ShownGlyph<'_>, id: SpriteId, mut placement: Placement) -> Placement {
        if self.can_snap(shown) {
            placement.position = self.moved_to_world(shown, self.whole_pixel(shown.glyph.position));
        }
        Placement { id, style: placement.style.with_kind(SpriteKind::Plain), ..placement }
    }

    /// A bar is drawn as a unit square. An upright one covers whole pixels, and at least one row.
    fn place_bar(&self, shown: &ShownGlyph<'_>, mut placement: Placement) -> Placement {
        let mut size = shown.painted.size();
        if self.can_snap(shown) {
            let top_left = self.whole_pixel(shown.glyph.position);
            let width = self.whole_pixel(shown.glyph.position + size).x - top_left.x;
            let height = (size.y * self.pixels_per_unit).round().max(1.0);
            size = Vec2::new(width, height) / self.pixels_per_unit;
            placement.position = self.moved_to_world(shown, top_left);
        }
        let axes = [placement.axes[0] * size.x, placement.axes[1] * size.y];
        let position = placement.position + (axes[0] + axes[1]) / 2.0;
        Placement { axes, position, style: placement.style.with_kind(SpriteKind::Solid), ..placement }
    }
}
