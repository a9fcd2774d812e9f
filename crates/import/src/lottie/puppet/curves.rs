//! Fits a bone's curves to Lottie's properties, whatever their easings and paths.

use std::collections::HashMap;

use glam::Vec4;
use spritekiln_animate::internal::{Curve, CurveBuilder, LocalTransform, Shade};
use spritekiln_movie::lottie::{Property, Transform};
use spritekiln_movie::{FrameResult, StepCounter, past_the_steps_of_a_file};

use super::changes::Changes;

/// How far a curve may stray: in design units for a place, in radians or as a factor for the rest of a transform, and
/// as a share of full strength for a colour.
const PLACE_TOLERANCE: f32 = 0.01;
const TURN_TOLERANCE: f32 = 1e-4;
const COLOR_TOLERANCE: f32 = 1e-3;
const MOTION_TOLERANCES: LocalTransform = LocalTransform {
    position: glam::Vec2::splat(PLACE_TOLERANCE),
    rotation: TURN_TOLERANCE,
    shear: TURN_TOLERANCE,
    scale: glam::Vec2::splat(TURN_TOLERANCE),
    anchor: glam::Vec2::splat(PLACE_TOLERANCE),
};
/// In frames. It is well under the tolerance with which a layer starts.
const TIME_TOLERANCE: f32 = 2e-4;
/// The steps that fitting one piece of a curve counts as.
const STEPS_PER_PIECE: u64 = 256;

/// The motion and the shade of each transform that has been fitted, by its address. Many layers can show one
/// composition.
#[derive(Default)]
pub(super) struct FittedTransforms(HashMap<usize, [Curve<8>; 2]>);

impl FittedTransforms {
    pub fn get(&mut self, transform: &Transform, steps: &mut StepCounter) -> FrameResult<[Curve<8>; 2]> {
        let address = std::ptr::from_ref(transform).addr();
        if let Some(curves) = self.0.get(&address) {
            return Ok(curves.clone());
        }
        let motion =
            fit_motion(&changes_of(transform.motion_properties()), steps, |time| transform.local_at(time))?;
        let opacity = &transform.opacity;
        let shade = fit_tint([opacity], steps, |time| [1.0, 1.0, 1.0, opacity.fraction(time) as f32])?;
        Ok(self.0.entry(address).or_insert([motion, shade]).clone())
    }
}

/// Changes that move a bone, and so need no reason.
pub(super) fn changes_of<'a>(properties: impl IntoIterator<Item = &'a Property>) -> Changes {
    Changes::of(properties, "")
}

pub(super) fn fit_motion(
    changes: &Changes,
    steps: &mut StepCounter,
    mut motion: impl FnMut(f64) -> LocalTransform,
) -> FrameResult<Curve<8>> {
    fit(changes, MOTION_TOLERANCES.to_channels(), steps, |time| motion(time).to_channels())
}

pub(super) fn fit_tint<'a>(
    properties: impl IntoIterator<Item = &'a Property>,
    steps: &mut StepCounter,
    tint: impl Fn(f64) -> [f32; 4],
) -> FrameResult<Curve<8>> {
    let shade = |time: f64| Shade { multiply: Vec4::from(tint(time)), ..Shade::NONE }.to_channels();
    fit(&changes_of(properties), [COLOR_TOLERANCE; 8], steps, shade)
}

/// The time inside a precomposition, in frames.
pub(super) fn fit_time(
    seconds: &Property,
    frame_rate: f64,
    steps: &mut StepCounter,
) -> FrameResult<Curve<1>> {
    fit(&changes_of([seconds]), [TIME_TOLERANCE], steps, |time| {
        [(seconds.scalar(time, 0.0) * frame_rate) as f32]
    })
}

fn fit<const N: usize>(
    changes: &Changes,
    tolerances: [f32; N],
    steps: &mut StepCounter,
    mut function: impl FnMut(f64) -> [f32; N],
) -> FrameResult<Curve<N>> {
    let times = changes.key_times();
    let (Some(&first), Some(&last)) = (times.first(), times.last()) else {
        return Ok(Curve::Constant(function(0.0)));
    };
    let mut builder = CurveBuilder::default();
    builder.hold(first - 1.0, function(first - 1.0));
    for pair in times.windows(2) {
        let count = builder.piece_count();
        let max_pieces = count.saturating_add((steps.left() / STEPS_PER_PIECE) as usize);
        if !builder.fit(pair[0]..pair[1], tolerances, max_pieces, &mut function) {
            steps.spend(steps.left())?;
            return Err(past_the_steps_of_a_file());
        }
        steps.spend((builder.piece_count() - count).max(1) as u64 * STEPS_PER_PIECE)?;
    }
    builder.hold(last, function(last));
    Ok(builder.finish())
}
