//! Sketches the layers of a composition: a bone for each, with its art and its markers.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;
use spritekiln_animate::internal::{Bone, Curve, InnerTime, LocalTransform};
use spritekiln_core::Rect;
use spritekiln_movie::lottie::{Content, Layer, Precomposition, ShapeList, lineage};
use spritekiln_movie::{FrameResult, Role, StepCounter};

use super::curves::{FittedTransforms, changes_of, fit_motion, fit_time};
use super::layer_art::{LayerArt, LayersArt, Production};
use super::shape_changes::ElementChanges;
use super::shapes::ShapeSketcher;
use crate::animation::find_cycles;
use crate::lottie::markers::{layer_geometry, marked_point};
use crate::puppet::{ArtSketch, GroupSketch, HitBoxSketch, Item, Sketch, without_art};

const REASON_BLENDS: &str = "a blend mode mixes a layer with those under it";
const REASON_MASKED: &str = "it lies under a mask, so it cannot be taken apart";
const REASON_FILTERED: &str = "it has an effect or a layer style, so it cannot be taken apart";
const REASON_MATTE_MOVES: &str = "it moves against its track matte";
const REASON_MATTED: &str = "it has a track matte, and one of the two changes";
/// It sets the key of the bone that holds a matted layer apart from that of the layer's own.
const MATTED_KEY: u64 = 1 << u32::BITS;

pub(super) struct LayerSketcher<'a> {
    production: &'a Arc<Production>,
    /// Whether a `pivot` layer counts.
    takes_pivot: bool,
    transforms: FittedTransforms,
}

/// One use of a composition, while its layers get their bones.
struct Scene {
    composition: usize,
    /// The bone that holds its layers.
    container: u32,
    /// The bone of each layer that has one so far.
    bones: Vec<u32>,
}

impl Scene {
    fn bone_of(&self, layer: Option<usize>) -> u32 {
        layer.map_or(self.container, |layer| self.bones[layer])
    }
}

impl<'a> LayerSketcher<'a> {
    pub fn new(production: &'a Arc<Production>, takes_pivot: bool) -> Self {
        Self { production, takes_pivot, transforms: FittedTransforms::default() }
    }

