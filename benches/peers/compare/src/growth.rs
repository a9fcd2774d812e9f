//! How costs grow with the work, and whole files beside resvg.

use std::f32::consts::TAU;
use std::io::Cursor;

use peers_work::{SMALL, Work};
use resvg::tiny_skia::{Pixmap, Transform};
use spritekiln::image::{self, ImageFormat};
use spritekiln::prelude::*;
use wgpu::util::DeviceExt;

use crate::Outcome;
use crate::art::{Art, files, tree};
use crate::baking::bake_afresh;
use crate::gpu::{Gpu, texture};
use crate::memory::peak_mebibytes;
use crate::report::{quartiles, rounds, show, timed};
use crate::scenes::Scene;

/// A ring with this many wavy segments, as a coast has.
fn coast(segments: usize) -> Path {
    let point = |number: usize| {
        let turn = number as f32 / segments as f32 * TAU;
        Vec2::from_angle(turn)
            * (400.0 + 60.0 * (turn * 37.0).sin() + (number % 2) as f32 * 3000.0 / segments as f32)
    };
    Path::polygon((0..segments).map(point))
}

pub fn measure(art: &Art) -> Outcome {
    let gpu = Gpu::open(wgpu::Backends::PRIMARY)?;
    let mut ours = gpu.headless()?;
    println!("On {}. Peak memory with the art loaded: {:.0} MiB", gpu.name, peak_mebibytes());
    let report = ours.bake(&art.library, 256.0)?;
    println!("{report}. Peak memory: {:.0} MiB", peak_mebibytes());
    let mut pages = Vec::new();
    for page in 0..report.pages {
        ours.read_page(page)?.write_to(&mut Cursor::new(pages.push_mut(Vec::new())), ImageFormat::Png)?;
    }
    let upload = || -> Outcome {
        for page in &pages {
            let page = image::load_from_memory(page)?.into_rgba8();
            let descriptor = texture(page.width(), page.height(), wgpu::TextureUsages::TEXTURE_BINDING);
            gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &page);
        }
        gpu.frame(|_| {})
    };
    show(
        "baking at 256 px, against PNG",
        rounds(3, || Ok([bake_afresh(&mut ours, &art.library, 256.0)?, timed(upload)?]))?.into_iter(),
    );

    for count in [10_000, 100_000, 1_000_000] {
        let mut swarm = Scene::new(&gpu, Work { count, ..SMALL })?;
        let times = rounds(7, || swarm.frame())?;
        let [cpu, frame] =
            [0, 1].map(|part| quartiles(times.iter().map(|pair| pair[part]))[1] * 1e9 / count as f64);
        println!(
            "{count} sprites: {cpu:.1} ns each of CPU, {frame:.0} ns with the driver. Peak memory: {:.0} MiB",
            peak_mebibytes()
        );
    }
    paths()
}

fn paths() -> Outcome {
    let mut cpu_side = Gpu::open(wgpu::Backends::NOOP)?.headless()?;
    for segments in [1000, 10_000, 100_000] {
        let kinds = [
            Group::new().fill(coast(segments), Color::WHITE),
            Group::new().stroke(coast(segments), 3.0, Color::WHITE),
        ];
        for (kind, group) in ["filled", "stroked"].into_iter().zip(kinds) {
            let mut library = Library::new();
            library.insert(kind, Drawing::new(group)?)?;
            let [_, seconds, _] = quartiles(rounds(3, || bake_afresh(&mut cpu_side, &library, 1.0))?);
            println!(
                "A {kind} path of {segments} segments: {:.0} ns of CPU each",
                seconds * 1e9 / segments as f64
            );
        }
    }
    Ok(())
}

/// Each file of a folder at 512 pixels, with parsing left out.
pub fn against_resvg(folder: &std::path::Path) -> Outcome {
    let (mut library, mut trees) = (Library::new(), Vec::new());
    for file in files(folder)? {
        let (bytes, name) = (std::fs::read(&file)?, file.display().to_string());
        library.add(svg::Options::new().page(&name).parse(&bytes)?)?;
        let sprite = library.sprite(&name)?;
        library.set_drawn_scale(sprite, library[sprite].size().max_element().recip())?;
        trees.push(tree(&bytes)?);
    }
    let theirs = || -> Outcome {
        for tree in &trees {
            let scale = 512.0 / tree.size().width().max(tree.size().height());
            resvg::render(
                tree,
                Transform::from_scale(scale, scale),
                &mut Pixmap::new(512, 512).ok_or("no room")?.as_mut(),
            );
        }
        Ok(())
    };
    for (name, backends) in [("whole bake", wgpu::Backends::PRIMARY), ("CPU side", wgpu::Backends::NOOP)] {
        let mut ours = Gpu::open(backends)?.headless()?;
        show(
            &format!("{name}, against resvg"),
            rounds(1, || Ok([bake_afresh(&mut ours, &library, 512.0)?, timed(theirs)?]))?.into_iter(),
        );
    }
    Ok(())
}
