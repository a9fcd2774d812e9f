//! Reads TexturePacker's JSON, as a hash, an array or several packs. Aseprite's is the same with more in `meta`.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

use glam::{Vec2, Vec2Swizzles};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Error, Rect, Result};
use spritekiln_files::internal::{Description, Record, decode_text};
use spritekiln_files::limits;

use super::{aseprite, foreign, not_a_sheet};
use crate::json::{self, list};
use crate::sheet::builder::{Builder, ImageReference};
use crate::sheet::frame::{Frame, SheetClip};

const MILLISECONDS_PER_SECOND: f32 = 1000.0;

/// One JSON file, or one entry of its `textures`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Pack {
    frames: Option<Entries>,
    /// Phaser's form of several packs, each of which has its own `image` and `size`.
    textures: Vec<Pack>,
    image: Value,
    size: Value,
    meta: Value,
    animations: Value,
}

impl Pack {
    /// The parts of the file that have frames. Each has an image of its own.
    fn pages(&self) -> Vec<&Self> {
        self.textures.iter().chain([self]).filter(|page| page.frames.is_some()).collect()
    }
}

/// The frames in the file's order. A map would lose those that repeat a name.
struct Entries(Vec<Entry>);

struct Entry {
    /// The key in the hash form. The array form has none.
    key: Option<String>,
    value: Value,
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or a map of frames")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push(Entry { key: Some(key), value });
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(value) = list.next_element()? {
            self.0.push(Entry { key: None, value });
        }
        Ok(self)
    }
}

pub(super) fn read(text: &str, description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let first = parse_pack(text, description.file, builder)?;
    add_pack(&first, description, builder)?;
    let mut animations = vec![first.animations];

    // A pack may list itself among the related ones, or list another twice.
    let own_name = Path::new(description.file).file_name().unwrap_or_default().to_string_lossy();
    let mut seen = HashSet::from([&*own_name]);
    let mut linked_bytes = 0;
    for name in list(&first.meta["related_multi_packs"]).iter().filter_map(Value::as_str) {
        let is_new = seen.insert(name);
        if is_new {
            let pack = add_related_pack(name, &mut linked_bytes, description, builder)?;
            animations.push(pack.animations);
        }
    }
    add_animations(&animations, builder);
    Ok(())
}

fn parse_pack(text: &str, file: &str, builder: &Builder<'_>) -> Result<Pack> {
    let pack =
        json::parse::<Pack>(text, limits::JSON_VALUES).map_err(|cause| Error::file(file, None, cause))?;
    match pack {
        Some(pack) if !pack.pages().is_empty() => Ok(pack),
        _ => {
            let root = json::value(text).unwrap_or_default();
            Err(not_a_sheet(foreign::of_json(&root), builder))
        }
    }
}

/// Reads and adds a pack that the first one names. `linked_bytes` counts the bytes of all such packs.
fn add_related_pack(
    name: &str,
    linked_bytes: &mut u64,
    first: &Description<'_>,
    builder: &mut Builder<'_>,
) -> Result<Pack> {
    let pack_error = |cause: String| Error::file(first.file, Some(&format!("pack {name}")), cause);
    let (bytes, links) = first.links.open(Path::new(name)).map_err(|error| pack_error(error.to_string()))?;
    *linked_bytes += bytes.len() as u64;
    if *linked_bytes > limits::LINKED_BYTES {
        let cause = format!("the packs are past the limit of {} MiB", limits::LINKED_BYTES >> 20);
        return Err(pack_error(cause));
    }
    let file = Path::new(first.file).with_file_name(name).display().to_string();
    let text = decode_text(&bytes).map_err(|error| pack_error(error.to_string()))?;
    let pack = parse_pack(&text, &file, builder)?;
    add_pack(&pack, &Description { file: &file, links: &links }, builder)?;
    Ok(pack)
}

fn add_pack(pack: &Pack, description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let pages = pack.pages();
    for page in &pages {
        let mut frames = parse_frames(page, description.file, builder)?;
        let image = ImageReference {
            path: page.meta["image"].as_str().or(page.image.as_str()),
            size: page.meta["size"].size(["w", "h"]).or(page.size.size(["w", "h"])).ok(),
            is_only_image: pages.len() == 1,
            is_premultiplied: false,
        };
        let mut cutter = builder.open_image(image, description)?;
        let slices = aseprite::read(&page.meta, &mut frames, builder)?;
        for frame in frames.into_iter().chain(slices) {
            builder.add(frame, &mut cutter)?;
        }
    }
    Ok(())
}

