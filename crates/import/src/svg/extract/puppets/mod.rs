//! Cuts sprites into puppets. The named elements in a sprite are its bones, and the runs of art between them its parts.

mod cutter;
mod rigger;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use spritekiln_animate::internal::{Bone, LocalTransform};
use spritekiln_core::internal::{DrawingExt, NumberedClip};
use spritekiln_core::{Art, Asset, Clip, Result};
use spritekiln_movie::Role;

use self::cutter::Cutter;
use self::rigger::sketch_cuts;
use super::index::{ElementId, Index};
use super::markers::Markers;
use super::rewrite::{Branches, Show, build_wrapped_tree};
use super::sprites::Extractor;
use crate::animation::ONE_FRAME;
use crate::puppet::{FixedArt, PuppetBuilder, PuppetInfo};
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
