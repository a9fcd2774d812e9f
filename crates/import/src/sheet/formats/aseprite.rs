//! Reads what Aseprite adds to TexturePacker's JSON: tags, which are clips, and slices, which are markers or sprites.

use serde_json::Value;
use spritekiln_core::Result;
use spritekiln_files::internal::Record;
use spritekiln_files::limits;

use super::aseprite_layout::{Layout, has_split_layers};
use super::texture_packer::parse_rect;
use crate::json::list;
use crate::sheet::builder::Builder;
use crate::sheet::frame::{Frame, SheetClip};
use crate::sheet::slices::{self, Slice, SliceKey};
use crate::sheet::tags::Tag;

/// Adds the clips, puts markers on the frames, and returns the slices that are sprites of their own.
/// The caller must add `frames` to the builder next, since the clips refer to the positions that they will get.
pub(super) fn read(meta: &Value, frames: &mut [Frame], builder: &mut Builder<'_>) -> Result<Vec<Frame>> {
    let tags = parse_tags(list(&meta["frameTags"]), builder)?;
    let slices = parse_slices(list(&meta["slices"]), builder)?;
    let layout = Layout::of(frames, &tags, !slices.is_empty(), &mut builder.art);
    add_clips(&tags, frames, &layout, builder)?;
    let sprites =
        slices::apply(&slices, frames, &layout.timeline).map_err(|cause| builder.error(None, cause))?;
    Ok(sprites.into_iter().map(|sprite| sprite.frame).collect())
}

fn add_clips(tags: &[Tag], frames: &[Frame], layout: &Layout, builder: &mut Builder<'_>) -> Result<()> {
    let first_position = builder.frame_count();
    // Aseprite gives every frame a duration, and TexturePacker gives none.
    let is_timed = frames.iter().all(|frame| frame.seconds.is_some());
    if is_timed && has_split_layers(frames) {
        let cause = "its layers are split, so its clips and slices do not fit; export without Split Layers";
        builder.art.warn("frames", cause);
    }
    let has_usable_tag = layout.spans.iter().any(Option::is_some);
    if !has_usable_tag && frames.len() > 1 && is_timed {
        let positions = layout.order.iter().map(|position| first_position + position);
        builder.clips.push(SheetClip::new(builder.stem(), positions.collect()));
    }

    let mut frames_left = limits::CLIP_FRAMES;
    for (tag, span) in tags.iter().zip(&layout.spans) {
        let Some(span) = span.clone() else { continue };
        let positions = Vec::from_iter(layout.order[span].iter().map(|position| first_position + position));
        let result = tag.clip(&positions, &mut frames_left);
        let clip = result.map_err(|cause| builder.error(Some(&tag.element()), cause))?;
        builder.clips.push(clip);
    }
    Ok(())
}

fn parse_tags(values: &[Value], builder: &Builder<'_>) -> Result<Vec<Tag>> {
    let mut tags = Vec::new();
    for (number, value) in values.iter().enumerate() {
        let name = Tag::name_or_number(&value.text("name").unwrap_or_default(), number);
        let element = format!("tag {name}");
        tags.push(parse_tag(name, value).map_err(|cause| builder.error(Some(&element), cause))?);
    }
    Ok(tags)
}

fn parse_tag(name: String, tag: &Value) -> Result<Tag, String> {
    let from = tag.number("from")?;
    let to = tag.number("to")?;
    if from < 0.0 || to < from {
        return Err(format!("it runs from frame {from} to {to}, but frames count upwards from 0"));
    }
    let direction = tag.text("direction").unwrap_or_default().to_lowercase().replace(['-', '_', ' '], "");
    if !matches!(&*direction, "" | "forward" | "reverse" | "pingpong" | "pingpongreverse") {
        return Err(format!(
            "the direction `{direction}` is not forward, reverse, pingpong or pingpong_reverse"
        ));
    }
    Ok(Tag {
        name,
        first: from as usize,
        last: to as usize,
        is_reversed: direction.ends_with("reverse"),
        is_ping_pong: direction.starts_with("pingpong"),
        repeats: tag.optional("repeat")?.unwrap_or(0.0) as u16,
    })
}

fn parse_slices(values: &[Value], builder: &Builder<'_>) -> Result<Vec<Slice>> {
    let mut slices = Vec::new();
    for (number, value) in values.iter().enumerate() {
        let name = value.text("name").unwrap_or_else(|| format!("slice_{number}"));
        let result: Result<Vec<SliceKey>, String> =
            list(&value["keys"]).iter().map(parse_slice_key).collect();
        let keys = result.map_err(|cause| builder.error(Some(&format!("slice {name}")), cause))?;
        slices.push(Slice::new(name, keys));
    }
    Ok(slices)
}

fn parse_slice_key(key: &Value) -> Result<SliceKey, String> {
    Ok(SliceKey {
        frame: key.optional("frame")?.unwrap_or(0.0) as usize,
        bounds: parse_rect(&key["bounds"])?,
        center: if key["center"].is_object() { Some(parse_rect(&key["center"])?) } else { None },
        pivot: key["pivot"].optional_pair(["x", "y"])?,
    })
}
