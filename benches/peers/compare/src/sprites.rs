//! Frames of many sprites, beside macroquad, Bevy and a bare wgpu loop.

use peers_work::{LARGE, Mover, SMALL, SORTED, Work};
use spritekiln::prelude::*;

use crate::Outcome;
use crate::bare::Bare;
use crate::gpu::{Gpu, Ours};
use crate::process::Peer;
use crate::report::{Report, check_alike, rounds, show, timed};

const ROUNDS: usize = 31;

pub struct Swarm<'a> {
    work: Work,
    pictures: Vec<SpriteId>,
    movers: Vec<Mover>,
    ours: Ours<'a>,
}

impl<'a> Swarm<'a> {
    pub fn new(gpu: &'a Gpu, work: Work) -> Outcome<Self> {
        let (mut library, mut pictures) = (Library::new(), Vec::new());
        for grey in (0..work.pictures).map(|picture| work.grey(picture)) {
            let disc = Group::new()
                .fill(Path::circle(Vec2::ZERO, work.side as f32 / 2.0), Color::rgb(grey, grey, grey));
            pictures.push(library.insert(grey.to_string(), Drawing::new(disc)?)?);
        }
        // Pages this small spread the pictures of an animation over several.
        let ours = Ours::new(gpu, &library, BakeOptions::new(1.0).quality(Quality::Best).page_size(64))?;
        Ok(Self { work, pictures, movers: work.movers(), ours })
    }

    pub fn frame(&mut self) -> Outcome<[f64; 2]> {
        self.work.step(&mut self.movers);
        let pictures = &self.pictures;
        let sprite = |&Mover { position, angle, tint: [red, green, blue], picture, .. }: &Mover| {
            Sprite::new(pictures[picture as usize])
                .at(position)
                .rotated(angle)
                .tinted(Color::rgb(red, green, blue))
        };
        let fill = |list: &mut DrawList| list.extend_in_parallel(&self.movers, sprite);
        self.ours.frame(|list| if self.work.pictures > 1 { list.y_sorted(fill) } else { fill(list) })
    }
}

/// For each round, the CPU's times and the whole frames', each ours and then theirs.
fn beside_peer(gpu: &Gpu, name: &str, work: Work) -> Outcome<Vec<[[f64; 2]; 2]>> {
    let (mut swarm, mut peer) = (Swarm::new(gpu, work)?, Peer::start(name, work)?);
    let times = rounds(ROUNDS, || {
        let (ours, theirs) = (swarm.frame()?, peer.frame()?);
        Ok([0, 1].map(|part| [ours[part], theirs[part]]))
    })?;
    check_alike(name, &swarm.ours.picture()?, &peer.picture()?).map(|()| times)
}

fn beside_bare(gpu: &Gpu, work: Work) -> Outcome<f64> {
    let (mut swarm, mut bare) = (Swarm::new(gpu, work)?, Bare::new(gpu, work));
    let times = rounds(ROUNDS, || {
        let [_, ours] = swarm.frame()?;
        let theirs = timed(|| {
            bare.prepare(&gpu.queue, &swarm.movers);
            gpu.frame(|pass| bare.render(pass))
        })?;
        Ok([ours, theirs])
    })?;
    check_alike("the bare loop", &swarm.ours.picture()?, &gpu.pixels()?)?;
    Ok(show(&format!("frame_vs_bare, {} x {} px", work.count, work.side), times.into_iter()))
}

pub fn compare(report: &mut Report) -> Outcome {
    let (vulkan, gl) = (Gpu::open(wgpu::Backends::PRIMARY)?, Gpu::open(wgpu::Backends::GL)?);
    report.adapter = vulkan.name.clone();
    for (key, aim, work) in
        [("sprite_cpu_vs_macroquad", 0.125, SMALL), ("sorted_cpu_vs_macroquad", 0.25, SORTED)]
    {
        report.compare(key, aim, beside_peer(&vulkan, "macroquad", work)?.iter().map(|[cpu, _]| *cpu));
    }
    report.compare(
        "frame_vs_macroquad",
        0.9,
        beside_peer(&gl, "macroquad", SMALL)?.iter().map(|[_, whole]| *whole),
    );
    report.compare(
        "frame_vs_bevy",
        0.6,
        beside_peer(&vulkan, "bevy", SMALL)?.iter().map(|[_, whole]| *whole),
    );
    report.add("frame_vs_bare", 1.1, beside_bare(&vulkan, SMALL)?.max(beside_bare(&vulkan, LARGE)?));
    Ok(())
}
