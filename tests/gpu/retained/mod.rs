//! What stays on the GPU must look like the same sprites in a plain list.

mod clips;
mod layers;
mod particles;
mod worlds;

use std::time::Duration;

use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;
use spritekiln::{Draw, FrameStats};

use crate::art::*;
use crate::compare::*;
use crate::gpu::{Gpu, gpus};

const SIDE: u32 = 128;

fn camera() -> Camera {
    Camera::with_scale(1.0, [SIDE; 2])
}

/// Makes the atlas follow the library and the screen.
fn follow(gpu: &mut Gpu, library: &Library) {
    gpu.headless.renderer().keep_baked(library, 1.0, Duration::ZERO).unwrap();
}

fn show(gpu: &mut Gpu, sprite: impl Draw, camera: Camera) -> (RgbaImage, FrameStats) {
    (gpu.draw([sprite], camera, Color::BLACK), gpu.headless.stats())
}

/// Squares whose red tells them apart: ten times their number.
fn numbered(library: &mut Library, count: u8, side: f32) -> Vec<SpriteId> {
    Vec::from_iter((0..count).map(|number| {
        let art = Drawing::new(square(side, Color::rgb(number * 10, 255, 0))).unwrap();
        library.insert(format!("{side} {number}"), art).unwrap()
    }))
}
