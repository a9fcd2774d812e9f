//! Makes sprites of the images that a map names, and of parts of them.

use std::collections::HashMap;
use std::path::Path;

use glam::{UVec2, Vec2};
use spritekiln_core::internal::{ArtExt, AssetExt, DrawingExt, PixelRect};
use spritekiln_core::{Art, Asset, Error, Library, Rect, Result, Sampling, SpriteId};
use spritekiln_files::internal::{BitmapError, Cutter, Description, clear_color, decode_upright};

use super::feed::Feed;

enum Picture {
    Bitmap(Cutter),
    #[cfg(feature = "svg")]
    Vector(Asset),
}

pub(super) struct Images<'a> {
    pub feed: &'a Feed,
    pub library: &'a mut Library,
    pub notes: Art,
    group: &'a str,
    /// By name. One that cannot be read has had its warning.
    pictures: HashMap<String, Option<Picture>>,
    pixels_used: u64,
    pixels_cut: u64,
}

impl<'a> Images<'a> {
    pub fn new(feed: &'a Feed, library: &'a mut Library, group: &'a str) -> Self {
        Self {
            feed,
            library,
            notes: Art::new(&feed.file),
            group,
            pictures: HashMap::new(),
            pixels_used: 0,
            pixels_cut: 0,
        }
    }

    /// Gives its name and its size, or `None` if it cannot be read.
    pub fn open(&mut self, image: &tiled::Image) -> Result<Option<(String, UVec2)>> {
        let (path, key) = (
            self.feed.path(&image.source),
            image.transparent_colour.map(|key| [key.red, key.green, key.blue]),
        );
        let name = self.feed.name(path) + &key.map(|key| format!(" without {key:?}")).unwrap_or_default();
        if !self.pictures.contains_key(&name) {
            let picture = self.read(path, key)?.map_err(|cause| {
                self.notes.warn(format!("image {path}"), format!("{cause}; nothing is drawn for it"))
            });
            self.pictures.insert(name.clone(), picture.ok());
        }
        let size = self.pictures[&name].as_ref().map(|picture| match picture {
            Picture::Bitmap(cutter) => cutter.bounds().size(),
            #[cfg(feature = "svg")]
            Picture::Vector(page) => page.size().round().as_uvec2(),
        });
        Ok(size.map(|size| (name, size)))
    }

    /// Passing a limit is an error. Any other fault leaves out only this image.
    fn read(&mut self, path: &str, key: Option<[u8; 3]>) -> Result<Result<Picture, String>> {
        if path.is_empty() || path.ends_with('/') {
            return Ok(Err("an image inside the map's own file is not read".to_owned()));
        }
        if Path::new(path)
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("svg") || end.eq_ignore_ascii_case("svgz"))
        {
            return Ok(self.read_vector(path));
        }
        let bytes = match (Description { file: &self.feed.file, links: &self.feed.links }).image_bytes(
            Some(path),
            false,
            self.notes.warnings_mut(),
        ) {
            Ok(bytes) => bytes,
            Err(cause) => return Ok(Err(cause)),
        };
        match decode_upright(&bytes, path, &mut self.pixels_used) {
            Err(BitmapError::OverLimit(cause)) => {
                Err(Error::file(&self.feed.file, Some(&format!("image {path}")), cause))
            }
            Err(error) => Ok(Err(error.to_string())),
            Ok(image) => {
                let mut image = image.into_rgba8();
                key.into_iter().for_each(|key| clear_color(&mut image, key));
                Ok(Ok(Picture::Bitmap(Cutter::new(image))))
            }
        }
    }

    #[cfg(feature = "svg")]
    fn read_vector(&mut self, path: &str) -> Result<Picture, String> {
        let art = crate::svg::Options::new()
            .page("page")
            .open(&self.feed.links, Path::new(path))
            .map_err(|error| error.to_string())?;
        art.warnings().iter().for_each(|warning| {
            self.notes.warn(format!("image {path}: {}", warning.element), &warning.cause)
        });
        art.sprites()
            .next()
            .map(|(_, page)| Picture::Vector(page.clone()))
            .ok_or_else(|| "it has no page".to_owned())
    }

    #[cfg(not(feature = "svg"))]
    fn read_vector(&mut self, _: &str) -> Result<Picture, String> {
        Err("an SVG needs the `svg` feature".to_owned())
    }

    /// A part of an image that was [opened](Self::open). With no name, it is a blank of that size.
    pub fn sprite(&mut self, name: Option<&str>, area: PixelRect, sampling: Sampling) -> Result<SpriteId> {
        let (size, file) = (area.size(), &self.feed.file);
        let asset = match name.and_then(|name| self.pictures.get_mut(name)?.as_mut()) {
            Some(Picture::Bitmap(cutter)) => {
                let (bitmap, corner) = cutter
                    .cut(area, false, &mut self.pixels_cut)
                    .map_err(|cause| Error::file(file, name, cause))?;
                let frame = Rect::new(Vec2::ZERO, size.as_vec2());
                Asset::from_bitmap(bitmap, corner, 1.0)
                    .with_frame(frame)
                    .with_origin(frame.center().floor())
                    .with_sampling(sampling)
            }
            #[cfg(feature = "svg")]
            Some(Picture::Vector(page)) => crate::svg::cell(&page.drawing().root(), area.to_rect())
                .map_err(|fault| Error::file(file, name, fault))?,
            None => Asset::blank(size.as_vec2()),
        };
        let name = format!(
            "{}: {} x {} at {}, {}",
            name.unwrap_or("missing image"),
            size.x,
            size.y,
            area.min.x,
            area.min.y
        );
        match self.library.find(&name) {
            Some(id) => self.library.replace(id, asset).map(|()| id),
            None => self.library.insert_into(self.group, name, asset),
        }
    }
}
