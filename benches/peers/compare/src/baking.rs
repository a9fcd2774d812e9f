//! Bakes, and frames of baked art, beside the vellos.

use std::path::Path;
use std::process::Command;

use peers_work::SURFACE;
use spritekiln::prelude::{BakeOptions, Camera, Color, DrawList, Headless, Library, Quality, Sprite};

use crate::Outcome;
use crate::art::{Art, Picture};
use crate::gpu::{Gpu, Ours};
use crate::report::{Report, check_alike, rounds, show, timed};
use crate::vellos::{Canvas, Placed, Vello, VelloCpu, VelloGpu};

const SIDE: f32 = 128.0;
const LARGE_SIDE: f32 = 512.0;

/// The pictures in rows, and the size that holds them.
fn grid(pictures: &[Picture], side: f32) -> (Vec<Placed<'_>>, [u32; 2]) {
    let columns = (pictures.len() as f32).sqrt().ceil() as usize;
    let placed = pictures.iter().enumerate().map(|(number, picture)| {
        (picture, [number % columns, number / columns].map(|place| place as f32 * side), side)
    });
    (placed.collect(), [columns, pictures.len().div_ceil(columns)].map(|count| count as u32 * side as u32))
}

fn sprite(&(picture, corner, side): &Placed<'_>) -> Sprite {
    Sprite::new(picture.sprite).at(corner).scaled(side / picture.side)
}

fn check_bake(
    peer: &str,
    ours: &mut Headless,
    (placed, size): &(Vec<Placed<'_>>, [u32; 2]),
    theirs: &[u8],
) -> Outcome {
    let list = DrawList::from_iter(placed.iter().map(sprite));
    check_alike(peer, &ours.render(&list, &Camera::with_scale(1.0, *size), Color::BLACK)?, theirs)
}

/// The seconds of a bake that keeps nothing from the last, and makes its own pages.
pub fn bake_afresh(ours: &mut Headless, library: &Library, options: impl Into<BakeOptions>) -> Outcome<f64> {
    ours.bake(&Library::new(), 1.0)?;
    timed(|| Ok(ours.bake(library, options).map(drop)?))
}

/// For a process of its own. Prints the seconds from an open device to a full atlas.
pub fn bake_once(art: &Art, renderer: &str) -> Outcome {
    let (placed, size) = grid(&art.pictures, SIDE);
    let seconds = if renderer == "ours" {
        let gpu = Gpu::open(wgpu::Backends::PRIMARY)?;
        timed(|| Ok(gpu.headless()?.bake(&art.library, SIDE).map(drop)?))?
    } else {
        let canvas = Canvas::open(size)?;
        timed(|| VelloGpu::new(&canvas).draw(&placed))?
    };
    println!("{seconds}");
    Ok(())
}

fn cold(folder: &Path, renderer: &str) -> Outcome<f64> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .arg(folder)
        .args(["--cold", renderer])
        .env("MESA_SHADER_CACHE_DISABLE", "true")
        .env("__GL_SHADER_DISK_CACHE", "0");
    Ok(String::from_utf8(command.output()?.stdout)?.trim().parse()?)
}

pub fn compare(art: &Art, folder: &Path, report: &mut Report) -> Outcome {
    let (atlas, mut ours) = (grid(&art.pictures, SIDE), Gpu::open(wgpu::Backends::PRIMARY)?.headless()?);
    let canvas = Canvas::open(atlas.1)?;
    let mut theirs = VelloGpu::new(&canvas);
    for (key, aim, quality) in
        [("bake_vs_vello_gpu", 1.0, Quality::Standard), ("fast_bake_vs_vello_gpu", 0.5, Quality::Fast)]
    {
        let options = BakeOptions::new(SIDE).quality(quality);
        let times = rounds(11, || {
            Ok([bake_afresh(&mut ours, &art.library, options)?, timed(|| theirs.draw(&atlas.0))?])
        })?;
        check_bake("vello_gpu", &mut ours, &atlas, &canvas.pixels()?)?;
        report.compare(key, aim, times.into_iter());
    }
    report.compare(
        "cold_bake_vs_vello_gpu",
        0.7,
        rounds(5, || Ok([cold(folder, "ours")?, cold(folder, "vello_gpu")?]))?.into_iter(),
    );
    against_the_cpu(art, &mut ours, report)
}

