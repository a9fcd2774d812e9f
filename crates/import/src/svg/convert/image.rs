use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{Bitmap, Brush, Layer, Node, Outline, Shape};
use spritekiln_core::{Rect, Result, Sampling};
use spritekiln_files::internal::{BitmapError, decode_bitmap};
use usvg::{ImageKind, ImageRendering};

use super::Converter;

impl<'a> Converter<'a> {
    pub(super) fn image(&mut self, image: &'a usvg::Image) -> Result<Option<Node>> {
        let size = Vec2::new(image.size().width(), image.size().height());
        let bytes = match image.kind() {
            _ if !image.is_visible() => return Ok(None),
            ImageKind::SVG(tree) => {
                let page = Layer { is_isolated: true, ..Layer::of(vec![self.group(tree.root())?]) };
                return self
                    .layer(Layer { clip: Outline::rect(Rect::new(Vec2::ZERO, size)), ..page })
                    .map(Some);
            }
            ImageKind::JPEG(bytes)
            | ImageKind::PNG(bytes)
            | ImageKind::GIF(bytes)
            | ImageKind::WEBP(bytes) => bytes,
        };
        let Some(bitmap) = self.bitmap(bytes)? else { return Ok(None) };
        let pixels = bitmap.size().as_vec2();
        let Some(outline) = Outline::rect(Rect::new(Vec2::ZERO, pixels)) else { return Ok(None) };
        let sampling = match image.rendering_mode() {
            ImageRendering::OptimizeSpeed | ImageRendering::CrispEdges | ImageRendering::Pixelated => {
                Sampling::Nearest
            }
            _ => Sampling::Smooth,
        };
        let shape = self.checked(Node::shape(Shape {
            outline,
            brush: Brush::Bitmap(bitmap, sampling),
            opacity: 1.0,
        }))?;
        let transform = Affine2::from_scale(size / pixels);
        self.layer(Layer { transform, ..Layer::of(shape.into_iter().collect()) }).map(Some)
    }

    fn bitmap(&mut self, bytes: &Arc<Vec<u8>>) -> Result<Option<Arc<Bitmap>>> {
        if let Some(known) = self.bitmaps.get(bytes) {
            return Ok(known.clone());
        }
        let bitmap = match decode_bitmap(bytes, &mut self.bitmap_pixels) {
            Ok(bitmap) => Some(Arc::new(bitmap)),
            Err(BitmapError::OverLimit(cause)) => return Err(self.notes.error(Some(self.element), cause)),
            Err(BitmapError::Unreadable(error)) => {
                self.notes.warn(self.element, format!("a bitmap is left out: {error}"));
                None
            }
        };
        self.bitmaps.insert(bytes.clone(), bitmap.clone());
        Ok(bitmap)
    }
}
