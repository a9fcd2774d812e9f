//! Puppets: animations that are drawn as a few still parts and a timeline that poses them, whatever file they came
//! from.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```no_run
//! # use spritekiln_animate::*;
//! # use spritekiln_core::*;
//! # let (library, mut list) = (Library::new(), DrawList::new());
//! let hero = library.puppet("hero")?;
//! let pose = hero.at(0.25).turned(hero.part("arm")?, 0.5);
//! list.push(Sprite::new(&pose).at([100.0, 200.0]));
//! # Ok::<(), Error>(())
//! ```

mod part_id;
mod parts;
mod pose;
mod puppet;
mod skeleton;
mod timeline;

pub use part_id::PartId;
pub use pose::Pose;
pub use puppet::{Puppet, Puppets};

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::parts::{Part, PuppetExt};
    pub use crate::pose::evaluate::{Evaluator, Outcome};
    pub use crate::pose::{Edits, PoseExt};
    pub use crate::skeleton::clipping::{Clipping, JointClip, is_upright};
    pub use crate::skeleton::{Joint, Skeleton};
    pub use crate::timeline::bone::{Bone, BoneName, InnerTime};
    pub use crate::timeline::curve::{Curve, CurveBuilder, Piece};
    pub use crate::timeline::motion::{LocalTransform, Shade};
    pub use crate::timeline::slot::{Showing, Slot, SlotContent, Track};
    pub use crate::timeline::{FrameTimes, Timeline};
}
