//! Tells whether the stroker would paint any point of a line twice.

use glam::Vec2;
use spritekiln_vector::Rect;

use super::runs::{RunPoint, Runs};

/// Segments are compared in blocks of this many first, by the boxes around them.
const BLOCK_SEGMENTS: usize = 8;
/// Comparing every two blocks of a longer line would cost more than filling its outline.
const MAX_POINTS: usize = 8192;

/// The convex quad that one segment is drawn as.
#[derive(Clone, Copy)]
struct Quad {
    /// In order round it.
    corners: [Vec2; 4],
    bounds: Rect,
    /// The index of its first point. Quads of one run with neighbouring indices share a side.
    index: usize,
}

impl Quad {
    /// Whether all of another lies outside one of its sides.
    fn excludes(&self, other: &Self) -> bool {
        (0..4).any(|side| {
            let start = self.corners[side];
            let step = self.corners[(side + 1) % 4] - start;
            other.corners.iter().all(|corner| step.perp_dot(corner - start) < 0.0)
        })
    }

    fn overlaps_later(&self, other: &Self) -> bool {
        let is_neighbour = other.index <= self.index + 1;
        !is_neighbour && self.bounds.overlaps(other.bounds) && !self.excludes(other) && !other.excludes(self)
    }
}

/// It keeps its memory from one line to the next.
#[derive(Default)]
pub(super) struct OverlapCheck {
    quads: Vec<Quad>,
    blocks: Vec<Rect>,
}

impl OverlapCheck {
    /// `reach` is from the middle of the stroke to the side of its triangles.
    pub fn may_overlap(&mut self, runs: &Runs, reach: f32) -> bool {
        // A corner always lies over the segments beside it.
        if !runs.corners.is_empty() || runs.points.len() > MAX_POINTS {
            return true;
        }
        self.quads.clear();
        for run in runs.ranges() {
            self.add_run(&runs.points[run.clone()], run.start, reach);
        }
        self.blocks.clear();
        let around = |block: &[Quad]| block.iter().map(|quad| quad.bounds).fold(Rect::EMPTY, Rect::union);
        self.blocks.extend(self.quads.chunks(BLOCK_SEGMENTS).map(around));

        let blocks = || self.quads.chunks(BLOCK_SEGMENTS).zip(&self.blocks);
        for (index, (quads, bounds)) in blocks().enumerate() {
            for (others, other_bounds) in blocks().skip(index).filter(|(_, other)| other.overlaps(*bounds)) {
                let mut near = quads.iter().filter(|quad| quad.bounds.overlaps(*other_bounds));
                if near.any(|quad| others.iter().any(|other| quad.overlaps_later(other))) {
                    return true;
                }
            }
        }
        false
    }

    fn add_run(&mut self, points: &[RunPoint], first_index: usize, reach: f32) {
        let direction = |index: usize| {
            Some((points.get(index + 1)?.position - points[index].position).normalize_or_zero())
        };
        let mut arriving = direction(0).unwrap_or_default();
        let mut near_side = arriving.perp() * reach;
        for (index, pair) in points.windows(2).enumerate() {
            let leaving = direction(index + 1).unwrap_or(arriving);
            let far_side = (arriving + leaving).perp() * (reach / (1.0 + arriving.dot(leaving)));
            let [near, far] = [pair[0].position, pair[1].position];
            let corners = [near - near_side, far - far_side, far + far_side, near + near_side];
            self.quads.push(Quad { corners, bounds: Rect::around(corners), index: first_index + index });
            arriving = leaving;
            near_side = far_side;
        }
    }
}
