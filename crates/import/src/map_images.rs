//! Makes sprites of the images that a map names, and of parts of them.

use std::collections::HashMap;
use std::path::Path;

use glam::{UVec2, Vec2};
use image::RgbaImage;
#[cfg(feature = "svg")]
use spritekiln_core::internal::DrawingExt;
use spritekiln_core::internal::{ArtExt, AssetExt, PixelRect};
use spritekiln_core::{Art, Asset, Error, Library, Rect, Result, Sampling, SpriteId};
use spritekiln_files::internal::{BitmapError, Cutter, Description, Links, clear_color, decode_upright};
use spritekiln_files::limits;

use crate::link_path::resolve;

enum DecodedImage {
    Bitmap(Cutter),
    /// The page of an SVG.
    #[cfg(feature = "svg")]
    Vector(Asset),
}

impl DecodedImage {
    fn size(&self) -> UVec2 {
        match self {
            Self::Bitmap(cutter) => cutter.bounds().size(),
            #[cfg(feature = "svg")]
            Self::Vector(page) => page.size().round().as_uvec2(),
        }
    }
}

/// An image that sprites can be cut from.
pub(crate) struct OpenedImage {
    /// The name to give to [`Images::sprite`].
    pub name: String,
    pub size: UVec2,
}

pub(crate) struct Images<'a> {
    /// What the map is called in messages.
    pub file: &'a str,
    pub library: &'a mut Library,
    /// The map's warnings. A library takes warnings only as a part of `Art`, so this is art with no sprites.
    pub warnings: Art,
    /// The bytes of the files that the map has linked to so far, which are limited.
    pub linked_bytes: u64,
    links: &'a Links,
    group: &'a str,
    /// The images by name. One that cannot be read is `None`, and has had its warning.
    decoded: HashMap<String, Option<DecodedImage>>,
    /// The pixels decoded so far, which are limited.
    pixels_used: u64,
    /// The pixels copied into sprites so far, which are limited too.
    pixels_cut: u64,
    /// The pixels of the cels that were drawn from Aseprite files, which are limited as well.
    #[cfg(feature = "aseprite")]
    cel_pixels: u64,
}

impl<'a> Images<'a> {
    pub fn new(file: &'a str, links: &'a Links, library: &'a mut Library, group: &'a str) -> Self {
        Self {
            file,
            library,
            warnings: Art::new(file),
            linked_bytes: 0,
            links,
            group,
            decoded: HashMap::new(),
            pixels_used: 0,
            pixels_cut: 0,
            #[cfg(feature = "aseprite")]
            cel_pixels: 0,
        }
    }

    /// Decodes an image, once however often it is named. One that cannot be read gives a warning and `None`.
    /// `path` is from the map's folder, and pixels of the colour `color_key` become clear.
    pub fn open(&mut self, path: &str, color_key: Option<[u8; 3]>) -> Result<Option<OpenedImage>> {
        self.open_with(path, color_key, |images| images.read(path, color_key))
    }

