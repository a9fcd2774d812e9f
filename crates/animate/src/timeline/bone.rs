//! A bone: a layer, a group or an instance, with its motion and the times at which it is there.

use std::ops::Range;
use std::sync::Arc;

use spritekiln_core::Rect;

use super::curve::Curve;
use super::motion::{LocalTransform, Shade};
use crate::PartId;

/// One node of a timeline.
///
/// Its parent moves it. Its container gives it its time, its colour and its clip, and it is there only while that is.
/// The two are the same but in a Lottie, where a layer can be the parent of another beside it.
#[derive(Clone, Debug)]
pub struct Bone {
    /// What games call it, if anything.
    pub name: Option<BoneName>,
    /// Bones of two poses are blended if they have the same key.
    pub key: u64,
    /// The index of its parent. The root has none.
    pub parent: Option<u32>,
    /// The index of its container. The root has none.
    pub container: Option<u32>,
    /// The index after that of the last bone in it.
    pub contents_end: u32,
    /// Its own time is the inner time of its container, which loops with this period if there is one.
    pub period: Option<f64>,
    /// The own times at which it is there.
    pub active: Range<f64>,
    /// The channels of a [`LocalTransform`], by its own time.
    pub motion: Curve<8>,
    /// The channels of a [`Shade`], by its own time.
    pub shade: Curve<8>,
    /// The time of its contents.
    pub inner_time: InnerTime,
    /// Its contents are cut to this area of its own space.
    pub clip: Option<Rect>,
    /// Whether it is the parent of a bone outside it, which then needs it even while it is not there.
    pub has_followers: bool,
    /// Whether it stays when its container is swapped for a sprite.
    pub outlasts_swap: bool,
    /// Whether the puppet's pivot is at its anchor.
    pub is_pivot: bool,
}

/// How the time inside a bone follows from that outside.
#[derive(Clone, Debug)]
pub enum InnerTime {
    /// It is the inner time of the container, which goes on while the bone's own time loops.
    OfContainer,
    /// It is the bone's own time less `start`, divided by `stretch`.
    #[expect(missing_docs, reason = "the variant describes its fields")]
    Shifted { start: f64, stretch: f64 },
    /// It is a curve of the bone's own time.
    Remapped(Curve<1>),
}

/// The name of a bone, with the ids that find it.
#[derive(Clone, Debug)]
pub struct BoneName {
    /// The name.
    pub text: Arc<str>,
    /// The ids of the name alone, and of its path through the named bones that contain it.
    pub(crate) ids: [PartId; 2],
}

impl BoneName {
    /// `outer` is the name of the nearest container that has one.
    pub fn new(text: Arc<str>, outer: Option<&Self>) -> Self {
        let id = PartId::of(&text);
        let path = outer.map_or(id, |outer| outer.ids[1].child(&text));
        Self { text, ids: [id, path] }
    }
}

impl Default for Bone {
    /// A root that is always there, and changes nothing.
    fn default() -> Self {
        Self {
            name: None,
            key: 0,
            parent: None,
            container: None,
            contents_end: 0,
            period: None,
            active: f64::NEG_INFINITY..f64::INFINITY,
            motion: LocalTransform::IDENTITY.into(),
            shade: Shade::NONE.into(),
            inner_time: InnerTime::OfContainer,
            clip: None,
            has_followers: false,
            outlasts_swap: false,
            is_pivot: false,
        }
    }
}

impl Bone {
    /// Makes its key from its parent's and its name. If it has no name, the key that it has stands for one.
    pub fn derive_key(&mut self, parent_key: u64) {
        let own = self.name.as_ref().map_or(self.key, |name| name.ids[0].0);
        self.key = PartId(parent_key).extended(&own.to_le_bytes()).0;
    }

    /// Its own time, from the inner time of its container.
    #[inline]
    pub fn own_time(&self, container_time: f64) -> f64 {
        match self.period {
            Some(period) if container_time >= period => container_time % period,
            _ => container_time,
        }
    }

    /// The time of its contents.
    #[inline]
    pub fn time_inside(&self, container_time: f64, own_time: f64) -> f64 {
        match &self.inner_time {
            InnerTime::OfContainer => container_time,
            InnerTime::Shifted { start, stretch } => (own_time - start) / stretch,
            InnerTime::Remapped(curve) => curve.at(own_time)[0].into(),
        }
    }
}
