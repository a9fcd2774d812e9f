//! Case Z8: text must keep to the time that a frame gives to baking, under a zoom and when it is all new.

use std::time::{Duration, Instant};

use spritekiln::prelude::*;
use spritekiln::{Batch, wgpu};

use crate::Outcome;
use crate::report::{Limit, Unit};
use crate::samples::Samples;
use crate::stage::{SIZE, SURFACE};

const BUDGET: Duration = Duration::from_millis(4);
/// These limits are multiples of the budget. They leave room for `prepare`, which the budget does not cover.
const MEDIAN_LIMIT: Limit = Limit::new(1.5, Unit::Times);
const PERCENTILE_LIMIT: Limit = Limit::new(2.0, Unit::Times);
const WORST_LIMIT: Limit = Limit::new(4.0, Unit::Times);

const EM: f32 = 16.0;
const LABELS: usize = 200;
const LABEL_COLUMNS: usize = 10;
/// All of the labels are still in view at the closest zoom.
const LABEL_PITCH: Vec2 = vec2(60.0, 17.0);
const LABEL_WORDS: [&str; 8] = ["Quay", "Mill", "Fjord", "Vale", "Wharf", "Oxbow", "Peak", "Glen"];
const CLOSEST_ZOOM: f32 = 3.0;
const ZOOM_FRAMES: usize = 300;

const NEW_GLYPHS: usize = 3_000;
const FOLLOWING_FRAMES: usize = 120;

pub fn run() -> Outcome {
    let font = Font::default();
    zoom_on_labels(&font)?;
    show_new_glyphs(&font)
}

fn zoom_on_labels(font: &Font) -> Outcome {
    let style = TextStyle::new(font, EM);
    let mut list = DrawList::new();
    for number in 0..LABELS {
        let label = style.layout(&format!("{} {number}", LABEL_WORDS[number % LABEL_WORDS.len()]));
        let cell = vec2((number % LABEL_COLUMNS) as f32, (number / LABEL_COLUMNS) as f32);
        list.push(Sprite::new(&label).at(cell * LABEL_PITCH));
    }
    let middle = vec2(LABEL_COLUMNS as f32, (LABELS / LABEL_COLUMNS) as f32) * LABEL_PITCH / 2.0;

    let mut own_loop = OwnLoop::open(&style)?;
    let mut times = Samples::default();
    for frame in 0..ZOOM_FRAMES {
        let zoom = CLOSEST_ZOOM.powf(frame as f32 / ZOOM_FRAMES as f32);
        times.push(own_loop.frame(&list, &screen().zoomed(zoom).looking_at(middle))?);
    }
    print_spread(&format!("{LABELS} labels under a moving zoom"), &times);
    Ok(())
}

fn show_new_glyphs(font: &Font) -> Outcome {
    let letters = font.characters().into_iter().filter(|character| character.is_alphabetic());
    let letters: Vec<String> = letters.take(NEW_GLYPHS).map(String::from).collect();
    let style = TextStyle::new(font, EM).wrap(SIZE.x);
    // The spaces keep the letters from joining into ligatures.
    let page = style.layout(&letters.join(" "));
    if letters.len() < NEW_GLYPHS || page.size().y > SIZE.y {
        return Err(format!("the screen does not show {NEW_GLYPHS} different letters").into());
    }
    let mut list = DrawList::new();
    list.push(Sprite::new(&page));

    let mut own_loop = OwnLoop::open(&style)?;
    let first = own_loop.frame(&list, &screen())?;
    print_time(WORST_LIMIT, &format!("the frame that brings {NEW_GLYPHS} new glyphs"), first);
    let mut times = Samples::default();
    for _ in 0..FOLLOWING_FRAMES {
        times.push(own_loop.frame(&list, &screen())?);
    }
    print_spread(&format!("the {FOLLOWING_FRAMES} frames after it"), &times);
    Ok(())
}

fn screen() -> Camera {
    Camera::with_scale(1.0, SURFACE)
}

fn print_spread(label: &str, times: &Samples) {
    print_time(MEDIAN_LIMIT, &format!("{label}, median"), times.median());
    print_time(PERCENTILE_LIMIT, &format!("{label}, 99% are under"), times.quantile(0.99));
    print_time(WORST_LIMIT, &format!("{label}, worst"), times.worst());
}

fn print_time(limit: Limit, label: &str, seconds: f64) {
    limit.print_ratio(label, seconds, BUDGET.as_secs_f64());
}

/// A game's own loop, which draws to a texture.
struct OwnLoop {
    renderer: Renderer,
    library: Library,
    batch: Batch,
    target: wgpu::TextureView,
}

impl OwnLoop {
    /// Builds the pipelines and draws one sign in `style`, so that no timed frame pays for a first use.
    fn open(style: &TextStyle) -> Outcome<Self> {
        let mut headless = Headless::new()?;
        let device = headless.renderer().device().clone();
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("residency target"),
            size: wgpu::Extent3d { width: SURFACE[0], height: SURFACE[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let mut renderer = Renderer::new(&device, headless.renderer().queue(), Target::new(format))?;
        let mut share_built = 0.0;
        while share_built < 1.0 {
            share_built = renderer.build_pipelines(BUDGET)?;
        }
        let batch = renderer.create_batch();
        let target = target.create_view(&Default::default());
        let mut own_loop = Self { renderer, library: Library::new(), batch, target };

        let mut list = DrawList::new();
        list.push(Sprite::new(&style.layout("&")));
        // `keep_baked` answers what the frame before it has asked for, so it takes two frames.
        own_loop.frame(&list, &screen())?;
        own_loop.frame(&list, &screen())?;
        Ok(own_loop)
    }

    /// Draws a frame and waits for the GPU. Returns the seconds that `keep_baked` and `prepare` took.
    fn frame(&mut self, list: &DrawList, camera: &Camera) -> Outcome<f64> {
        let started = Instant::now();
        self.renderer.keep_baked(&self.library, camera.pixels_per_unit(), BUDGET)?;
        self.renderer.prepare(&mut self.batch, list, camera)?;
        let seconds = started.elapsed().as_secs_f64();

        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let pass =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        let mut encoder = self.renderer.device().create_command_encoder(&Default::default());
        self.renderer.render(&self.batch, &mut encoder.begin_render_pass(&pass));
        self.renderer.queue().submit([encoder.finish()]);
        self.renderer.device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(seconds)
    }
}
