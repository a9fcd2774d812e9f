//! Gives each named element of a sprite a bone, and hangs the cut art and the markers on those.

use std::collections::{BTreeSet, HashMap};

use glam::{Affine2, Vec2};
use spritekiln_animate::internal::Bone;
use spritekiln_core::HitShape;
use spritekiln_core::internal::{Layer, Node};
use spritekiln_movie::{FrameResult, Role};

use super::cutter::Cut;
use crate::puppet::{ArtSketch, FixedArt, HitBoxSketch, Item, ROOT_BONE, Sketch};
use crate::svg::extract::index::{ElementId, ROOT};
use crate::svg::extract::markers::Markers;

/// A part's bone, and where its pivot is in design units.
#[derive(Clone, Copy)]
struct Placed {
    bone: u32,
    pivot: Vec2,
}

struct Rigger<'a> {
    name: &'a str,
    markers: &'a Markers<'a>,
    parts: HashMap<ElementId, Placed>,
    /// The hit boxes and the sockets that have no art to follow.
    extras: Vec<Item>,
}

pub(super) fn sketch_cuts(
    cuts: Vec<Cut>,
    owner: ElementId,
    name: &str,
    markers: &Markers<'_>,
    sketch: &mut Sketch,
) -> FrameResult<Vec<Item>> {
    let root = Placed { bone: ROOT_BONE, pivot: Vec2::ZERO };
    let mut rigger = Rigger { name, markers, parts: HashMap::from([(owner, root)]), extras: Vec::new() };
    let drawn: BTreeSet<ElementId> =
        cuts.iter().filter_map(|cut| if let Cut::End(part) = cut { Some(*part) } else { None }).collect();
    rigger.add_bones_in(owner, root, &drawn, sketch)?;

    let mut items = Vec::new();
    for cut in cuts {
        let (Cut::Art(part, _) | Cut::End(part)) = cut;
        let placed = rigger.parts.get(&part).copied().unwrap_or(root);
        let Cut::Art(_, node) = cut else {
            items.push(Item::Socket(placed.bone));
            continue;
        };
        let layer = Layer { transform: Affine2::from_translation(-placed.pivot), ..Layer::of(vec![node]) };
        let label = markers.index.elements[part].name().filter(|_| part != ROOT).unwrap_or(name);
        let art = FixedArt(Node::layer(layer).map_err(|error| error.to_string())?);
        items.push(Item::Art(ArtSketch::new(label.into(), placed.bone, art, Vec::new())));
    }
    items.extend(rigger.extras);
    Ok(items)
}

impl Rigger<'_> {
    /// `drawn` holds the parts whose art has been cut out.
    fn add_bones_in(
        &mut self,
        parent: ElementId,
        outer: Placed,
        drawn: &BTreeSet<ElementId>,
        sketch: &mut Sketch,
    ) -> FrameResult<()> {
        let index = self.markers.index;
        for &id in &index.elements[parent].children {
            let element = &index.elements[id];
            if element.is_definition() {
                continue;
            }
            match element.role {
                Role::Pivot => {}
                Role::Hitbox => self.add_hit_box(id, outer),
                Role::Point => {
                    let Some(place) = self.markers.geometry(id).center() else { continue };
                    let point = add_bone(&element.aliases[0], place, outer, sketch)?;
                    self.extras.push(Item::Socket(point.bone));
                }
                Role::Art => {
                    let mut placed = outer;
                    if let Some(name) = element.name() {
                        let pivot = self.markers.pivot_of_part(id, self.name).unwrap_or(outer.pivot);
                        placed = add_bone(name, pivot, outer, sketch)?;
                        self.parts.insert(id, placed);
                        self.extras.extend((!drawn.contains(&id)).then_some(Item::Socket(placed.bone)));
                    }
                    sketch.nested(|sketch| self.add_bones_in(id, placed, drawn, sketch))?;
                }
            }
        }
        Ok(())
    }

    fn add_hit_box(&mut self, marker: ElementId, part: Placed) {
        let to_part = Affine2::from_translation(-part.pivot);
        let shapes: Vec<HitShape> =
            self.markers.geometry(marker).hit_shapes().map(|shape| shape.transformed(to_part)).collect();
        self.extras.push(Item::HitBox(HitBoxSketch {
            name: self.markers.index.elements[marker].aliases[0].as_str().into(),
            bone: part.bone,
            is_animated: false,
            measure: Box::new(move |_, _| Ok(shapes.clone())),
        }));
    }
}

fn add_bone(name: &str, pivot: Vec2, outer: Placed, sketch: &mut Sketch) -> FrameResult<Placed> {
    let bone = Bone { outlasts_swap: true, ..Sketch::bone_at(outer.bone, pivot - outer.pivot) };
    Ok(Placed { bone: sketch.add_bone(Some(&name.into()), bone)?, pivot })
}
