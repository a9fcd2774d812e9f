//! Frames of many sprites, beside macroquad, Bevy and a bare wgpu loop.

use peers_work::{CIRCLES, CROWD, HUD, LARGE, PARTICLES, SMALL, SORTED, Work};
use spritekiln::prelude::*;

use crate::Outcome;
use crate::bare::Bare;
use crate::gpu::Gpu;
use crate::polylines::{self, FADED_CURVES, FADED_ROUTES, Lines, ROUTES, SCRIBBLES};
use crate::process::Peer;
use crate::report::{
    Report, check_alike, check_as_bright, check_within, quartiles, rounds, show, significant, timed,
};
use crate::scenes::Scene;

/// A machine's speed drifts within a run, and where memory lies differs between processes. So each row is measured in
/// several passes, with new scenes and peers, and the other rows in between.
const PASSES: usize = 4;
const ROUNDS_PER_PASS: usize = 16;
/// A frame of a million sprites takes a software driver seconds.
const CROWD_ROUNDS_PER_PASS: usize = 5;
/// Case D2 fills a list in this many calls.
const CALLS: usize = 50;

/// The times of one round, in seconds. Each pair is ours and then theirs.
#[derive(Clone, Copy)]
struct Round {
    cpu: [f64; 2],
    whole: [f64; 2],
}

type Rounds = Outcome<Vec<Round>>;

fn in_turns(
    count: usize,
    mut ours: impl FnMut() -> Outcome<[f64; 2]>,
    mut theirs: impl FnMut() -> Outcome<[f64; 2]>,
) -> Rounds {
    rounds(count, || {
        let [our_cpu, our_whole] = ours()?;
        let [their_cpu, their_whole] = theirs()?;
        Ok(Round { cpu: [our_cpu, their_cpu], whole: [our_whole, their_whole] })
    })
}

fn beside_peer(gpu: &Gpu, name: &str, work: Work, count: usize) -> Rounds {
    let mut scene = Scene::new(gpu, work)?;
    let mut peer = Peer::start(name, work)?;
    let times = in_turns(count, || scene.frame(), || peer.frame())?;
    check_alike(name, &scene.ours.picture()?, &peer.picture()?)?;
    Ok(times)
}

fn on_one_thread(gpu: &Gpu) -> Rounds {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let times = pool
        .install(|| beside_peer(gpu, "macroquad", HUD, ROUNDS_PER_PASS).map_err(|error| error.to_string()));
    Ok(times?)
}

/// macroquad-particles moves and draws in one call, so neither side is rasterised while it is timed. The two have
/// other random numbers, so their pictures can only be about as bright.
fn particles_beside_macroquad(gpu: &Gpu) -> Rounds {
    let mut scene = Scene::new(gpu, PARTICLES)?;
    scene.ours.is_drawn = false;
    let mut peer = Peer::without_driver("macroquad", PARTICLES)?;
    let times = in_turns(ROUNDS_PER_PASS, || scene.frame(), || peer.frame())?;
    check_as_bright(
        "macroquad-particles",
        &scene.ours.picture()?,
        &Peer::start("macroquad", PARTICLES)?.picture()?,
    )?;
    Ok(times)
}

/// macroquad draws a polygon of 20 sides with hard edges, so the pictures differ more than those of sprites.
fn circles_beside_macroquad(gpu: &Gpu) -> Rounds {
    const LEVELS: f64 = 12.0;
    let mut scene = Scene::new(gpu, CIRCLES)?;
    let mut peer = Peer::start("macroquad", CIRCLES)?;
    let times = in_turns(ROUNDS_PER_PASS, || scene.frame(), || peer.frame())?;
    check_within("macroquad", &scene.ours.picture()?, &peer.picture()?, LEVELS)?;
    Ok(times)
}

fn beside_lyon(gpu: &Gpu, kind: Lines) -> Rounds {
    let times = polylines::beside_lyon(gpu, kind, ROUNDS_PER_PASS)?;
    Ok(times.into_iter().map(|cpu| Round { cpu, whole: cpu }).collect())
}

/// The bare loop draws no HUD.
fn beside_bare(gpu: &Gpu, work: Work) -> Rounds {
    let mut scene = Scene::new(gpu, work)?;
    let mut bare = Bare::new(gpu, work);
    let mut movers = work.movers();
    let bare_frame = || {
        work.step(&mut movers);
        let seconds = timed(|| {
            bare.prepare(&gpu.queue, &movers);
            gpu.frame(|pass| bare.render(pass))
        })?;
        Ok([seconds; 2])
    };
    let times = in_turns(ROUNDS_PER_PASS, || scene.frame(), bare_frame)?;
    check_alike("the bare loop", &scene.ours.picture()?, &gpu.pixels()?)?;
    Ok(times)
}

/// Case D1.
fn with_and_without_hud(gpu: &Gpu) -> Rounds {
    let mut with = Scene::new(gpu, HUD)?;
    let mut without = Scene::new(gpu, SMALL)?;
    in_turns(ROUNDS_PER_PASS, || with.frame(), || without.frame())
}