/// vello_cpu runs on its own threads, and again with a page for each thread. The quicker counts.
fn against_the_cpu(art: &Art, real: &mut Headless, report: &mut Report) -> Outcome {
    let (mut ours, threads) =
        (Gpu::open(wgpu::Backends::NOOP)?.headless()?, std::thread::available_parallelism()?.get());
    let pages = Vec::from_iter(art.pictures.chunks(16).map(|pictures| grid(pictures, LARGE_SIDE)));
    let side = pages[0].1[0];
    let (mut threaded, mut workers) = (
        VelloCpu::new(side as u16, threads as u16),
        Vec::from_iter((0..threads).map(|_| VelloCpu::new(side as u16, 0))),
    );
    let times = rounds(15, || {
        let ours = bake_afresh(&mut ours, &art.library, LARGE_SIDE)?;
        let together = timed(|| {
            pages.iter().rev().for_each(|(placed, _)| threaded.draw(placed));
            Ok(())
        })?;
        let apart = timed(|| {
            std::thread::scope(|scope| {
                for (first, worker) in workers.iter_mut().enumerate() {
                    let pages = pages.iter().skip(first).step_by(threads);
                    scope.spawn(move || pages.for_each(|(placed, _)| worker.draw(placed)));
                }
            });
            Ok(())
        })?;
        Ok([ours, together.min(apart)])
    })?;
    let mut first_page = art.library.clone();
    art.pictures.iter().skip(16).for_each(|picture| _ = first_page.remove(picture.sprite));
    real.bake(&first_page, LARGE_SIDE)?;
    check_bake("vello_cpu", real, &(pages[0].0.clone(), [side; 2]), threaded.pixmap.data_as_u8_slice())?;
    report.compare("bake_cpu_vs_vello_cpu", 0.6, times.into_iter());
    Ok(())
}

/// 2,000 characters of 48 pixels: the sixteen most detailed files.
pub fn against_vectors(art: &Art, report: &mut Report) -> Outcome {
    let mut cast = Vec::from_iter(&art.pictures);
    cast.sort_by_key(|picture| std::cmp::Reverse(picture.commands.len()));
    let (side, gpu, canvas) = (48.0, Gpu::open(wgpu::Backends::PRIMARY)?, Canvas::open(SURFACE)?);
    // On whole pixels, so that the pictures can be compared.
    let placed = peers_work::LARGE.movers().into_iter().zip(cast[..cast.len().min(16)].iter().cycle());
    let placed = Vec::from_iter(
        placed.take(2000).map(|(mover, picture)| (*picture, mover.position.map(f32::floor), side)),
    );
    let (mut ours, mut vello_gpu, mut vello) =
        (Ours::new(&gpu, &art.library, side)?, VelloGpu::new(&canvas), Vello::new(&canvas)?);
    let mut beside = |name: &str, count: usize, theirs: &mut dyn FnMut() -> Outcome| -> Outcome<f64> {
        let times = rounds(count, || {
            Ok([ours.frame(|list| list.extend(placed.iter().map(sprite)))?[1], timed(&mut *theirs)?])
        })?;
        check_alike(name, &ours.picture()?, &canvas.pixels()?)?;
        Ok(show(&format!("baked_vs_vector, {name}"), times.into_iter()))
    };
    let ratios = [
        beside("vello_gpu", 5, &mut || vello_gpu.draw(&placed))?,
        beside("vello", 1, &mut || vello.draw(&placed))?,
    ];
    report.add("baked_vs_vector", 0.2, ratios[0].max(ratios[1]));
    Ok(())
}
