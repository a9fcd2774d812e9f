//! The size of a folder's pack, and the CPU time that it saves: `cargo bench --bench packs -- [FOLDER...]`.
//!
//! Without a folder it uses `assets/`. It takes each SVG's page and each Lottie's frames.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use spritekiln::Art;
use spritekiln::pack::{self, Builder};
use spritekiln::prelude::*;
use spritekiln_core::internal::DrawingExt;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The shortest of this many runs counts.
const RUNS: usize = 7;

struct Source {
    name: String,
    is_lottie: bool,
    bytes: Vec<u8>,
}

impl Source {
    fn read(&self) -> spritekiln::Result<Art> {
        if self.is_lottie {
            let options = lottie::Options::new().fonts(lottie::Fonts::new()).ignore_names();
            options.file_name(&self.name).parse(&self.bytes)
        } else {
            svg::Options::new()
                .fonts(svg::Fonts::new())
                .file_name(&self.name)
                .page(&self.name)
                .parse(&self.bytes)
        }
    }

    fn gzipped_len(&self) -> Outcome<usize> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&self.bytes)?;
        Ok(encoder.finish()?.len().min(self.bytes.len()))
    }
}

/// Adds the SVG and Lottie files in a folder and under it, but none that fails to load.
fn find_sources(folder: &Path, sources: &mut Vec<Source>) -> Outcome {
    let mut paths: Vec<PathBuf> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Outcome<_>>()?;
    paths.sort();
    for path in paths {
        let extension = path.extension().unwrap_or_default();
        if path.is_dir() {
            find_sources(&path, sources)?;
        } else if extension == "svg" || extension == "svgz" || extension == "json" {
            let name = format!("{}-{}", sources.len(), path.file_stem().unwrap_or_default().display());
            let source = Source { name, is_lottie: extension == "json", bytes: std::fs::read(&path)? };
            sources.extend(source.read().is_ok().then_some(source));
        }
    }
    Ok(())
}

/// The time to fill a library, and the time with every sprite then made ready to bake and put in a draw list.
fn measure(load: impl Fn(&mut Library) -> Outcome) -> Outcome<[Duration; 2]> {
    let started = Instant::now();
    let mut library = Library::new();
    load(&mut library)?;
    let opened = started.elapsed();
    let mut list = DrawList::new();
    for (id, _, asset) in library.sprites() {
        // This decodes a drawing or works out a frame, as a bake does first.
        std::hint::black_box(asset.drawing().checked_root()?);
        list.push(Sprite::new(id));
    }
    Ok([opened, started.elapsed()])
}

fn compare(folder: &str) -> Outcome {
    let mut sources = Vec::new();
    find_sources(Path::new(folder), &mut sources)?;
    let mut builder = Builder::new();
    for source in &sources {
        builder.art(source.read()?)?;
    }
    let bytes = builder.to_bytes()?;
    let gzipped = sources.iter().map(Source::gzipped_len).sum::<Outcome<usize>>()?;
    println!("{folder}: {} files", sources.len());
    println!(
        "  size      {:9} B gzipped {:9} B packed   {:.2}",
        gzipped,
        bytes.len(),
        bytes.len() as f64 / gzipped as f64
    );

    let from_sources =
        |library: &mut Library| Ok(sources.iter().try_for_each(|source| library.add(source.read()?))?);
    let from_pack = |library: &mut Library| Ok(library.add(pack::parse(&bytes)?.art())?);
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        runs.push([measure(from_sources)?, measure(from_pack)?]);
    }
    for (stage, label) in ["open", "draw all"].into_iter().enumerate() {
        let least =
            |way: usize| runs.iter().map(|run| run[way][stage]).min().unwrap_or_default().as_secs_f64() * 1e3;
        println!(
            "  {label:9} {:8.1} ms sources {:8.1} ms packed   {:.2}",
            least(0),
            least(1),
            least(1) / least(0)
        );
    }
    Ok(())
}

fn main() -> Outcome {
    let mut folders: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if folders.is_empty() {
        folders.push("assets".to_owned());
    }
    folders.iter().try_for_each(|folder| compare(folder))
}
