//! Masks, groups, post-processing, effects' inputs and lights.

mod effect_inputs;
mod groups;
mod lights;
mod masks;
mod post_processing;
mod random;
mod surfaces;

use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::{Gpu, gpus};

const SIDE: u32 = 64;

fn camera() -> Camera {
    Camera::with_scale(1.0, [SIDE; 2])
}

fn rect(top_left: [u32; 2], size: [u32; 2], color: Color) -> Sprite {
    Sprite::rect(Rect::new(top_left.map(|x| x as f32), size.map(|x| x as f32))).tinted(color)
}

fn everywhere(color: Color) -> Sprite {
    rect([0, 0], [SIDE; 2], color)
}

fn render(gpu: &mut Gpu, background: Color, fill: impl FnOnce(&mut DrawList)) -> RgbaImage {
    render_through(gpu, camera(), background, fill)
}

fn render_through(
    gpu: &mut Gpu,
    camera: Camera,
    background: Color,
    fill: impl FnOnce(&mut DrawList),
) -> RgbaImage {
    let mut list = DrawList::new();
    fill(&mut list);
    gpu.headless.render(&list, &camera, background).unwrap()
}

fn picture_of(color: impl Fn(u32, u32) -> Color) -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| Rgba(color(x, y).to_array()))
}

/// An opaque grey, from 0 to 1.
fn grey(share: f32) -> Color {
    Color::BLACK.mix(Color::WHITE, share.clamp(0.0, 1.0))
}

fn color_at(image: &RgbaImage, x: u32, y: u32) -> Color {
    image[(x, y)].0.into()
}
