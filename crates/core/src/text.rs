//! Laid-out text, as the text crate makes it and the renderer reads it.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::internal::{AssetExt, DrawingExt, Layer, Node, NodeError};
use crate::{Asset, Color, ColorMap, Drawing, Error, Rect, Result};

/// A string that has been laid out. Keep it and draw it as often as you like, with
/// [`Sprite::new(&text)`](crate::Sprite::new). It is white, so that a tint gives it any colour.
///
/// Cloning it is cheap, and it stays valid across every bake.
#[derive(Clone, Debug)]
pub struct Text(Arc<TextLayout>);

/// What a [`Text`] holds.
#[derive(Debug)]
pub struct TextLayout {
    /// The glyphs, in the order to draw them.
    pub glyphs: Vec<Glyph>,
    /// Design units to a unit of the glyphs' art.
    pub scale: f32,
    /// See [`Text::bounds`].
    pub bounds: Rect,
    /// See [`Text::line_count`].
    pub lines: usize,
    /// See [`Text::missing`].
    pub missing: Vec<char>,
}

/// One glyph of a text.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// What the glyph looks like.
    pub art: Arc<GlyphArt>,
    /// Where the art's pivot goes, in the text's own space.
    pub position: Vec2,
    /// The colour of an outline, which the text's tint fades but does not change.
    pub outline: Option<Color>,
}

/// The art of a glyph: an outline one unit to the em, or a bitmap one unit to a pixel.
#[derive(Debug)]
pub struct GlyphArt {
    /// The drawing, with its pivot at the pen.
    pub asset: Asset,
    /// A hash that is equal for glyphs that look the same, for caches in memory.
    pub key: u64,
}

impl GlyphArt {
    /// The art for an asset, or `None` if the asset draws nothing.
    pub fn new(asset: Asset) -> Option<Arc<Self>> {
        if asset.drawing().bounds().is_empty() {
            return None;
        }
        let key = asset.fingerprint() ^ asset.sampling() as u64;
        Some(Arc::new(Self { key, asset }))
    }
}

impl Text {
    /// The box of its lines, around its pivot. Accents and outlines may reach a little outside.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The width and height of that box, in design units.
    pub fn size(&self) -> Vec2 {
        self.0.bounds.size()
    }

    /// The number of lines, after wrapping.
    pub fn line_count(&self) -> usize {
        self.0.lines
    }

    /// The characters that no font could draw, each once. They show as the font's sign for that, if it has one.
    pub fn missing(&self) -> &[char] {
        &self.0.missing
    }

    /// The whole text as the art of one sprite, to go in a library and be drawn as a single quad.
    ///
    /// # Errors
    /// It has too many glyphs for one drawing.
    pub fn to_asset(&self, color: Color) -> Result<Asset> {
        let root = self.to_node(color).map_err(|error| Error::InvalidDrawing { cause: error.to_string() })?;
        let drawing = Drawing::from_root(root);
        let frame = self.0.bounds.union(drawing.bounds());
        Ok(Asset::new(drawing).with_frame(frame))
    }

    /// A layer with a child for each glyph. Outlines keep their colour, and the other glyphs take `color`.
    fn to_node(&self, color: Color) -> Result<Node, NodeError> {
        let scale = Vec2::splat(self.0.scale);
        let mut children = Vec::with_capacity(self.0.glyphs.len());
        for glyph in &self.0.glyphs {
            let asset = &glyph.art.asset;
            let colors = ColorMap::new().swap(Color::WHITE, glyph.outline.unwrap_or(color));
            let drawing = asset.drawing().recolored(&colors);
            let placement = Affine2::from_scale_angle_translation(scale, 0.0, glyph.position);
            let transform = placement * Affine2::from_translation(-asset.origin());
            children.push(Node::layer(Layer { transform, ..Layer::of(vec![drawing.root()]) })?);
        }
        Node::layer(Layer::of(children))
    }
}

/// Two texts are equal if one is a clone of the other.
impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Reaches the glyphs behind a [`Text`].
pub trait TextExt {
    /// Finishes a layout.
    fn from_layout(layout: TextLayout) -> Self;

    /// The glyphs and their places.
    fn layout(&self) -> &TextLayout;
}

#[doc(hidden)]
impl TextExt for Text {
    fn from_layout(layout: TextLayout) -> Self {
        Self(Arc::new(layout))
    }

    #[inline]
    fn layout(&self) -> &TextLayout {
        &self.0
    }
}
