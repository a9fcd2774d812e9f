//! Reads Aseprite's own files as frames, clips and slices.

use std::collections::{HashMap, HashSet};

use aseprite_loader::binary::chunks::slice::{SliceChunk, SliceKey as StoredKey};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag as StoredTag};
use glam::{IVec2, UVec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Error, Result};
use spritekiln_files::internal::Description;
use spritekiln_files::limits;

use super::plain_image;
use crate::aseprite::{Document, Fault, Painter};
use crate::sheet::builder::Builder;
use crate::sheet::frame::{Frame, SheetClip};
use crate::sheet::slices::{self, Slice, SliceKey, SliceSprite, TimedFrame};
use crate::sheet::tags::Tag;

pub(super) fn read(bytes: &[u8], description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let error = |fault: Fault| Error::file(description.file, fault.element.as_deref(), fault.cause);
    let document = Document::parse(bytes).map_err(error)?;
    let frame_count = if builder.options.cuts_image() { 1 } else { document.frames.len() };
    let painter = Painter::new(&document, frame_count, &mut builder.art, &mut builder.pixels_used, &mut 0)
        .map_err(error)?;
    if builder.options.cuts_image() {
        if document.frames.len() > 1 {
            builder.art.warn("animation", "only its first frame is cut into cels");
        }
        return plain_image::cut(painter.draw(0).map_err(error)?.into(), description, builder);
    }

    let mut frames = frames(&document, &builder.stem());
    add_clips(&document, builder)?;
    let slice_sprites = apply_slices(&document, &mut frames, builder)?;
    check_pixels(&frames, &slice_sprites).map_err(|cause| builder.error(None, cause))?;
    // The slices come after all the frames, so the images that they are cut from are kept until then.
    let sliced: HashSet<usize> = slice_sprites.iter().map(|sprite| sprite.position).collect();
    let mut kept = HashMap::new();
    for (position, frame) in frames.into_iter().enumerate() {
        let image = painter.draw(position).map_err(error)?;
        let mut cutter = builder.prepare_image(image.into(), description)?;
        builder.add(frame, &mut cutter)?;
        if sliced.contains(&position) {
            kept.insert(position, cutter);
        }
    }
    for SliceSprite { position, frame } in slice_sprites {
        if let Some(cutter) = kept.get_mut(&position) {
            builder.add(frame, cutter)?;
        }
    }
    Ok(())
}

/// The builder checks this too, but only once the frames have been drawn.
fn check_pixels(frames: &[Frame], slice_sprites: &[SliceSprite]) -> Result<(), String> {
    let sprites = frames.iter().chain(slice_sprites.iter().map(|sprite| &sprite.frame));
    if sprites.map(|frame| frame.area.area()).sum::<u64>() > limits::FRAME_PIXELS {
        return Err(format!("its frames and slices are past the limit of {} pixels", limits::FRAME_PIXELS));
    }
    Ok(())
}

/// The frames are named as those of any other image are.
fn frames(document: &Document<'_>, stem: &str) -> Vec<Frame> {
    let area = PixelRect::new(IVec2::ZERO, document.size());
    let mut frames = Vec::new();
    for (number, stored) in document.frames.iter().enumerate() {
        let name = if document.frames.len() == 1 { stem.to_owned() } else { format!("{stem}_{number}") };
        let seconds = Some(f32::from(stored.milliseconds) / 1000.0);
        frames.push(Frame { seconds, ..Frame::new(name, area) });
    }
    frames
}

fn add_clips(document: &Document<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let positions = Vec::from_iter(0..document.frames.len());
    let mut frames_left = limits::CLIP_FRAMES;
    for (number, stored) in document.tags.iter().enumerate() {
        let tag = tag(stored, number);
        if let AnimationDirection::Unknown(_) = stored.animation_direction {
            builder.art.warn(tag.element(), "its direction is not known, so it plays forwards");
        }
        if tag.last >= positions.len() {
            let cause =
                format!("it ends past the file's {} frames, so the rest is left out", positions.len());
            builder.art.warn(tag.element(), cause);
        }
        if tag.first < positions.len() {
            let result = tag.clip(&positions[tag.first..positions.len().min(tag.last + 1)], &mut frames_left);
            let clip = result.map_err(|cause| builder.error(Some(&tag.element()), cause))?;
            builder.clips.push(clip);
        }
    }
    if builder.clips.is_empty() && positions.len() > 1 {
        builder.clips.push(SheetClip::new(builder.stem(), positions));
    }
    Ok(())
}

fn tag(stored: &StoredTag<'_>, number: usize) -> Tag {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    Tag {
        name: Tag::name_or_number(stored.name, number),
        first: usize::from(*stored.frames.start()),
        last: usize::from(*stored.frames.end()),
        is_reversed: matches!(stored.animation_direction, Reverse | PingPongReverse),
        is_ping_pong: matches!(stored.animation_direction, PingPong | PingPongReverse),
        repeats: stored.animation_repeat,
    }
}

fn apply_slices(
    document: &Document<'_>,
    frames: &mut [Frame],
    builder: &Builder<'_>,
) -> Result<Vec<SliceSprite>> {
    let mut slices = Vec::new();
    for SliceChunk { name, slice_keys, .. } in &document.slices {
        let result: Result<Vec<SliceKey>, String> = slice_keys.iter().map(slice_key).collect();
        let keys = result.map_err(|cause| builder.error(Some(&format!("slice {name}")), cause))?;
        slices.push(Slice::new((*name).to_owned(), keys));
    }
    let timeline = Vec::from_iter((0..frames.len()).map(|time| TimedFrame { time, position: time }));
    slices::apply(&slices, frames, &timeline).map_err(|cause| builder.error(None, cause))
}

fn slice_key(key: &StoredKey) -> Result<SliceKey, String> {
    let center = key.nine_patch.map(|center| rect([center.x, center.y], [center.width, center.height]));
    let pivot = key.pivot.map(|pivot| rect([pivot.x, pivot.y], [0, 0]));
    Ok(SliceKey {
        frame: key.frame_number as usize,
        bounds: rect([key.x, key.y], [key.width, key.height])?,
        center: center.transpose()?,
        pivot: pivot.transpose()?.map(|pivot| pivot.min.as_vec2()),
    })
}

fn rect(corner: [i32; 2], size: [u32; 2]) -> Result<PixelRect, String> {
    if corner.map(i32::unsigned_abs).into_iter().chain(size).any(|number| number > limits::SHEET_NUMBER) {
        return Err(format!("a number in it is past the limit of {}", limits::SHEET_NUMBER));
    }
    Ok(PixelRect::new(IVec2::from(corner), UVec2::from(size)))
}
