//! TexturePacker's JSON, as a hash, an array or several packs. Aseprite's is the same with more in `meta`.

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

use super::aseprite;
use super::builder::{Builder, Frame, Sequence};
use crate::json::list;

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

/// The frames in the file's order. A map would lose those that repeat a name.
struct Entries(Vec<(Option<String>, Value)>);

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
        while let Some((name, frame)) = map.next_entry()? {
            self.0.push((Some(name), frame));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.0.push((None, frame));
        }
        Ok(self)
    }
}

pub(super) fn rect(value: &Value) -> Result<PixelRect, String> {
    Ok(PixelRect::new(value.offset(["x", "y"])?, value.size(["w", "h"])?))
}

fn parse(text: &str, file: &str, builder: &Builder<'_>) -> Result<Pack> {
    let pack = crate::json::parse::<Pack>(text, limits::JSON_VALUES)
        .map_err(|cause| Error::file(file, None, cause))?;
    pack.filter(|pack| pack.textures.iter().chain([pack]).any(|page| page.frames.is_some()))
        .ok_or_else(|| builder.unknown_kind())
}

pub(super) fn read(source: &str, description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let first = parse(source, description.file, builder)?;
    let mut animations = vec![first.animations.clone()];
    add_pack(&first, description, builder)?;

    let own = Path::new(description.file).file_name().unwrap_or_default().to_string_lossy();
    let (mut seen, mut linked_bytes) = (HashSet::from([&*own]), 0);
    for name in list(&first.meta["related_multi_packs"])
        .iter()
        .filter_map(Value::as_str)
        .filter(|name| seen.insert(name))
    {
        let refuse = |cause: String| Error::file(description.file, Some(&format!("pack {name}")), cause);
        let (bytes, links) =
            description.links.open(Path::new(name)).map_err(|error| refuse(error.to_string()))?;
        linked_bytes += bytes.len() as u64;
        if linked_bytes > limits::LINKED_BYTES {
            return Err(refuse(format!(
                "the packs are past the limit of {} MiB",
                limits::LINKED_BYTES >> 20
            )));
        }
        let file = Path::new(description.file).with_file_name(name).display().to_string();
        let pack = parse(&decode_text(&bytes).map_err(|error| refuse(error.to_string()))?, &file, builder)?;
        add_pack(&pack, &Description { file: &file, links: &links }, builder)?;
        animations.push(pack.animations);
    }
    add_animations(&animations, builder);
    Ok(())
}

fn add_pack(pack: &Pack, description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let pages: Vec<&Pack> = pack.textures.iter().chain([pack]).filter(|page| page.frames.is_some()).collect();
    for page in &pages {
        let mut frames = Vec::new();
        for (key, entry) in page.frames.iter().flat_map(|entries| &entries.0) {
            let name =
                key.clone().or(entry.text("filename")).or(entry.text("name")).filter(|name| !name.is_empty());
            let name = name.unwrap_or_else(|| format!("{}_{}", builder.stem(), builder.len() + frames.len()));
            if entry["triangles"].is_array() {
                builder.art.warn(
                    &name,
                    "it was packed as a polygon, so parts of its neighbours may show; pack rectangles",
                );
            }
            frames.push(
                frame(&name, entry).map_err(|cause| Error::file(description.file, Some(&name), cause))?,
            );
        }
        let image = page.meta["image"].as_str().or(page.image.as_str());
        let size = page.meta["size"].size(["w", "h"]).or(page.size.size(["w", "h"])).ok();
        let mut cutter = builder.open(description, (image, size), pages.len() == 1)?;
        let slices = aseprite::read(&page.meta, &mut frames, builder)?;
        frames.into_iter().chain(slices).try_for_each(|frame| builder.add(frame, &mut cutter))?;
    }
    Ok(())
}

/// JavaScript writes NaN as `null`, so half a point is a fault and not a 0.
fn share(entry: &Value, key: &str) -> Result<Option<Vec2>, String> {
    match (entry[key].optional("x")?, entry[key].optional("y")?) {
        (Some(x), Some(y)) => Ok(Some(Vec2::new(x, y))),
        (None, None) => Ok(None),
        _ => Err(format!("its `{key}` needs both `x` and `y`")),
    }
}

/// Aseprite's Inner Padding is part of `frame`, but not of `spriteSourceSize`.
fn without_padding(frame: PixelRect, entry: &Value) -> PixelRect {
    let art = entry["spriteSourceSize"].size(["w", "h"]).unwrap_or(frame.size());
    let extra = frame.size().as_ivec2() - art.as_ivec2();
    let is_padded = extra.x > 0 && extra.x == extra.y && extra.x % 2 == 0 && art.min_element() > 0;
    if is_padded { PixelRect::new(frame.min + extra / 2, art) } else { frame }
}

fn frame(name: &str, entry: &Value) -> Result<Frame, String> {
    if !entry["frame"].is_object() {
        return Err("it has no `frame` with `x`, `y`, `w` and `h`".to_owned());
    }
    let (upright, is_rotated) = (without_padding(rect(&entry["frame"])?, entry), entry.is_set("rotated"));
    let trim = entry["spriteSourceSize"].offset(["x", "y"])?;
    let size = match &entry["sourceSize"] {
        Value::Null => (trim + upright.size().as_ivec2()).as_vec2().as_uvec2(),
        size => size.size(["w", "h"])?,
    };
    let share = share(entry, "pivot")?.or(share(entry, "anchor")?);
    let [near, far] = [["left", "top"], ["right", "bottom"]].map(|keys| entry["borders"].offset(keys));
    let center = match &entry["scale9Borders"] {
        Value::Null => Rect { min: near?.as_vec2(), max: size.as_vec2() - far?.as_vec2() },
        center => rect(center)?.to_rect(),
    };
    Ok(Frame {
        is_rotated,
        trim,
        size,
        pivot: share.map(|share| share * size.as_vec2()),
        center: Some(center),
        seconds: entry.optional("duration")?.map(|milliseconds| milliseconds / 1000.0),
        ..Frame::whole(
            name.to_owned(),
            if is_rotated { PixelRect::new(upright.min, upright.size().yx()) } else { upright },
        )
    })
}

/// The frames of an animation may be in any pack, and packs may repeat it.
fn add_animations(animations: &[Value], builder: &mut Builder<'_>) {
    let positions: HashMap<String, usize> =
        builder.art.sprites().map(|(name, _)| name.to_owned()).zip(0..).collect();
    let mut seen = HashSet::new();
    for (name, frames) in
        animations.iter().filter_map(Value::as_object).flatten().filter(|(name, _)| seen.insert(*name))
    {
        let locate = |frame: &Value| {
            let position = frame.as_str().and_then(|frame| positions.get(frame)).copied();
            if position.is_none() {
                builder.art.warn(name, format!("there is no frame {frame}, so the clip leaves it out"));
            }
            position
        };
        match list(frames).iter().filter_map(locate).collect::<Vec<usize>>() {
            frames if frames.is_empty() => {
                builder.art.warn(name, "it has no frames, so there is no such clip")
            }
            frames => builder.sequences.push(Sequence::new(name.clone(), frames)),
        }
    }
}
