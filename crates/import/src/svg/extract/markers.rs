//! Gives sprites what their markers say: pivots, hit shapes and attachment points.
//!
//! A marker here is an element with a name such as `pivot`, and not SVG's `<marker>`.

use std::collections::BTreeSet;

use glam::Vec2;
use spritekiln_core::Asset;
use spritekiln_movie::Role;

use super::geometry::measure_branch;
use super::index::{ElementId, Index};
use super::page::Page;
use super::request::Request;
use super::rewrite::Branches;
use crate::marker_geometry::Geometry;
use crate::svg::diagnostics::Diagnostics;

/// The markers of the requested sprites and of their clips' groups, with the elements that own them.
/// An element with a rotation centre is measured too, since that centre is given from its middle.
pub(super) fn elements_to_measure(requests: &[Request], index: &Index<'_>) -> BTreeSet<ElementId> {
    let mut owners = BTreeSet::new();
    for request in requests {
        owners.insert(request.element);
        if let Some(clip) = &request.clip {
            owners.insert(clip.group);
        }
    }
    let mut elements = BTreeSet::new();
    for owner in owners {
        let markers = index.markers(owner);
        if !markers.is_empty() || index.elements[owner].rotation_center().is_some() {
            elements.extend(markers);
            elements.insert(owner);
        }
    }
    elements
}

pub(super) struct Markers<'a> {
    pub index: &'a Index<'a>,
    /// The branches are those of a tree in which the [`elements_to_measure`] are wrapped and shown.
    pub branches: Branches<'a>,
    pub page: Page,
    pub diagnostics: &'a Diagnostics,
}

impl Markers<'_> {
    /// The pivot that the file gives to a sprite, if it gives one.
    pub fn pivot(&self, request: &Request) -> Option<Vec2> {
        if let Some(pivot) = self.pivot_marker(request.element, &request.name) {
            return Some(pivot);
        }
        match &request.clip {
            // The frames of a layer clip lie on each other, so one with no marker takes the group's pivot.
            Some(clip) => {
                self.pivot_marker(clip.group, &request.name).or_else(|| self.rotation_center(clip.group))
            }
            None => self.rotation_center(request.element),
        }
    }

    /// Adds a sprite's hit shapes and points. A frame of a layer clip also gets the markers among its siblings.
    pub fn attach(&self, mut asset: Asset, request: &Request) -> Asset {
        let mut candidates = self.index.markers(request.element);
        if request.clip.is_some()
            && let Some(parent) = self.index.elements[request.element].parent
        {
            candidates.extend(&self.index.elements[parent].children);
        }
        for id in candidates {
            let element = &self.index.elements[id];
            match element.role {
                Role::Hitbox => asset = self.attach_hit_shapes(asset, id, &request.name),
                Role::Point => {
                    if let Some(point) = self.center(id, &request.name) {
                        asset = asset.with_point(&element.aliases[0], point);
                    }
                }
                Role::Art | Role::Pivot => {}
            }
        }
        asset
    }

    fn attach_hit_shapes(&self, mut asset: Asset, marker: ElementId, sprite: &str) -> Asset {
        let name = &self.index.elements[marker].aliases[0];
        let count_before = asset.hit_shapes().len();
        for shape in self.geometry(marker).hit_shapes() {
            asset = asset.with_hit_shape(name, shape);
        }
        if asset.hit_shapes().len() == count_before {
            self.diagnostics.warn(sprite, format!("its `{name}` has no area, so it is ignored"));
        }
        asset
    }

    /// The centre of the `pivot` marker in an element. Of several, the one that is nested least counts.
    fn pivot_marker(&self, owner: ElementId, sprite: &str) -> Option<Vec2> {
        let pivots =
            self.index.markers(owner).into_iter().filter(|&id| self.index.elements[id].role == Role::Pivot);
        let outermost = pivots.min_by_key(|&id| self.index.ancestors(id).count())?;
        self.center(outermost, sprite)
    }

    /// The pivot of a part of a puppet: the one that the file gives it, or else its middle.
    pub fn pivot_of_part(&self, part: ElementId, sprite: &str) -> Option<Vec2> {
        self.pivot_marker(part, sprite)
            .or_else(|| self.rotation_center(part))
            .or_else(|| self.geometry(part).center())
    }

    fn rotation_center(&self, id: ElementId) -> Option<Vec2> {
        let offset = self.index.elements[id].rotation_center()?;
        Some(self.geometry(id).center()? + offset * self.page.user_unit)
    }

    /// The centre of a marker. A marker with no size gives a warning that names `sprite`.
    fn center(&self, marker: ElementId, sprite: &str) -> Option<Vec2> {
        let center = self.geometry(marker).center();
        if center.is_none() {
            let name = &self.index.elements[marker].aliases[0];
            let cause = format!("its `{name}` has no size, so it is ignored; draw a small circle");
            self.diagnostics.warn(sprite, cause);
        }
        center
    }

    pub fn geometry(&self, id: ElementId) -> Geometry {
        measure_branch(self.branches.get(id), self.page.transform)
    }
}
