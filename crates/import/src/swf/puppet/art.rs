//! The art of a SWF's parts, and the state that tells when it changes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Affine2, Mat2};
use spritekiln_movie::swf::{CharacterId, ColorTransform, Depth, DisplayObject, Frame, Instance, Subject};
use spritekiln_movie::{FrameResult, Recipe, Role, StepCounter};

use super::cast::{Cast, Traits};
use super::stay::{Shading, Stay};
use crate::puppet::{PartSource, Setting};

/// What art takes from the instances around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Inherited {
    /// What their bones cannot do of their colour transforms.
    pub color: ColorTransform,
    /// Whether the opacity of one of them changes.
    pub is_fading: bool,
    /// Whether one of them is a movie clip.
    pub is_nested: bool,
    /// The stage is shown as a player shows it, so no name marks anything there.
    pub is_stage: bool,
}

impl Inherited {
    fn recipe(self, cast: &Cast, subject: Subject, age: u32, setting: Setting) -> Recipe {
        let color_transform = ColorTransform::of_opacity(setting.opacity).after(self.color);
        let frame = Frame {
            subject,
            age,
            to_puppet: setting.to_puppet,
            color_transform,
            hides_markers: !self.is_stage,
        };
        Recipe::Swf(cast.movie.clone(), frame)
    }

    fn hasher(self) -> DefaultHasher {
        let mut hasher = DefaultHasher::new();
        (self.color.to_bits(), self.is_stage).hash(&mut hasher);
        hasher
    }
}

/// One stay. Its times are those of the timeline that holds it.
pub(super) struct StayArt {
    pub cast: Arc<Cast>,
    pub stay: Arc<Stay>,
    pub shading: Shading,
    pub inherited: Inherited,
    pub traits: Traits,
    /// Whether the instance's transform is in the art, and not in a bone.
    pub is_placed: bool,
}

impl StayArt {
    pub fn new(cast: &Arc<Cast>, stay: &Arc<Stay>, shading: Shading, inherited: Inherited) -> Self {
        let mut traits = Traits::default();
        stay.instances().for_each(|instance| traits.join(cast.traits_inside(instance)));
        Self { cast: cast.clone(), stay: stay.clone(), shading, inherited, traits, is_placed: false }
    }

    /// The instance with only what is baked, and its age. The inherited colour is part of its own.
    fn baked_instance(&self, time: f64) -> (Instance, u32) {
        let (instance, age) = self.stay.at(time as u32);
        let (_, color_transform) = self.shading.split(self.inherited.color.after(instance.color_transform));
        let transform = if self.is_placed { instance.transform } else { Affine2::IDENTITY };
        (Instance { transform, color_transform, name: None, role: Role::Art, ..instance.clone() }, age)
    }

    fn uncolored(&self) -> Inherited {
        Inherited { color: ColorTransform::IDENTITY, ..self.inherited }
    }
}

impl PartSource for StayArt {
    fn recipe(&self, time: f64, setting: Setting) -> Recipe {
        let (instance, age) = self.baked_instance(time);
        self.uncolored().recipe(&self.cast, Subject::Instance(instance), age, setting)
    }

    fn state(&self, time: f64, steps: &mut StepCounter) -> FrameResult<u64> {
        let (instance, age) = self.baked_instance(time);
        let mut hasher = self.uncolored().hasher();
        self.cast.hash_instance(&instance, age, &mut hasher, steps)?;
        Ok(hasher.finish())
    }

    fn suits(&self, drawn_for: Mat2, shown: Mat2) -> bool {
        self.traits.sizes.suits(drawn_for, shown)
    }

    fn transform_to_draw_for(&self, shown: Mat2) -> Mat2 {
        self.traits.sizes.transform_to_draw_for(shown)
    }
}

