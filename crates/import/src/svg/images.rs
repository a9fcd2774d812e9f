//! Finds what `<image>` elements point to.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use image::ImageFormat;
use spritekiln_files::internal::{BitmapError, Links, decode_bitmap, decode_text};
use spritekiln_files::limits;
use usvg::{ImageHrefResolver, ImageKind, Resolvers, Tree};

use super::document::{inflate, parse_xml};
use super::notes::Notes;
use super::wide_colors::use_fallbacks;

/// An SVG may hold an SVG that holds an SVG, each with the full depth of elements.
const NESTED_FILES: u32 = 3;

pub(super) struct Images<'a> {
    links: Links,
    notes: &'a Notes,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    linked: HashMap<String, Option<ImageKind>>,
    linked_bytes: u64,
}

impl<'a> Images<'a> {
    pub fn new(links: Links, notes: &'a Notes) -> Self {
        Self { links, notes, state: Mutex::default() }
    }

    /// `depth` is the number of SVG files around the one being read.
    pub fn resolver(&self, depth: u32) -> ImageHrefResolver<'_> {
        ImageHrefResolver {
            resolve_data: Box::new(move |mime, bytes, options, resolvers| {
                let image = self.identify(bytes, depth, options, resolvers);
                self.or_warn(&format!("embedded {mime}"), image)
            }),
            resolve_string: Box::new(move |url, options, resolvers| {
                if depth > 0 {
                    return self
                        .or_warn(url, Err("an SVG that is shown as an image follows no links".into()));
                }
                if let Some(known) = self.state().linked.get(url) {
                    return known.clone();
                }
                let image =
                    self.follow(url).and_then(|bytes| self.identify(bytes, depth, options, resolvers));
                let image = self.or_warn(url, image);
                self.state().linked.insert(url.to_owned(), image.clone());
                image
            }),
        }
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn or_warn(&self, url: &str, image: Result<ImageKind, String>) -> Option<ImageKind> {
        let element = || format!("image {}", url.chars().take(120).collect::<String>());
        image.map_err(|cause| self.notes.warn(element(), format!("it is left out: {cause}"))).ok()
    }

    fn follow(&self, url: &str) -> Result<Arc<Vec<u8>>, String> {
        if self.state().linked_bytes > limits::LINKED_BYTES {
            return Err(format!("the linked files are past the limit of {} MiB", limits::LINKED_BYTES >> 20));
        }
        let bytes = self.links.follow(url).map_err(|error| error.to_string())?;
        self.state().linked_bytes += bytes.len() as u64;
        Ok(Arc::new(bytes))
    }

    fn identify(
        &self,
        bytes: Arc<Vec<u8>>,
        depth: u32,
        options: &usvg::Options,
        resolvers: &Resolvers<'_>,
    ) -> Result<ImageKind, String> {
        if let Ok(format) = image::guess_format(&bytes) {
            // usvg drops in silence a bitmap whose header it cannot read. A full budget stops at the header.
            if let Err(BitmapError::Unreadable(error)) = decode_bitmap(&bytes, &mut { limits::BITMAP_PIXELS })
            {
                return Err(error.to_string());
            }
            return Ok(match format {
                ImageFormat::Jpeg => ImageKind::JPEG(bytes),
                ImageFormat::Gif => ImageKind::GIF(bytes),
                ImageFormat::WebP => ImageKind::WEBP(bytes),
                ImageFormat::Png => ImageKind::PNG(bytes),
                _ => return Err(format!("SVG does not hold {format:?} bitmaps; use PNG")),
            });
        }
        if depth == NESTED_FILES {
            return Err(format!("SVG files are nested past the limit of {NESTED_FILES}"));
        }
        let bytes = inflate(&bytes).map_err(|error| error.to_string())?;
        let source = decode_text(&bytes).map(use_fallbacks).map_err(|error| error.to_string())?;
        let resolvers = Resolvers { image_href: self.resolver(depth + 1), font: resolvers.font };
        let options = usvg::Options {
            max_depth: options.max_depth,
            font_family: options.font_family.clone(),
            ..Default::default()
        };
        let tree = Tree::from_xmltree(&parse_xml(&source)?, &options, &resolvers);
        tree.map(ImageKind::SVG).map_err(|error| error.to_string())
    }
}
