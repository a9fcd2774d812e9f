//! Reads the layers of a composition.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;
use spritekiln_core::Color;
use spritekiln_core::internal::MaskKind;
use spritekiln_movie::Role;
use spritekiln_movie::lottie::{Content, Layer, Precomposition, TrackMatte};

use super::animation::{Asset, Resources};
use super::effects::read_effects;
use super::mask::read_mask;
use super::reader::Reader;
use super::shapes::read_elements;
use super::text::read_text;
use super::transform::read_transform;
use super::values::{integer, is_set, size};
use crate::animation::{ArtBuilder, find_cycles};
use crate::json::list;
use crate::naming::role;

// The layer types, as `ty` gives them.
const PRECOMPOSITION_LAYER: i64 = 0;
const SOLID_LAYER: i64 = 1;
const IMAGE_LAYER: i64 = 2;
const NULL_LAYER: i64 = 3;
const SHAPE_LAYER: i64 = 4;
const TEXT_LAYER: i64 = 5;
const AUDIO_LAYER: i64 = 6;

/// Time is divided by the time stretch, so a stretch nearer to 0 than this is ignored.
const MIN_TIME_STRETCH: f64 = 1e-6;

/// For each `ind` that layers refer to, the index of the first layer that has it.
type LayerIndices = HashMap<i64, usize>;

pub(super) fn read_layers<'a>(
    json: &'a [Value],
    resources: &mut Resources<'_>,
    reader: &mut Reader<'a>,
) -> Vec<Layer> {
    let mut indices = LayerIndices::new();
    for (index, layer) in json.iter().enumerate() {
        if let Some(id) = integer(&layer["ind"]) {
            indices.entry(id).or_insert(index);
        }
    }
    let mut layers = Vec::new();
    for (index, layer) in json.iter().enumerate() {
        reader.layer.json = layer;
        layers.push(read_layer(layer, index, &indices, resources, reader));
    }
    break_parent_cycles(&mut layers, reader.builder);
    break_matte_cycles(&mut layers, reader.builder);
    layers
}

fn read_layer(
    json: &Value,
    index: usize,
    indices: &LayerIndices,
    resources: &mut Resources<'_>,
    reader: &mut Reader<'_>,
) -> Layer {
    let name = match json["nm"].as_str() {
        Some(name) => format!("layer {name}"),
        None => format!("layer {}", index + 1),
    };
    reader.layer_name.clone_from(&name);

    let parent = find_layer(&json["parent"], "parent", indices, reader);
    // A layer that names no matte parent uses the layer above it.
    let matte_layer = find_layer(&json["tp"], "matte", indices, reader).or(index.checked_sub(1));
    let matte = matte_layer.zip(matte_kind(&json["tt"])).map(|(layer, kind)| TrackMatte { layer, kind });
    let effects = read_effects(json, reader);
    let content = read_content(json, resources, reader);
    let mut transform = read_transform(&json["ks"], reader);
    transform.auto_orient = is_set(&json["ao"]);
    let mut masks = Vec::new();
    for mask in list(&json["masksProperties"]) {
        masks.extend(read_mask(mask, reader));
    }
    let blend = reader.blend(json);

    let is_hidden = is_set(&json["hd"]);
    let is_matte = is_set(&json["td"]);
    let own_name = json["nm"].as_str().map(str::trim).filter(|name| !name.is_empty());
    let role = own_name.filter(|_| !reader.ignores_names).map_or(Role::Art, role);
    if role == Role::Hitbox && matches!(content, Content::Null) {
        reader.warn("a hit box with no area is ignored");
    }
    Layer {
        name,
        own_name: own_name.map(Arc::from),
        role,
        content,
        frames: frames_of(json),
        transform,
        parent,
        matte,
        is_visible: !is_hidden && !is_matte && role == Role::Art,
        masks,
        effects,
        blend,
    }
}

/// The frames from a layer's in point to its out point.
pub(super) fn frames_of(layer: &Value) -> Range<f64> {
    layer["ip"].as_f64().unwrap_or(f64::MIN)..layer["op"].as_f64().unwrap_or(f64::MAX)
}