/// Neighbouring depths of a movie clip.
pub(super) struct DepthsArt {
    pub cast: Arc<Cast>,
    pub clip: CharacterId,
    pub depths: RangeInclusive<Depth>,
    pub inherited: Inherited,
    pub traits: Traits,
    /// Whether the stage's colour lies under them.
    pub has_backdrop: bool,
}

impl DepthsArt {
    pub fn new(
        cast: &Arc<Cast>,
        clip: CharacterId,
        depths: RangeInclusive<Depth>,
        inherited: Inherited,
    ) -> Self {
        let stays = cast.stays(clip);
        let start = stays.partition_point(|stay| stay.depth < *depths.start());
        let end = stays.partition_point(|stay| stay.depth <= *depths.end());
        let traits = cast.traits_of_stays(&stays[start..end]);
        Self { cast: cast.clone(), clip, depths, inherited, traits, has_backdrop: false }
    }
}

impl PartSource for DepthsArt {
    fn recipe(&self, time: f64, setting: Setting) -> Recipe {
        let subject =
            Subject::Depths { clip: self.clip, depths: self.depths.clone(), has_backdrop: self.has_backdrop };
        self.inherited.recipe(&self.cast, subject, time as u32, setting)
    }

    fn state(&self, time: f64, steps: &mut StepCounter) -> FrameResult<u64> {
        let mut hasher = self.inherited.hasher();
        ("depths", self.has_backdrop).hash(&mut hasher);
        self.cast.hash_objects(
            self.cast.movie.objects_at(self.clip, self.depths.clone(), time as u32),
            &mut hasher,
            steps,
        )?;
        Ok(hasher.finish())
    }

    fn suits(&self, drawn_for: Mat2, shown: Mat2) -> bool {
        self.traits.sizes.suits(drawn_for, shown)
    }

    fn transform_to_draw_for(&self, shown: Mat2) -> Mat2 {
        self.traits.sizes.transform_to_draw_for(shown)
    }
}

impl Cast {
    fn hash_objects<'a>(
        &self,
        objects: impl Iterator<Item = DisplayObject<'a>>,
        hasher: &mut DefaultHasher,
        steps: &mut StepCounter,
    ) -> FrameResult<()> {
        for DisplayObject { depth, instance, age } in objects {
            (depth, instance.clip_depth, instance.is_hidden, instance.role as u8).hash(hasher);
            self.hash_instance(instance, age, hasher, steps)?;
        }
        // The end of the list is marked, so that a child is never taken for a sibling.
        "end".hash(hasher);
        Ok(())
    }

    fn hash_instance(
        &self,
        instance: &Instance,
        age: u32,
        hasher: &mut DefaultHasher,
        steps: &mut StepCounter,
    ) -> FrameResult<()> {
        steps.spend_on_element()?;
        let id = instance.character;
        (id, instance.filters_hash, instance.blend_mode, instance.color_transform.to_bits()).hash(hasher);
        instance.background.map(|color| color.to_array()).hash(hasher);
        instance.transform.to_cols_array().map(f32::to_bits).hash(hasher);
        self.is_morph(id).then_some(instance.ratio.to_bits()).hash(hasher);
        let Some(timeline) = self.movie.timeline(id).filter(|_| self.traits(id).is_animated) else {
            return Ok(());
        };
        steps.spend(timeline.depth_count() as u64)?;
        steps.nested(|steps| self.hash_objects(timeline.display_list(age), hasher, steps))
    }

    /// Whether anything in a movie clip blends with what is under it, at an age.
    pub(super) fn blends_at(
        &self,
        clip: CharacterId,
        age: u32,
        steps: &mut StepCounter,
    ) -> FrameResult<bool> {
        let Some(timeline) = self.movie.timeline(clip) else { return Ok(false) };
        steps.spend(timeline.depth_count() as u64)?;
        for DisplayObject { instance, age, .. } in timeline.display_list(age) {
            if instance.is_hidden || !self.traits_inside(instance).blends {
                continue;
            }
            if instance.is_isolated()
                || steps.nested(|steps| self.blends_at(instance.character, age, steps))?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
