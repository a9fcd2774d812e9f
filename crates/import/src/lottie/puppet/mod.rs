//! Sketches a Lottie animation as a puppet.
//!
//! Each layer is a bone, and so is each group of shapes that moves. What cannot be taken apart, such as a masked layer,
//! is one piece of art. The keyframes alone tell when a piece of art changes.

mod changes;
mod curves;
mod layer_art;
mod layers;
mod shape_changes;
mod shapes;

use std::sync::Arc;

use glam::Vec2;
use spritekiln_animate::internal::{Bone, InnerTime, LocalTransform};
use spritekiln_core::Result;
use spritekiln_movie::lottie::{Animation, ROOT_COMPOSITION};

use self::layer_art::{LayersArt, Production};
use self::layers::LayerSketcher;
use super::timelines::Framing;
use crate::animation::{ArtBuilder, TimelineInfo};
use crate::puppet::ROOT_BONE;

/// `identity` tells this animation from the others of its file.
pub(super) fn add_puppets(
    animation: Arc<Animation>,
    identity: u64,
    framing: Framing,
    timeline: TimelineInfo,
    builder: &mut ArtBuilder,
) -> Result<()> {
    let placing = LocalTransform {
        scale: Vec2::splat(framing.scale),
        anchor: framing.pivot,
        ..LocalTransform::IDENTITY
    };
    let root = Bone {
        period: Some(animation.length()),
        motion: placing.into(),
        inner_time: InnerTime::Shifted { start: -animation.in_point, stretch: 1.0 },
        clip: Some(animation.bounds),
        ..Bone::default()
    };
    let timeline =
        TimelineInfo { bounds: Some(animation.bounds.transformed(placing.to_affine())), ..timeline };
    let whole_clip = root.clip;
    let production = Arc::new(Production::new(animation, identity));
    let whole = || LayersArt {
        production: production.clone(),
        composition: ROOT_COMPOSITION,
        top: 0,
        clip: whole_clip,
    };
    builder.add_puppets(&timeline, root, whole(), |sketch| {
        let mut sketcher = LayerSketcher::new(&production, framing.takes_pivot);
        let whole = whole().into_sketch(timeline.name.as_str().into(), ROOT_BONE);
        sketcher.sketch_whole_composition(ROOT_COMPOSITION, whole, true, sketch).map(|group| vec![group])
    })
}
