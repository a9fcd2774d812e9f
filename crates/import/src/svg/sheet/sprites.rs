//! Makes the sprites that were asked for, with their pivots and markers.

use std::collections::{BTreeSet, HashMap};

use glam::Vec2;
use spritekiln_core::{Asset, Drawing, Rect, Result};
use usvg::{Group, Tree};

use super::geometry::Geometry;
use super::index::{ElementId, Index, ROOT};
use super::page::Page;
use super::request::{Request, settle_clashes};
use super::staging::{Show, chains, stage};
use crate::naming::Role;
use crate::svg::convert::Converter;
use crate::svg::document::Resources;
use crate::svg::notes::Notes;

/// Leaves out the requests that are not forced and draw nothing. `tree` has them all marked.
pub(super) fn make(
    mut requests: Vec<Request>,
    (index, tree, page): (&Index<'_>, &Tree, Page),
    resources: &Resources<'_>,
) -> Result<Vec<(Request, Asset)>> {
    let notes = resources.notes;
    let mut drawings = draw(requests.iter(), tree, page, notes)?;
    let is_blank = |request: &Request, drawings: &HashMap<ElementId, Drawing>| {
        drawings[&request.element].bounds().is_empty()
    };
    let hidden: Vec<&Request> = requests
        .iter()
        .filter(|request| request.is_forced && request.element != ROOT && is_blank(request, &drawings))
        .collect();
    if !hidden.is_empty() {
        let marked = hidden.iter().map(|request| request.element).collect();
        let tree = stage(index, &marked, Show::HiddenArt, resources)?;
        drawings.extend(draw(hidden.into_iter(), &tree, page, notes)?);
    }
    requests.retain(|request| request.is_forced || !is_blank(request, &drawings));
    settle_clashes(&mut requests.iter_mut().collect::<Vec<_>>(), index, notes);

    let owners =
        requests.iter().flat_map(|request| [Some(request.element), request.clip.as_ref().map(|clip| clip.1)]);
    let mut to_measure = BTreeSet::new();
    for owner in owners.flatten().collect::<BTreeSet<ElementId>>() {
        let markers = index.markers(owner);
        if !markers.is_empty() || index.elements[owner].rotation_center().is_some() {
            to_measure.extend(markers.into_iter().chain([owner]));
        }
    }
    let measured =
        (!to_measure.is_empty()).then(|| stage(index, &to_measure, Show::Markers, resources)).transpose()?;
    let markers = Markers { index, chains: measured.as_ref().map(chains).unwrap_or_default(), page, notes };

    let mut clip_bounds: HashMap<ElementId, Rect> = HashMap::new();
    for (request, (_, group)) in requests.iter().filter_map(|request| Some((request, request.clip.as_ref()?)))
    {
        let bounds = clip_bounds.entry(*group).or_insert(Rect::EMPTY);
        *bounds = bounds.union(drawings[&request.element].bounds());
    }
    let finish = |request: Request| {
        let drawing = drawings[&request.element].clone();
        let mut asset = Asset::new(drawing.clone());
        if request.element == ROOT {
            asset = asset.with_frame(page.area.union(drawing.bounds()));
        } else if drawing.bounds().is_empty() && request.clip.is_none() {
            notes.warn(&request.name, "it draws nothing");
        }
        let group = request.clip.as_ref().map(|clip| clip.1);
        let middle = group
            .map(|group| clip_bounds[&group])
            .filter(|bounds| !bounds.is_empty())
            .unwrap_or(asset.bounds());
        // Frames in layers lie on each other, so only a marker of its own may set one apart.
        let origin = markers
            .pivot_child(request.element, &request.name)
            .or_else(|| markers.pivot_child(group?, &request.name))
            .or_else(|| markers.rotation_center(group.unwrap_or(request.element)))
            .unwrap_or(middle.center());
        let asset = markers.attach(asset, &request).with_origin(origin);
        (request, asset)
    };
    Ok(requests.into_iter().map(finish).collect())
}

fn draw<'a>(
    requests: impl Iterator<Item = &'a Request>,
    tree: &'a Tree,
    page: Page,
    notes: &'a Notes,
) -> Result<HashMap<ElementId, Drawing>> {
    let (chains, mut converter) = (chains(tree), Converter::new(notes));
    let draw_one = |request: &'a Request| {
        let node =
            converter.branch(&request.name, chains.get(&request.element).map_or(&[], Vec::as_slice))?;
        Ok((request.element, page.drawing(node, &converter)?))
    };
    requests.map(draw_one).collect()
}

struct Markers<'a> {
    index: &'a Index<'a>,
    chains: HashMap<ElementId, Vec<&'a Group>>,
    page: Page,
    notes: &'a Notes,
}

impl Markers<'_> {
    fn geometry(&self, id: ElementId) -> Geometry {
        Geometry::new(self.chains.get(&id).map_or(&[], Vec::as_slice), self.page.transform)
    }

    fn place(&self, id: ElementId, sprite: &str) -> Option<Vec2> {
        let center = self.geometry(id).center();
        if center.is_none() {
            let name = &self.index.elements[id].aliases[0];
            self.notes
                .warn(sprite, format!("its `{name}` has no size, so it is ignored; draw a small circle"));
        }
        center
    }

    /// The one that is nested least.
    fn pivot_child(&self, owner: ElementId, sprite: &str) -> Option<Vec2> {
        let pivots =
            self.index.markers(owner).into_iter().filter(|&id| self.index.elements[id].role == Role::Pivot);
        self.place(pivots.min_by_key(|&id| self.index.lineage(id).count())?, sprite)
    }

    fn rotation_center(&self, id: ElementId) -> Option<Vec2> {
        let offset = self.index.elements[id].rotation_center()?;
        Some(self.geometry(id).center()? + offset * self.page.user_unit)
    }

    /// A frame also gets the markers that lie beside it in its clip's group.
    fn attach(&self, mut asset: Asset, request: &Request) -> Asset {
        let parent = request.clip.as_ref().and(self.index.elements[request.element].parent);
        let shared =
            parent.into_iter().flat_map(|parent| self.index.elements[parent].children.iter().copied());
        for id in self.index.markers(request.element).into_iter().chain(shared) {
            let element = &self.index.elements[id];
            match element.role {
                Role::Hitbox => {
                    let (name, count) = (&element.aliases[0], asset.hit_shapes().len());
                    asset = self
                        .geometry(id)
                        .hit_shapes()
                        .fold(asset, |asset, shape| asset.with_hit_shape(name, shape));
                    if asset.hit_shapes().len() == count {
                        self.notes.warn(&request.name, format!("its `{name}` has no area, so it is ignored"));
                    }
                }
                Role::Point => {
                    if let Some(point) = self.place(id, &request.name) {
                        asset = asset.with_point(&element.aliases[0], point);
                    }
                }
                Role::Art | Role::Pivot => {}
            }
        }
        asset
    }
}
