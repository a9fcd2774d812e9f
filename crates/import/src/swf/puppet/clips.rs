//! Sketches a movie clip: a bone for each stay, with its art and its markers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use spritekiln_animate::internal::{Bone, InnerTime};
use spritekiln_core::HitShape;
use spritekiln_movie::swf::{CharacterId, Depth, Instance};
use spritekiln_movie::{FrameResult, Role, StepCounter};

use super::art::{DepthsArt, Inherited, StayArt};
use super::cast::Cast;
use super::curves::{motion_curve, shade_curve};
use super::stay::{Shading, Stay};
use crate::puppet::{ArtSketch, Bond, FixedArt, GroupSketch, HitBoxSketch, Item, Sketch, without_art};

/// The steps that one key of a stay counts as.
const STEPS_PER_KEY: u64 = 32;

const REASON_MORPHS: &str = "it is a shape tween";
const REASON_BACKGROUND: &str = "its opaque background changes";
const REASON_FILTERS: &str = "its filters or its blend mode change";
const REASON_COLOR: &str = "its colour effect changes, and is more than a tint can show";
const REASON_FILTERED: &str = "things move under its filter, its blend mode or its colour effect";
const REASON_MASKED: &str = "a mask, or what lies under it, moves";
const REASON_BLENDS: &str = "a blend mode mixes an instance with what is under it";

pub(super) struct ClipSketcher<'a> {
    pub cast: &'a Arc<Cast>,
}

/// One use of a movie clip.
#[derive(Clone, Copy)]
struct Scene {
    clip: CharacterId,
    inherited: Inherited,
    /// The bone that holds its stays.
    container: u32,
}

