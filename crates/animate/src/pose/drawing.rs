//! Puts a pose in a draw list. A pose with no edits is worked out once for a list, however many sprites show it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use spritekiln_core::DrawList;
use spritekiln_core::internal::{Figure, FigureList, FigureMemory, FigurePart, Placement, Shown};

use super::evaluate::{Evaluator, Outcome};
use crate::Pose;
use crate::puppet::Rig;

/// A list remembers poses of about this many parts, and then starts again. A crowd whose members each have their own
/// time would otherwise push all else out of the processor's cache.
const MAX_REMEMBERED_PARTS: usize = 8192;

/// The address of a rig, and the bits of a frame's number.
type PoseKey = ([usize; 2], u64);

#[derive(Debug, Default)]
struct PoseMemory {
    evaluator: Evaluator,
    parts: Vec<FigurePart>,
    /// Each holds its rig, so that no other can take the same address.
    known: FxHashMap<PoseKey, (Arc<Rig>, Range<usize>)>,
}

impl FigureMemory for PoseMemory {
    fn clear(&mut self) {
        self.parts.clear();
        self.known.clear();
    }
}

impl PoseMemory {
    fn parts_of(&mut self, pose: &Pose) -> &[FigurePart] {
        let key = pose.edits.0.is_empty().then(|| (pose.rig.address(), pose.number.to_bits()));
        if let Some((_, range)) = key.and_then(|key| self.known.get(&key)) {
            return &self.parts[range.clone()];
        }
        if self.parts.len() > MAX_REMEMBERED_PARTS {
            self.clear();
        }
        let start = self.parts.len();
        self.evaluator.add_parts(pose, &mut self.parts);
        if let Some(key) = key {
            self.known.insert(key, (pose.rig.clone(), start..self.parts.len()));
        }
        &self.parts[start..]
    }
}

impl Shown for Pose {}
impl Shown for &Pose {}

#[doc(hidden)]
impl Figure for Pose {
    fn draw_parts(&self, whole: &Placement, list: &mut DrawList) {
        list.with_memory(|memory: &mut PoseMemory, list| list.push_parts(whole, memory.parts_of(self)));
    }
}

#[doc(hidden)]
impl Figure for &Pose {
    fn draw_parts(&self, whole: &Placement, list: &mut DrawList) {
        (*self).draw_parts(whole, list);
    }
}

impl Shown for &Outcome {}

impl Figure for &Outcome {
    fn draw_parts(&self, whole: &Placement, list: &mut DrawList) {
        list.push_parts(whole, &self.parts);
    }
}
