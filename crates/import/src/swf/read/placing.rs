//! Applies the tags that place instances on a timeline.

use spritekiln_movie::swf::{Instance, Timeline};
use swf::{ButtonRecord, PlaceObject, PlaceObjectAction};

use super::filters::to_filter;
use super::records::{to_affine, to_blend_mode, to_color, to_color_transform};
use crate::naming::role;
use crate::puppet::hash_of;

fn set_filters(instance: &mut Instance, filters: Vec<swf::Filter>) {
    // Filters hold floats, which cannot be hashed.
    instance.filters_hash = if filters.is_empty() { 0 } else { hash_of(format!("{filters:?}")) };
    instance.filters = filters.iter().map(to_filter).collect();
}

/// Takes the fields that a `PlaceObject` tag sets, and keeps the others.
fn update_instance(instance: &mut Instance, name: Option<String>, place: PlaceObject<'_>) {
    if let Some(name) = name {
        instance.role = role(&name);
        instance.name = Some(name.into());
    }
    if let Some(matrix) = &place.matrix {
        instance.transform = to_affine(matrix);
    }
    if let Some(color_transform) = &place.color_transform {
        instance.color_transform = to_color_transform(color_transform);
    }
    if let Some(ratio) = place.ratio {
        instance.ratio = f32::from(ratio) / f32::from(u16::MAX);
    }
    if let Some(clip_depth) = place.clip_depth {
        instance.clip_depth = (clip_depth > 0).then_some(clip_depth);
    }
    if let Some(filters) = place.filters {
        set_filters(instance, filters);
    }
    if let Some(blend_mode) = place.blend_mode {
        instance.blend_mode = to_blend_mode(blend_mode);
    }
    if let Some(color) = place.background_color {
        // Alpha only says whether there is a background.
        instance.background = (color.a > 0).then(|| to_color(swf::Color { a: u8::MAX, ..color }));
    }
    if let Some(is_visible) = place.is_visible {
        instance.is_hidden = !is_visible;
    }
}

/// Applies a `PlaceObject` tag. `name` is the tag's instance name, decoded.
pub(super) fn place_instance(timeline: &mut Timeline, name: Option<String>, place: PlaceObject<'_>) {
    let depth = place.depth;
    let last_keyframe = timeline.depths.get(&depth).and_then(|keyframes| keyframes.last());
    let current = last_keyframe.and_then(|keyframe| keyframe.instance.clone());
    let placed_frame = timeline.frame_count;
    let mut instance = match (place.action, current) {
        (PlaceObjectAction::Modify, Some(current)) => current,
        (PlaceObjectAction::Replace(character), Some(current)) if current.character == character => current,
        (PlaceObjectAction::Replace(character), Some(current)) => {
            Instance { character, placed_frame, ..current }
        }
        (PlaceObjectAction::Place(character) | PlaceObjectAction::Replace(character), _) => {
            Instance { character, placed_frame, ..Instance::default() }
        }
        _ => return,
    };
    update_instance(&mut instance, name, place);
    timeline.set(depth, Some(instance));
}

pub(super) fn place_button_record(timeline: &mut Timeline, record: ButtonRecord) {
    let mut instance = Instance {
        character: record.id,
        transform: to_affine(&record.matrix),
        color_transform: to_color_transform(&record.color_transform),
        blend_mode: to_blend_mode(record.blend_mode),
        ..Instance::default()
    };
    set_filters(&mut instance, record.filters);
    timeline.set(record.depth, Some(instance));
}
