//! Cuts sprites into puppets. The named elements in a sprite are its bones, and the runs of art between them its parts.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_animate::internal::{Bone, LocalTransform};
use spritekiln_core::internal::{DrawingExt, Layer, Node, NumberedClip};
use spritekiln_core::{Art, Asset, Clip, HitShape, Result};
use usvg::{BlendMode, Group};

use super::index::{ElementId, Index, ROOT};
use super::markers::Markers;
use super::rewrite::{Branches, Show, build_wrapped_tree, wrapped_element};
use super::sprites::Extractor;
use crate::animation::{FrameResult, ONE_FRAME};
use crate::naming::Role;
use crate::puppet::{ArtSketch, FixedArt, HitBoxSketch, Item, PuppetBuilder, PuppetInfo, ROOT_BONE, Sketch};
use crate::svg::convert::Converter;

/// A puppet that only code poses has one frame, of this many seconds.
const FRAME_SECONDS: f32 = 1.0;

/// Adds a puppet for each sprite of the art that `owners` gives the name and the element of.
pub(super) fn add_puppets(
    owners: &[(String, ElementId)],
    extractor: &Extractor<'_>,
    art: &mut Art,
) -> Result<()> {
    let Extractor { index, resources, page, .. } = *extractor;
    let diagnostics = resources.diagnostics;
    let owner_ids: BTreeSet<ElementId> = owners.iter().map(|(_, id)| *id).collect();
    let mut parts = owner_ids.clone();
    let mut measured = owner_ids.clone();
    for (id, element) in index.elements.iter().enumerate() {
        if !index.ancestors(id).any(|outer| owner_ids.contains(&outer)) {
            continue;
        }
        if element.role != Role::Art {
            measured.insert(id);
        } else if is_part(index, id) {
            parts.insert(id);
            measured.insert(id);
        }
    }
    let art_tree = build_wrapped_tree(index, &parts, Show::Owners(&owner_ids), resources)?;
    let marker_tree = build_wrapped_tree(index, &measured, Show::Markers, resources)?;
    let branches = Branches::new(&art_tree);
    let markers = Markers { index, branches: Branches::new(&marker_tree), page, diagnostics };

    let assets: HashMap<&str, &Asset> = art.sprites().collect();
    let mut converter = Converter::new(diagnostics);
    let mut builder = PuppetBuilder::default();
    for (name, owner) in owners {
        let asset = assets[name.as_str()];
        let mut cutter = Cutter { name, markers: &markers, converter: &mut converter, cuts: Vec::new() };
        cutter.cut_owner(*owner, branches.get(*owner))?;

        let origin = asset.origin();
        let info = PuppetInfo {
            name,
            frames: ONE_FRAME,
            bounds: Some(asset.bounds()),
            root: Bone {
                motion: LocalTransform { anchor: origin, ..LocalTransform::IDENTITY }.into(),
                ..Bone::default()
            },
            whole: Arc::new(FixedArt(asset.drawing().root())),
        };
        let added =
            builder.add_timeline(info, |sketch| sketch_cuts(cutter.cuts, *owner, name, &markers, sketch));
        let (timeline, warning) = added.map_err(|cause| diagnostics.error(Some(name), cause))?;
        if let Some(cause) = warning {
            diagnostics.warn(name, cause);
        }
        builder.add_puppet(name.clone(), timeline, Clip::numbered([(0, FRAME_SECONDS)])?);
    }
    // The digest tells live parts apart, and there are none.
    builder.finish(art, &diagnostics.file, 0).map_err(|cause| diagnostics.error(None, cause))
}

/// Whether an element has a name of its own, and is no marker and in none.
fn is_part(index: &Index<'_>, id: ElementId) -> bool {
    let element = &index.elements[id];
    let is_art = index.ancestors(id).all(|outer| index.elements[outer].role == Role::Art);
    is_art && element.name().is_some() && element.tag() != "symbol"
}

/// One place in the drawing order.
enum Cut {
    /// Art in design units, with the part that it belongs to.
    Art(ElementId, Node),
    /// The end of a part's art.
    End(ElementId),
}

