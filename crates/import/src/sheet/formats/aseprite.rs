//! Reads what Aseprite adds to TexturePacker's JSON: tags, which are clips, and slices, which are markers or sprites.

use glam::{IVec2, Vec2, Vec2Swizzles};
use serde_json::Value;
use spritekiln_core::Result;
use spritekiln_core::internal::PixelRect;
use spritekiln_files::internal::Record;
use spritekiln_files::limits;

use super::texture_packer::parse_rect;
use crate::json::list;
use crate::naming::{Role, frame_number, role, without_extension};
use crate::sheet::builder::Builder;
use crate::sheet::frame::{Frame, SheetClip};

/// Adds the clips, puts markers on the frames, and returns the slices that are sprites of their own.
/// The caller must add `frames` to the builder next, since the clips refer to the positions that they will get.
pub(super) fn read(meta: &Value, frames: &mut [Frame], builder: &mut Builder<'_>) -> Result<Vec<Frame>> {
    let timeline = timeline(frames);
    let slices = list(&meta["slices"]);
    if slices.len().saturating_mul(timeline.len()) > limits::CLIP_FRAMES {
        let cause = format!("its slices times its frames are past the limit of {}", limits::CLIP_FRAMES);
        return Err(builder.error(None, cause));
    }
    read_tags(list(&meta["frameTags"]), frames, &timeline, builder)?;
    read_slices(slices, frames, &timeline, builder)
}

/// The positions of the frames, in order of time. If the names number the frames from 0 or 1 with no gap, the
/// numbers decide, because a tool may have sorted the file's keys. Otherwise the file's order does.
fn timeline(frames: &[Frame]) -> Vec<usize> {
    let mut numbered: Vec<(Option<u64>, usize)> = frames.iter().map(number_in_name).zip(0..).collect();
    numbered.sort_unstable();
    let first = numbered.first().and_then(|(number, _)| *number).unwrap_or(0).min(1);
    let is_consecutive =
        numbered.iter().zip(first..).all(|((number, _), expected)| *number == Some(expected));
    if is_consecutive {
        numbered.into_iter().map(|(_, position)| position).collect()
    } else {
        (0..frames.len()).collect()
    }
}

fn number_in_name(frame: &Frame) -> Option<u64> {
    let name = without_extension(&frame.name);
    frame_number(name).map(|(_, number)| number).or(name.parse().ok())
}

fn read_tags(tags: &[Value], frames: &[Frame], timeline: &[usize], builder: &mut Builder<'_>) -> Result<()> {
    let positions: Vec<usize> = timeline.iter().map(|frame| builder.frame_count() + frame).collect();
    // Aseprite gives every frame a duration, and TexturePacker gives none.
    let is_timed = frames.iter().all(|frame| frame.seconds.is_some());
    if is_timed && has_split_layers(frames) {
        let cause = "its layers are split, so its clips and slices do not fit; export without Split Layers";
        builder.art.warn("frames", cause);
    }
    let has_usable_tag = tags.iter().any(|tag| !ends_past(tag, timeline.len()));
    if !has_usable_tag && frames.len() > 1 && is_timed {
        builder.clips.push(SheetClip::new(builder.stem(), positions.clone()));
    }

    let mut frames_left = limits::CLIP_FRAMES;
    for (number, tag) in tags.iter().enumerate() {
        let name =
            tag.text("name").filter(|name| !name.is_empty()).unwrap_or_else(|| format!("tag_{number}"));
        let element = format!("tag {name}");
        if ends_past(tag, timeline.len()) {
            let cause = format!(
                "it ends past the sheet's {} frames, so there is no such clip; unless all frames were exported, other tags may be shifted",
                timeline.len()
            );
            builder.art.warn(element, cause);
            continue;
        }
        let result = parse_tag(name, tag, &positions, &mut frames_left);
        let clip = result.map_err(|cause| builder.error(Some(&element), cause))?;
        builder.clips.push(clip);
    }
    Ok(())
}

/// An export of some of the frames still lists every tag, with the frame numbers of the whole timeline.
fn ends_past(tag: &Value, frame_count: usize) -> bool {
    tag.number("to").is_ok_and(|to| to >= frame_count as f32)
}

/// With Split Layers, the frames are named `hero (body) 0`, `hero (hat) 0` and so on.
fn has_split_layers(frames: &[Frame]) -> bool {
    let mut layers = frames.iter().filter_map(layer_in_name);
    let Some(first) = layers.next() else { return false };
    layers.any(|layer| layer != first)
}

fn layer_in_name(frame: &Frame) -> Option<&str> {
    let (before_number, _) = frame.name.rsplit_once(") ")?;
    let (_, layer) = before_number.rsplit_once(" (")?;
    Some(layer)
}

struct Direction {
    is_reversed: bool,
    is_ping_pong: bool,
}

impl Direction {
    fn parse(tag: &Value) -> Result<Self, String> {
        let direction = tag.text("direction").unwrap_or_default().to_lowercase().replace(['-', '_', ' '], "");
        match &*direction {
            "" | "forward" => Ok(Self { is_reversed: false, is_ping_pong: false }),
            "reverse" => Ok(Self { is_reversed: true, is_ping_pong: false }),
            "pingpong" => Ok(Self { is_reversed: false, is_ping_pong: true }),
            "pingpongreverse" => Ok(Self { is_reversed: true, is_ping_pong: true }),
            _ => Err(format!(
                "the direction `{direction}` is not forward, reverse, pingpong or pingpong_reverse"
            )),
        }
    }
}

