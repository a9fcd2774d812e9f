//! Turns a whole text into the art of one sprite.

use glam::Affine2;

use super::layout::GlyphShape;
use super::shown::ShownGlyph;
use super::{Text, TextExt};
use crate::internal::{DrawingExt, Layer, Node, NodeError};
use crate::{Asset, Color, ColorMap, Drawing, Error, Group, Path, Result};

impl Text {
    /// The text as it shows now, as the art of one sprite, to go in a library and be drawn as a single quad.
    /// What has no colour of its own takes `color`.
    ///
    /// # Errors
    /// It has too many glyphs for one drawing, or it has an icon, whose art only the library knows.
    pub fn to_asset(&self, color: Color) -> Result<Asset> {
        let children = self.shown_glyphs().map(|shown| glyph_node(&shown, color)).collect::<Result<_>>()?;
        let drawing = Drawing::from_root(Node::layer(Layer::of(children)).map_err(invalid_drawing)?);
        let frame = self.bounds().union(drawing.bounds());
        Ok(Asset::new(drawing).with_frame(frame))
    }
}

fn glyph_node(shown: &ShownGlyph<'_>, text_color: Color) -> Result<Node> {
    // Only a tint fades what has a colour of its own.
    let color = shown.color(if shown.glyph.color.is_some() { Color::WHITE } else { text_color });
    let mut transform = shown.transform();
    let drawing = match &shown.glyph.shape {
        GlyphShape::Art(art) => {
            transform *= Affine2::from_translation(-art.asset.origin());
            art.asset.drawing().recolored(&ColorMap::new().swap(Color::WHITE, color))
        }
        GlyphShape::Bar(_) => Drawing::new(Group::new().fill(Path::rect(shown.painted), color))?,
        GlyphShape::Icon(..) => {
            let cause = "a text with an icon cannot become an asset; draw it as a text".to_owned();
            return Err(Error::InvalidDrawing { cause });
        }
    };
    Node::layer(Layer { transform, ..Layer::of(vec![drawing.root()]) }).map_err(invalid_drawing)
}

fn invalid_drawing(error: NodeError) -> Error {
    Error::InvalidDrawing { cause: error.to_string() }
}
