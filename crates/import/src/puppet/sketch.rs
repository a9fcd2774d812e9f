//! What a reader says of an animation, for it to be cut into parts.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{Mat2, Vec2};
use spritekiln_animate::internal::{Bone, BoneName, LocalTransform};
use spritekiln_core::Drawing;
use spritekiln_core::HitShape;
use spritekiln_core::internal::{DrawingExt, Node};
use spritekiln_files::limits;
use spritekiln_movie::{FrameResult, Recipe, StepCounter};

/// The index of the bone that holds all the others.
pub(crate) const ROOT_BONE: u32 = 0;
/// The steps that a bone counts as, besides one for each byte of its name.
const STEPS_PER_BONE: u64 = 64;

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What is baked into a part from outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Setting {
    /// The transform from the part to the puppet, for lines and filters that do not follow it.
    pub to_puppet: Mat2,
    /// The opacity of each of its shapes, if they [fade apart](ArtSketch::fades_apart).
    pub opacity: f32,
}

impl Setting {
    pub const PLAIN: Self = Self { to_puppet: Mat2::IDENTITY, opacity: 1.0 };
}

/// Draws some art in the space of its bone. Times are those inside that bone.
pub(crate) trait PartSource: Send + Sync + 'static {
    fn recipe(&self, time: f64, setting: Setting) -> Recipe;

    /// A hash of all that its recipe would draw, found without drawing it. Art of one file is shared if this is equal.
    fn state(&self, time: f64, steps: &mut StepCounter) -> FrameResult<u64>;

    /// Whether what was drawn for one transform to the puppet looks right under another.
    fn suits(&self, _drawn_for: Mat2, _shown: Mat2) -> bool {
        true
    }

    /// The transform to draw for, so that the art looks right under `shown` and under as many others as can be.
    fn transform_to_draw_for(&self, shown: Mat2) -> Mat2 {
        shown
    }
}

/// Art that is at hand, and never changes.
pub(crate) struct FixedArt(pub Node);

impl PartSource for FixedArt {
    fn recipe(&self, _time: f64, _setting: Setting) -> Recipe {
        Recipe::Still(self.0.clone())
    }

    fn state(&self, _time: f64, _steps: &mut StepCounter) -> FrameResult<u64> {
        Ok(Drawing::from_root(self.0.clone()).fingerprint(Vec2::ZERO))
    }
}

/// Art that can become a part.
#[derive(Clone)]
pub(crate) struct ArtSketch {
    /// What reports call it.
    pub label: Arc<str>,
    pub bone: u32,
    pub source: Arc<dyn PartSource>,
    /// Why its state may change. Art with no reasons has the same state at all times.
    pub reasons: Vec<&'static str>,
    /// Whether its shapes overlap and each fades by itself, which a tint cannot show.
    pub fades_apart: bool,
}

impl ArtSketch {
    pub fn new(label: Arc<str>, bone: u32, source: impl PartSource, reasons: Vec<&'static str>) -> Self {
        Self { label, bone, source: Arc::new(source), reasons, fades_apart: false }
    }
}

/// Art that is drawn as its children in the frames where that is exact, and otherwise as a whole.
pub(crate) struct GroupSketch {
    /// It leaves out the shade of its bone, and includes that one's clip if `clips` is set.
    pub whole: ArtSketch,
    pub children: Vec<Item>,
    /// Whether its bone's opacity applies to the children as one picture.
    pub fades_as_one: bool,
    pub clips: bool,
    /// Says why the children cannot be drawn apart at a time, if they cannot.
    pub bond: Option<Bond>,
}

pub(crate) type Bond = Box<dyn Fn(f64, &mut StepCounter) -> FrameResult<Option<&'static str>>>;

impl GroupSketch {
    pub fn new(whole: ArtSketch, children: Vec<Item>) -> Self {
        Self { whole, children, fades_as_one: false, clips: false, bond: None }
    }
}

pub(crate) struct HitBoxSketch {
    pub name: Arc<str>,
    pub bone: u32,
    pub is_animated: bool,
    /// Gives the shapes at a time inside the bone, in the bone's space.
    pub measure: MeasureShapes,
}

pub(crate) type MeasureShapes = Box<dyn Fn(f64, &mut StepCounter) -> FrameResult<Vec<HitShape>>>;

/// One place in the drawing order. Lists of them run from the bottom up.
pub(crate) enum Item {
    Art(ArtSketch),
    Group(GroupSketch),
    /// Where a sprite goes that is swapped for the art of this bone.
    Socket(u32),
    HitBox(HitBoxSketch),
}

/// Keeps the sockets and the hit boxes of items whose art is drawn by something else.
pub(crate) fn without_art(items: Vec<Item>) -> Vec<Item> {
    let mut kept = Vec::new();
    for item in items {
        match item {
            Item::Art(_) => {}
            Item::Group(group) => kept.extend(without_art(group.children)),
            Item::Socket(_) | Item::HitBox(_) => kept.push(item),
        }
    }
    kept
}

/// The bones of an animation, while a reader adds them. Any error means that it is too large to be cut up.
pub(crate) struct Sketch {
    pub(super) bones: Vec<Bone>,
    /// For each bone, the nearest that has a name: itself or a container.
    named: Vec<Option<u32>>,
    pub steps: StepCounter,
}

impl Sketch {
    pub(super) fn new(root: Bone, steps: StepCounter) -> Self {
        Self { bones: vec![Bone { contents_end: 1, ..root }], named: vec![None], steps }
    }

    /// A bone that lies in another and moves with it.
    pub fn bone_in(container: u32) -> Bone {
        Bone { parent: Some(container), container: Some(container), ..Bone::default() }
    }

    /// The same, with its pivot at a fixed place.
    pub fn bone_at(container: u32, position: Vec2) -> Bone {
        let local = LocalTransform { position, ..LocalTransform::IDENTITY };
        Bone { motion: local.into(), ..Self::bone_in(container) }
    }

    /// Adds a bone, after all of the last one's contents or among them, and returns its index.
    pub fn add_bone(&mut self, name: Option<&Arc<str>>, mut bone: Bone) -> FrameResult<u32> {
        self.steps.spend(STEPS_PER_BONE + name.map_or(0, |name| name.len() as u64))?;
        if self.bones.len() >= limits::PUPPET_BONES {
            return Err(format!("it has more than the limit of {} layers", limits::PUPPET_BONES));
        }
        let index = self.bones.len() as u32;
        let outer = bone.container.and_then(|container| self.named[container as usize]);
        let outer_name = outer.and_then(|outer| self.bones[outer as usize].name.as_ref());
        bone.name = name.map(|name| BoneName::new(name.clone(), outer_name));
        if let Some(parent) = bone.parent {
            bone.derive_key(self.bones[parent as usize].key);
            self.bones[parent as usize].has_followers |= bone.parent != bone.container;
        }
        let mut container = bone.container;
        while let Some(outer) = container.map(|container| &mut self.bones[container as usize]) {
            outer.contents_end = index + 1;
            container = outer.container;
        }
        self.bones.push(Bone { contents_end: index + 1, ..bone });
        self.named.push(name.map(|_| index).or(outer));
        Ok(index)
    }

    /// Sketches one level of nesting deeper.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> FrameResult<T>) -> FrameResult<T> {
        self.steps.enter()?;
        let result = work(self);
        self.steps.leave();
        result
    }
}
