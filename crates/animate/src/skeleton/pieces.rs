//! What hangs on a skeleton's joints: sprites, the sockets for swapped ones, and hit shapes.

use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::{Drawing, HitShape, Rect, SpriteId};

use super::Skeleton;
use crate::PartId;
use crate::puppet::Rig;
use crate::timeline::slot::{Showing, SlotContent};

/// A slot at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub joint: u32,
    /// Under 1 while a blend fades it.
    pub weight: f32,
    pub kind: PieceKind,
}

#[derive(Clone, Debug)]
pub(crate) enum PieceKind {
    Art(Art),
    Socket,
    /// A sprite of the game's, with its pivot at the joint's anchor.
    Swapped(SpriteId),
    HitBox {
        name: Arc<str>,
        shapes: Arc<[HitShape]>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Art {
    pub id: SpriteId,
    /// See [`Showing`].
    pub scale: Vec2,
    pub pivot: Vec2,
    pub opacity: f32,
    /// What it paints in the joint's space. It is known only if it is needed.
    pub bounds: Option<Rect>,
    pub may_be_cropped: bool,
}

/// Which pieces and measures a pose needs besides its sprites.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wanted {
    pub sockets: bool,
    /// Hit shapes, and the bounds of every sprite.
    pub measures: bool,
}

impl Art {
    #[inline]
    fn new(showing: Showing, may_be_cropped: bool, sprites: &[(SpriteId, Drawing)], wanted: Wanted) -> Self {
        let Showing { sprite, scale, pivot, opacity } = showing;
        let (id, drawing) = &sprites[sprite as usize];
        let bounds = (may_be_cropped || wanted.measures).then(|| {
            let Rect { min, max } = drawing.bounds();
            Rect { min: min * scale, max: max * scale }
        });
        Self { id: *id, scale, pivot, opacity, bounds, may_be_cropped }
    }
}

impl Skeleton {
    /// Poses a puppet at a frame's number, which may have a fraction.
    pub(crate) fn sample(&mut self, rig: &Rig, number: f64, wanted: Wanted) {
        let timeline = &rig.timeline;
        self.pose(&timeline.bones, timeline.frames.time_between(number));
        let frame = number as u32;
        for slot in &timeline.slots {
            let Some((joint, _)) = self.joint_of(slot.bone) else { continue };
            let kind = match &slot.content {
                SlotContent::Art { showings, may_be_cropped, .. } => {
                    let Some(&Some(showing)) = showings.at(frame) else { continue };
                    let art = Art::new(showing, *may_be_cropped, &rig.sprites, wanted);
                    // Nearly every piece is art, and is written in place here. Joining the other arms costs a copy.
                    self.pieces.push(Piece { joint, weight: 1.0, kind: PieceKind::Art(art) });
                    continue;
                }
                SlotContent::Socket if wanted.sockets => PieceKind::Socket,
                SlotContent::HitBox(track) if wanted.measures => {
                    let Some(shapes) = track.at(frame) else { continue };
                    PieceKind::HitBox { name: slot.label.clone(), shapes: shapes.clone() }
                }
                SlotContent::Socket | SlotContent::HitBox(_) => continue,
            };
            self.pieces.push(Piece { joint, weight: 1.0, kind });
        }
    }

    /// Drops the pieces of a part and of its children. `flags` is a buffer.
    pub(crate) fn hide(&mut self, part: PartId, flags: &mut Vec<bool>) {
        self.flag_branch(part, flags);
        self.pieces.retain(|piece| !flags[piece.joint as usize]);
    }

    /// Puts a sprite in the place of a part's art. `flags` is a buffer.
    pub(crate) fn swap(&mut self, part: PartId, sprite: SpriteId, flags: &mut Vec<bool>) {
        flags.clear();
        flags.push(false);
        for joint in &self.joints[1..] {
            flags.push(joint.is(part) || (flags[joint.container as usize] && !joint.outlasts_swap));
        }
        self.pieces.retain_mut(|piece| {
            let is_own = self.joints[piece.joint as usize].is(part);
            match piece.kind {
                PieceKind::Socket | PieceKind::Swapped(_) if is_own => {
                    piece.kind = PieceKind::Swapped(sprite)
                }
                PieceKind::Art(_) => return !flags[piece.joint as usize],
                _ => {}
            }
            true
        });
    }
}
