//! Finds what `<image>` elements point to.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::ImageFormat;
use spritekiln_files::internal::{BitmapError, Links, decode_bitmap};
use spritekiln_files::limits;
use usvg::roxmltree::Document;
use usvg::{ImageHrefResolver, ImageKind, Resolvers, Tree};

use super::diagnostics::Diagnostics;
use super::document::{inflate, parse_xml};
use super::encoding::decode;
use super::{css, font_size};

/// SVG files may be nested this deep. The limit is low because each may have the full depth of elements.
const NESTED_FILES: u32 = 3;
/// A warning quotes no more than this many characters of a URL.
const QUOTED_URL_LENGTH: usize = 120;

pub(super) struct Images<'a> {
    links: Links,
    diagnostics: &'a Diagnostics,
    /// usvg's callbacks must be `Sync`, hence the lock.
    linked: Mutex<LinkedImages>,
}

/// The links that have been followed, so that each file is read and counted once.
#[derive(Default)]
struct LinkedImages {
    /// An image that could not be read is `None`.
    by_url: HashMap<String, Option<ImageKind>>,
    total_bytes: u64,
}

impl<'a> Images<'a> {
    pub fn new(links: Links, diagnostics: &'a Diagnostics) -> Self {
        Self { links, diagnostics, linked: Mutex::default() }
    }

    /// Makes usvg's callbacks for images. `depth` is the number of SVG files around the one being read.
    pub fn resolver(&self, depth: u32) -> ImageHrefResolver<'_> {
        ImageHrefResolver {
            resolve_data: Box::new(move |mime, bytes, options, resolvers| {
                let result = self.identify(bytes, depth, options, resolvers);
                self.ok_or_warn(&format!("embedded {mime}"), result)
            }),
            resolve_string: Box::new(move |url, options, resolvers| {
                self.resolve_link(url, depth, options, resolvers)
            }),
        }
    }

    fn resolve_link(
        &self,
        url: &str,
        depth: u32,
        options: &usvg::Options,
        resolvers: &Resolvers<'_>,
    ) -> Option<ImageKind> {
        if depth > 0 {
            return self.ok_or_warn(url, Err("an SVG that is shown as an image follows no links".into()));
        }
        if let Some(known) = self.linked().by_url.get(url) {
            return known.clone();
        }
        let result = self.follow(url).and_then(|bytes| self.identify(bytes, depth, options, resolvers));
        let image = self.ok_or_warn(url, result);
        self.linked().by_url.insert(url.to_owned(), image.clone());
        image
    }

    fn linked(&self) -> MutexGuard<'_, LinkedImages> {
        self.linked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ok_or_warn(&self, url: &str, result: Result<ImageKind, String>) -> Option<ImageKind> {
        match result {
            Ok(image) => Some(image),
            Err(cause) => {
                let quoted: String = url.chars().take(QUOTED_URL_LENGTH).collect();
                self.diagnostics.warn(format!("image {quoted}"), format!("it is left out: {cause}"));
                None
            }
        }
    }

    fn follow(&self, url: &str) -> Result<Arc<Vec<u8>>, String> {
        if self.linked().total_bytes > limits::LINKED_BYTES {
            return Err(format!("the linked files are past the limit of {} MiB", limits::LINKED_BYTES >> 20));
        }
        let bytes = self.links.follow(url).map_err(|error| error.to_string())?;
        self.linked().total_bytes += bytes.len() as u64;
        Ok(Arc::new(bytes))
    }

    /// Tells a bitmap from an SVG by its content. An SVG is parsed here, and a bitmap is decoded later.
    fn identify(
        &self,
        bytes: Arc<Vec<u8>>,
        depth: u32,
        options: &usvg::Options,
        resolvers: &Resolvers<'_>,
    ) -> Result<ImageKind, String> {
        if let Ok(format) = image::guess_format(&bytes) {
            return bitmap_kind(bytes, format);
        }
        if depth == NESTED_FILES {
            return Err(format!("SVG files are nested past the limit of {NESTED_FILES}"));
        }
        let bytes = inflate(&bytes).map_err(|error| error.to_string())?;
        let source = decode(&bytes).map_err(|error| error.to_string())?;
        let resolvers = Resolvers { image_href: self.resolver(depth + 1), font: resolvers.font };
        let document = parse_xml(&source)?;
        let build = |document: &Document<'_>| {
            let options = usvg::Options {
                max_depth: options.max_depth,
                font_size: font_size::initial(document),
                font_family: options.font_family.clone(),
                ..Default::default()
            };
            Tree::from_xmltree(document, &options, &resolvers)
        };
        let styled = css::resolve(&document, self.diagnostics, &|probe| build(probe).ok())?;
        let document = match &styled {
            Some(styled) => parse_xml(styled)?,
            None => document,
        };
        font_size::warn_if_unlike_browsers(&document, self.diagnostics);
        build(&document).map(ImageKind::SVG).map_err(|error| error.to_string())
    }
}

fn bitmap_kind(bytes: Arc<Vec<u8>>, format: ImageFormat) -> Result<ImageKind, String> {
    // usvg silently drops a bitmap whose header it cannot read, so the header is checked here.
    // With the whole pixel budget already spent, the decoder stops after the header.
    let mut pixels_used = limits::BITMAP_PIXELS;
    let result = decode_bitmap(&bytes, &mut pixels_used);
    if let Err(BitmapError::Unreadable(error)) = result {
        return Err(error.to_string());
    }
    match format {
        ImageFormat::Jpeg => Ok(ImageKind::JPEG(bytes)),
        ImageFormat::Gif => Ok(ImageKind::GIF(bytes)),
        ImageFormat::WebP => Ok(ImageKind::WEBP(bytes)),
        ImageFormat::Png => Ok(ImageKind::PNG(bytes)),
        _ => Err(format!("SVG does not hold {format:?} bitmaps; use PNG")),
    }
}
