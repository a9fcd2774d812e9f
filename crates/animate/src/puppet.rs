//! Puppets, as a library gives them out.

use std::collections::HashSet;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use spritekiln_core::internal::{LibraryExt, LibraryPuppet, NumberedClip, unknown_name};
use spritekiln_core::{Clip, ClipPlayer, Drawing, Library, Rect, Result, SpriteId};

use crate::pose::evaluate::{Evaluator, Outcome};
use crate::timeline::Timeline;
use crate::{PartId, Pose};

/// A timeline, with the sprites that it names.
#[derive(Debug)]
pub(crate) struct Rig {
    pub timeline: Arc<Timeline>,
    pub sprites: Arc<[(SpriteId, Drawing)]>,
}

// A rig never changes, so a panic cannot leave it half done. Without this, an `Actor` could not cross `catch_unwind`.
impl RefUnwindSafe for Rig {}

impl Rig {
    /// It is equal for the rigs of one puppet of one library, for as long as one of them lives.
    pub fn address(&self) -> [usize; 2] {
        [Arc::as_ptr(&self.timeline).addr(), Arc::as_ptr(&self.sprites).addr()]
    }
}

/// Finds the puppets of a [`Library`].
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_animate::*;
/// fn walk(library: &Library) -> Result<Puppet> {
///     library.puppet("scout.walk")
/// }
/// ```
pub trait Puppets: sealed::IsLibrary {
    /// A puppet, by name. The `puppets` option of the Lottie, SWF and SVG readers makes them.
    ///
    /// # Errors
    /// No puppet has this name. The error suggests the closest ones.
    fn puppet(&self, name: &str) -> Result<Puppet>;

    /// Every puppet, in the order of their names.
    fn puppets(&self) -> impl Iterator<Item = (&str, Puppet)>;
}

/// Only a library has puppets, so the trait can gain methods.
mod sealed {
    pub trait IsLibrary {}

    impl IsLibrary for spritekiln_core::Library {}
}

impl Puppets for Library {
    fn puppet(&self, name: &str) -> Result<Puppet> {
        Puppet::of(self.stored_puppet(name)?).ok_or_else(|| unknown_name(name, []))
    }

    fn puppets(&self) -> impl Iterator<Item = (&str, Puppet)> {
        self.stored_puppets().filter_map(|(name, stored)| Some((name, Puppet::of(stored)?)))
    }
}

/// A cut-out animation: parts that are baked once, and a timeline that poses them. It loops unless it is told
/// otherwise.
///
/// Cloning it is cheap, and its variants share its parts.
///
/// ```no_run
/// # use spritekiln_animate::*;
/// # use spritekiln_core::*;
/// # let (library, mut list) = (Library::new(), DrawList::new());
/// let attack = library.puppet("hero")?.section("attack")?.once();
/// let mut player = ClipPlayer::new();
///
/// // Each frame:
/// for event in player.advance(attack.clip(), 0.016) {
///     println!("{event:?}");
/// }
/// list.push(Sprite::new(attack.pose(&player)).at([100.0, 200.0]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puppet {
    pub(crate) rig: Arc<Rig>,
    clip: Clip,
}

impl Puppet {
    fn of(stored: &LibraryPuppet) -> Option<Self> {
        let timeline = stored.puppet.timeline.clone().downcast().ok()?;
        let rig = Arc::new(Rig { timeline, sprites: stored.sprites.clone() });
        Some(Self { rig, clip: stored.puppet.clip.clone() })
    }

    /// Its pose at a time, for [`Sprite::new`](spritekiln_core::Sprite::new). This is all that is needed where there
    /// are no events.
    pub fn at(&self, seconds: f32) -> Pose {
        Pose::new(self.rig.clone(), self.clip.number_at(seconds))
    }

    /// Its pose at the start of one of its [clip](Self::clip)'s frames. Past the end, it is that of the last.
    pub fn at_frame(&self, frame: usize) -> Pose {
        Pose::new(self.rig.clone(), self.clip.number_of_frame(frame))
    }

    /// Its pose where a player of its [clip](Self::clip) is.
    pub fn pose(&self, player: &ClipPlayer) -> Pose {
        Pose::new(self.rig.clone(), self.clip.number_of(player))
    }

