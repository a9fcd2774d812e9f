//! Decides which elements become sprites, and under which names.

use std::collections::HashSet;

use spritekiln_core::Result;
use spritekiln_core::internal::unknown_name;

use super::index::{ElementId, Index, ROOT};
use crate::svg::Options;
use crate::svg::diagnostics::Diagnostics;
use crate::svg::options::Selection;

/// One sprite to make.
pub(super) struct Request {
    pub name: String,
    pub element: ElementId,
    /// Whether the sprite is wanted even if its element is hidden or empty.
    pub is_forced: bool,
    /// The layer clip that the sprite is a frame of, if any.
    pub clip: Option<LayerClip>,
}

/// A clip whose frames are the children of a group.
pub(super) struct LayerClip {
    pub name: String,
    pub group: ElementId,
}

impl Request {
    pub fn forced(name: &str, element: ElementId) -> Self {
        Self { name: name.to_owned(), element, is_forced: true, clip: None }
    }
}

/// Lists the sprites that the options ask for: first the selection, and then the frames of the layer clips.
pub(super) fn collect(
    index: &Index<'_>,
    options: &Options,
    stem: &str,
    diagnostics: &Diagnostics,
) -> Result<Vec<Request>> {
    let mut frames = Vec::new();
    let mut clip_groups = Vec::new();
    for clip in &options.layer_clips {
        let means_whole_file = clip == stem && index.find(clip).is_empty();
        let group = if means_whole_file { ROOT } else { find(index, clip, diagnostics)? };
        let layers = layers(index, group);
        if layers.is_empty() {
            return Err(diagnostics.error(Some(clip), "it has no layers to make a clip of"));
        }
        clip_groups.push(group);
        for (number, layer) in layers.into_iter().enumerate() {
            let mut frame = Request::forced(&format!("{clip}/{number}"), layer);
            frame.clip = Some(LayerClip { name: clip.clone(), group });
            frames.push(frame);
        }
    }
    let mut requests = match &options.selection {
        Selection::Named => default_requests(index, &clip_groups),
        Selection::Only(names) => requests_by_name(index, names, diagnostics)?,
        Selection::Whole(name) => vec![Request::forced(name, ROOT)],
        Selection::Page(_) | Selection::Groups | Selection::Grid(_) => Vec::new(),
    };
    requests.extend(frames);
    Ok(requests)
}

/// Requests the default sprites, except for those that belong to a layer clip.
fn default_requests(index: &Index<'_>, clip_groups: &[ElementId]) -> Vec<Request> {
    let mut requests = Vec::new();
    for id in index.default_sprites() {
        if index.ancestors(id).any(|outer| clip_groups.contains(&outer)) {
            continue;
        }
        let element = &index.elements[id];
        if let Some(name) = element.name() {
            // A template is never drawn where it stands, so it would always be dropped as blank.
            requests.push(Request {
                name: name.to_owned(),
                element: id,
                is_forced: element.is_template,
                clip: None,
            });
        }
    }
    requests
}

fn requests_by_name(index: &Index<'_>, names: &[String], diagnostics: &Diagnostics) -> Result<Vec<Request>> {
    let mut requests = Vec::new();
    let mut seen = HashSet::new();
    for name in names {
        let is_new = seen.insert(name);
        if is_new {
            requests.push(Request::forced(name, find(index, name, diagnostics)?));
        }
    }
    Ok(requests)
}

/// The children of a group that are frames. The unnamed clipping group that editors put around them is
/// looked through, and the rectangle of an artboard is left out.
fn layers(index: &Index<'_>, group: ElementId) -> Vec<ElementId> {
    let is_artboard = |id: &ElementId| {
        let node = index.elements[*id].node;
        node.has_tag_name("rect") && node.attribute("style") == Some("fill:none;")
    };
    let children: Vec<ElementId> = index.drawn_children(group).filter(|id| !is_artboard(id)).collect();
    match children[..] {
        [only] if index.elements[only].aliases.is_empty() && index.elements[only].tag() == "g" => {
            layers(index, only)
        }
        _ => children,
    }
}

/// Finds the one element that a name means, with a warning if that is ambiguous.
fn find(index: &Index<'_>, name: &str, diagnostics: &Diagnostics) -> Result<ElementId> {
    let found = index.find(name);
    let Some(&first) = found.first() else {
        let known = index.elements.iter().flat_map(|element| element.names());
        return Err(diagnostics.error(None, unknown_name(name, known)));
    };
    let are_all_inside_first = found.iter().all(|&other| index.ancestors(other).any(|outer| outer == first));
    if are_all_inside_first {
        return Ok(first);
    }
    let cause =
        format!("{} elements have this name, and the first is used; ask for another by its id", found.len());
    diagnostics.warn(name, cause);
    // The element that would be a sprite by default is the one that people know by this name.
    Ok(index.default_sprites().into_iter().find(|id| found.contains(id)).unwrap_or(first))
}

/// Makes the names unique. The first sprite keeps a name. A later one takes its id, or else a number.
pub(super) fn rename_duplicates(requests: &mut [Request], index: &Index<'_>, diagnostics: &Diagnostics) {
    let mut taken: HashSet<String> = requests.iter().map(|request| request.name.clone()).collect();
    let mut seen = HashSet::new();
    for (position, request) in requests.iter_mut().enumerate() {
        let is_first = seen.insert(request.name.clone());
        if is_first {
            continue;
        }
        let aliases = index.elements[request.element].aliases.iter().cloned();
        let numbered = (position + 1..).map(|number| format!("{}~{number}", request.name));
        let Some(free) = aliases.chain(numbered).find(|name| !taken.contains(name)) else { continue };
        taken.insert(free.clone());
        let cause = format!("an earlier sprite has the same name, so this one is `{free}`");
        diagnostics.warn(&request.name, cause);
        request.name = free;
    }
}
