//! Image assets: bitmaps and SVGs, each fitted to the size that its asset states.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;
use serde_json::Value;
use spritekiln_core::Sampling;
use spritekiln_core::internal::{Brush, Layer as SceneLayer, Node, NodeKind, Shape};
use spritekiln_files::internal::{BitmapError, Decoded, count_pixels, decode_bitmap};
use spritekiln_files::limits;
use spritekiln_movie::layer_node;
use spritekiln_movie::lottie::{Image, filled_rectangle};

use super::package::Package;
use crate::animation::ArtBuilder;

pub(super) enum ImageError {
    /// Only this image is left out, with a warning.
    Unreadable(String),
    /// The whole file is refused.
    OverLimit(String),
}

impl From<BitmapError> for ImageError {
    fn from(error: BitmapError) -> Self {
        match error {
            BitmapError::OverLimit(cause) => Self::OverLimit(cause),
            BitmapError::Unreadable(_) => Self::Unreadable(error.to_string()),
        }
    }
}

/// Reads the images of one file, and keeps the totals that the limits bound.
#[derive(Default)]
pub(super) struct ImageReader {
    pixels: u64,
    svg_segments: u64,
}

impl ImageReader {
    /// `name` is what warnings call the image.
    pub fn read(
        &mut self,
        asset: &Value,
        stated_size: Option<Vec2>,
        name: &str,
        package: &mut Package<'_>,
        builder: &mut ArtBuilder,
    ) -> Result<Image, ImageError> {
        package.check_linked_bytes().map_err(ImageError::OverLimit)?;
        let [folder, path] = ["u", "p"].map(|key| asset[key].as_str().unwrap_or_default());
        let bytes =
            package.linked_file(folder, path).map_err(|error| ImageError::Unreadable(error.to_string()))?;
        let is_svg = path.to_ascii_lowercase().starts_with("data:image/svg") || is_svg_text(&bytes);
        let image = if is_svg {
            self.read_svg(&bytes, name, builder)?
        } else {
            self.read_bitmap(&bytes, name, builder)?
        };
        match stated_size {
            Some(size) => image.filling(size).map_err(ImageError::Unreadable),
            None => Ok(image),
        }
    }

    fn read_bitmap(
        &mut self,
        bytes: &[u8],
        name: &str,
        builder: &mut ArtBuilder,
    ) -> Result<Image, ImageError> {
        let Decoded { image: bitmap, damage } = decode_bitmap(bytes, &mut self.pixels)?;
        if let Some(damage) = damage {
            builder.warn(name, damage);
        }
        let size = bitmap.size().as_vec2();
        let node = filled_rectangle(Brush::Bitmap(Arc::new(bitmap), Sampling::Smooth), size);
        Ok(Image { node: node.map_err(ImageError::Unreadable)?, size })
    }

    fn read_svg(&mut self, bytes: &[u8], name: &str, builder: &mut ArtBuilder) -> Result<Image, ImageError> {
        let image = parse_svg(bytes, name, builder)?;
        self.svg_segments += image.node.segments();
        if self.svg_segments > limits::FRAME_STEPS {
            let cause = format!("the SVG images are past the limit of {} path segments", limits::FRAME_STEPS);
            return Err(ImageError::OverLimit(cause));
        }
        self.count_bitmaps_in(&image.node, &mut HashSet::new())?;
        Ok(image)
    }

    /// `counted` holds the addresses of the bitmaps that are counted already.
    fn count_bitmaps_in(&mut self, node: &Node, counted: &mut HashSet<usize>) -> Result<(), BitmapError> {
        if let NodeKind::Shape(Shape { brush: Brush::Bitmap(bitmap, _), .. }) = node.kind() {
            let is_new = counted.insert(Arc::as_ptr(bitmap).addr());
            if is_new {
                count_pixels(bitmap.size().into(), &mut self.pixels)?;
            }
        }
        node.kind().dependencies().into_iter().try_for_each(|inner| self.count_bitmaps_in(inner, counted))
    }
}

/// No bitmap has the tag that every SVG has, unless it has a signature too.
fn is_svg_text(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_err() && bytes.windows(b"<svg".len()).any(|window| window == b"<svg")
}

#[cfg(feature = "svg")]
fn parse_svg(bytes: &[u8], name: &str, builder: &mut ArtBuilder) -> Result<Image, ImageError> {
    use spritekiln_core::internal::DrawingExt;

    let art = crate::svg::Options::new().page("page").file_name("its SVG").parse(bytes).map_err(|error| {
        // Each SVG that is past a limit takes long to find out, so the first one refuses the file.
        let cause = error.to_string();
        if cause.contains(" limit ") { ImageError::OverLimit(cause) } else { ImageError::Unreadable(cause) }
    })?;
    for warning in art.warnings() {
        builder.warn(&format!("{name}: {}", warning.element), &warning.cause);
    }
    let (_, page) =
        art.sprites().next().ok_or_else(|| ImageError::Unreadable("it has no page".to_owned()))?;
    // The image's own blend modes must not reach the layers under it.
    let isolated = SceneLayer { is_isolated: true, ..SceneLayer::of(vec![page.drawing().root()]) };
    Ok(Image { node: layer_node(isolated).map_err(ImageError::Unreadable)?, size: page.size() })
}

#[cfg(not(feature = "svg"))]
fn parse_svg(_bytes: &[u8], _name: &str, _builder: &mut ArtBuilder) -> Result<Image, ImageError> {
    Err(ImageError::Unreadable("an SVG image needs the `svg` feature".to_owned()))
}
