//! Art that is one or more whole layers, and the state that tells when it changes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use spritekiln_core::Rect;
use spritekiln_movie::lottie::{
    Animation, Content, Frame, Layer, Mask, Moment, ROOT_COMPOSITION, Subject, lineage,
};
use spritekiln_movie::{FrameResult, Recipe, StepCounter};

use super::changes::{Changes, Stages};
use super::curves::changes_of;
use super::shape_changes::{ElementChanges, has_blend};
use crate::animation::find_cycles;
use crate::puppet::{ArtSketch, PartSource, Setting, hash_of};

const REASON_MASK: &str = "a mask is animated";
const REASON_EFFECT: &str = "an effect or a layer style is animated";
const REASON_TEXT: &str = "its text is animated";
const REASON_PLACED: &str = "it moves or turns against a gradient ramp or a layer style";
const REASON_LAYERS: &str = "the layers in it move or change";

/// An animation, with what is known of each layer's changes.
pub(super) struct Production {
    pub animation: Arc<Animation>,
    /// It tells the animation from the others of its file.
    pub identity: u64,
    /// By composition and layer.
    pub traits: Vec<Vec<LayerTraits>>,
}

pub(super) struct LayerTraits {
    pub motion: Stages,
    pub opacity: Stages,
    /// The part of its motion that may turn, skew or scale it.
    turning: Stages,
    /// Those of its shapes, its text, its masks and its effects.
    content: Stages,
    /// Why its content may change.
    pub reasons: Vec<&'static str>,
    /// Whether it, or something in it, blends with the layers under it.
    pub blends: bool,
}

impl LayerTraits {
    fn of(layer: &Layer) -> Self {
        let mut content = Changes::of(layer.masks.iter().flat_map(Mask::properties), REASON_MASK);
        content.add(layer.effects.properties(), REASON_EFFECT);
        let mut blends = layer.blend.is_some();
        match &layer.content {
            Content::Shapes(elements) => {
                content.join(&ElementChanges::of_all(elements));
                blends |= has_blend(elements);
            }
            Content::Precomposition(_) => content.add_reason(REASON_LAYERS),
            Content::Text(text) => content.add(text.properties(), REASON_TEXT),
            Content::Null | Content::Solid { .. } | Content::Image(_) => {}
        }
        Self {
            motion: changes_of(layer.transform.motion_properties()).stages(),
            turning: changes_of(layer.transform.turning_properties()).stages(),
            opacity: changes_of([&layer.transform.opacity]).stages(),
            content: content.stages(),
            reasons: content.reasons,
            blends: blends && layer.is_visible,
        }
    }

    /// The part of its motion that changes the effects of a layer: itself, or one that it moves.
    fn motion_felt_by(&self, layer: &Layer) -> Option<&Stages> {
        if layer.has_fixed_ramp() {
            return Some(&self.motion);
        }
        layer.effects.has_styles().then_some(&self.turning)
    }
}

impl Production {
    pub fn new(animation: Arc<Animation>, identity: u64) -> Self {
        let compositions = &animation.compositions;
        let mut traits: Vec<Vec<LayerTraits>> =
            compositions.iter().map(|layers| layers.iter().map(LayerTraits::of).collect()).collect();

        for (layers, traits) in compositions.iter().zip(&mut traits) {
            add_placement_reasons(layers, traits);
        }

        // A precomposition's clip keeps the blends in it to itself. One with no size has no clip.
        let inner_first = find_cycles([ROOT_COMPOSITION], |index| {
            compositions[index].iter().filter_map(Layer::precomposition).collect()
        });
        let mut holds_blend = vec![false; compositions.len()];
        for composition in inner_first.post_order {
            for (layer, traits) in compositions[composition].iter().zip(&mut traits[composition]) {
                if let Content::Precomposition(inner) = &layer.content {
                    traits.blends |=
                        layer.is_visible && inner.size.is_none() && holds_blend[inner.composition];
                }
                holds_blend[composition] |= traits.blends;
            }
        }
        Self { animation, identity, traits }
    }

    pub fn recipe(&self, subject: Subject, time: f64) -> Recipe {
        Recipe::Lottie(self.animation.clone(), Frame { subject, time })
    }

    /// These mirror the methods of [`Animation`] that draw.
    fn hash_layers_from(
        &self,
        top: usize,
        moment: Moment,
        hasher: &mut DefaultHasher,
        steps: &mut StepCounter,
    ) -> FrameResult<()> {
        let layers = &self.animation.compositions[moment.composition];
        steps.spend(layers.len() as u64)?;
        for index in (top..layers.len()).filter(|index| layers[*index].is_visible) {
            self.hash_layer(index, None, moment, hasher, steps)?;
        }
        Ok(())
    }

