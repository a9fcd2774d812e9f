//! Finds the animations and the images of a file, which is plain JSON or a dotLottie archive.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use image::ImageError;
use serde_json::Value;
use spritekiln_core::internal::Bitmap;
use spritekiln_files::internal::{BitmapError, Source, bitmap_damage, decode_bitmap, decode_text};
use spritekiln_files::limits;

use crate::archive::Archive;
use crate::json::{self, list};

/// The entry of an archive that lists its animations.
pub(super) const MANIFEST: &str = "manifest.json";

pub(super) struct Package<'a> {
    source: &'a Source<'a>,
    archive: Option<Archive<'a>>,
    /// The totals of all the images read so far, which the limits bound.
    image_bytes: u64,
    image_pixels: u64,
    /// A hash of the linked images read so far.
    link_hasher: DefaultHasher,
}

impl<'a> Package<'a> {
    pub fn open(source: &'a Source<'a>) -> io::Result<Self> {
        Ok(Self {
            source,
            archive: Archive::open(&source.bytes)?,
            image_bytes: 0,
            image_pixels: 0,
            link_hasher: DefaultHasher::new(),
        })
    }

    pub fn digest_of_links(&self) -> u64 {
        self.link_hasher.finish()
    }

    pub fn is_archive(&self) -> bool {
        self.archive.is_some()
    }

    /// The ids that the manifest lists. Plain JSON is one animation, whose id is empty.
    pub fn animation_ids(&mut self) -> Result<Vec<String>, String> {
        let Some(archive) = &mut self.archive else {
            return Ok(vec![String::new()]);
        };
        let manifest = read_json(archive, &[MANIFEST])?;
        let entries = list(&manifest["animations"]);
        let ids: Vec<String> =
            entries.iter().filter_map(|entry| entry["id"].as_str()).map(str::to_owned).collect();
        if ids.is_empty() {
            return Err("it lists no animation".to_owned());
        }
        Ok(ids)
    }

    pub fn animation_json(&mut self, id: &str) -> Result<Value, String> {
        match &mut self.archive {
            // Version 2 of dotLottie has the short folder names, and version 1 the long ones.
            Some(archive) => read_json(archive, &[format!("a/{id}.json"), format!("animations/{id}.json")]),
            None => parse_json(&self.source.bytes),
        }
    }

    /// Decodes an image asset, from a data URL, an entry of the archive or a linked file. `warn` is told of damage.
    pub fn image(&mut self, asset: &Value, warn: impl FnOnce(&str)) -> Result<Arc<Bitmap>, BitmapError> {
        let folder = asset["u"].as_str().unwrap_or_default();
        let path = asset["p"].as_str().unwrap_or_default();
        let result = if let Some(base64) = data_url_payload(path) {
            let digits = base64.replace(['=', ' ', '\r', '\n'], "");
            BASE64_STANDARD_NO_PAD.decode(digits).map_err(io::Error::other)
        } else if let Some(archive) = &mut self.archive {
            let file_name = path.rsplit('/').next().unwrap_or(path);
            archive.read(&[format!("i/{file_name}"), format!("images/{file_name}")])
        } else {
            if self.image_bytes > limits::LINKED_BYTES {
                let cause = format!("its images are past the limit of {} MiB", limits::LINKED_BYTES >> 20);
                return Err(BitmapError::OverLimit(cause));
            }
            // Players take the folder to be beside the animation, even where it starts with a slash.
            let linked = self.source.links.follow(&format!("{}{path}", folder.trim_start_matches('/')));
            linked.as_ref().ok().hash(&mut self.link_hasher);
            linked
        };
        let bytes = result.map_err(ImageError::IoError)?;
        self.image_bytes += bytes.len() as u64;
        let bitmap = decode_bitmap(&bytes, &mut self.image_pixels)?;
        if let Some(damage) = bitmap_damage(&bytes) {
            warn(damage);
        }
        Ok(Arc::new(bitmap))
    }
}

fn data_url_payload(url: &str) -> Option<&str> {
    let (_media_type, payload) = url.strip_prefix("data:")?.split_once(',')?;
    Some(payload)
}

fn read_json(archive: &mut Archive<'_>, names: &[impl AsRef<str>]) -> Result<Value, String> {
    let bytes = archive.read(names).map_err(|error| error.to_string())?;
    parse_json(&bytes)
}

fn parse_json(bytes: &[u8]) -> Result<Value, String> {
    let text = decode_text(bytes).map_err(|error| error.to_string())?;
    json::value(&text)
}
