//! Decides which art each label stands for.

use std::collections::HashSet;
use std::sync::Arc;

use spritekiln::{Clip, Library};

use crate::VectorArt;
use crate::art::ArtKey;

/// The name of the sprite that is all of an SVG. It has no label.
pub(super) const WHOLE_PICTURE: &str = "(the whole picture)";

/// What a path with no label stands for: all of an SVG, or the art that is named after the file, or else the first.
pub(super) fn unlabelled_art(
    library: &Arc<Library>,
    file: ArtKey,
    named: &[(String, VectorArt)],
    file_stem: &str,
) -> Option<VectorArt> {
    if let Some(whole) = library.find(WHOLE_PICTURE) {
        return Some(VectorArt::still(file, library, whole));
    }
    let (_, art) = named.iter().find(|(name, _)| name == file_stem).or(named.first())?;
    Some(art.clone())
}

/// Each clip and each sprite, by its label.
pub(super) fn named_art(library: &Arc<Library>, file: ArtKey) -> Vec<(String, VectorArt)> {
    let key = |name: &str| ArtKey::of((file, name));
    let mut clip_names = HashSet::new();
    let mut named = Vec::new();
    for (name, clip) in library.clips().filter(|(name, clip)| has_label(library, name, clip)) {
        clip_names.insert(name);
        named.push((name.to_owned(), VectorArt::animated(key(name), library, clip)));
    }
    for (sprite, name, _) in library.sprites() {
        if name != WHOLE_PICTURE && !clip_names.contains(name) && !is_later_frame(name, &clip_names) {
            named.push((name.to_owned(), VectorArt::still(key(name), library, sprite)));
        }
    }
    named
}

/// A clip's first frame can have its name. Any other sprite of that name keeps it, as `rock` does beside `rock_2`.
fn has_label(library: &Library, name: &str, clip: &Clip) -> bool {
    library.find(name).is_none_or(|sprite| sprite == clip.frames()[0].sprite)
}

/// `fox/12` and its like get no label, since an animation can have thousands.
fn is_later_frame(name: &str, clip_names: &HashSet<&str>) -> bool {
    name.rsplit_once('/')
        .is_some_and(|(clip, number)| number.parse::<u32>().is_ok() && clip_names.contains(clip))
}