    /// As [`open`](Self::open), for a bitmap that lies inside the map. `path` is only its name.
    pub fn open_embedded(
        &mut self,
        path: &str,
        color_key: Option<[u8; 3]>,
        bytes: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<Option<OpenedImage>> {
        self.open_with(path, color_key, |images| {
            let bytes = bytes().map_err(ReadError::Unreadable)?;
            images.bitmap(&bytes, path, color_key)
        })
    }

    fn open_with(
        &mut self,
        path: &str,
        color_key: Option<[u8; 3]>,
        read: impl FnOnce(&mut Self) -> Result<DecodedImage, ReadError>,
    ) -> Result<Option<OpenedImage>> {
        let mut name = resolve(self.file, path);
        if let Some(key) = color_key {
            name += &format!(" without {key:?}");
        }
        if !self.decoded.contains_key(&name) {
            let decoded = match read(self) {
                Ok(decoded) => Some(decoded),
                Err(ReadError::Unreadable(cause)) => {
                    self.warnings.warn(format!("image {path}"), format!("{cause}; nothing is drawn for it"));
                    None
                }
                Err(ReadError::OverLimit(error)) => return Err(error),
            };
            self.decoded.insert(name.clone(), decoded);
        }
        let size = self.decoded[&name].as_ref().map(DecodedImage::size);
        Ok(size.map(|size| OpenedImage { name, size }))
    }

    fn read(&mut self, path: &str, color_key: Option<[u8; 3]>) -> Result<DecodedImage, ReadError> {
        if path.is_empty() || path.ends_with('/') {
            return Err(ReadError::Unreadable("it has neither a source nor data".to_owned()));
        }
        let extension = Path::new(path).extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("svg") || extension.eq_ignore_ascii_case("svgz") {
            return self.read_vector(path).map_err(ReadError::Unreadable);
        }
        let description = Description { file: self.file, links: self.links };
        // A map has many images, so one that is named like the map cannot stand in for a missing one.
        let is_only_image = false;
        let bytes = description
            .image_bytes(Some(path), is_only_image, self.warnings.warnings_mut())
            .map_err(ReadError::Unreadable)?;
        self.linked_bytes += bytes.len() as u64;
        if self.linked_bytes > limits::LINKED_BYTES {
            let cause = format!("the map's files are past the limit of {} MiB", limits::LINKED_BYTES >> 20);
            return Err(self.over_limit(path, cause));
        }
        self.bitmap(&bytes, path, color_key)
    }

    fn bitmap(
        &mut self,
        bytes: &[u8],
        path: &str,
        color_key: Option<[u8; 3]>,
    ) -> Result<DecodedImage, ReadError> {
        let mut image = self.decode(bytes, path)?;
        if let Some(key) = color_key {
            clear_color(&mut image, key);
        }
        Ok(DecodedImage::Bitmap(Cutter::new(image)))
    }

    fn decode(&mut self, bytes: &[u8], path: &str) -> Result<RgbaImage, ReadError> {
        #[cfg(feature = "aseprite")]
        if crate::aseprite::is_aseprite(bytes) {
            return self.decode_aseprite(bytes, path);
        }
        match decode_upright(bytes, path, &mut self.pixels_used) {
            Ok(decoded) => {
                if let Some(damage) = decoded.damage {
                    self.warnings.warn(format!("image {path}"), damage);
                }
                Ok(decoded.image.into_rgba8())
            }
            Err(BitmapError::OverLimit(cause)) => Err(self.over_limit(path, cause)),
            Err(error) => Err(ReadError::Unreadable(error.to_string())),
        }
    }

    #[cfg(feature = "aseprite")]
    fn decode_aseprite(&mut self, bytes: &[u8], path: &str) -> Result<RgbaImage, ReadError> {
        let mut art = Art::new(path);
        let result =
            crate::aseprite::first_frame(bytes, &mut art, &mut self.pixels_used, &mut self.cel_pixels);
        for warning in art.warnings() {
            self.warnings.warn(format!("image {path}: {}", warning.element), &warning.cause);
        }
        result.map_err(|fault| {
            let cause = match fault.element {
                Some(element) => format!("{element}: {}", fault.cause),
                None => fault.cause,
            };
            if fault.is_over_limit { self.over_limit(path, cause) } else { ReadError::Unreadable(cause) }
        })
    }

    fn over_limit(&self, path: &str, cause: String) -> ReadError {
        ReadError::OverLimit(Error::file(self.file, Some(&format!("image {path}")), cause))
    }

    #[cfg(feature = "svg")]
    fn read_vector(&mut self, path: &str) -> Result<DecodedImage, String> {
        let options = crate::svg::Options::new().page("page");
        let art = options.open(self.links, Path::new(path)).map_err(|error| error.to_string())?;
        for warning in art.warnings() {
            self.warnings.warn(format!("image {path}: {}", warning.element), &warning.cause);
        }
        let (_, page) = art.sprites().next().ok_or("it has no page")?;
        Ok(DecodedImage::Vector(page.clone()))
    }

    #[cfg(not(feature = "svg"))]
    fn read_vector(&mut self, _: &str) -> Result<DecodedImage, String> {
        Err("an SVG needs the `svg` feature".to_owned())
    }

    /// Makes a sprite of a part of an image that was [opened](Self::open). With no image, the sprite is a blank
    /// of that size. A sprite that the library has already, from this map or another, keeps its id.
    pub fn sprite(
        &mut self,
        image_name: Option<&str>,
        area: PixelRect,
        sampling: Sampling,
    ) -> Result<SpriteId> {
        let asset = self.cut(image_name, area, sampling)?;
        let size = area.size();
        let image_name = image_name.unwrap_or("missing image");
        let name = format!("{image_name}: {} x {} at {}, {}", size.x, size.y, area.min.x, area.min.y);
        self.insert(name, asset)
    }

    /// Adds a sprite to the library, or replaces the one that has its name.
    pub fn insert(&mut self, name: String, asset: Asset) -> Result<SpriteId> {
        let Some(id) = self.library.find(&name) else {
            return self.library.insert_into(self.group, name, asset);
        };
        self.library.replace(id, asset)?;
        Ok(id)
    }

    fn cut(&mut self, image_name: Option<&str>, area: PixelRect, sampling: Sampling) -> Result<Asset> {
        let file = self.file;
        let size = area.size().as_vec2();
        match image_name.and_then(|name| self.decoded.get_mut(name)?.as_mut()) {
            Some(DecodedImage::Bitmap(cutter)) => {
                let is_rotated = false;
                let (bitmap, corner) = cutter
                    .cut(area, is_rotated, &mut self.pixels_cut)
                    .map_err(|cause| Error::file(file, image_name, cause))?;
                let frame = Rect::new(Vec2::ZERO, size);
                Ok(Asset::from_bitmap(bitmap, corner, 1.0)
                    .with_frame(frame)
                    .with_origin(frame.center().floor())
                    .with_sampling(sampling))
            }
            #[cfg(feature = "svg")]
            Some(DecodedImage::Vector(page)) => crate::svg::cut_cell(&page.drawing().root(), area.to_rect())
                .map_err(|error| Error::file(file, image_name, error)),
            None => Ok(Asset::blank(size)),
        }
    }
}

enum ReadError {
    /// Only this image is left out, with a warning.
    Unreadable(String),
    /// The whole map fails.
    OverLimit(Error),
}
