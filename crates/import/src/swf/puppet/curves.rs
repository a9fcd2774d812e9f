//! Makes a bone's curves from the frames of a stay.
//!
//! A SWF holds a tween only as its frames. So a step from one frame to the next is taken to be part of a tween, and is
//! made smooth, if a step beside it is of a like size. Any other step is a cut.

use glam::Affine2;
use spritekiln_animate::internal::{Curve, CurveBuilder, LocalTransform, Shade};
use spritekiln_movie::swf::Instance;

use super::stay::Stay;

/// A step of a tween is at most this many times the larger of its neighbours.
const MAX_STEP_RATIO: f32 = 4.0;
/// A change of scale or rotation is measured by how far it moves a point this many units from the origin.
const LEVER: f32 = 50.0;

pub(super) fn motion_curve(stay: &Stay) -> Curve<8> {
    let size = |from: &Affine2, to: &Affine2| {
        let turned = from.x_axis.distance(to.x_axis) + from.y_axis.distance(to.y_axis);
        let flips = from.matrix2.determinant() * to.matrix2.determinant() < 0.0;
        (!flips).then_some(from.translation.distance(to.translation) + turned * LEVER)
    };
    let channels = |from: &Affine2, to: &Affine2| {
        LocalTransform::from_affine(*to)
            .wound_towards(LocalTransform::from_affine(*from).rotation)
            .to_channels()
    };
    curve(stay, |instance| instance.transform, size, channels)
}

pub(super) fn shade_curve(stay: &Stay, shade: impl Fn(&Instance) -> Shade) -> Curve<8> {
    let size =
        |from: &Shade, to: &Shade| Some(from.multiply.distance(to.multiply) + from.add.distance(to.add));
    curve(stay, shade, size, |_, to| to.to_channels())
}

/// `size` measures a step, or gives `None` for one that is a cut in any case. `channels` gives the numbers of its
/// second value, in the form that is nearest to those of the first.
fn curve<T>(
    stay: &Stay,
    value: impl Fn(&Instance) -> T,
    size: impl Fn(&T, &T) -> Option<f32>,
    channels: impl Fn(&T, &T) -> [f32; 8],
) -> Curve<8> {
    let mut keys: Vec<(u32, T)> =
        stay.keys.iter().map(|(frame, instance)| (*frame, value(instance))).collect();
    let loops = stay.lasts_throughout();
    if loops {
        keys.push((stay.period, value(stay.first())));
    }
    // Each step, with the frame that it ends in.
    let steps: Vec<(u32, Option<f32>)> =
        keys.windows(2).map(|pair| (pair[1].0, size(&pair[0].1, &pair[1].1))).collect();
    let size_at = |frame: u32| {
        let frame = if loops { (frame + stay.period - 1) % stay.period + 1 } else { frame };
        steps
            .binary_search_by_key(&frame, |(end, _)| *end)
            .ok()
            .and_then(|index| steps[index].1)
            .unwrap_or(0.0)
    };

    let mut builder = CurveBuilder::default();
    for (index, (start, from)) in keys.iter().enumerate().take(stay.keys.len()) {
        let own = channels(from, from);
        let tween = steps.get(index).and_then(|&(end, size)| {
            let neighbour = size_at(end - 1).max(size_at(end + 1));
            size.is_some_and(|size| size > 0.0 && size <= neighbour * MAX_STEP_RATIO).then_some(end)
        });
        if tween != Some(start + 1) {
            builder.hold(f64::from(*start), own);
        }
        if let Some(end) = tween {
            builder.line(f64::from(end - 1)..f64::from(end), own, channels(from, &keys[index + 1].1));
        }
    }
    builder.finish()
}