impl ClipSketcher<'_> {
    /// Sketches the contents of a movie clip, inside a bone whose inner time is the clip's age.
    pub fn sketch_clip(
        &self,
        clip: CharacterId,
        inherited: Inherited,
        container: u32,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let scene = Scene { clip, inherited: Inherited { is_nested: true, ..inherited }, container };
        let stays = self.cast.stays(clip);
        sketch.steps.spend(stays.iter().map(|stay| stay.keys.len() as u64).sum())?;
        let has_backdrop = inherited.is_stage && !inherited.is_nested;
        let mut items = Vec::new();
        if has_backdrop && let Some(backdrop) = self.cast.movie.backdrop()? {
            items.push(Item::Art(ArtSketch::new(
                "the stage".into(),
                container,
                FixedArt(backdrop),
                Vec::new(),
            )));
        }

        // A blend reaches out of every clip around it, so the outermost one deals with all of them.
        let blends =
            |stay: &Arc<Stay>| stay.instances().any(|instance| self.cast.traits_inside(instance).blends);
        let mut blending_left = stays.iter().filter(|stay| !inherited.is_nested && blends(stay)).count();
        let mut rest = stays;
        while !rest.is_empty() {
            let (section, later) = rest.split_at(self.section_len(rest, inherited));
            rest = later;
            items.extend(sketch.nested(|sketch| self.sketch_section(section, scene, sketch))?);
            if blending_left > 0 {
                blending_left -= section.iter().filter(|stay| blends(stay)).count();
                if blending_left == 0 {
                    let art = DepthsArt::new(self.cast, clip, 0..=*depths_of(section).end(), scene.inherited);
                    items = vec![self.bind_blends(DepthsArt { has_backdrop, ..art }, container, items)];
                }
            }
        }
        Ok(items)
    }

    /// How many of the first stays belong together: all that a mask ever covers, or neighbours that never change.
    fn section_len(&self, stays: &[Arc<Stay>], inherited: Inherited) -> usize {
        let is_fixed = |stay: &&Arc<Stay>| {
            let traits = self.cast.traits_of_stays(std::slice::from_ref(stay));
            !(traits.is_animated || traits.has_names || traits.blends) && stay.first().clip_depth.is_none()
        };
        let fixed = stays.iter().take_while(is_fixed).count();
        if fixed > 1 && !inherited.is_fading {
            return fixed;
        }
        let mut last_depth = stays[0].depth;
        let mut len = 0;
        while let Some(stay) = stays.get(len).filter(|stay| stay.depth <= last_depth) {
            last_depth = last_depth.max(stay.first().clip_depth.unwrap_or(0));
            len += 1;
        }
        len
    }

    fn sketch_section(
        &self,
        stays: &[Arc<Stay>],
        scene: Scene,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let masks: Vec<Arc<Stay>> =
            stays.iter().filter(|stay| stay.first().clip_depth.is_some()).cloned().collect();
        let depths = depths_of(stays);
        let whole = |reason: &'static str| {
            self.depths_sketch(
                DepthsArt::new(self.cast, scene.clip, depths.clone(), scene.inherited),
                scene.container,
                reason,
            )
        };
        if masks.is_empty() && depths.start() != depths.end() {
            return Ok(vec![Item::Art(whole(REASON_MASKED))]);
        }
        let mut items = Vec::new();
        for stay in stays {
            items.extend(self.sketch_stay(stay, scene.inherited, scene.container, sketch)?);
        }
        if masks.is_empty() {
            return Ok(items);
        }
        let bond: Bond = Box::new(move |time: f64, steps: &mut StepCounter| {
            steps.spend(masks.len() as u64)?;
            let is_masked = masks.iter().any(|mask| mask.frames.contains(&(time as u32 % mask.period)));
            Ok(is_masked.then_some(REASON_MASKED))
        });
        Ok(vec![Item::Group(GroupSketch {
            bond: Some(bond),
            ..GroupSketch::new(whole(REASON_MASKED), items)
        })])
    }

    fn bind_blends(&self, art: DepthsArt, bone: u32, children: Vec<Item>) -> Item {
        let (cast, clip) = (self.cast.clone(), art.clip);
        let bond: Bond = Box::new(move |time: f64, steps: &mut StepCounter| {
            Ok(cast.blends_at(clip, time as u32, steps)?.then_some(REASON_BLENDS))
        });
        let whole = self.depths_sketch(art, bone, REASON_BLENDS);
        Item::Group(GroupSketch { bond: Some(bond), ..GroupSketch::new(whole, children) })
    }

    /// `reason` says why the depths are one piece of art, if anything in them changes.
    fn depths_sketch(&self, art: DepthsArt, bone: u32, reason: &'static str) -> ArtSketch {
        let label = format!("symbol {}, depths {} to {}", art.clip, art.depths.start(), art.depths.end());
        let traits = art.traits;
        let reasons = Vec::from_iter(traits.is_animated.then_some(reason));
        ArtSketch { fades_apart: traits.may_overlap, ..ArtSketch::new(label.into(), bone, art, reasons) }
    }

    pub fn sketch_stay(
        &self,
        stay: &Arc<Stay>,
        inherited: Inherited,
        container: u32,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let first = stay.first();
        let role = if inherited.is_stage { Role::Art } else { first.role };
        if role == Role::Art && (first.is_hidden || first.clip_depth.is_some()) {
            return Ok(Vec::new());
        }
        sketch.steps.spend(stay.keys.len() as u64 * STEPS_PER_KEY)?;
        let shading = self.shading_of(stay, inherited);
        let split = |instance: &Instance| shading.split(inherited.color.after(instance.color_transform));
        let inner = Inherited {
            color: split(first).1,
            is_fading: inherited.is_fading || stay.varies(|instance| split(instance).0.opacity()),
            ..inherited
        };
        let color_varies = stay.varies(|instance| split(instance).1);
        let traits = self.cast.traits(first.character);
        let is_clip = role == Role::Art && self.cast.movie.timeline(first.character).is_some();
        let is_worth_opening =
            traits.is_animated || traits.has_names || (traits.may_overlap && inner.is_fading);
        let is_opened = is_clip && is_worth_opening && !first.is_isolated() && !color_varies;

        let mut bone = Bone {
            motion: motion_curve(stay),
            shade: shade_curve(stay, |instance| split(instance).0),
            outlasts_swap: first.given_name().is_some(),
            is_pivot: role == Role::Pivot,
            ..bone_during(stay, container)
        };
        if is_opened {
            bone.inner_time = age_of(stay);
        }
        let bone = sketch.add_bone(first.given_name(), bone)?;

        let mut items = Vec::new();
        match role {
            Role::Art if is_opened => items = self.sketch_clip(first.character, inner, bone, sketch)?,
            Role::Art => {
                let art = StayArt::new(self.cast, stay, shading, inherited);
                items.push(Item::Art(self.stay_sketch(art, color_varies, bone)));
                if is_clip && traits.has_names {
                    let holder = sketch
                        .add_bone(None, Bone { inner_time: age_of(stay), ..bone_during(stay, bone) })?;
                    items.extend(without_art(self.sketch_clip(first.character, inner, holder, sketch)?));
                }
            }
            Role::Hitbox => items.push(self.hit_box(stay, bone)),
            Role::Pivot | Role::Point => {}
        }
        if first.given_name().is_some() {
            items.push(Item::Socket(bone));
        }
        Ok(items)
    }

    fn shading_of(&self, stay: &Stay, inherited: Inherited) -> Shading {
        let inside = self.cast.traits_inside(stay.first());
        let colors = || stay.instances().map(|instance| inherited.color.after(instance.color_transform));
        // Each layer gets its colour before it is blended.
        if inside.blends || inside.has_wild_alpha || !colors().all(|color| color.has_plain_alpha()) {
            Shading::Baked
        } else if inside.has_wild_colors || !colors().all(|color| color.has_plain_colors()) {
            Shading::Opacity
        } else {
            Shading::All
        }
    }

    fn stay_sketch(&self, art: StayArt, color_varies: bool, bone: u32) -> ArtSketch {
        let stay = &art.stay;
        let causes = [
            (
                self.cast.is_morph(stay.first().character) && stay.varies(|instance| instance.ratio),
                REASON_MORPHS,
            ),
            (stay.varies(|instance| (instance.filters_hash, instance.blend_mode)), REASON_FILTERS),
            (stay.varies(|instance| instance.background), REASON_BACKGROUND),
            (color_varies, REASON_COLOR),
            (art.traits.is_animated, REASON_FILTERED),
        ];
        let reasons = causes.into_iter().filter_map(|(holds, reason)| holds.then_some(reason)).collect();
        let label = self.cast.label(stay.first());
        ArtSketch { fades_apart: art.traits.may_overlap, ..ArtSketch::new(label, bone, art, reasons) }
    }

    fn hit_box(&self, stay: &Arc<Stay>, bone: u32) -> Item {
        let character = stay.first().character;
        let name = stay.first().name.clone().unwrap_or_default();
        let (cast, stay) = (self.cast.clone(), stay.clone());
        let measure = move |time: f64, steps: &mut StepCounter| {
            let (_, age) = stay.at(time as u32);
            let bounds = cast.movie.fill_bounds(character, age, steps)?;
            Ok(Vec::from_iter((!bounds.is_empty()).then_some(HitShape::Rect(bounds))))
        };
        Item::HitBox(HitBoxSketch {
            name,
            bone,
            is_animated: self.cast.traits(character).is_animated,
            measure: Box::new(measure),
        })
    }
}

fn depths_of(stays: &[Arc<Stay>]) -> RangeInclusive<Depth> {
    stays[0].depth..=stays[stays.len() - 1].depth
}

/// A bone that is there for the frames of a stay.
fn bone_during(stay: &Stay, container: u32) -> Bone {
    let bone = Bone { key: stay.depth.into(), ..Sketch::bone_in(container) };
    if stay.lasts_throughout() && stay.keys.len() == 1 {
        return bone;
    }
    Bone {
        period: Some(stay.period.into()),
        active: stay.frames.start.into()..stay.frames.end.into(),
        ..bone
    }
}

fn age_of(stay: &Stay) -> InnerTime {
    if stay.survives_loop {
        InnerTime::OfContainer
    } else {
        InnerTime::Shifted { start: stay.first().placed_frame.into(), stretch: 1.0 }
    }
}
