//! Prints the nanoseconds of CPU time that one sprite takes to be listed and prepared, in one kind of list.
//!
//! It is built against old commits too, so it uses only what the first release exports.

mod scene;

use std::time::{Duration, Instant};

use spritekiln::prelude::*;

use self::scene::{Kind, SPRITES, SURFACE, Scene};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Buffers grow in the first frames.
const UNTIMED_FRAMES: usize = 5;
const TIMED_FRAMES: usize = 41;
const BAKE_TIME: Duration = Duration::from_millis(4);

fn noop_renderer() -> Outcome<Renderer> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = wgpu::Backends::NOOP;
    descriptor.backend_options.noop.enable = true;
    let instance = wgpu::Instance::new(descriptor);
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    Ok(Renderer::new(&device, &queue, Target::new(wgpu::TextureFormat::Rgba8Unorm))?)
}

/// The median of the timed frames.
fn nanoseconds_per_sprite(kind: Kind) -> Outcome<f64> {
    let mut scene = Scene::new()?;
    let mut renderer = noop_renderer()?;
    renderer.bake(&scene.library, 1.0)?;
    let camera = Camera::with_scale(1.0, SURFACE);
    let mut batch = renderer.create_batch();
    let mut list = DrawList::new();

    let mut times = Vec::new();
    for frame in 0..UNTIMED_FRAMES + TIMED_FRAMES {
        scene.step();
        let started = Instant::now();
        list.clear();
        scene.fill(&mut list, kind);
        renderer.keep_baked(&scene.library, 1.0, BAKE_TIME)?;
        renderer.prepare(&mut batch, &list, &camera)?;
        if frame >= UNTIMED_FRAMES {
            times.push(started.elapsed());
        }
        if batch.stats().quads != SPRITES {
            return Err(format!("not every sprite was drawn: {:?}", batch.stats()).into());
        }
        renderer.queue().submit([]);
        renderer.device().poll(wgpu::PollType::wait_indefinitely())?;
    }
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64() * 1e9 / SPRITES as f64)
}

fn main() -> Outcome {
    let kind = match std::env::args().nth(1).as_deref() {
        Some("plain") => Kind::Plain,
        Some("parallel") => Kind::Parallel,
        Some("y-sorted") => Kind::YSorted,
        Some("mixed") => Kind::Mixed,
        _ => return Err("usage: sprite-cost plain|parallel|y-sorted|mixed".into()),
    };
    println!("{}", nanoseconds_per_sprite(kind)?);
    Ok(())
}