fn parse_frames(page: &Pack, file: &str, builder: &mut Builder<'_>) -> Result<Vec<Frame>> {
    let mut frames = Vec::new();
    for Entry { key, value } in page.frames.iter().flat_map(|entries| &entries.0) {
        let name = match key.clone().or(value.text("filename")).or(value.text("name")) {
            Some(name) if !name.is_empty() => name,
            _ => format!("{}_{}", builder.stem(), builder.frame_count() + frames.len()),
        };
        if value["triangles"].is_array() {
            builder.warn_of_polygon(&name);
        }
        frames.push(parse_frame(&name, value).map_err(|cause| Error::file(file, Some(&name), cause))?);
    }
    Ok(frames)
}

fn parse_frame(name: &str, entry: &Value) -> Result<Frame, String> {
    if !entry["frame"].is_object() {
        return Err("it has no `frame` with `x`, `y`, `w` and `h`".to_owned());
    }
    // The file gives the size of a rotated frame as it is when upright.
    let upright = without_padding(parse_rect(&entry["frame"])?, entry);
    let is_rotated = entry.is_set("rotated");
    let area = if is_rotated { PixelRect::new(upright.min, upright.size().yx()) } else { upright };

    let trim_offset = entry["spriteSourceSize"].offset(["x", "y"])?;
    let size = match &entry["sourceSize"] {
        Value::Null => (trim_offset + upright.size().as_ivec2()).as_vec2().as_uvec2(),
        size => size.size(["w", "h"])?,
    };
    let pivot_share = parse_share(entry, "pivot")?;
    let anchor_share = parse_share(entry, "anchor")?;
    let pivot = pivot_share.or(anchor_share).map(|share| share * size.as_vec2());
    let center = Some(parse_nine_slice(entry, size.as_vec2())?);
    let seconds = entry.optional("duration")?.map(|milliseconds| milliseconds / MILLISECONDS_PER_SECOND);
    Ok(Frame { is_rotated, trim_offset, size, pivot, center, seconds, ..Frame::new(name.to_owned(), area) })
}

pub(super) fn parse_rect(value: &Value) -> Result<PixelRect, String> {
    Ok(PixelRect::new(value.offset(["x", "y"])?, value.size(["w", "h"])?))
}

/// Parses a point that is a share of the frame's size.
/// JavaScript writes NaN as `null`, so one missing coordinate is an error and not a 0.
fn parse_share(entry: &Value, key: &str) -> Result<Option<Vec2>, String> {
    match (entry[key].optional("x")?, entry[key].optional("y")?) {
        (Some(x), Some(y)) => Ok(Some(Vec2::new(x, y))),
        (None, None) => Ok(None),
        _ => Err(format!("its `{key}` needs both `x` and `y`")),
    }
}

/// The middle part of a nine-slice, from either of its two forms. With neither, it is the whole frame.
fn parse_nine_slice(entry: &Value, frame_size: Vec2) -> Result<Rect, String> {
    if !entry["scale9Borders"].is_null() {
        return Ok(parse_rect(&entry["scale9Borders"])?.to_rect());
    }
    let top_left = entry["borders"].offset(["left", "top"])?;
    let bottom_right = entry["borders"].offset(["right", "bottom"])?;
    Ok(Rect { min: top_left.as_vec2(), max: frame_size - bottom_right.as_vec2() })
}

/// Removes Aseprite's Inner Padding, which is part of `frame` but not of `spriteSourceSize`.
fn without_padding(frame: PixelRect, entry: &Value) -> PixelRect {
    let art_size = entry["spriteSourceSize"].size(["w", "h"]).unwrap_or(frame.size());
    let extra = frame.size().as_ivec2() - art_size.as_ivec2();
    let is_padded = extra.x > 0 && extra.x == extra.y && extra.x % 2 == 0 && art_size.min_element() > 0;
    if is_padded { PixelRect::new(frame.min + extra / 2, art_size) } else { frame }
}

/// Makes clips of the `animations` of all packs. Their frames may be in any pack, and packs may repeat them.
fn add_animations(animations: &[Value], builder: &mut Builder<'_>) {
    let positions: HashMap<String, usize> =
        builder.art.sprites().map(|(name, _)| name.to_owned()).zip(0..).collect();
    let mut seen = HashSet::new();
    for (name, frame_names) in animations.iter().filter_map(Value::as_object).flatten() {
        let is_new = seen.insert(name);
        if !is_new {
            continue;
        }
        let mut frames = Vec::new();
        for frame in list(frame_names) {
            match frame.as_str().and_then(|frame| positions.get(frame)) {
                Some(&position) => frames.push(position),
                None => {
                    builder.art.warn(name, format!("there is no frame {frame}, so the clip leaves it out"))
                }
            }
        }
        if frames.is_empty() {
            builder.art.warn(name, "it has no frames, so there is no such clip");
        } else {
            builder.clips.push(SheetClip::new(name.clone(), frames));
        }
    }
}
