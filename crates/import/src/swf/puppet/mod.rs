//! Sketches a symbol or the stage as a puppet.
//!
//! Each stay of an instance at a depth is a bone. What cannot be taken apart, such as an instance with a filter or the
//! depths under a mask, is one piece of art.

mod art;
mod cast;
mod clips;
mod curves;
mod fixed_sizes;
mod stay;

use std::sync::Arc;

use spritekiln_animate::internal::{Bone, LocalTransform};
use spritekiln_core::Result;
use spritekiln_movie::Role;
use spritekiln_movie::swf::{ALL_DEPTHS, Instance, MAIN_TIMELINE};

use self::art::{DepthsArt, Inherited, StayArt};
pub(super) use self::cast::Cast;
use self::clips::ClipSketcher;
use self::stay::{Shading, Stay};
use crate::animation::{ArtBuilder, TimelineInfo};
use crate::puppet::ROOT_BONE;

pub(super) fn add_stage_puppet(
    cast: &Arc<Cast>,
    timeline: TimelineInfo,
    builder: &mut ArtBuilder,
) -> Result<()> {
    let stage = cast.movie.stage;
    let placing = LocalTransform { anchor: stage.min, ..LocalTransform::IDENTITY };
    let root = Bone { motion: placing.into(), clip: Some(stage), ..Bone::default() };
    let timeline = TimelineInfo { bounds: Some(stage.translated(-stage.min)), ..timeline };
    let inherited = Inherited { is_stage: true, ..Inherited::default() };
    let whole =
        DepthsArt { has_backdrop: true, ..DepthsArt::new(cast, MAIN_TIMELINE, ALL_DEPTHS, inherited) };
    builder.add_puppets(&timeline, root, whole, |sketch| {
        ClipSketcher { cast }.sketch_clip(MAIN_TIMELINE, inherited, ROOT_BONE, sketch)
    })
}

pub(super) fn add_symbol_puppet(
    cast: &Arc<Cast>,
    timeline: &TimelineInfo,
    instance: Instance,
    builder: &mut ArtBuilder,
) -> Result<()> {
    // The symbol is the whole puppet, and not a part of it or a mask in it.
    let stay = Arc::new(Stay::alone(Instance {
        name: None,
        role: Role::Art,
        clip_depth: None,
        is_hidden: false,
        ..instance
    }));
    let inherited = Inherited::default();
    let whole = StayArt { is_placed: true, ..StayArt::new(cast, &stay, Shading::Baked, inherited) };
    builder.add_puppets(timeline, Bone::default(), whole, |sketch| {
        ClipSketcher { cast }.sketch_stay(&stay, inherited, ROOT_BONE, sketch)
    })
}
