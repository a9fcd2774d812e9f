//! What `render` shows of a pack. One that was made from a single file is shown as that file is.

use std::collections::HashSet;
use std::path::Path;

use spritekiln::Result;
use spritekiln::pack::Pack;
use spritekiln::prelude::*;
use spritekiln_core::internal::AssetExt;
use spritekiln_pack::internal::{FileKind, source_names};

use super::scene::Scene;
use super::{Render, whole_puppets};
use crate::flags::SelectionFlags;

impl Render {
    /// Reads what is shown of a pack into the library, and lays it out. Returns the kind of file that it is shown as too.
    pub(super) fn load_pack(
        &self,
        selection: &SelectionFlags,
        library: &mut Library,
    ) -> Result<(Scene, FileKind)> {
        let pack = pack::load(&self.input)?;
        if let Some(kind) = self.reader.map_kind_in(&pack, selection) {
            let map = self.reader.map_in(&pack, &self.input, library)?;
            return Ok((Scene::of_map(map, kind), kind));
        }
        library.add(pack.art())?;
        let kind = shown_as(&pack, library);
        let (sprites, puppets) = match &self.sprite {
            Some(name) => self.named(name, library)?,
            None => (self.one_frame_of_each_clip(library)?, whole_puppets(library, FileKind::Lottie)),
        };
        let frame_counts = puppets.iter().map(|puppet| puppet.clip().frames().len());
        let frame = self.frame_among(frame_counts.max().unwrap_or(1))?;

        // Only what is shown is baked. Parts stay, since they are baked as their puppets need them.
        let is_hidden = |id: &SpriteId, asset: &Asset| {
            if asset.part().is_some() { puppets.is_empty() } else { !sprites.contains(id) }
        };
        let hidden = library.sprites().filter(|(id, _, asset)| is_hidden(id, asset)).map(|(id, ..)| id);
        for id in Vec::from_iter(hidden) {
            library.remove(id);
        }
        Ok((Scene::of_sprites(library, kind)?.with_puppets(&puppets, frame, false), kind))
    }

    /// The sprite or the puppet that a name stands for. A clip stands for one of its frames.
    fn named(&self, name: &str, library: &Library) -> Result<(HashSet<SpriteId>, Vec<Puppet>)> {
        if let Ok(puppet) = library.puppet(name) {
            return Ok((HashSet::new(), vec![puppet]));
        }
        let sprite = match library.clip(name) {
            Ok(clip) => clip.frames()[self.frame_among(clip.frames().len())?].sprite,
            Err(_) => library.sprite(name).map_err(|error| self.input_error(&error.to_string()))?,
        };
        Ok((HashSet::from([sprite]), Vec::new()))
    }

    /// All the sprites, but of each clip only one frame. As in a sheet, all bitmaps show unless a frame is asked for.
    fn one_frame_of_each_clip(&self, library: &Library) -> Result<HashSet<SpriteId>> {
        let is_bitmap = |clip: &Clip| library[clip.frames()[0].sprite].pixel_density().is_some();
        let clips = library.clips().map(|(_, clip)| clip);
        let mut clips: Vec<&Clip> = clips.filter(|clip| self.frame.is_some() || !is_bitmap(clip)).collect();
        clips.sort_by_key(|clip| std::cmp::Reverse(clip.frames().len()));
        let frame = self.frame_among(clips.first().map_or(1, |longest| longest.frames().len()))?;

        let mut in_clips = HashSet::new();
        let mut shown = HashSet::new();
        for frames in clips.into_iter().map(Clip::frames) {
            // A marker's clip is a section of a longer one.
            if !in_clips.contains(&frames[0].sprite) {
                shown.insert(frames[frame.min(frames.len() - 1)].sprite);
            }
            in_clips.extend(frames.iter().map(|frame| frame.sprite));
        }
        shown.extend(library.sprites().map(|(id, ..)| id).filter(|id| !in_clips.contains(id)));
        Ok(shown)
    }

    /// The position that `--frame` asks for among this many frames. What is still looks the same in every frame.
    fn frame_among(&self, count: usize) -> Result<usize> {
        let frame = self.frame.unwrap_or(0.0);
        if count == 1 {
            return Ok(0);
        }
        if frame.fract() != 0.0 || frame as usize >= count {
            return Err(self.input_error(&format!(
                "--frame {frame}: it holds the whole frames from 0 to {}",
                count - 1
            )));
        }
        Ok(frame as usize)
    }
}

/// The kind of the only file that a pack was made from, as far as that changes the picture.
fn shown_as(pack: &Pack, library: &Library) -> FileKind {
    let [source] = Vec::from_iter(source_names(pack))[..] else { return FileKind::Pack };
    if library.sprites().all(|(.., asset)| asset.pixel_density().is_some()) {
        return FileKind::Sheet;
    }
    // Of the files of vectors, only a Lottie is not always told by its extension.
    FileKind::of_extension(Path::new(source)).unwrap_or(FileKind::Lottie)
}
