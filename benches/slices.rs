//! How long the slices of a bake take, on folders of SVG files that are each baked 512 pixels across.
//!
//! `cargo bench --bench slices -- [FOLDER...]`. Without a folder it uses `assets/`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use spritekiln::prelude::*;
use spritekiln::wgpu;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const SIDE: f32 = 512.0;
const BUDGET: Duration = Duration::from_millis(4);

fn add_folder(library: &mut Library, folder: &Path) -> Outcome {
    let mut paths: Vec<PathBuf> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Outcome<_>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            add_folder(library, &path)?;
        } else if path.extension().is_some_and(|extension| extension == "svg" || extension == "svgz") {
            let name = path.display().to_string();
            library.add(svg::Options::new().page(&name).load(&path)?)?;
            let sprite = library.sprite(&name)?;
            library.set_drawn_scale(sprite, SIDE / library[sprite].size().max_element())?;
        }
    }
    Ok(())
}

/// The time of each slice of one bake, from the shortest. The call that starts the bake counts as one.
fn slice_times(renderer: &mut Renderer, library: &Library) -> Outcome<Vec<Duration>> {
    renderer.bake(&Library::new(), 1.0)?;
    let started = Instant::now();
    renderer.start_bake(library, 1.0)?;
    let mut times = vec![started.elapsed()];
    while renderer.bake_progress().is_some() {
        // A slice that finds the GPU busy does nothing, and would flatter the figure.
        renderer.device().poll(wgpu::PollType::wait_indefinitely())?;
        let started = Instant::now();
        renderer.continue_bake(BUDGET)?;
        times.push(started.elapsed());
    }
    times.sort();
    Ok(times)
}

fn main() -> Outcome {
    let mut folders: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if folders.is_empty() {
        folders.push("assets".to_owned());
    }
    let mut headless = Headless::new()?;
    let renderer = headless.renderer();
    println!("{} on {}", renderer.device().adapter_info().name, renderer.device().adapter_info().backend);
    renderer.build_pipelines(Duration::MAX)?;
    for folder in folders {
        let mut library = Library::new();
        add_folder(&mut library, Path::new(&folder))?;
        let times = slice_times(renderer, &library)?;
        let [median, most, worst] = [50, 99, 100].map(|percent| {
            let time = times[(times.len() * percent).div_ceil(100) - 1];
            time.div_duration_f32(BUDGET)
        });
        println!(
            "{folder}: {} slices, as multiples of {BUDGET:?}: median {median:.2}, 99% under {most:.2}, worst {worst:.2}",
            times.len()
        );
    }
    Ok(())
}
