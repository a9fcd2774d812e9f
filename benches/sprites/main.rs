//! Whole frames of moving, rotating sprites, in turn with a bare wgpu loop that draws the same quads.

mod bare;

use std::time::Instant;

use bare::Bare;
use spritekiln::prelude::*;
use spritekiln::wgpu;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const SURFACE: [u32; 2] = [1280, 720];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const WARM_UP: usize = 3;
const ROUNDS: usize = 31;

struct Mover {
    position: Vec2,
    velocity: Vec2,
    angle: f32,
    tint: Color,
}

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::TextureView,
}

impl Gpu {
    /// Draws a frame and waits for it.
    fn frame(&self, render: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> Outcome {
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        }));
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}

fn texture(width: u32, height: u32, usage: wgpu::TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare(gpu: &Gpu, count: usize, side: u32) -> Outcome {
    let mut library = Library::new();
    let disc = Group::new().fill(Path::circle(Vec2::ZERO, side as f32 / 2.0), Color::WHITE);
    let disc = library.insert("disc", Drawing::new(disc)?)?;
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Target::new(FORMAT))?;
    renderer.bake(&library, 1.0)?;
    let (mut batch, mut list, camera) =
        (renderer.create_batch(), DrawList::new(), Camera::with_scale(1.0, SURFACE));

    let mut headless = Headless::with_device(&gpu.device, &gpu.queue)?;
    headless.bake(&library, 1.0)?;
    list.push(Sprite::new(disc).at(Vec2::splat(side as f32 / 2.0 + 1.0)));
    let art = headless.render(&list, &Camera::with_scale(1.0, [side + 2; 2]), Color::TRANSPARENT)?;
    let mut bare = Bare::new(&gpu.device, &gpu.queue, &art, count);

    let (mut random, area) = (fastrand::Rng::with_seed(1), camera.surface_size().as_vec2());
    let mover = |_| Mover {
        position: vec2(random.f32(), random.f32()) * area,
        velocity: vec2(random.f32(), random.f32()) * 4.0 - 2.0,
        angle: random.f32() * std::f32::consts::TAU,
        tint: Color::rgb(random.u8(..), random.u8(..), random.u8(..)),
    };
    let mut movers: Vec<Mover> = (0..count).map(mover).collect();

    let mut rounds: Vec<[f64; 3]> = Vec::new();
    for _ in 0..WARM_UP + ROUNDS {
        for mover in &mut movers {
            mover.position = (mover.position + mover.velocity).rem_euclid(area);
            mover.angle += 0.02;
        }
        let started = Instant::now();
        list.clear();
        list.extend(
            movers
                .iter()
                .map(|mover| Sprite::new(disc).at(mover.position).rotated(mover.angle).tinted(mover.tint)),
        );
        renderer.prepare(&mut batch, &list, &camera)?;
        let cpu = started.elapsed();
        gpu.frame(|pass| renderer.render(&batch, pass))?;
        let ours = started.elapsed();

        let started = Instant::now();
        bare.prepare(&gpu.queue, &movers);
        gpu.frame(|pass| bare.render(pass))?;
        rounds.push([cpu, ours, started.elapsed()].map(|time| time.as_secs_f64()));
    }
    let [cpu, ours, theirs] =
        [0, 1, 2].map(|column| median(rounds[WARM_UP..].iter().map(|round| round[column])));
    println!(
        "{count} sprites of {side} px in {} draw call: {:.1} ms a frame, bare loop {:.1} ms, ratio {:.2}; our CPU {:.1} ns a sprite",
        batch.stats().draw_calls,
        ours * 1e3,
        theirs * 1e3,
        median(rounds[WARM_UP..].iter().map(|round| round[1] / round[2])),
        cpu * 1e9 / count as f64,
    );
    Ok(())
}

fn main() -> Outcome {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
    println!("{} on {}", adapter.get_info().name, adapter.get_info().backend);
    let target =
        device.create_texture(&texture(SURFACE[0], SURFACE[1], wgpu::TextureUsages::RENDER_ATTACHMENT));
    let gpu = Gpu { target: target.create_view(&Default::default()), device, queue };

    compare(&gpu, 100_000, 4)?;
    compare(&gpu, 20_000, 32)?;

    let mut library = Library::new();
    library.add(svg::parse(include_bytes!("../../assets/space.svg"))?)?;
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Target::new(FORMAT))?;
    println!("first bake: {}", renderer.bake(&library, 1.9)?);
    for quality in [Quality::Fast, Quality::Standard, Quality::Best] {
        println!("{quality:?}: {}", renderer.bake(&library, BakeOptions::new(2.0).quality(quality))?);
    }
    Ok(())
}
