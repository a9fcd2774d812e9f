//! Reads what the artist meant: which parts of a file are sprites, and what they are called.

mod geometry;
mod index;
mod names;
mod page;
mod request;
mod split;
mod sprites;
mod staging;

#[cfg(feature = "tiled")]
pub(crate) use split::cell;

use std::collections::BTreeMap;

use spritekiln_core::internal::{DrawingExt, unknown_name};
use spritekiln_core::{Art, Asset, Drawing, Result};
use spritekiln_files::internal::{Links, decode_text};

use self::index::{Index, ROOT};
use self::page::Page;
use self::request::{Request, requests};
use self::staging::{Show, stage};
use super::convert::Converter;
use super::document::{Resources, inflate, parse_xml};
use super::images::Images;
use super::notes::Notes;
use super::options::Selection;
use super::wide_colors::use_fallbacks;
use super::{Fonts, Options, lint};
use crate::naming;

/// Starts the ids of the groups that are put around sprites.
pub(super) const MARK: &str = "spritekiln-mark-";

pub(super) fn read(file: &str, bytes: &[u8], links: Links, options: &Options) -> Result<Art> {
    let notes = &Notes::new(file);
    let bytes = inflate(bytes).map_err(|cause| notes.error(None, cause))?;
    let text = decode_text(&bytes).map(use_fallbacks).map_err(|cause| notes.error(None, cause))?;
    let document = parse_xml(&text).map_err(|cause| notes.error(None, cause))?;
    lint::check(&document, notes);

    let fonts =
        options.fonts.clone().unwrap_or_else(if links.is_unconfined() { Fonts::system } else { Fonts::new });
    let resources = Resources { fonts: &fonts, images: Images::new(links, notes), notes };
    let stem = std::path::Path::new(file).file_stem().map_or(file.into(), |stem| stem.to_string_lossy());
    let index = Index::new(&document);
    let requests = requests(&index, options, &stem, notes)?;
    let tree = match options.selection {
        Selection::Page(_) if requests.is_empty() => resources.build_tree(&document, None)?,
        _ => stage(&index, &requests.iter().map(|request| request.element).collect(), Show::Art, &resources)?,
    };
    let page = Page::new(&document, &tree, options.units, notes)?;

    let mut made = sprites::make(requests, (&index, &tree, page), &resources)?;
    if matches!(options.selection, Selection::Named)
        && made.iter().all(|(request, _)| index.elements[request.element].is_template)
        && options.layer_clips.is_empty()
    {
        let whole = sprites::make(vec![Request::new(&stem, ROOT, true)], (&index, &tree, page), &resources)?;
        let is_wanted = |(_, asset): &(Request, Asset)| {
            made.is_empty()
                || !(asset.drawing().bounds().is_empty() || made.iter().any(|(other, _)| other.name == stem))
        };
        made = whole.into_iter().filter(is_wanted).collect::<Vec<_>>().into_iter().chain(made).collect();
    }
    let mut assets = cut_up(&tree, page, &stem, options, notes)?;
    let mut clips: BTreeMap<String, Vec<(u64, String)>> = BTreeMap::new();
    for (request, asset) in made {
        if let Some((clip, _)) = request.clip {
            clips.entry(clip).or_default().push((0, request.name.clone()));
        }
        assets.push((request.name, asset));
    }
    let mut art = assemble(assets, clips, options, notes)?;
    notes.add_to(&mut art);
    Ok(art)
}

/// The sprites that are made from the picture alone, with no regard to names.
fn cut_up(
    tree: &usvg::Tree,
    page: Page,
    stem: &str,
    options: &Options,
    notes: &Notes,
) -> Result<Vec<(String, Asset)>> {
    if matches!(options.selection, Selection::Named | Selection::Only(_) | Selection::Whole(_)) {
        return Ok(Vec::new());
    }
    let mut converter = Converter::new(notes);
    let root = converter.branch("<svg>", &[tree.root()])?;
    let root = page.in_design_units(root, &converter)?;
    let numbered: Vec<(u32, Asset)> = match &options.selection {
        Selection::Page(name) => {
            return Ok(vec![(
                name.clone(),
                Asset::new(Drawing::from_root(root).cropped(page.area)).with_frame(page.area),
            )]);
        }
        Selection::Grid(size) => split::cells(&root, (page.area.size(), *size), notes)?,
        _ => {
            let drawings = split::groups(&root, &converter)?.into_iter().map(Drawing::from_root);
            let assets = drawings.filter(|drawing| !drawing.bounds().is_empty()).map(|drawing| {
                let center = drawing.bounds().center();
                Asset::new(drawing).with_origin(center)
            });
            (0..).zip(assets).collect()
        }
    };
    Ok(numbered.into_iter().map(|(number, asset)| (format!("{stem}_{number}"), asset)).collect())
}

/// Applies the pivots from code, and groups frames. Each frame comes with a key to sort it by.
fn assemble(
    mut assets: Vec<(String, Asset)>,
    mut clips: BTreeMap<String, Vec<(u64, String)>>,
    options: &Options,
    notes: &Notes,
) -> Result<Art> {
    for (name, pivot) in &options.pivots {
        let Some((_, asset)) = assets.iter_mut().find(|(other, _)| other == name) else {
            return Err(notes.error(None, unknown_name(name, assets.iter().map(|(name, _)| name.as_str()))));
        };
        *asset = asset.clone().with_pivot(*pivot);
    }
    if options.has_numbered_clips {
        // The frames of a group's layers are named `walk/0`, and are a clip already.
        let is_layer = |name: &str| naming::frame_number(name).is_some_and(|(clip, _)| clip.ends_with('/'));
        let names = assets.iter().map(|(name, _)| if is_layer(name) { "" } else { name });
        for (clip, frames) in naming::numbered(names) {
            clips
                .entry(clip)
                .or_insert_with(|| (0..).zip(frames.iter().map(|frame| assets[*frame].0.clone())).collect());
        }
    }
    let mut art = Art::new(&notes.file);
    assets.into_iter().for_each(|(name, asset)| art.push(name, asset));
    for (clip, mut frames) in clips {
        frames.sort_by_key(|(number, _)| *number);
        art.push_clip(clip, frames.iter().map(|(_, name)| (name.as_str(), options.frame_rate.recip())))?;
    }
    Ok(art)
}
