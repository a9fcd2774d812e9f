//! Finds the animations and the images of a file, which may be an archive.

use std::io;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde_json::Value;
use spritekiln_core::Result;
use spritekiln_core::internal::{Bitmap, unknown_name};
use spritekiln_files::internal::{BitmapError, Links, Source, decode_bitmap, decode_text};
use spritekiln_files::limits;

use super::model::Animation;
use crate::animation::{Reel, Timeline, on_page};
use crate::archive::Archive;
use crate::json;
use crate::json::list;

pub(super) struct Package<'a> {
    archive: Option<Archive<'a>>,
    links: &'a Links,
    linked_bytes: u64,
    pixels: u64,
}

pub(super) fn add(source: &Source<'_>, options: &super::Options, reel: &mut Reel) -> Result<()> {
    let (only, anchor) = (options.only.as_deref(), options.anchor.unwrap_or(glam::Vec2::splat(0.5)));
    let archive = Archive::open(&source.bytes).map_err(|error| reel.error(None, error))?;
    let mut package = Package { archive, links: &source.links, linked_bytes: 0, pixels: 0 };
    let mut ids = vec![String::new()];
    if let Some(archive) = &mut package.archive {
        let manifest = parse(archive.read(&["manifest.json"]))
            .map_err(|cause| reel.error(Some("manifest.json"), cause))?;
        ids = list(&manifest["animations"])
            .iter()
            .filter_map(|entry| entry["id"].as_str().map(str::to_owned))
            .collect();
    }
    let names = match ids.len() {
        0 => return Err(reel.error(Some("manifest.json"), "it lists no animation")),
        1 => vec![reel.stem()],
        _ => ids.clone(),
    };
    if let Some(unknown) = only.into_iter().flatten().find(|name| !names.contains(name)) {
        return Err(reel.error(None, unknown_name(unknown, names.iter().map(String::as_str))));
    }
    for (id, name) in ids.iter().zip(names).filter(|(_, name)| only.is_none_or(|only| only.contains(name))) {
        let element = package.archive.as_ref().map(|_| format!("animation {id}"));
        let root = match &mut package.archive {
            Some(archive) => parse(archive.read(&[format!("a/{id}.json"), format!("animations/{id}.json")])),
            None => parse(Ok(&source.bytes)),
        };
        let root = root.map_err(|cause| reel.error(element.as_deref(), cause))?;
        let animation = Animation::read(&root, element.as_deref(), &mut package, reel)?;
        let (page, length) = (animation.page, animation.end - animation.start);
        let marker = |marker: &Value| {
            let start = marker["tm"].as_f64()? - animation.start;
            Some((start..start + marker["dr"].as_f64().unwrap_or(0.0), marker_name(marker["cm"].as_str()?)))
        };
        let labels = list(&root["markers"]).iter().filter_map(marker).collect();
        let timeline = Timeline {
            name,
            length: Some(length),
            rate: animation.rate,
            labels,
            page: Some(page),
            middle: None,
        };
        reel.add(
            timeline,
            move |time, work| on_page(animation.compose(0, animation.start + time % length, work)?, page),
            |_, asset, _| Ok(asset.with_origin(page.size() * anchor)),
        )?;
    }
    Ok(())
}

/// A marker's comment can hold more than its name, as JSON or as lines of `key: value`.
fn marker_name(comment: &str) -> String {
    let fields = json::value(comment).unwrap_or_default();
    let line = comment.split(['\r', '\n']).find_map(|line| line.strip_prefix("name:"));
    fields["name"].as_str().or(line.map(str::trim)).unwrap_or(comment).to_owned()
}

fn parse(bytes: io::Result<impl AsRef<[u8]>>) -> Result<Value, String> {
    let bytes = bytes.map_err(|error| error.to_string())?;
    json::value(&decode_text(bytes.as_ref()).map_err(|error| error.to_string())?)
}

impl Package<'_> {
    pub fn image(&mut self, asset: &Value) -> Result<Arc<Bitmap>, BitmapError> {
        let [folder, name] = ["u", "p"].map(|key| asset[key].as_str().unwrap_or_default());
        let file = name.rsplit('/').next().unwrap_or(name);
        let bytes = match (name.strip_prefix("data:").and_then(|url| url.split_once(',')), &mut self.archive)
        {
            (Some((_, code)), _) => BASE64_STANDARD_NO_PAD
                .decode(code.replace(['=', ' ', '\r', '\n'], ""))
                .map_err(io::Error::other),
            (None, Some(archive)) => archive.read(&[format!("i/{file}"), format!("images/{file}")]),
            (None, None) if self.linked_bytes > limits::LINKED_BYTES => {
                return Err(BitmapError::OverLimit(format!(
                    "its images are past the limit of {} MiB",
                    limits::LINKED_BYTES >> 20
                )));
            }
            // Players take the folder to be beside the animation, even where it starts with a slash.
            (None, None) => self.links.follow(&format!("{}{name}", folder.trim_start_matches('/'))),
        };
        let bytes = bytes.map_err(image::ImageError::IoError)?;
        self.linked_bytes += bytes.len() as u64;
        decode_bitmap(&bytes, &mut self.pixels).map(Arc::new)
    }
}
