//! Aseprite's tags and slices.

use glam::{IVec2, Vec2};
use serde_json::Value;
use spritekiln_core::Result;
use spritekiln_core::internal::PixelRect;
use spritekiln_files::internal::Record;
use spritekiln_files::limits;

use super::builder::{Builder, Frame, Sequence};
use super::json::rect;
use crate::json::list;
use crate::naming::{Role, frame_number, role, without_extension};

/// Adds the clips, puts markers on the frames, and returns the slices that are sprites of their own.
pub(super) fn read(meta: &Value, frames: &mut [Frame], builder: &mut Builder<'_>) -> Result<Vec<Frame>> {
    let (order, tags, slices) = (timeline(frames), list(&meta["frameTags"]), list(&meta["slices"]));
    if slices.len().saturating_mul(order.len()) > limits::CLIP_FRAMES {
        return Err(builder.error(
            None,
            format!("its slices times its frames are past the limit of {}", limits::CLIP_FRAMES),
        ));
    }
    let positions: Vec<usize> = order.iter().map(|frame| builder.len() + frame).collect();
    // An export of some of the frames still lists every tag, with the numbers of the whole timeline.
    let fits = |tag: &Value| tag.number("to").map_or(true, |to| to < order.len() as f32);
    let is_timed = frames.iter().all(|frame| frame.seconds.is_some());
    if is_timed && has_split_layers(frames) {
        builder.art.warn(
            "frames",
            "its layers are split, so its clips and slices do not fit; export without Split Layers",
        );
    }
    if !tags.iter().any(fits) && frames.len() > 1 && is_timed {
        builder.sequences.push(Sequence::new(builder.stem(), positions.clone()));
    }
    let mut room = limits::CLIP_FRAMES;
    for (tag, number) in tags.iter().zip(0..) {
        let name =
            tag.text("name").filter(|name| !name.is_empty()).unwrap_or_else(|| format!("tag_{number}"));
        if !fits(tag) {
            let cause = format!(
                "it ends past the sheet's {} frames, so there is no such clip; unless all frames were exported, other tags may be shifted",
                order.len()
            );
            builder.art.warn(format!("tag {name}"), cause);
            continue;
        }
        let sequence = sequence(&name, tag, &positions, &mut room);
        builder.sequences.push(sequence.map_err(|cause| builder.error(Some(&format!("tag {name}")), cause))?);
    }

    let mut sprites = Vec::new();
    let has_pivot = |slice: &&Value| list(&slice["keys"]).iter().any(|key| key["pivot"].is_object());
    let has_one_pivot = slices.iter().filter(has_pivot).count() == 1;
    for (slice, number) in slices.iter().zip(0..) {
        let name = slice.text("name").unwrap_or_else(|| format!("slice_{number}"));
        let keys = list(&slice["keys"]).iter().map(Key::new).collect::<Result<Vec<Key>, String>>();
        let mut keys = keys.map_err(|cause| builder.error(Some(&format!("slice {name}")), cause))?;
        keys.sort_by_key(|key| key.frame);
        for (time, &position) in order.iter().enumerate() {
            // A key lasts until the next one, and an empty one hides the slice.
            let current = keys[..keys.partition_point(|key| key.frame <= time)].last();
            if let Some(key) = current.filter(|key| !key.bounds.is_empty()) {
                key.mark(&name, &mut frames[position], has_one_pivot);
            }
        }
        let first = keys.iter().find(|key| !key.bounds.is_empty() && key.frame < order.len());
        sprites.extend(
            first.filter(|_| role(&name) == Role::Art).map(|key| key.sprite(name, &frames[order[key.frame]])),
        );
    }
    Ok(sprites)
}

/// They are named `hero (body) 0`, `hero (hat) 0` and so on.
fn has_split_layers(frames: &[Frame]) -> bool {
    let mut layers =
        frames.iter().filter_map(|frame| Some(frame.name.rsplit_once(") ")?.0.rsplit_once(" (")?.1));
    layers.next().is_some_and(|first| layers.any(|layer| layer != first))
}