    fn layers(&self, composition: usize) -> &'a [Layer] {
        &self.production.animation.compositions[composition]
    }

    /// Sketches a composition inside the bone of `whole`, which fades it as one picture.
    pub fn sketch_whole_composition(
        &mut self,
        composition: usize,
        whole: ArtSketch,
        clips: bool,
        sketch: &mut Sketch,
    ) -> FrameResult<Item> {
        let children = sketch.nested(|sketch| self.sketch_composition(composition, whole.bone, sketch))?;
        Ok(Item::Group(GroupSketch { fades_as_one: true, clips, ..GroupSketch::new(whole, children) }))
    }

    fn sketch_composition(
        &mut self,
        composition: usize,
        container: u32,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let layers = self.layers(composition);
        let mut scene = Scene { composition, container, bones: vec![container; layers.len()] };
        let mut items_of_layers: Vec<Vec<Item>> = layers.iter().map(|_| Vec::new()).collect();
        let parents_first =
            find_cycles((0..layers.len()).rev(), |index| Vec::from_iter(layers[index].parent));
        for index in parents_first.post_order {
            items_of_layers[index] = self.sketch_layer(index, &mut scene, sketch)?;
        }

        let traits = &self.production.traits[composition];
        let top_blending = traits.iter().position(|layer| layer.blends);
        let mut items = Vec::new();
        for (index, of_layer) in items_of_layers.into_iter().enumerate().rev() {
            items.extend(of_layer);
            if Some(index) == top_blending {
                items = vec![self.bind_blending_layers(index, &scene, items)];
            }
        }
        Ok(items)
    }

    /// While a layer blends, it is one picture with all that is under it.
    fn bind_blending_layers(&self, top: usize, scene: &Scene, children: Vec<Item>) -> Item {
        let composition = scene.composition;
        let art = LayersArt { production: self.production.clone(), composition, top, clip: None };
        let label = format!("{} and those under it", self.layers(composition)[top].name);
        let production = self.production.clone();
        let bond = move |time: f64, steps: &mut StepCounter| {
            steps.spend(production.traits[composition].len() as u64)?;
            let mut layers =
                production.animation.compositions[composition].iter().zip(&production.traits[composition]);
            let shows = |layer: &Layer| layer.is_active(time) && layer.transform.opacity.fraction(time) > 0.0;
            Ok(layers.any(|(layer, traits)| traits.blends && shows(layer)).then_some(REASON_BLENDS))
        };
        let whole = art.into_sketch(label.into(), scene.container);
        Item::Group(GroupSketch { bond: Some(Box::new(bond)), ..GroupSketch::new(whole, children) })
    }

    fn sketch_layer(
        &mut self,
        index: usize,
        scene: &mut Scene,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let layer = &self.layers(scene.composition)[index];
        let [mut motion, shade] = self.transforms.get(&layer.transform, &mut sketch.steps)?;
        if matches!(layer.role, Role::Pivot | Role::Point) {
            motion = marker_motion(layer, &mut sketch.steps)?;
        }
        let mut bone = Bone {
            key: index as u64,
            parent: Some(scene.bone_of(layer.parent)),
            active: layer.active_times(),
            motion,
            shade,
            is_pivot: layer.role == Role::Pivot && self.takes_pivot,
            ..Sketch::bone_in(scene.container)
        };
        let is_whole = !layer.masks.is_empty() || !layer.effects.is_empty() || layer.matte.is_some();
        if let (Content::Precomposition(inner), true) = (&layer.content, layer.is_visible && !is_whole) {
            bone = self.holding(inner, bone, &mut sketch.steps)?;
        }
        let bone = sketch.add_bone(layer.own_name.as_ref(), bone)?;
        scene.bones[index] = bone;

        let mut items = match layer.role {
            Role::Hitbox => vec![self.hit_box(index, scene)],
            _ if !layer.is_visible => Vec::new(),
            _ if is_whole => self.sketch_uncut_layer(index, scene, sketch)?,
            _ => self.sketch_content(index, scene, sketch)?,
        };
        // A layer that blends shows only as a part of the picture that it blends with.
        if self.production.traits[scene.composition][index].blends {
            items = without_art(items);
        }
        if layer.own_name.is_some() {
            items.push(Item::Socket(bone));
        }
        Ok(items)
    }

    /// Gives a bone the time and the clip of a precomposition.
    fn holding(&self, inner: &Precomposition, bone: Bone, steps: &mut StepCounter) -> FrameResult<Bone> {
        let inner_time = match &inner.time_remap {
            Some(seconds) => {
                InnerTime::Remapped(fit_time(seconds, self.production.animation.frame_rate, steps)?)
            }
            None => InnerTime::Shifted { start: inner.start_time, stretch: inner.time_stretch },
        };
        Ok(Bone { inner_time, clip: clip_of(inner), ..bone })
    }

    fn sketch_content(&mut self, index: usize, scene: &Scene, sketch: &mut Sketch) -> FrameResult<Vec<Item>> {
        let layer = &self.layers(scene.composition)[index];
        let bone = scene.bones[index];
        let label: Arc<str> = layer.name.as_str().into();
        match &layer.content {
            Content::Null => Ok(Vec::new()),
            Content::Solid { .. } | Content::Image(_) | Content::Text(_) => {
                self.sketch_uncut_layer(index, scene, sketch)
            }
            Content::Shapes(elements) => {
                let list = ShapeList::of_layer(elements, scene.composition, index);
                let mut sketcher =
                    ShapeSketcher { label, production: self.production, transforms: &mut self.transforms };
                sketcher.sketch_list(&list, bone, sketch)
            }
            Content::Precomposition(inner) => {
                let composition = inner.composition;
                let art = LayersArt {
                    production: self.production.clone(),
                    composition,
                    top: 0,
                    clip: clip_of(inner),
                };
                let whole = art.into_sketch(label, bone);
                Ok(vec![self.sketch_whole_composition(composition, whole, inner.size.is_some(), sketch)?])
            }
        }
    }

    /// Sketches a layer as one piece of art. The layers in a precomposition still give their names and markers.
    fn sketch_uncut_layer(
        &mut self,
        index: usize,
        scene: &Scene,
        sketch: &mut Sketch,
    ) -> FrameResult<Vec<Item>> {
        let mut items = vec![Item::Art(self.uncut_art(index, scene, sketch)?)];
        if let Content::Precomposition(inner) = &self.layers(scene.composition)[index].content {
            let holder = self.holding(inner, Sketch::bone_in(scene.bones[index]), &mut sketch.steps)?;
            let holder = sketch.add_bone(None, holder)?;
            items.extend(without_art(
                sketch.nested(|sketch| self.sketch_composition(inner.composition, holder, sketch))?,
            ));
        }
        Ok(items)
    }

    fn uncut_art(&self, index: usize, scene: &Scene, sketch: &mut Sketch) -> FrameResult<ArtSketch> {
        let composition = scene.composition;
        let layers = self.layers(composition);
        let traits = &self.production.traits[composition];
        let layer = &layers[index];
        let mut reasons = traits[index].reasons.clone();
        let mut space = Some(index);
        let mut bone = scene.bones[index];
        let mut moves = false;
        if let Some(matte) = layer.matte.map(|matte| matte.layer) {
            sketch.steps.spend(layers.len() as u64)?;
            space = common_ancestor(layers, index, matte).filter(|_| layers[matte].matte.is_none());
            let mut between = lineage(layers, index, space).chain(lineage(layers, matte, space));
            moves =
                between.any(|ancestor| !traits[ancestor].motion.is_empty()) || layers[matte].matte.is_some();
            let is_always_there = layers[matte].frames.start <= layer.frames.start
                && layer.frames.end <= layers[matte].frames.end;
            let matte_changes =
                !traits[matte].reasons.is_empty() || !traits[matte].opacity.is_empty() || !is_always_there;
            if matte_changes || !reasons.is_empty() {
                reasons.push(REASON_MATTED);
            }
        } else if !reasons.is_empty() && !layer.masks.is_empty() {
            reasons.push(REASON_MASKED);
        } else if !reasons.is_empty() && !layer.effects.is_empty() {
            reasons.push(REASON_FILTERED);
        }
        if moves {
            // On the layer's own bone, the matte's edge would be dragged along from one frame to the next.
            reasons.push(REASON_MATTE_MOVES);
            bone = sketch.add_bone(
                None,
                Bone {
                    key: MATTED_KEY | index as u64,
                    parent: Some(scene.bone_of(space)),
                    ..Sketch::bone_in(bone)
                },
            )?;
        }
        let art = LayerArt {
            production: self.production.clone(),
            composition,
            index,
            space,
            is_in_own_space: !moves,
        };
        Ok(ArtSketch::new(layer.name.as_str().into(), bone, art, reasons))
    }

    fn hit_box(&self, index: usize, scene: &Scene) -> Item {
        let composition = scene.composition;
        let production = self.production.clone();
        let measure = move |time: f64, steps: &mut StepCounter| {
            let layer = &production.animation.compositions[composition][index];
            Ok(layer_geometry(layer, time, steps)?.hit_shapes().collect())
        };
        Item::HitBox(HitBoxSketch {
            name: self.layers(composition)[index].own_name.clone().unwrap_or_default(),
            bone: scene.bones[index],
            is_animated: !self.production.traits[composition][index].reasons.is_empty(),
            measure: Box::new(measure),
        })
    }
}