struct Cutter<'a, 'b> {
    name: &'a str,
    markers: &'a Markers<'a>,
    converter: &'a mut Converter<'b>,
    cuts: Vec<Cut>,
}

impl<'b> Cutter<'_, 'b> {
    fn cut_owner(&mut self, owner: ElementId, branch: &[&'b Group]) -> Result<()> {
        if branch.iter().any(|group| has_joint_effect(group)) {
            return self.keep_whole(owner, branch);
        }
        self.cut_group(owner, &mut branch.to_vec())
    }

    /// Cuts the last group of a branch, which runs down from the root.
    fn cut_group(&mut self, part: ElementId, branch: &mut Vec<&'b Group>) -> Result<()> {
        let Some(&group) = branch.last() else { return Ok(()) };
        if binds_children(group) {
            return self.keep_whole(part, branch);
        }
        let with_parts = |node: &'b usvg::Node| match node {
            usvg::Node::Group(child)
                if self.part_of(child, part).is_some() || self.holds_parts(child, part) =>
            {
                Some(&**child)
            }
            _ => None,
        };
        let children: Vec<Option<&'b Group>> = group.children().iter().map(with_parts).collect();
        let mut start = 0;
        for (index, child) in children.into_iter().enumerate() {
            let Some(child) = child else { continue };
            self.add_run(part, &group.children()[start..index], branch)?;
            start = index + 1;
            let inner = self.part_of(child, part);
            branch.push(child);
            self.cut_group(inner.unwrap_or(part), branch)?;
            branch.pop();
            self.cuts.extend(inner.map(Cut::End));
        }
        self.add_run(part, &group.children()[start..], branch)
    }

    /// The part that a group wraps, if that lies inside `outer` in the file. A `<use>` can bring in others.
    fn part_of(&self, group: &Group, outer: ElementId) -> Option<ElementId> {
        wrapped_element(group)
            .filter(|id| self.markers.index.ancestors(*id).skip(1).any(|ancestor| ancestor == outer))
    }

    fn holds_parts(&self, group: &Group, outer: ElementId) -> bool {
        group.children().iter().any(|child| match child {
            usvg::Node::Group(child) => {
                self.part_of(child, outer).is_some() || self.holds_parts(child, outer)
            }
            _ => false,
        })
    }

    fn keep_whole(&mut self, part: ElementId, branch: &[&'b Group]) -> Result<()> {
        let Some(&group) = branch.last() else { return Ok(()) };
        if self.holds_parts(group, part) {
            let name = self.markers.index.elements[part].name().unwrap_or(self.name);
            let cause = format!(
                "an opacity, a filter or a blend mode makes one picture of the parts in `{name}`, so they cannot move"
            );
            self.markers.diagnostics.warn(self.name, cause);
        }
        self.add_run(part, group.children(), branch)
    }

    /// Adds some children of a branch's last group, with the transforms and the clips of all its groups.
    fn add_run(&mut self, part: ElementId, siblings: &'b [usvg::Node], branch: &[&'b Group]) -> Result<()> {
        if siblings.is_empty() {
            return Ok(());
        }
        let mut nodes = self.converter.siblings(siblings)?;
        for group in branch.iter().rev() {
            nodes = vec![self.converter.wrap(group, nodes)?];
        }
        let layer = Layer { transform: self.markers.page.transform, ..Layer::of(nodes) };
        self.cuts.push(Cut::Art(part, self.converter.layer(layer)?));
        Ok(())
    }
}

/// Whether a group's children must be drawn together to look right.
fn binds_children(group: &Group) -> bool {
    has_joint_effect(group) || group.children().iter().any(blends)
}

fn has_joint_effect(group: &Group) -> bool {
    group.opacity().get() < 1.0 || !group.filters().is_empty()
}

/// Whether a node, or something in it, blends with what is under the node.
fn blends(node: &usvg::Node) -> bool {
    let usvg::Node::Group(group) = node else { return false };
    group.blend_mode() != BlendMode::Normal
        || (!group.should_isolate() && group.children().iter().any(blends))
}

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

fn sketch_cuts(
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
