//! Makes the sprites that were asked for, with their pivots and markers.

use std::collections::HashMap;

use spritekiln_core::{Asset, Drawing, Rect, Result};
use usvg::Tree;

use super::index::{ElementId, Index, ROOT};
use super::markers::{Markers, elements_to_measure};
use super::page::Page;
use super::request::{Request, rename_duplicates};
use super::rewrite::{Branches, Show, build_wrapped_tree};
use crate::svg::convert::Converter;
use crate::svg::document::Resources;

type Drawings = HashMap<ElementId, Drawing>;

pub(super) struct RequestedSprite {
    pub request: Request,
    pub asset: Asset,
}

/// A parsed file that sprites can be made from.
pub(super) struct Extractor<'a> {
    pub index: &'a Index<'a>,
    /// The tree has a wrapper around each element that is requested.
    pub tree: &'a Tree,
    pub page: Page,
    pub resources: &'a Resources<'a>,
}

impl Extractor<'_> {
    /// Makes a sprite for each request, except for those that draw nothing and are not forced.
    pub fn make_sprites(&self, mut requests: Vec<Request>) -> Result<Vec<RequestedSprite>> {
        let diagnostics = self.resources.diagnostics;
        let mut drawings = self.draw(requests.iter(), self.tree)?;
        self.redraw_hidden(&requests, &mut drawings)?;
        requests.retain(|request| request.is_forced || !is_blank(request, &drawings));
        rename_duplicates(&mut requests, self.index, diagnostics);

        let marker_tree = self.build_marker_tree(&requests)?;
        let branches = marker_tree.as_ref().map(Branches::new).unwrap_or_default();
        let markers = Markers { index: self.index, branches, page: self.page, diagnostics };
        let clip_bounds = clip_bounds(&requests, &drawings);

        let mut sprites = Vec::new();
        for request in requests {
            let asset = self.make_asset(&request, &drawings[&request.element]);
            // The frames of a layer clip lie on each other, so they share the middle of the whole clip.
            let bounds = match &request.clip {
                Some(clip) if !clip_bounds[&clip.group].is_empty() => clip_bounds[&clip.group],
                _ => asset.bounds(),
            };
            let origin = markers.pivot(&request).unwrap_or(bounds.center());
            let asset = markers.attach(asset, &request).with_origin(origin);
            sprites.push(RequestedSprite { request, asset });
        }
        Ok(sprites)
    }

    fn draw<'r>(&self, requests: impl Iterator<Item = &'r Request>, tree: &Tree) -> Result<Drawings> {
        let branches = Branches::new(tree);
        let mut converter = Converter::new(self.resources.diagnostics);
        let mut drawings = Drawings::new();
        for request in requests {
            let node = converter.branch(&request.name, branches.get(request.element))?;
            drawings.insert(request.element, self.page.drawing(node, &converter)?);
        }
        Ok(drawings)
    }

    /// A forced sprite that came out blank may be hidden, so it is drawn again from a tree that shows it.
    fn redraw_hidden(&self, requests: &[Request], drawings: &mut Drawings) -> Result<()> {
        let hidden: Vec<&Request> = requests
            .iter()
            .filter(|request| request.is_forced && request.element != ROOT && is_blank(request, drawings))
            .collect();
        if hidden.is_empty() {
            return Ok(());
        }
        let wrapped = hidden.iter().map(|request| request.element).collect();
        let tree = build_wrapped_tree(self.index, &wrapped, Show::HiddenArt, self.resources)?;
        drawings.extend(self.draw(hidden.into_iter(), &tree)?);
        Ok(())
    }

    /// Parses the file again with its markers shown. A file with nothing to measure is spared that.
    fn build_marker_tree(&self, requests: &[Request]) -> Result<Option<Tree>> {
        let wrapped = elements_to_measure(requests, self.index);
        if wrapped.is_empty() {
            return Ok(None);
        }
        build_wrapped_tree(self.index, &wrapped, Show::Markers, self.resources).map(Some)
    }

    fn make_asset(&self, request: &Request, drawing: &Drawing) -> Asset {
        let asset = Asset::new(drawing.clone());
        if request.element == ROOT {
            return asset.with_frame(self.page.area.union(drawing.bounds()));
        }
        if drawing.bounds().is_empty() && request.clip.is_none() {
            self.resources.diagnostics.warn(&request.name, "it draws nothing");
        }
        asset
    }
}

fn is_blank(request: &Request, drawings: &Drawings) -> bool {
    drawings[&request.element].bounds().is_empty()
}

/// The box around all the frames of each layer clip, by the clip's group.
fn clip_bounds(requests: &[Request], drawings: &Drawings) -> HashMap<ElementId, Rect> {
    let mut by_group = HashMap::new();
    for request in requests {
        let Some(clip) = &request.clip else { continue };
        let bounds = by_group.entry(clip.group).or_insert(Rect::EMPTY);
        *bounds = bounds.union(drawings[&request.element].bounds());
    }
    by_group
}