    fn hash_layer(
        &self,
        index: usize,
        space: Option<usize>,
        moment: Moment,
        hasher: &mut DefaultHasher,
        steps: &mut StepCounter,
    ) -> FrameResult<()> {
        let layer = &self.animation.compositions[moment.composition][index];
        let shows = layer.is_active(moment.time) && layer.transform.opacity.fraction(moment.time) > 0.0;
        shows.hash(hasher);
        if !shows {
            return Ok(());
        }
        self.traits[moment.composition][index].opacity.at(moment.time).hash(hasher);
        self.hash_opaque_layer(index, space, moment, hasher, steps)
    }

    fn hash_opaque_layer(
        &self,
        index: usize,
        space: Option<usize>,
        moment: Moment,
        hasher: &mut DefaultHasher,
        steps: &mut StepCounter,
    ) -> FrameResult<()> {
        let layers = &self.animation.compositions[moment.composition];
        let traits = &self.traits[moment.composition];
        for ancestor in lineage(layers, index, space) {
            steps.spend(1)?;
            traits[ancestor].motion.at(moment.time).hash(hasher);
        }
        traits[index].content.at(moment.time).hash(hasher);
        for ancestor in lineage(layers, index, None) {
            let Some(motion) = traits[ancestor].motion_felt_by(&layers[index]) else { break };
            steps.spend(1)?;
            motion.at(moment.time).hash(hasher);
        }
        if let Content::Precomposition(inner) = &layers[index].content {
            let inside = self.animation.moment_inside(inner, moment.time);
            steps.nested(|steps| self.hash_layers_from(0, inside, hasher, steps))?;
        }
        match layers[index].matte {
            Some(matte) => steps.nested(|steps| self.hash_layer(matte.layer, space, moment, hasher, steps)),
            None => Ok(()),
        }
    }
}

/// Notes the layers whose effects change as they, or their ancestors, move.
fn add_placement_reasons(layers: &[Layer], traits: &mut [LayerTraits]) {
    let parents_first = find_cycles(0..layers.len(), |index| Vec::from_iter(layers[index].parent)).post_order;
    let mut moves = vec![false; layers.len()];
    let mut turns = vec![false; layers.len()];
    for index in parents_first {
        let layer = &layers[index];
        moves[index] = !traits[index].motion.is_empty() || layer.parent.is_some_and(|parent| moves[parent]);
        turns[index] = !traits[index].turning.is_empty() || layer.parent.is_some_and(|parent| turns[parent]);
        if (layer.has_fixed_ramp() && moves[index]) || (layer.effects.has_styles() && turns[index]) {
            traits[index].reasons.push(REASON_PLACED);
        }
    }
}

/// The layers of a composition, from one of them down.
pub(super) struct LayersArt {
    pub production: Arc<Production>,
    pub composition: usize,
    pub top: usize,
    pub clip: Option<Rect>,
}

impl LayersArt {
    pub fn into_sketch(self, label: Arc<str>, bone: u32) -> ArtSketch {
        ArtSketch::new(label, bone, self, vec![REASON_LAYERS])
    }
}

impl PartSource for LayersArt {
    fn recipe(&self, time: f64, _setting: Setting) -> Recipe {
        let Self { composition, top, clip, .. } = *self;
        self.production.recipe(Subject::Layers { composition, top, clip }, time)
    }

    fn state(&self, time: f64, steps: &mut StepCounter) -> FrameResult<u64> {
        let mut hasher = DefaultHasher::new();
        self.production.hash_layers_from(
            self.top,
            Moment { composition: self.composition, time },
            &mut hasher,
            steps,
        )?;
        let clip = self.clip.map(|clip| clip.max.to_array().map(f32::to_bits));
        Ok(hash_of((self.production.identity, self.composition, self.top, clip, hasher.finish())))
    }
}

/// One layer with its masks and its matte, but without its opacity.
pub(super) struct LayerArt {
    pub production: Arc<Production>,
    pub composition: usize,
    pub index: usize,
    /// The nearest layer that moves both it and its matte, if there is one.
    pub space: Option<usize>,
    /// Whether it is drawn in its own coordinates, and not in those of `space`.
    pub is_in_own_space: bool,
}

impl PartSource for LayerArt {
    fn recipe(&self, time: f64, _setting: Setting) -> Recipe {
        let Self { composition, index, space, is_in_own_space, .. } = *self;
        self.production.recipe(Subject::Layer { composition, index, space, is_in_own_space }, time)
    }

    fn state(&self, time: f64, steps: &mut StepCounter) -> FrameResult<u64> {
        let mut hasher = DefaultHasher::new();
        let moment = Moment { composition: self.composition, time };
        self.production.hash_opaque_layer(self.index, self.space, moment, &mut hasher, steps)?;
        Ok(hash_of(("layer", self.production.identity, self.composition, self.index, hasher.finish())))
    }
}
