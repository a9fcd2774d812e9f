//! How far from a pixel a filter reads, in the layer's units.

use glam::Vec2;
use spritekiln_vector::internal::filters::{EdgeMode, Input, Primitive};
use spritekiln_vector::internal::{BLUR_REACH, Filter, FilterStep};

/// A step that reads its whole input needs no margins around it, so that input may be this many reaches across.
const REACHES_PER_WHOLE_INPUT: f32 = 3.0;

/// How far all the steps together may carry a pixel's paint.
pub(crate) fn total_spread(filter: &Filter) -> Vec2 {
    let spreads = filter.steps.iter().map(|step| match &step.primitive {
        Primitive::GaussianBlur(blur) => Vec2::new(blur.std_dev_x, blur.std_dev_y).abs() * BLUR_REACH,
        Primitive::DropShadow(shadow) => {
            let blur = Vec2::new(shadow.std_dev_x, shadow.std_dev_y).abs() * BLUR_REACH;
            blur + Vec2::new(shadow.dx, shadow.dy).abs()
        }
        Primitive::Offset(offset) => Vec2::new(offset.dx, offset.dy).abs(),
        _ => reach(step, filter),
    });
    spreads.sum::<Vec2>().min(filter.region.size())
}

/// How far from a pixel all the steps together may read at the full resolution. Blurs are left out, since they
/// lower their own.
pub(super) fn total_reach(filter: &Filter) -> Vec2 {
    filter.steps.iter().map(|step| reach(step, filter)).sum()
}

fn reach(step: &FilterStep, filter: &Filter) -> Vec2 {
    let filter_size = filter.region.size();
    let input_size = match step.inputs.first() {
        Some(Input::Result(index)) => filter.steps[*index].region.intersection(filter.region).size(),
        _ => filter_size,
    };
    match &step.primitive {
        Primitive::Morphology(morphology) => {
            Vec2::new(morphology.radius_x, morphology.radius_y).max(Vec2::ZERO).min(filter_size)
        }
        Primitive::DisplacementMap(map) => Vec2::splat(map.scale.abs() / 2.0).min(filter_size),
        Primitive::Tile(_) => input_size / REACHES_PER_WHOLE_INPUT,
        Primitive::ConvolveMatrix(matrix) if matrix.edge_mode == EdgeMode::Wrap => {
            input_size / REACHES_PER_WHOLE_INPUT
        }
        _ => Vec2::ZERO,
    }
}
