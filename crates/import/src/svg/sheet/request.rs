//! Decides which elements become sprites, and under which names.

use std::collections::HashSet;

use spritekiln_core::Result;
use spritekiln_core::internal::unknown_name;

use super::index::{ElementId, Index, ROOT};
use crate::svg::Options;
use crate::svg::notes::Notes;
use crate::svg::options::Selection;

/// One sprite to make.
pub(super) struct Request {
    pub name: String,
    pub element: ElementId,
    /// Whether it is wanted even if it is hidden or empty.
    pub is_forced: bool,
    /// For a frame of a layer clip: the clip's name and its group.
    pub clip: Option<(String, ElementId)>,
}

impl Request {
    pub fn new(name: &str, element: ElementId, is_forced: bool) -> Self {
        Self { name: name.to_owned(), element, is_forced, clip: None }
    }
}

pub(super) fn requests(
    index: &Index<'_>,
    options: &Options,
    stem: &str,
    notes: &Notes,
) -> Result<Vec<Request>> {
    let (mut frames, mut groups) = (Vec::new(), Vec::new());
    for clip in &options.layer_clips {
        let group =
            if clip == stem && index.find(clip).is_empty() { ROOT } else { find(index, clip, notes)? };
        let layers = layers(index, group);
        if layers.is_empty() {
            return Err(notes.error(Some(clip), "it has no layers to make a clip of"));
        }
        groups.push(group);
        frames.extend(layers.into_iter().enumerate().map(|(number, layer)| Request {
            clip: Some((clip.clone(), group)),
            ..Request::new(&format!("{clip}/{number}"), layer, true)
        }));
    }
    let mut requests: Vec<Request> = match &options.selection {
        Selection::Named => {
            let sprites = index.default_sprites().into_iter();
            let named = sprites.filter(|&id| !index.lineage(id).any(|outer| groups.contains(&outer)));
            let request = |id: ElementId| {
                let element = &index.elements[id];
                Some(Request::new(element.name()?, id, element.is_template))
            };
            named.filter_map(request).collect()
        }
        Selection::Only(names) => {
            let mut seen = HashSet::new();
            let names = names.iter().filter(|name| seen.insert(*name));
            names
                .map(|name| Ok(Request::new(name, find(index, name, notes)?, true)))
                .collect::<Result<_>>()?
        }
        Selection::Whole(name) => vec![Request::new(name, ROOT, true)],
        Selection::Page(_) | Selection::Groups | Selection::Grid(_) => Vec::new(),
    };
    requests.extend(frames);
    Ok(requests)
}

/// A group's children. Editors wrap them in clips and add an artboard, which are not frames.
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

fn find(index: &Index<'_>, name: &str, notes: &Notes) -> Result<ElementId> {
    let found = index.find(name);
    let Some(&first) = found.first() else {
        let known = index.elements.iter().flat_map(|element| element.names());
        return Err(notes.error(None, unknown_name(name, known)));
    };
    if found.iter().any(|&other| !index.lineage(other).any(|outer| outer == first)) {
        // The one that would be a sprite by default is the one that people know by this name.
        let chosen = index.default_sprites().into_iter().find(|id| found.contains(id)).unwrap_or(first);
        let cause = format!(
            "{} elements have this name, and the first is used; ask for another by its id",
            found.len()
        );
        notes.warn(name, cause);
        return Ok(chosen);
    }
    Ok(first)
}

/// The first keeps a name. A later one takes its id, or else a number.
pub(super) fn settle_clashes(requests: &mut [&mut Request], index: &Index<'_>, notes: &Notes) {
    let mut taken: HashSet<String> = requests.iter().map(|request| request.name.clone()).collect();
    let mut seen = HashSet::new();
    for (position, request) in requests.iter_mut().enumerate() {
        if seen.insert(request.name.clone()) {
            continue;
        }
        let aliases = index.elements[request.element].aliases.iter().cloned();
        let numbered = (position + 1..).map(|number| format!("{}~{number}", request.name));
        let Some(free) = aliases.chain(numbered).find(|name| taken.insert(name.clone())) else { continue };
        notes.warn(&request.name, format!("an earlier sprite has the same name, so this one is `{free}`"));
        request.name = free;
    }
}
