//! Packing, scaling and memory, on a folder of SVG files, each baked 128 pixels wide.
//!
//! `cargo bench --bench atlases -- [FOLDER [SHEETS]]`. Without a folder it uses the sprites in `assets/`.
//! The files in `SHEETS` are split into their groups, and packed along with the others.

#[path = "shared/memory.rs"]
mod memory;

use std::path::{Path, PathBuf};
use std::time::Instant;

use spritekiln::prelude::*;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const WIDTH: f32 = 128.0;

fn svg_files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> =
        folder.read_dir()?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")));
    files.sort();
    Ok(files)
}

fn assets(folder: Option<&PathBuf>) -> Outcome<Vec<Asset>> {
    let options = svg::Options::new().whole("art").units(svg::Units::PageWidth(WIDTH));
    let files = match folder {
        Some(folder) => {
            svg_files(folder)?.into_iter().map(|file| options.load(file)).collect::<Result<_, _>>()?
        }
        None => vec![svg::parse(include_bytes!("../assets/space.svg"))?],
    };
    Ok(files.iter().flat_map(|art| art.sprites()).map(|(_, asset)| asset.clone()).collect())
}

/// Each copy has its pivot elsewhere within a pixel, so no two share their texels.
fn library(assets: &[Asset], count: usize, group: impl Fn(usize) -> String) -> Outcome<Library> {
    let mut library = Library::new();
    for (number, asset) in assets.iter().cycle().take(count).enumerate() {
        let shift = (number / assets.len()) as f32 * 0.03;
        library.insert_into(
            &group(number),
            number.to_string(),
            asset.clone().with_pivot(asset.pivot() + shift),
        )?;
    }
    Ok(library)
}

fn mebibytes(bytes: u64) -> f64 {
    bytes as f64 / 1_048_576.0
}

fn packing(renderer: &mut Renderer, mut library: Library, sheets: Option<&PathBuf>) -> Outcome {
    for file in sheets.map(|folder| svg_files(folder)).transpose()?.unwrap_or_default() {
        library.add(svg::Options::new().split_groups().load(file)?)?;
    }
    let report = renderer.bake(&library, BakeOptions::new(1.0).quality(Quality::Fast))?;
    let percents: Vec<String> =
        report.page_occupancy.iter().map(|share| format!("{:.1}%", share * 100.0)).collect();
    println!(
        "{} sprites on pages of {}, filled to {}",
        report.sprites,
        report.page_size,
        percents.join(", ")
    );
    Ok(())
}

fn scaling(renderer: &mut Renderer, assets: &[Asset]) -> Outcome {
    let mut measure = |count: usize| -> Outcome<[f64; 3]> {
        renderer.bake(&Library::new(), 1.0)?;
        let library = library(assets, count, |_| String::new())?;
        let before = memory::present_mebibytes();
        let started = Instant::now();
        let report = renderer.bake(&library, 1.0)?;
        let seconds = started.elapsed().as_secs_f64();
        let growth = memory::present_mebibytes() - before;
        println!("{count} sprites: {report}; the process grew by {growth:.0} MiB");
        Ok([seconds, mebibytes(report.bytes), mebibytes(report.scratch_bytes)])
    };
    let (few, many) = (measure(300)?, measure(3000)?);
    let [time, atlas, scratch] = [0, 1, 2].map(|figure| many[figure] / few[figure]);
    println!(
        "3000 against 300: {time:.1} times the time, {atlas:.1} times the atlas, {scratch:.1} times the scratch"
    );
    Ok(())
}

fn churn(renderer: &mut Renderer, assets: &[Asset]) -> Outcome {
    let mut library = library(assets, 40, |number| (number % 8).to_string())?;
    let (mut random, mut most_bytes) = (fastrand::Rng::with_seed(4), 0);
    for round in 1..=1000 {
        library.group(&random.u8(..8).to_string()).load();
        library.group(&random.u8(..8).to_string()).unload();
        library.remove_group("passing");
        library.insert_into("passing", "passing", assets[round % assets.len()].clone())?;
        most_bytes = most_bytes.max(renderer.bake(&library, [0.25, 0.4][round / 10 % 2])?.bytes);
        if round % 200 == 0 {
            let reserved = renderer
                .device()
                .generate_allocator_report()
                .map_or(f64::NAN, |report| mebibytes(report.total_allocated_bytes));
            let atlas = mebibytes(std::mem::take(&mut most_bytes));
            println!(
                "round {round}: atlas at most {atlas:.2} MiB, GPU {reserved:.2} MiB, process {:.1} MiB",
                memory::present_mebibytes()
            );
        }
    }
    Ok(())
}

fn main() -> Outcome {
    let folders: Vec<PathBuf> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").map(PathBuf::from).collect();
    let assets = assets(folders.first())?;
    let mut headless = Headless::new()?;
    let renderer = headless.renderer();
    println!("{} on {}", renderer.device().adapter_info().name, renderer.device().adapter_info().backend);
    let library = library(&assets, 300, |_| String::new())?;
    packing(renderer, library, folders.get(1))?;
    scaling(renderer, &assets)?;
    churn(renderer, &assets)
}
