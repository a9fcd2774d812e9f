//! Makes markers and sprites of Aseprite's slices, whether they come from its JSON or from its own files.

use glam::{IVec2, Vec2, Vec2Swizzles};
use spritekiln_core::internal::PixelRect;
use spritekiln_files::limits;
use spritekiln_movie::Role;

use super::frame::Frame;
use crate::naming::role;

pub(super) struct Slice {
    name: String,
    /// In order of time.
    keys: Vec<SliceKey>,
}

/// A frame of a sheet, and the frame of the Aseprite file that it shows.
#[derive(Clone, Copy)]
pub(super) struct TimedFrame {
    pub time: usize,
    pub position: usize,
}

/// A slice that is a sprite of its own.
pub(super) struct SliceSprite {
    /// The position of the frame that it is cut from.
    pub position: usize,
    pub frame: Frame,
}

/// Puts the slices that are markers on the frames, and returns the others. `timeline` is in order of time.
pub(super) fn apply(
    slices: &[Slice],
    frames: &mut [Frame],
    timeline: &[TimedFrame],
) -> Result<Vec<SliceSprite>, String> {
    if slices.len().saturating_mul(timeline.len()) > limits::CLIP_FRAMES {
        return Err(format!("its slices times its frames are past the limit of {}", limits::CLIP_FRAMES));
    }
    // Each frame has its own copy of a marker's name.
    let marker_names = slices.iter().filter(|slice| role(&slice.name) != Role::Art).map(|slice| &slice.name);
    let name_bytes: u64 = marker_names.map(|name| name.len() as u64).sum();
    if name_bytes * timeline.len() as u64 > limits::INFLATED_BYTES {
        let limit = limits::INFLATED_BYTES >> 20;
        return Err(format!("the names of its slices times its frames are past the limit of {limit} MiB"));
    }

    let has_one_pivot = slices.iter().filter(|slice| slice.has_pivot()).count() == 1;
    let mut sprites = Vec::new();
    for slice in slices {
        let role = role(&slice.name);
        let mut is_sprite_wanted = role == Role::Art;
        for &TimedFrame { time, position } in timeline {
            let Some(key) = slice.visible_key(time) else { continue };
            let frame = &mut frames[position];
            key.add_marker(&slice.name, role, frame);
            // If only one slice has a pivot, the frames take it, unless that slice marks a point.
            if has_one_pivot && role != Role::Point {
                frame.pivot = frame.pivot.or(key.pivot_in_frame());
            }
            if is_sprite_wanted {
                sprites.push(SliceSprite { position, frame: key.cut_from(frame, slice.name.clone()) });
                is_sprite_wanted = false;
            }
        }
    }
    Ok(sprites)
}

impl Slice {
    pub fn new(name: String, mut keys: Vec<SliceKey>) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self { name, keys }
    }

    fn has_pivot(&self) -> bool {
        self.keys.iter().any(|key| key.pivot.is_some())
    }

    /// The key that holds at a time. A key lasts until the next one, and an empty key hides the slice.
    fn visible_key(&self, time: usize) -> Option<&SliceKey> {
        let started = self.keys.partition_point(|key| key.frame <= time);
        self.keys[..started].last().filter(|key| !key.bounds.is_empty())
    }
}

/// The state of a slice from one frame on. `center` and `pivot` are from the top left of `bounds`.
pub(super) struct SliceKey {
    pub frame: usize,
    pub bounds: PixelRect,
    pub center: Option<PixelRect>,
    pub pivot: Option<Vec2>,
}

impl SliceKey {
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
