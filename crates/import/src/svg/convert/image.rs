//! Converts `<image>` elements, which hold a bitmap or another SVG.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{Bitmap, Brush, Layer, Node, Outline, Shape};
use spritekiln_core::{Rect, Result, Sampling};
use spritekiln_files::internal::{BitmapError, decode_bitmap};
use usvg::{ImageKind, ImageRendering};

use super::Converter;

impl<'a> Converter<'a> {
    pub(super) fn image(&mut self, image: &'a usvg::Image) -> Result<Option<Node>> {
        if !image.is_visible() {
            return Ok(None);
        }
        let size = Vec2::new(image.size().width(), image.size().height());
        match image.kind() {
            ImageKind::SVG(tree) => self.nested_svg(tree, size).map(Some),
            ImageKind::JPEG(bytes)
            | ImageKind::PNG(bytes)
            | ImageKind::GIF(bytes)
            | ImageKind::WEBP(bytes) => self.bitmap(bytes, size, image.rendering_mode()),
        }
    }

    fn nested_svg(&mut self, tree: &'a usvg::Tree, size: Vec2) -> Result<Node> {
        let content = Layer::of(vec![self.group(tree.root())?]);
        let clip = Outline::rect(Rect::new(Vec2::ZERO, size));
        self.layer(Layer { clip, is_isolated: true, ..content })
    }

    fn bitmap(
        &mut self,
        bytes: &Arc<Vec<u8>>,
        size: Vec2,
        rendering: ImageRendering,
    ) -> Result<Option<Node>> {
        let Some(bitmap) = self.decode(bytes)? else { return Ok(None) };
        let pixels = bitmap.size().as_vec2();
        let Some(outline) = Outline::rect(Rect::new(Vec2::ZERO, pixels)) else { return Ok(None) };
        let sampling = match rendering {
            ImageRendering::OptimizeSpeed | ImageRendering::CrispEdges | ImageRendering::Pixelated => {
                Sampling::Nearest
            }
            _ => Sampling::Smooth,
        };
        let shape = Shape { outline, brush: Brush::Bitmap(bitmap, sampling), opacity: 1.0 };
        let node = self.ok_or_warn(Node::shape(shape))?;
        let transform = Affine2::from_scale(size / pixels);
        self.layer(Layer { transform, ..Layer::of(node.into_iter().collect()) }).map(Some)
    }

    /// Decodes a bitmap, once however often it is used. An unreadable one gives a warning and `None`.
    fn decode(&mut self, bytes: &Arc<Vec<u8>>) -> Result<Option<Arc<Bitmap>>> {
        if let Some(known) = self.bitmaps.get(bytes) {
            return Ok(known.clone());
        }
        let bitmap = match decode_bitmap(bytes, &mut self.pixels_used) {
            Ok(decoded) => {
                if let Some(damage) = decoded.damage {
                    self.diagnostics.warn(self.element, damage);
                }
                Some(Arc::new(decoded.image))
            }
            Err(BitmapError::OverLimit(cause)) => {
                return Err(self.diagnostics.error(Some(self.element), cause));
            }
            Err(BitmapError::Unreadable(error)) => {
                self.diagnostics.warn(self.element, format!("a bitmap is left out: {error}"));
                None
            }
        };
        self.bitmaps.insert(bytes.clone(), bitmap.clone());
        Ok(bitmap)
    }
}
