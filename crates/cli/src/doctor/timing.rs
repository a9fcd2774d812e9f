//! Times a bake, and a frame of many sprites.

use std::time::{Duration, Instant};

use spritekiln::glam::{UVec2, uvec2};
use spritekiln::{Camera, DrawList, Library, Renderer, Sprite, SpriteId, Target, wgpu};

use super::frame_timer::{Clock, FrameTimer, TARGET_FORMAT};
use super::scene::add_svg;
use crate::CommandResult;

pub const BAKED_SPRITES: u32 = 64;
pub const DRAWN_SPRITES: u32 = 100_000;

/// The side of each baked sprite, in design units.
const ART_SIDE: u32 = 32;
/// The two bakes differ a little in scale, so that the second keeps nothing of the first.
const FIRST_SCALE: f32 = 2.01;
const SECOND_SCALE: f32 = 2.0;
/// The side of each drawn sprite, in pixels.
const DRAWN_SIDE: f32 = 8.0;
const TARGET_SIDE: u32 = 1024;
const TIMED_FRAMES: usize = 5;

/// A bake is work for both the CPU and the GPU, so only `draw` can be timed by the GPU's own clock.
pub struct Timings {
    /// A bake that also builds its pipelines.
    pub first_bake: Duration,
    pub bake: Duration,
    /// Turning the sprites into instances, and uploading them.
    pub prepare: Duration,
    pub draw: Duration,
    pub draw_clock: Clock,
    /// The same pass by the wall clock, since some drivers' timestamps miss part of the work.
    pub draw_and_wait: Duration,
}

pub fn measure(device: &wgpu::Device, queue: &wgpu::Queue) -> CommandResult<Timings> {
    let mut library = Library::new();
    let mut badges = Vec::new();
    for number in 0..BAKED_SPRITES {
        badges.push(add_svg(&mut library, &format!("badge {number}"), ART_SIDE, &badge(number))?);
    }
    let mut renderer = Renderer::new(device, queue, Target::new(TARGET_FORMAT))?;
    let first_bake = time_bake(&mut renderer, &library, FIRST_SCALE)?;
    let bake = time_bake(&mut renderer, &library, SECOND_SCALE)?;

    let camera = Camera::with_scale(1.0, UVec2::splat(TARGET_SIDE));
    let timer = FrameTimer::new(device, queue, TARGET_SIDE);
    let mut batch = renderer.create_batch();
    let mut prepare_times = Vec::new();
    let mut draw_times = Vec::new();
    // The first frame also builds a pipeline and buffers, which the median leaves out.
    for frame in 0..TIMED_FRAMES {
        let list = crowd(&badges, frame as u32);
        let start = Instant::now();
        renderer.prepare(&mut batch, &list, &camera)?;
        prepare_times.push(start.elapsed());
        draw_times.push(timer.time(|pass| renderer.render(&batch, pass))?);
    }

    let by_timestamps: Option<Vec<Duration>> = draw_times.iter().map(|time| time.by_timestamps).collect();
    let draw_clock = if by_timestamps.is_some() { Clock::Timestamps } else { Clock::Wall };
    let draw_and_wait = median(draw_times.iter().map(|time| time.by_wall_clock).collect());
    let draw = by_timestamps.map_or(draw_and_wait, median);
    Ok(Timings { first_bake, bake, prepare: median(prepare_times), draw, draw_clock, draw_and_wait })
}

/// Game art in small: a gradient, curves and a stroke, and a shadow on every fourth.
fn badge(number: u32) -> String {
    let hue = number * 360 / BAKED_SPRITES;
    let filter = if number.is_multiple_of(4) { "drop-shadow(1px 1px 1px black)" } else { "none" };
    format!(
        r#"<radialGradient id="shine"><stop stop-color="white"/><stop offset="1" stop-color="hsl({hue},80%,50%)"/>
        </radialGradient><g filter="{filter}"><circle cx="16" cy="16" r="12" fill="url(#shine)" stroke="black"/>
        <path d="M16 7Q17 15 25 16Q17 17 16 25Q15 17 7 16Q15 15 16 7Z" transform="rotate({hue} 16 16)"/></g>"#
    )
}

fn time_bake(renderer: &mut Renderer, library: &Library, scale: f32) -> CommandResult<Duration> {
    let start = Instant::now();
    renderer.bake(library, scale)?;
    renderer.device().poll(wgpu::PollType::wait_indefinitely())?;
    Ok(start.elapsed())
}

/// Sprites on a grid that covers the target. All move in each frame, so that all are uploaded.
fn crowd(badges: &[SpriteId], frame: u32) -> DrawList {
    const SPACING: u32 = 3;
    const COLUMNS: u32 = DRAWN_SPRITES.isqrt();
    let sprites = (0..DRAWN_SPRITES).zip(badges.iter().cycle()).map(|(number, badge)| {
        let corner = uvec2(number % COLUMNS, number / COLUMNS) * SPACING + frame;
        Sprite::new(*badge).at(corner.as_vec2()).scaled(DRAWN_SIDE / ART_SIDE as f32)
    });
    sprites.collect()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
