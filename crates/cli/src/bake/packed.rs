//! What `bake` takes from a pack.

use spritekiln::{Art, Asset, Library, Result};
use spritekiln_core::internal::{ArtExt, AssetExt};

/// A pack's vector sprites and their clips. Bitmaps have no scale to be baked at, and other engines cannot play
/// puppets, so those are left out with a warning.
pub fn whole_vectors(packed: Art) -> Result<Art> {
    let mut art = Art::new(packed.file());
    let mut library = Library::new();
    library.add(packed)?;
    art.warnings_mut().extend_from_slice(library.warnings());
    let is_kept = |asset: &Asset| asset.part().is_none() && asset.pixel_density().is_none();
    for (_, name, asset) in library.sprites() {
        if is_kept(asset) {
            art.push(name, asset.clone());
        }
    }
    for (name, clip) in library.clips() {
        if clip.frames().iter().all(|frame| is_kept(&library[frame.sprite])) {
            let frames =
                clip.frames().iter().filter_map(|frame| Some((library.name(frame.sprite)?, frame.seconds)));
            art.push_clip(name, frames)?;
        }
    }
    let left_out = library.sprites().count() - art.sprites().len();
    if left_out > 0 {
        art.warn(
            "the file",
            format!("{left_out} of its sprites are bitmaps or parts of puppets, which bake leaves out"),
        );
    }
    Ok(art)
}
