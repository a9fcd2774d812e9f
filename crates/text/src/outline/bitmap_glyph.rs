//! Draws the glyphs of fonts that hold colour bitmaps, as most emoji fonts do.

use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2, vec2};
use skrifa::bitmap::{BitmapData, BitmapFormat, BitmapGlyph, Origin};
use skrifa::instance::Size;
use skrifa::{GlyphId, MetadataProvider};
use spritekiln_core::internal::{Bitmap, Brush, DrawingExt, GlyphArt, Layer, Node, Outline, Shape};
use spritekiln_core::{Asset, Drawing, Rect, Sampling};

use super::face::Face;
use super::glyph_cache::DrawnGlyph;

/// The most pixels on a side of a glyph, which bounds the time that layout spends on decoding it.
#[cfg(feature = "bitmap-fonts")]
const MAX_SIDE: u32 = 2048;

/// The glyph's largest bitmap, or why that cannot be drawn. There is neither for a glyph with no colour bitmap.
pub(super) fn draw(face: &Face, id: GlyphId) -> Option<Result<DrawnGlyph, String>> {
    let node = match bitmap_node(face, id)? {
        Ok(node) => node,
        Err(cause) => return Some(Err(format!("its bitmap cannot be read: {cause}"))),
    };
    // The pixels are many times the size of their PNG, so they are let go, and decoded again for each bake.
    let face = face.clone();
    let decode_again =
        move || bitmap_node(&face, id).and_then(Result::ok).unwrap_or(Drawing::default().root());
    let drawing = Drawing::from_root(node).deferred(move || Ok(decode_again()));
    Some(Ok(DrawnGlyph { art: GlyphArt::new(Asset::new(drawing)), is_colored: true, warning: None }))
}

fn bitmap_node(face: &Face, id: GlyphId) -> Option<Result<Node, String>> {
    let font = face.font()?;
    let strikes = font.bitmap_strikes();
    // Those bitmaps are black and white versions of the outlines, for small sizes.
    if strikes.format() == Some(BitmapFormat::Ebdt) {
        return None;
    }
    let glyph = strikes.glyph_for_size(Size::unscaled(), id)?;
    Some(decode(&glyph).and_then(|bitmap| place(bitmap, &glyph, face)))
}

fn decode(glyph: &BitmapGlyph<'_>) -> Result<Bitmap, String> {
    let size = UVec2::new(glyph.width, glyph.height);
    match &glyph.data {
        BitmapData::Png(bytes) => decode_png(bytes),
        BitmapData::Bgra(bytes) => {
            let pixels =
                bytes.as_chunks().0.iter().map(|&[blue, green, red, alpha]| [red, green, blue, alpha]);
            Ok(Bitmap::premultiplied(size, pixels.collect()))
        }
        BitmapData::Mask(_) => Err("it has no colours".to_owned()),
    }
}

#[cfg(feature = "bitmap-fonts")]
fn decode_png(bytes: &[u8]) -> Result<Bitmap, String> {
    use std::io::Cursor;

    use image::{ImageFormat, ImageReader};
    use spritekiln_files::internal::decode_bitmap;

    let reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let (width, height) = reader.into_dimensions().map_err(|error| error.to_string())?;
    if width.max(height) > MAX_SIDE {
        return Err(format!("it is {width} x {height}, and the limit is {MAX_SIDE} on a side"));
    }
    decode_bitmap(bytes, &mut 0).map(|decoded| decoded.image).map_err(|error| error.to_string())
}

#[cfg(not(feature = "bitmap-fonts"))]
fn decode_png(_: &[u8]) -> Result<Bitmap, String> {
    Err("it is a PNG, which needs the `bitmap-fonts` feature".to_owned())
}

/// A node that shows a glyph's bitmap, one unit to the em.
fn place(bitmap: Bitmap, glyph: &BitmapGlyph<'_>, face: &Face) -> Result<Node, String> {
    let size = bitmap.size().as_vec2();
    let top = match glyph.placement_origin {
        Origin::TopLeft => glyph.inner_bearing_y,
        Origin::BottomLeft => glyph.inner_bearing_y + size.y,
    };
    let transform =
        Affine2::from_translation(face.to_ems().transform_point2(vec2(glyph.bearing_x, glyph.bearing_y)))
            * Affine2::from_scale(vec2(glyph.ppem_x, glyph.ppem_y).recip())
            * Affine2::from_translation(vec2(glyph.inner_bearing_x, -top));
    let outline = Outline::rect(Rect::new(Vec2::ZERO, size)).ok_or("it is empty")?;
    let shape = Shape { outline, brush: Brush::Bitmap(Arc::new(bitmap), Sampling::Smooth), opacity: 1.0 };
    let node =
        Node::shape(shape).and_then(|shape| Node::layer(Layer { transform, ..Layer::of(vec![shape]) }));
    node.map_err(|error| error.to_string())
}
