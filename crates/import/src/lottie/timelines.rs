//! Adds the animations of a file to its art, each as a timeline whose labels are the animation's markers.

use glam::Vec2;
use serde_json::Value;
use spritekiln_core::internal::{Node, unknown_name};
use spritekiln_core::{Asset, Result};
use spritekiln_files::internal::Source;

use super::animation::{Animation, ROOT_COMPOSITION};
use super::package::{MANIFEST, Package};
use crate::animation::{
    ArtBuilder, FrameResult, FrameSource, Label, StepCounter, TimelineInfo, clipped_node,
};
use crate::json::{self, list};

/// Adds the animations that `only` names, or all of them. `anchor` is the pivot, as a share of a composition.
pub(super) fn add_animations(
    source: &Source<'_>,
    only: Option<&[String]>,
    anchor: Vec2,
    builder: &mut ArtBuilder,
) -> Result<()> {
    let mut package = Package::open(source).map_err(|error| builder.error(None, error))?;
    let ids = package.animation_ids().map_err(|cause| builder.error(Some(MANIFEST), cause))?;
    let names = if ids.len() == 1 { vec![builder.file_stem()] } else { ids.clone() };
    for wanted in only.unwrap_or_default() {
        if !names.contains(wanted) {
            return Err(builder.error(None, unknown_name(wanted, names.iter().map(String::as_str))));
        }
    }

    for (id, name) in ids.iter().zip(names) {
        if only.is_some_and(|only| !only.contains(&name)) {
            continue;
        }
        let element = package.is_archive().then(|| format!("animation {id}"));
        let root = package.animation_json(id).map_err(|cause| builder.error(element.as_deref(), cause))?;
        let animation = Animation::read(&root, element.as_deref(), &mut package, builder)?;
        let markers = list(&root["markers"]);
        let timeline = TimelineInfo {
            name,
            length: Some(animation.length()),
            frame_rate: animation.frame_rate,
            labels: markers.iter().filter_map(|marker| read_marker(marker, animation.in_point)).collect(),
            bounds: Some(animation.bounds),
            scaling_grid: None,
        };
        let pivot = animation.bounds.size() * anchor;
        builder.add_timeline(&timeline, AnimationFrames { animation, pivot })?;
    }
    Ok(())
}

struct AnimationFrames {
    animation: Animation,
    pivot: Vec2,
}

impl FrameSource for AnimationFrames {
    fn draw(&self, time: f64, steps: &mut StepCounter) -> FrameResult<Node> {
        let animation = &self.animation;
        let looped_time = animation.in_point + time % animation.length();
        let nodes = animation.draw_composition(ROOT_COMPOSITION, looped_time, steps)?;
        clipped_node(nodes, animation.bounds)
    }

    fn add_markers(&self, asset: Asset, _time: f64, _steps: &mut StepCounter) -> FrameResult<Asset> {
        Ok(asset.with_origin(self.pivot))
    }
}

fn read_marker(marker: &Value, in_point: f64) -> Option<Label> {
    let start = marker["tm"].as_f64()? - in_point;
    let duration = marker["dr"].as_f64().unwrap_or(0.0);
    Some(Label { name: marker_name(marker["cm"].as_str()?), span: start..start + duration })
}

/// A marker's comment can hold more than its name, as JSON or as lines of `key: value`.
fn marker_name(comment: &str) -> String {
    let fields = json::value(comment).unwrap_or_default();
    if let Some(name) = fields["name"].as_str() {
        return name.to_owned();
    }
    match comment.split(['\r', '\n']).find_map(|line| line.strip_prefix("name:")) {
        Some(name) => name.trim().to_owned(),
        None => comment.to_owned(),
    }
}