/// The frames in order of time. If their names number them all, that holds even after a tool has sorted the keys.
fn timeline(frames: &[Frame]) -> Vec<usize> {
    let number = |frame: &Frame| {
        let name = without_extension(&frame.name);
        frame_number(name).map(|(_, number)| number).or(name.parse().ok())
    };
    let mut numbered: Vec<(Option<u64>, usize)> = frames.iter().map(number).zip(0..).collect();
    numbered.sort_unstable();
    let first = numbered.first().and_then(|(number, _)| *number).unwrap_or(0).min(1);
    let is_whole = numbered.iter().zip(first..).all(|((number, _), expected)| *number == Some(expected));
    if is_whole {
        numbered.into_iter().map(|(_, position)| position).collect()
    } else {
        (0..frames.len()).collect()
    }
}

fn sequence(name: &str, tag: &Value, positions: &[usize], room: &mut usize) -> Result<Sequence, String> {
    let (from, to) = (tag.number("from")?, tag.number("to")?);
    let span = positions.get(from as usize..=to as usize).filter(|_| 0.0 <= from && from <= to);
    let span = span.ok_or_else(|| {
        format!("it runs from frame {from} to {to}, but the sheet has {} frames", positions.len())
    })?;
    let direction = tag.text("direction").unwrap_or_default().to_lowercase().replace(['-', '_', ' '], "");
    let (is_reversed, is_ping_pong) = match &*direction {
        "" | "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpongreverse" => (true, true),
        _ => {
            return Err(format!(
                "the direction `{direction}` is not forward, reverse, pingpong or pingpong_reverse"
            ));
        }
    };
    let plays = tag.optional("repeat")?.unwrap_or(0.0) as u16;
    // Aseprite counts each way of a ping-pong as one repeat.
    let ways = if is_ping_pong { usize::from(plays.max(1)) } else { 1 };
    *room = room
        .checked_sub(span.len().saturating_mul(ways))
        .ok_or_else(|| format!("the clips have more than the limit of {} frames", limits::CLIP_FRAMES))?;
    let (mut way, mut frames) = (span.to_vec(), Vec::new());
    if is_reversed {
        way.reverse();
    }
    for number in 0..ways {
        frames.extend(&way[usize::from(number > 0)..]);
        way.reverse();
    }
    let (is_ping_pong, plays) = (is_ping_pong && plays == 0, if is_ping_pong { plays.min(1) } else { plays });
    Ok(Sequence { is_ping_pong, plays, ..Sequence::new(name.to_owned(), frames) })
}

/// A slice from one frame on. `center` and `pivot` are from the top left of `bounds`.
struct Key {
    frame: usize,
    bounds: PixelRect,
    center: Option<PixelRect>,
    pivot: Option<Vec2>,
}

impl Key {
    fn new(key: &Value) -> Result<Self, String> {
        Ok(Self {
            frame: key.optional("frame")?.unwrap_or(0.0) as usize,
            bounds: rect(&key["bounds"])?,
            center: key["center"].is_object().then(|| rect(&key["center"])).transpose()?,
            pivot: key["pivot"].optional_pair(["x", "y"])?,
        })
    }

    fn mark(&self, name: &str, frame: &mut Frame, is_only_pivot: bool) {
        let bounds = self.bounds.to_rect();
        let pivot = self.pivot.map(|pivot| bounds.min + pivot);
        match role(name) {
            Role::Pivot => frame.pivot = pivot.or(Some(bounds.center())),
            Role::Point => return frame.points.push((name.to_owned(), pivot.unwrap_or(bounds.center()))),
            Role::Hitbox => frame.hit_boxes.push((name.to_owned(), bounds)),
            Role::Art => {}
        }
        frame.pivot = frame.pivot.or(pivot.filter(|_| is_only_pivot));
    }

    fn sprite(&self, name: String, frame: &Frame) -> Frame {
        let stored =
            if frame.is_rotated { glam::Vec2Swizzles::yx(frame.area.size()) } else { frame.area.size() };
        let part = PixelRect::new(frame.trim, stored).intersection(self.bounds);
        let PixelRect { min, max } = part.translated(-frame.trim);
        let turned = PixelRect {
            min: IVec2::new(stored.y as i32 - max.y, min.x),
            max: IVec2::new(stored.y as i32 - min.y, max.x),
        };
        let area = if frame.is_rotated { turned } else { PixelRect { min, max } };
        Frame {
            is_rotated: frame.is_rotated,
            trim: part.min - self.bounds.min,
            size: self.bounds.size(),
            pivot: self.pivot,
            center: self.center.map(PixelRect::to_rect),
            ..Frame::whole(name, area.translated(frame.area.min))
        }
    }
}