pub(super) fn time_stretch_of(layer: &Value) -> f64 {
    layer["sr"].as_f64().filter(|stretch| stretch.abs() > MIN_TIME_STRETCH).unwrap_or(1.0)
}

/// Follows a reference to another layer. `role` is what the warning calls that layer if it is missing.
fn find_layer(
    reference: &Value,
    role: &str,
    indices: &LayerIndices,
    reader: &mut Reader<'_>,
) -> Option<usize> {
    let index = indices.get(&integer(reference)?).copied();
    if index.is_none() {
        reader.warn(format!("its {role}, layer {reference}, is not there"));
    }
    index
}

fn matte_kind(matte_mode: &Value) -> Option<MaskKind> {
    match integer(matte_mode)? {
        1 => Some(MaskKind::Alpha),
        2 => Some(MaskKind::InverseAlpha),
        3 => Some(MaskKind::Luminance),
        4 => Some(MaskKind::InverseLuminance),
        _ => None,
    }
}

fn read_content(layer: &Value, resources: &mut Resources<'_>, reader: &mut Reader<'_>) -> Content {
    let asset = resources.assets.get(&layer["refId"].to_string());
    match (integer(&layer["ty"]), asset) {
        (Some(PRECOMPOSITION_LAYER), Some(&Asset::Precomposition(composition))) => {
            Content::Precomposition(read_precomposition(layer, composition, reader))
        }
        (Some(IMAGE_LAYER), Some(Asset::Image(image))) => Content::Image(image.clone()),
        (Some(IMAGE_LAYER), Some(Asset::BrokenImage)) | (Some(NULL_LAYER), _) => Content::Null,
        (Some(PRECOMPOSITION_LAYER | IMAGE_LAYER), _) => {
            leave_out(format!("its asset, {}, is not there", layer["refId"]), reader)
        }
        (Some(SOLID_LAYER), _) => match read_solid(layer) {
            Some(solid) => solid,
            None => leave_out("a solid with no size, or no colour of the form #rrggbb, is left out", reader),
        },
        (Some(SHAPE_LAYER), _) => Content::Shapes(read_elements(&layer["shapes"], reader)),
        (Some(TEXT_LAYER), _) => Content::Text(Box::new(read_text(layer, &mut resources.typefaces, reader))),
        (Some(AUDIO_LAYER), _) => leave_out("sound is not played", reader),
        _ => leave_out(format!("a layer of type {} is left out", layer["ty"]), reader),
    }
}

fn leave_out(cause: impl Into<String>, reader: &mut Reader<'_>) -> Content {
    reader.warn(cause);
    Content::Null
}

fn read_solid(layer: &Value) -> Option<Content> {
    let digits = layer["sc"].as_str()?.trim_start_matches('#').get(.."rrggbb".len())?;
    let color = Color::hex(u32::from_str_radix(digits, 16).ok()?);
    Some(Content::Solid { color, size: size(&layer["sw"], &layer["sh"])? })
}

fn read_precomposition(layer: &Value, composition: usize, reader: &mut Reader<'_>) -> Precomposition {
    let time_remap = if layer["tm"].is_object() { Some(reader.property(&layer["tm"])) } else { None };
    Precomposition {
        composition,
        size: size(&layer["w"], &layer["h"]),
        start_time: layer["st"].as_f64().unwrap_or(0.0),
        time_stretch: time_stretch_of(layer),
        time_remap,
    }
}

fn break_parent_cycles(layers: &mut [Layer], builder: &mut ArtBuilder) {
    let cycles = find_cycles(0..layers.len(), |index| Vec::from_iter(layers[index].parent));
    for (index, _) in cycles.back_edges {
        builder.warn(&layers[index].name, "it is its own ancestor, so its parent is ignored");
        layers[index].parent = None;
    }
}

fn break_matte_cycles(layers: &mut [Layer], builder: &mut ArtBuilder) {
    let cycles =
        find_cycles(0..layers.len(), |index| Vec::from_iter(layers[index].matte.map(|matte| matte.layer)));
    for (index, _) in cycles.back_edges {
        builder.warn(&layers[index].name, "its mattes lead back to it, so its matte is ignored");
        layers[index].matte = None;
    }
}
