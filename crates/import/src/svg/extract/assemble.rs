//! Gathers the sprites of a file into [`Art`], with their clips and the pivots that were set in code.

use std::collections::BTreeMap;

use spritekiln_core::internal::unknown_name;
use spritekiln_core::{Art, Asset, Result};

use super::sprites::RequestedSprite;
use crate::naming;
use crate::svg::Options;
use crate::svg::diagnostics::Diagnostics;

pub(super) struct NamedAsset {
    pub name: String,
    pub asset: Asset,
}

/// The names of each clip's frames, in order, by the clip's name.
type Clips = BTreeMap<String, Vec<String>>;

/// `pieces` are the sprites that were split from the page. They come before the `requested` ones.
pub(super) fn assemble(
    pieces: Vec<NamedAsset>,
    requested: Vec<RequestedSprite>,
    options: &Options,
    diagnostics: &Diagnostics,
) -> Result<Art> {
    let mut sprites = pieces;
    let mut clips = Clips::new();
    for RequestedSprite { request, asset } in requested {
        if let Some(clip) = request.clip {
            clips.entry(clip.name).or_default().push(request.name.clone());
        }
        sprites.push(NamedAsset { name: request.name, asset });
    }
    apply_pivots(&mut sprites, options, diagnostics)?;
    if options.has_numbered_clips {
        add_numbered_clips(&sprites, &mut clips);
    }

    let mut art = Art::new(&diagnostics.file);
    for sprite in sprites {
        art.push(sprite.name, sprite.asset);
    }
    let seconds = options.frame_rate.recip();
    for (clip, frames) in clips {
        art.push_clip(clip, frames.iter().map(|name| (name.as_str(), seconds)))?;
    }
    Ok(art)
}

fn apply_pivots(sprites: &mut [NamedAsset], options: &Options, diagnostics: &Diagnostics) -> Result<()> {
    for (name, pivot) in &options.pivots {
        let Some(sprite) = sprites.iter_mut().find(|sprite| sprite.name == *name) else {
            let known = sprites.iter().map(|sprite| sprite.name.as_str());
            return Err(diagnostics.error(None, unknown_name(name, known)));
        };
        sprite.asset = sprite.asset.clone().with_pivot(*pivot);
    }
    Ok(())
}

fn add_numbered_clips(sprites: &[NamedAsset], clips: &mut Clips) {
    // The frames of a layer clip are in a clip already. An empty name leaves one out but keeps its position.
    let names = sprites.iter().map(|sprite| if is_layer_frame(&sprite.name) { "" } else { &sprite.name });
    for clip in naming::numbered_clips(names) {
        let frames = clip.frames.iter().map(|&position| sprites[position].name.clone());
        clips.entry(clip.name).or_insert_with(|| frames.collect());
    }
}

/// The frames of a layer clip have names such as `walk/0`.
fn is_layer_frame(name: &str) -> bool {
    naming::frame_number(name).is_some_and(|(clip, _)| clip.ends_with('/'))
}
