//! Draws the glyphs of COLR fonts, which are layers of outlines with colours and gradients.

mod composite;
mod painter;
mod palette;

use skrifa::instance::LocationRef;
use skrifa::{GlyphId, MetadataProvider};
use spritekiln_core::internal::{DrawingExt, GlyphArt};
use spritekiln_core::{Asset, Color, Drawing};

use self::painter::Painter;
use self::palette::Palette;
use super::face::Face;
use super::glyph_cache::DrawnGlyph;

/// The glyph's layers, or why they cannot be drawn. There is neither for a glyph with no layers.
pub(super) fn draw(
    face: &Face,
    id: GlyphId,
    location: LocationRef<'_>,
    foreground: Color,
) -> Option<Result<DrawnGlyph, String>> {
    let font = face.font()?;
    let glyph = font.color_glyphs().get(id)?;
    let paint = |foreground: Color| -> Result<DrawnGlyph, String> {
        let mut palette = Palette::new(&font, foreground);
        let mut painter = Painter::new(&font, location, face.to_ems(), &mut palette);
        glyph.paint(location, &mut painter).map_err(|error| format!("its layers are damaged ({error})"))?;
        let art = GlyphArt::new(Asset::new(Drawing::from_root(painter.finish()?)));
        Ok(DrawnGlyph { art, is_colored: palette.was_used, warning: None })
    };
    Some(match paint(foreground) {
        // A glyph that has only the text's colour is white and is tinted, as a letter is.
        Ok(drawn) if !drawn.is_colored && foreground != Color::WHITE => paint(Color::WHITE),
        other => other,
    })
}
