//! Blends one skeleton into another.
//!
//! Joints with the same key are matched, and meet part of the way. They show the art of the pose that weighs more. A
//! joint that only one pose has keeps its own motion, and its art fades.

use super::pieces::Piece;
use super::{Joint, ORIGIN, Skeleton};
use crate::PartId;

/// The buffers of a blend. `own` is the skeleton that changes, and `other` the one that is blended into it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Matches {
    /// The key and the index of each joint of either, sorted.
    own_keys: Vec<(u64, u32)>,
    other_keys: Vec<(u64, u32)>,
    /// Whether each joint is in the branch that is blended.
    own_in_branch: Vec<bool>,
    other_in_branch: Vec<bool>,
    own_is_matched: Vec<bool>,
    /// For each of the other's joints, the index of its match, or later of its copy.
    counterparts: Vec<Option<u32>>,
    /// For each own joint, where its first piece was and where its last one ended, among the pieces that are kept.
    own_spans: Vec<Option<(usize, usize)>>,
    /// The other's pieces that are taken, each with the position of the own piece that it goes before.
    taken: Vec<(usize, Piece)>,
}

impl Matches {
    /// Joints that share a key are matched in their order.
    fn find(&mut self, own: &Skeleton, other: &Skeleton, branch: Option<PartId>) {
        for (skeleton, keys, flags) in [
            (own, &mut self.own_keys, &mut self.own_in_branch),
            (other, &mut self.other_keys, &mut self.other_in_branch),
        ] {
            keys.clear();
            keys.extend(skeleton.joints.iter().zip(0..).skip(1).map(|(joint, index)| (joint.key, index)));
            keys.sort_unstable();
            match branch {
                Some(part) => skeleton.flag_branch(part, flags),
                None => refill(flags, skeleton.joints.len(), true),
            }
        }
        refill(&mut self.own_is_matched, own.joints.len(), false);
        refill(&mut self.counterparts, other.joints.len(), None);
        self.counterparts[ORIGIN as usize] = Some(ORIGIN);

        let mut own_keys = self.own_keys.iter().peekable();
        for &(key, index) in &self.other_keys {
            while own_keys.next_if(|(own_key, _)| *own_key < key).is_some() {}
            if let Some(&(_, own_index)) = own_keys.next_if(|(own_key, _)| *own_key == key) {
                self.counterparts[index as usize] = Some(own_index);
                // A joint that is not there has no art to take the place of the other's, so that fades.
                self.own_is_matched[own_index as usize] =
                    own.joints[own_index as usize].is_active && other.joints[index as usize].is_active;
            }
        }
    }

    fn is_matched(&self, own_joint: u32) -> bool {
        self.own_is_matched.get(own_joint as usize) == Some(&true)
    }
}

fn refill<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) {
    buffer.clear();
    buffer.resize(len, value);
}

impl Skeleton {
    /// Goes a share of the way to another skeleton, as a whole or in one branch. It leaves `other` in any state.
    pub(crate) fn blend(
        &mut self,
        other: &mut Self,
        share: f32,
        branch: Option<PartId>,
        matches: &mut Matches,
    ) {
        // The pose that weighs more gives the drawing order.
        let share = if branch.is_none() && share > 0.5 {
            std::mem::swap(self, other);
            1.0 - share
        } else {
            share
        };
        matches.find(self, other, branch);
        self.blend_joints(other, share, matches);
        self.blend_pieces(other, share, matches);
        self.has_pivot |= other.has_pivot;
        self.resolve();
    }

    fn blend_joints(&mut self, other: &Self, share: f32, matches: &mut Matches) {
        for (index, joint) in other.joints.iter().enumerate().skip(1) {
            match matches.counterparts[index] {
                Some(own) if matches.other_in_branch[index] => {
                    let own = &mut self.joints[own as usize];
                    own.local = own.local.blended(joint.local, share);
                    own.own_shade = own.own_shade.blended(joint.own_shade, share);
                }
                Some(_) => {}
                None => {
                    let counterpart = |joint: u32| matches.counterparts[joint as usize].unwrap_or(ORIGIN);
                    let copy = Joint {
                        parent: counterpart(joint.parent),
                        container: counterpart(joint.container),
                        is_pivot: false,
                        ..*joint
                    };
                    matches.counterparts[index] = Some(self.joints.len() as u32);
                    self.joints.push(copy);
                }
            }
        }
    }

    fn blend_pieces(&mut self, other: &mut Self, share: f32, matches: &mut Matches) {
        let prefers_other = share > 0.5;
        refill(&mut matches.own_spans, self.joints.len(), None);
        let mut kept = 0;
        self.pieces.retain_mut(|piece| {
            let is_blended = matches.own_in_branch[piece.joint as usize];
            let is_matched = matches.is_matched(piece.joint);
            if is_blended && !is_matched {
                piece.weight *= 1.0 - share;
            }
            let is_kept = !(is_blended && is_matched && prefers_other);
            let span = matches.own_spans[piece.joint as usize].get_or_insert((kept, kept));
            kept += usize::from(is_kept);
            span.1 = kept;
            is_kept
        });

        // A piece that is taken goes where its joint's own were, or else just above what was below it.
        let mut position = 0;
        for piece in other.pieces.drain(..) {
            let joint = matches.counterparts[piece.joint as usize].unwrap_or(ORIGIN);
            let is_matched = matches.is_matched(joint);
            let is_taken = matches.other_in_branch[piece.joint as usize] && (prefers_other || !is_matched);
            if let Some((start, end)) = matches.own_spans[joint as usize] {
                position = if is_taken { start.max(position.min(end)) } else { end };
            }
            if is_taken {
                let weight = if is_matched { piece.weight } else { piece.weight * share };
                matches.taken.push((position, Piece { joint, weight, ..piece }));
            }
        }
        matches.taken.sort_by_key(|(position, _)| *position);

        // The other's list is empty by now, and serves as the buffer of the merge.
        let mut taken = matches.taken.drain(..).peekable();
        for (position, piece) in self.pieces.drain(..).enumerate() {
            while let Some((_, piece)) = taken.next_if(|(before, _)| *before <= position) {
                other.pieces.push(piece);
            }
            other.pieces.push(piece);
        }
        other.pieces.extend(taken.map(|(_, piece)| piece));
        std::mem::swap(&mut self.pieces, &mut other.pieces);
    }
}
