//! Extracts sprites from an SVG: decides which parts are sprites, and gives them names, pivots and clips.
//!
//! [`read`] lists the elements (`index`), chooses among them (`request`), has usvg parse a text in which they
//! can be found again (`rewrite`), makes them into sprites (`sprites`, `split`) and gathers those (`assemble`).
//! If `puppets` are wanted, it then cuts the sprites into parts.

mod assemble;
mod geometry;
mod index;
mod markers;
mod names;
mod page;
mod puppets;
mod request;
mod rewrite;
mod split;
mod sprites;

use std::path::Path;

use spritekiln_core::{Art, Result};
use spritekiln_files::internal::Links;

use self::assemble::assemble;
use self::index::{ElementId, Index, ROOT};
use self::page::Page;
use self::request::Request;
pub(super) use self::rewrite::WRAPPER_ID_PREFIX;
use self::rewrite::{Show, build_wrapped_tree};
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) use self::split::cut_cell;
use self::sprites::{Extractor, RequestedSprite};
use super::diagnostics::Diagnostics;
use super::document::{Resources, inflate, parse_xml};
use super::encoding::decode;
use super::images::Images;
use super::options::Selection;
use super::{Fonts, Options, css, font_size, lint};

pub(super) fn read(file: &str, bytes: &[u8], links: Links, options: &Options) -> Result<Art> {
    let diagnostics = &Diagnostics::new(file);
    let bytes = inflate(bytes).map_err(|cause| diagnostics.error(None, cause))?;
    let text = decode(&bytes).map_err(|cause| diagnostics.error(None, cause))?;
    let document = parse_xml(&text).map_err(|cause| diagnostics.error(None, cause))?;

    let fonts = match &options.fonts {
        Some(fonts) => fonts.clone(),
        None if links.is_unconfined() => Fonts::system(),
        None => Fonts::new(),
    };
    let resources = Resources { fonts: &fonts, images: Images::new(links, diagnostics), diagnostics };
    let styled = css::resolve(&document, diagnostics, &|probe| resources.build_tree(probe, None).ok());
    let styled = styled.map_err(|cause| diagnostics.error(None, cause))?;
    let document = match &styled {
        Some(styled) => parse_xml(styled).map_err(|cause| diagnostics.error(None, cause))?,
        None => document,
    };
    lint::check(&document, diagnostics);
    font_size::warn_if_unlike_browsers(&document, diagnostics);
    let stem = Path::new(file).file_stem().map_or(file.into(), |stem| stem.to_string_lossy());

    let index = Index::new(&document);
    let requests = request::collect(&index, options, &stem, diagnostics)?;
    let tree = if matches!(options.selection, Selection::Page(_)) && requests.is_empty() {
        resources.build_tree(&document, None)?
    } else {
        let wrapped = requests.iter().map(|request| request.element).collect();
        build_wrapped_tree(&index, &wrapped, Show::Art, &resources)?
    };
    let page = Page::new(&document, &tree, options.units, diagnostics)?;

    let extractor = Extractor { index: &index, tree: &tree, page, resources: &resources };
    let mut requested = extractor.make_sprites(requests)?;
    if matches!(options.selection, Selection::Named) && options.layer_clips.is_empty() {
        fall_back_to_whole_file(&mut requested, &extractor, &stem)?;
    }
    let pieces = split::split_page(&tree, page, &stem, &options.selection, diagnostics)?;

    let owners = requested.iter().filter(|sprite| options.has_puppets && sprite.request.clip.is_none());
    let owners: Vec<(String, ElementId)> =
        owners.map(|sprite| (sprite.request.name.clone(), sprite.request.element)).collect();
    let mut art = assemble(pieces, requested, options, diagnostics)?;
    if !owners.is_empty() {
        puppets::add_puppets(&owners, &extractor, &mut art)?;
    }
    diagnostics.add_warnings_to(&mut art);
    Ok(art)
}

/// A file with no named art is one sprite, named after the file. Symbols do not count as named art. Beside
/// them, the whole file is added only if it draws something and no symbol has its name.
fn fall_back_to_whole_file(
    sprites: &mut Vec<RequestedSprite>,
    extractor: &Extractor<'_>,
    stem: &str,
) -> Result<()> {
    let has_named_art =
        sprites.iter().any(|sprite| !extractor.index.elements[sprite.request.element].is_template);
    if has_named_art {
        return Ok(());
    }
    let is_name_taken = sprites.iter().any(|sprite| sprite.request.name == stem);
    for whole in extractor.make_sprites(vec![Request::forced(stem, ROOT)])? {
        let is_blank = whole.asset.drawing().bounds().is_empty();
        if sprites.is_empty() || !(is_blank || is_name_taken) {
            sprites.insert(0, whole);
        }
    }
    Ok(())
}