fn clip_of(precomposition: &Precomposition) -> Option<Rect> {
    precomposition.size.map(|size| Rect::new(Vec2::ZERO, size))
}

/// The nearest layer that is each of two layers, or an ancestor of it.
fn common_ancestor(layers: &[Layer], one: usize, other: usize) -> Option<usize> {
    let others: HashSet<usize> = lineage(layers, other, None).collect();
    lineage(layers, one, None).find(|ancestor| others.contains(ancestor))
}

/// A layer's motion, with its anchor moved to the place that it marks.
fn marker_motion(layer: &Layer, steps: &mut StepCounter) -> FrameResult<Curve<8>> {
    let mut changes = changes_of(layer.transform.motion_properties());
    if let Content::Shapes(elements) = &layer.content {
        changes.join(&ElementChanges::of_all(elements));
    }
    let mut measuring = steps.share();
    let mut failure = None;
    let curve = fit_motion(&changes, steps, |time| {
        let local = layer.transform.local_at(time);
        let anchor = marked_point(layer, time, &mut measuring).unwrap_or_else(|cause| {
            failure = Some(cause);
            local.anchor
        });
        LocalTransform { position: local.to_affine().transform_point2(anchor), anchor, ..local }
    });
    steps.spend(measuring.total())?;
    failure.map_or(curve, Err)
}
