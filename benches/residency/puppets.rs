//! Plays each Lottie file under some folders as whole frames and as a puppet, and counts what each way bakes.

use std::path::{Path, PathBuf};

use spritekiln::Draw;
use spritekiln::prelude::*;

use crate::Outcome;
use crate::animations::{DRAWN_SIDE, animations_in, has_extension};
use crate::report::{Limit, Unit};
use crate::stage::{self, REPLAY_FRAME_RATE, SIZE, SURFACE};

const TEXELS_LIMIT: Limit = Limit::new(0.25, Unit::Times);

/// Texels baked from the start to the end of the first loop, and in the second loop.
type Baked = [u64; 2];

pub fn run(folders: &[PathBuf]) -> Outcome {
    let mut files = animations_in(folders)?;
    files.retain(|file| has_extension(file, "json"));
    if files.is_empty() {
        println!("  skipped, since no folder of Lottie files was given");
        return Ok(());
    }
    println!("  Millions of texels in the first and the second loop, as frames and then as a puppet:");
    let mut totals: [Baked; 2] = [[0; 2]; 2];
    for file in &files {
        let row = [as_frames(file)?, as_puppet(file)?];
        print!("  {:52}", file.file_name().unwrap_or_default().display());
        for (total, texels) in totals.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
            print!("{:9.2}", *texels as f64 / 1e6);
            *total += texels;
        }
        println!();
    }
    let [frames, puppets] = totals;
    for (number, name) in ["first", "second"].into_iter().enumerate() {
        let label = format!("texels in the {name} loop of {} files, as puppets against frames", files.len());
        TEXELS_LIMIT.print(&label, puppets[number] as f64 / frames[number] as f64);
    }
    Ok(())
}

fn load(file: &Path, options: lottie::Options) -> Outcome<Library> {
    let mut library = Library::new();
    library.add(options.size([DRAWN_SIDE; 2]).file_name("animation").load(file)?)?;
    Ok(library)
}

fn as_frames(file: &Path) -> Outcome<Baked> {
    let library = load(file, lottie::Options::new())?;
    let clip = library.clip("animation")?;
    play(library, clip.seconds(), |seconds| Sprite::new(clip.sprite_at(seconds)).at(SIZE / 2.0))
}

fn as_puppet(file: &Path) -> Outcome<Baked> {
    let library = load(file, lottie::Options::new().puppets())?;
    let puppet = library.puppet("animation")?;
    play(library, puppet.clip().seconds(), |seconds| Sprite::new(puppet.at(seconds)).at(SIZE / 2.0))
}

fn play<D: Draw>(library: Library, loop_seconds: f32, sprite_at: impl Fn(f32) -> D) -> Outcome<Baked> {
    let mut replay = stage::app().replay(library, SURFACE, |frame| frame.draw(sprite_at(frame.seconds())))?;
    let mut baked: Baked = [0; 2];
    for texels in &mut baked {
        for _ in 0..(loop_seconds * REPLAY_FRAME_RATE).ceil() as u32 {
            let stats = replay.play(1)?.frame().stats();
            if stats.missing > 0 {
                return Err("a frame lacks art".into());
            }
            *texels += stats.baked_texels;
        }
    }
    Ok(baked)
}