/// `frames_left` is how many more frames the clips of this sheet may have.
fn parse_tag(
    name: String,
    tag: &Value,
    positions: &[usize],
    frames_left: &mut usize,
) -> Result<SheetClip, String> {
    let from = tag.number("from")?;
    let to = tag.number("to")?;
    let span = match positions.get(from as usize..=to as usize) {
        Some(span) if 0.0 <= from && from <= to => span,
        _ => {
            return Err(format!(
                "it runs from frame {from} to {to}, but the sheet has {} frames",
                positions.len()
            ));
        }
    };
    let direction = Direction::parse(tag)?;
    let repeats = tag.optional("repeat")?.unwrap_or(0.0) as u16;

    // Aseprite counts each sweep of a ping-pong as one repeat, so a finite one is written out and played once.
    let is_finite_ping_pong = direction.is_ping_pong && repeats > 0;
    let sweeps = if is_finite_ping_pong { usize::from(repeats) } else { 1 };
    *frames_left = frames_left
        .checked_sub(span.len().saturating_mul(sweeps))
        .ok_or_else(|| format!("the clips have more than the limit of {} frames", limits::CLIP_FRAMES))?;

    let mut sweep = span.to_vec();
    if direction.is_reversed {
        sweep.reverse();
    }
    let mut frames = sweep.clone();
    for _ in 1..sweeps {
        // The frame at a turn shows once.
        sweep.reverse();
        frames.extend(&sweep[1..]);
    }
    if is_finite_ping_pong {
        Ok(SheetClip { name, frames, is_ping_pong: false, plays: 1 })
    } else {
        Ok(SheetClip { name, frames, is_ping_pong: direction.is_ping_pong, plays: repeats })
    }
}

/// Puts the slices that are markers on the frames, and returns the others as frames of their own.
fn read_slices(
    slices: &[Value],
    frames: &mut [Frame],
    timeline: &[usize],
    builder: &Builder<'_>,
) -> Result<Vec<Frame>> {
    let has_one_pivot = slices.iter().filter(|slice| has_pivot(slice)).count() == 1;
    let mut sprites = Vec::new();
    for (number, slice) in slices.iter().enumerate() {
        let name = slice.text("name").unwrap_or_else(|| format!("slice_{number}"));
        let role = role(&name);
        let result: Result<Vec<SliceKey>, String> =
            list(&slice["keys"]).iter().map(SliceKey::parse).collect();
        let mut keys = result.map_err(|cause| builder.error(Some(&format!("slice {name}")), cause))?;
        keys.sort_by_key(|key| key.frame);

        for (time, &position) in timeline.iter().enumerate() {
            let Some(key) = visible_key(&keys, time) else { continue };
            let frame = &mut frames[position];
            key.add_marker(&name, role, frame);
            // If only one slice has a pivot, the frames take it, unless that slice marks a point.
            if has_one_pivot && role != Role::Point {
                frame.pivot = frame.pivot.or(key.pivot_in_frame());
            }
        }

        let first_visible = keys.iter().find(|key| !key.bounds.is_empty() && key.frame < timeline.len());
        if role == Role::Art
            && let Some(key) = first_visible
        {
            sprites.push(key.cut_from(&frames[timeline[key.frame]], name));
        }
    }
    Ok(sprites)
}

fn has_pivot(slice: &Value) -> bool {
    list(&slice["keys"]).iter().any(|key| key["pivot"].is_object())
}

/// The key that holds at a time. A key lasts until the next one, and an empty key hides the slice.
fn visible_key(keys: &[SliceKey], time: usize) -> Option<&SliceKey> {
    let started = keys.partition_point(|key| key.frame <= time);
    keys[..started].last().filter(|key| !key.bounds.is_empty())
}

/// The state of a slice from one frame on. `center` and `pivot` are from the top left of `bounds`.
struct SliceKey {
    frame: usize,
    bounds: PixelRect,
    center: Option<PixelRect>,
    pivot: Option<Vec2>,
}

impl SliceKey {
    fn parse(key: &Value) -> Result<Self, String> {
        Ok(Self {
            frame: key.optional("frame")?.unwrap_or(0.0) as usize,
            bounds: parse_rect(&key["bounds"])?,
            center: if key["center"].is_object() { Some(parse_rect(&key["center"])?) } else { None },
            pivot: key["pivot"].optional_pair(["x", "y"])?,
        })
    }

    fn pivot_in_frame(&self) -> Option<Vec2> {
        self.pivot.map(|pivot| self.bounds.to_rect().min + pivot)
    }

    fn add_marker(&self, name: &str, role: Role, frame: &mut Frame) {
        let bounds = self.bounds.to_rect();
        let point = self.pivot_in_frame().unwrap_or(bounds.center());
        match role {
            Role::Pivot => frame.pivot = Some(point),
            Role::Point => frame.points.push((name.to_owned(), point)),
            Role::Hitbox => frame.hit_boxes.push((name.to_owned(), bounds)),
            Role::Art => {}
        }
    }

    /// Makes a frame of the part of `frame` that the slice covers.
    fn cut_from(&self, frame: &Frame, name: String) -> Frame {
        let trimmed_size = if frame.is_rotated { frame.area.size().yx() } else { frame.area.size() };
        let covered = PixelRect::new(frame.trim_offset, trimmed_size).intersection(self.bounds);
        let mut area = covered.translated(-frame.trim_offset);
        if frame.is_rotated {
            // The frame is stored a quarter turn clockwise, so the area turns likewise.
            let height = trimmed_size.y as i32;
            area = PixelRect {
                min: IVec2::new(height - area.max.y, area.min.x),
                max: IVec2::new(height - area.min.y, area.max.x),
            };
        }
        Frame {
            is_rotated: frame.is_rotated,
            trim_offset: covered.min - self.bounds.min,
            size: self.bounds.size(),
            pivot: self.pivot,
            center: self.center.map(PixelRect::to_rect),
            ..Frame::new(name, area.translated(frame.area.min))
        }
    }
}