    /// Its times and labels, for a [`ClipPlayer`]. The clip's own sprites draw nothing.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    fn with_clip(&self, clip: Clip) -> Self {
        Self { rig: self.rig.clone(), clip }
    }

    /// See [`Clip::section`].
    ///
    /// # Errors
    /// No frame has the label, or those frames last no time.
    pub fn section(&self, label: &str) -> Result<Self> {
        self.clip.section(label).map(|clip| self.with_clip(clip))
    }

    /// See [`Clip::labeled`].
    ///
    /// # Errors
    /// There is no such frame.
    pub fn labeled(&self, frame: usize, label: impl Into<String>) -> Result<Self> {
        self.clip.labeled(frame, label).map(|clip| self.with_clip(clip))
    }

    /// Plays once, and rests on the last frame.
    #[must_use]
    pub fn once(&self) -> Self {
        self.with_clip(self.clip.once())
    }

    /// Plays for ever.
    #[must_use]
    pub fn looping(&self) -> Self {
        self.with_clip(self.clip.looping())
    }

    /// Plays this many times, and rests on the last frame. 0 is for ever.
    #[must_use]
    pub fn repeated(&self, times: u16) -> Self {
        self.with_clip(self.clip.repeated(times))
    }

    /// Plays from the last frame to the first.
    #[must_use]
    pub fn reversed(&self) -> Self {
        self.with_clip(self.clip.reversed())
    }

    /// Plays there and back.
    #[must_use]
    pub fn ping_pong(&self) -> Self {
        self.with_clip(self.clip.ping_pong())
    }

    /// A named layer, instance, group or point. Where several have one name, an edit changes all of them, and a
    /// query finds the first. A path through all the named compositions, instances or groups around one, such as
    /// `left_arm.hand`, stands for that one. Look it up once and keep it.
    ///
    /// # Errors
    /// Nothing in the puppet has this name. The error suggests the closest ones.
    pub fn part(&self, name: &str) -> Result<PartId> {
        let id = PartId::of(name);
        let mut names = self.rig.timeline.bones.iter().filter_map(|bone| bone.name.as_ref());
        if names.any(|name| name.ids.contains(&id)) { Ok(id) } else { Err(unknown_name(name, self.names())) }
    }

    /// Several parts at once, as [`part`](Self::part) finds each.
    ///
    /// # Errors
    /// Nothing in the puppet has one of these names.
    pub fn parts_named<const N: usize>(&self, names: [&str; N]) -> Result<[PartId; N]> {
        for name in names {
            self.part(name)?;
        }
        Ok(names.map(PartId::of))
    }

    /// The names that [`part`](Self::part) takes, each once, and without their paths.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut seen = HashSet::new();
        let names = self.rig.timeline.bones.iter().filter_map(|bone| bone.name.as_ref());
        names.filter(move |name| seen.insert(name.ids[0])).map(|name| &*name.text)
    }

    /// Its bounds around its pivot: a Lottie's composition or a SWF's stage. For any other puppet they hold all that
    /// it paints. To find those, or to follow a `pivot` layer, each frame is worked out.
    pub fn bounds(&self) -> Rect {
        let has_pivot = self.rig.timeline.bones.iter().any(|bone| bone.is_pivot);
        if let Some(bounds) = self.rig.timeline.bounds.filter(|_| !has_pivot) {
            return bounds;
        }
        let mut evaluator = Evaluator::default();
        let mut outcome = Outcome::default();
        let mut bounds = Rect::EMPTY;
        for frame in 0..self.rig.timeline.frames.count {
            evaluator.measure(&Pose::new(self.rig.clone(), frame as f64), &mut outcome);
            bounds = bounds.union(outcome.stated_bounds.unwrap_or(outcome.painted));
        }
        if bounds.is_empty() { Rect::default() } else { bounds }
    }
}

/// Two puppets are equal if they play the same frames of one timeline in the same way.
impl PartialEq for Puppet {
    fn eq(&self, other: &Self) -> bool {
        self.rig.address() == other.rig.address() && self.clip == other.clip
    }
}
