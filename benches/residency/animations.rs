//! Plays each Lottie and SWF file under some folders, with every frame of every clip.

use std::path::{Path, PathBuf};

use spritekiln::Art;
use spritekiln::prelude::*;

use crate::Outcome;
use crate::report::{Limit, Unit};
use crate::stage::{self, Playback, SIZE, SURFACE};

/// The longer side of each clip on the screen, in pixels.
pub const DRAWN_SIDE: f32 = 512.0;
const EXTENSIONS: [&str; 3] = ["json", "lottie", "swf"];
const ATLAS_LIMIT: Limit = Limit::new(128.0, Unit::Mebibytes);

pub fn run(folders: &[PathBuf]) -> Outcome {
    if folders.is_empty() {
        println!("  skipped, since no folder was given");
        return Ok(());
    }
    let files = animations_in(folders)?;
    let mut loaded = 0;
    let mut met = 0;
    for file in &files {
        println!("{}", file.display());
        let art = match load(file) {
            Ok(art) => art,
            Err(error) => {
                println!("  does not load: {error}");
                continue;
            }
        };
        loaded += 1;
        match play(art) {
            Ok(true) => met += 1,
            Ok(false) => {}
            Err(error) => println!("  missed, since it does not play: {error}"),
        }
    }
    println!("Of {} files, {loaded} load, and {met} of those meet both limits.", files.len());
    Ok(())
}

pub fn animations_in(folders: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in folders {
        find_animations(folder, &mut files)?;
    }
    files.sort();
    Ok(files)
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn find_animations(folder: &Path, files: &mut Vec<PathBuf>) -> Outcome {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            find_animations(&path, files)?;
        } else if EXTENSIONS.iter().any(|extension| has_extension(&path, extension)) {
            files.push(path);
        }
    }
    Ok(())
}

fn load(file: &Path) -> spritekiln::Result<Art> {
    if has_extension(file, "swf") { swf::load(file) } else { lottie::load(file) }
}

/// Returns whether the file meets both limits.
fn play(art: Art) -> Outcome<bool> {
    let mut library = Library::new();
    library.add(art)?;
    let script = script(&library);
    let frames = u32::try_from(script.len())?;
    let mut sprites = script.into_iter();
    let mut replay = stage::app().replay(library, SURFACE, |frame| {
        if let Some(sprite) = sprites.next() {
            frame.draw(sprite);
        }
    })?;
    let playback = Playback::watch(&mut replay, frames)?;
    let fits =
        ATLAS_LIMIT.print(&format!("largest atlas in {frames} frames"), playback.largest_atlas_mebibytes);
    let is_whole = playback.print_missing();
    Ok(fits && is_whole)
}

/// The sprite of each played frame: one clip after another. A file with no clip shows its still sprites.
fn script(library: &Library) -> Vec<Sprite> {
    let mut runs: Vec<Vec<SpriteId>> = Vec::new();
    for (_, clip) in library.clips() {
        runs.push(clip.frames().iter().map(|frame| frame.sprite).collect());
    }
    if runs.is_empty() {
        runs.extend(library.sprites().map(|(id, _, _)| vec![id]));
    }
    runs.iter().flat_map(|run| centered(library, run)).collect()
}

/// Places a run of frames in the middle of the screen, all at one scale.
fn centered(library: &Library, run: &[SpriteId]) -> Vec<Sprite> {
    let Some(bounds) = run.iter().map(|id| library[*id].bounds()).reduce(Rect::union) else {
        return Vec::new();
    };
    let scale = if bounds.is_empty() { 1.0 } else { DRAWN_SIDE / bounds.size().max_element() };
    let position = SIZE / 2.0 - bounds.center() * scale;
    run.iter().map(|id| Sprite::new(*id).at(position).scaled(scale)).collect()
}