/// Case D2.
fn in_many_calls_and_in_one() -> Rounds {
    let disc = Library::new().insert("disc", Drawing::default())?;
    let movers = CROWD.movers();
    let filler = |calls: usize| {
        let mut list = DrawList::new();
        let movers = &movers;
        move || {
            let seconds = timed(|| {
                list.clear();
                for part in movers.chunks(movers.len() / calls) {
                    list.extend_in_parallel(part, |mover| {
                        Sprite::new(disc).at(mover.position).rotated(mover.angle)
                    });
                }
                Ok(())
            })?;
            Ok([seconds; 2])
        }
    };
    in_turns(ROUNDS_PER_PASS, filler(CALLS), filler(1))
}

#[derive(Clone, Copy)]
enum Part {
    Cpu,
    Whole,
}

/// Something to measure, and the rows that it gives: each a key, an aim and a part of the frame.
struct Trial<'a> {
    rows: &'a [(&'static str, f64, Part)],
    pass: &'a dyn Fn() -> Rounds,
}

/// Measures the rows whose keys hold `filter`.
pub fn compare(report: &mut Report, filter: &str) -> Outcome {
    use Part::{Cpu, Whole};

    let vulkan = &Gpu::open(wgpu::Backends::PRIMARY)?;
    let gl = &Gpu::open(wgpu::Backends::GL)?;
    report.adapter = vulkan.name.clone();
    let beside = |gpu: &Gpu, name: &str, work: Work| beside_peer(gpu, name, work, ROUNDS_PER_PASS);
    let trials = [
        Trial { rows: &[("sprite_cpu_vs_macroquad", 0.1, Cpu)], pass: &|| beside(vulkan, "macroquad", HUD) },
        Trial { rows: &[("one_thread_cpu_vs_macroquad", 0.15, Cpu)], pass: &|| on_one_thread(vulkan) },
        Trial {
            rows: &[("sorted_cpu_vs_macroquad", 0.25, Cpu)],
            pass: &|| beside(vulkan, "macroquad", SORTED),
        },
        Trial {
            rows: &[("retained_cpu_vs_macroquad", 0.001, Cpu)],
            pass: &|| beside_peer(vulkan, "macroquad", CROWD, CROWD_ROUNDS_PER_PASS),
        },
        Trial {
            rows: &[("particle_cpu_vs_macroquad", 0.02, Cpu)],
            pass: &|| particles_beside_macroquad(vulkan),
        },
        Trial {
            rows: &[("geometry_circle_cpu_vs_macroquad", 0.1, Cpu)],
            pass: &|| circles_beside_macroquad(vulkan),
        },
        Trial { rows: &[("geometry_route_cpu_vs_lyon", 1.5, Cpu)], pass: &|| beside_lyon(vulkan, ROUTES) },
        Trial {
            rows: &[("geometry_scribble_cpu_vs_lyon", 1.5, Cpu)],
            pass: &|| beside_lyon(vulkan, SCRIBBLES),
        },
        Trial {
            rows: &[("geometry_faded_cpu_vs_lyon", 1.5, Cpu)],
            pass: &|| beside_lyon(vulkan, FADED_CURVES),
        },
        Trial {
            rows: &[("geometry_crossed_cpu_vs_lyon", 1.5, Cpu)],
            pass: &|| beside_lyon(vulkan, FADED_ROUTES),
        },
        Trial { rows: &[("frame_vs_macroquad", 1.0, Whole)], pass: &|| beside(gl, "macroquad", HUD) },
        Trial { rows: &[("frame_vs_bevy", 0.65, Whole)], pass: &|| beside(vulkan, "bevy", HUD) },
        Trial { rows: &[("mixed_frame_vs_bare", 1.1, Whole)], pass: &|| beside_bare(vulkan, HUD) },
        Trial { rows: &[("frame_vs_bare", 1.1, Whole)], pass: &|| beside_bare(vulkan, LARGE) },
        Trial {
            rows: &[("hud_cpu_vs_plain", 1.2, Cpu), ("hud_frame_vs_plain", 1.1, Whole)],
            pass: &|| with_and_without_hud(vulkan),
        },
        Trial { rows: &[("fifty_calls_vs_one", 2.0, Cpu)], pass: &in_many_calls_and_in_one },
    ];
    let trials =
        Vec::from_iter(trials.iter().filter(|trial| trial.rows.iter().any(|(key, ..)| key.contains(filter))));

    let mut passes: Vec<Vec<Vec<Round>>> = vec![Vec::new(); trials.len()];
    for _ in 0..PASSES {
        for (trial, passes) in trials.iter().zip(&mut passes) {
            passes.push((trial.pass)()?);
        }
    }
    for (trial, passes) in trials.iter().zip(&passes) {
        for &(key, aim, part) in trial.rows {
            let times = |round: &Round| if matches!(part, Cpu) { round.cpu } else { round.whole };
            report.add(key, aim, show(key, passes.iter().flatten().map(times)));
            let ratio_of =
                |pass: &Vec<Round>| quartiles(pass.iter().map(times).map(|[ours, theirs]| ours / theirs))[1];
            let medians = Vec::from_iter(passes.iter().map(|pass| significant(ratio_of(pass))));
            println!("{:34} the passes gave {}", "", medians.join(", "));
        }
    }
    Ok(())
}
