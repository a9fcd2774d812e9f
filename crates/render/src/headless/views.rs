//! Draws some views to an image, a tile at a time.

use glam::{IVec2, UVec2};
use image::RgbaImage;
use spritekiln_atlas::internal::{Pace, catch_gpu_errors};
use spritekiln_core::internal::{CameraExt, DrawListExt, PixelRect, PostProcessExt};
use spritekiln_core::{Camera, Color, DrawList, Error, Result};

use super::TILE_SIDE;
use super::readback::read_into;
use crate::Renderer;
use crate::batches::Batches;
use crate::pass::TargetUse;

/// An image of this many pixels takes 1 GiB.
const MAX_PIXELS: u64 = 1 << 28;

/// Tiles overlap by at most this many pixels on each side.
const MAX_OVERLAP: u32 = 512;
/// A wide blur works on larger texels, and so reads this many times as far as it spreads.
const OVERLAP_FACTOR: f32 = 1.5;

const HEADLESS_TARGET: TargetUse = TargetUse {
    texture_label: "spritekiln headless tile",
    view_label: "spritekiln headless tile attachment",
    encoder_label: "spritekiln headless encoder",
    pass_label: "spritekiln headless pass",
};

/// Does the work of [`Headless::render_views`](super::Headless::render_views), with a renderer and batches that
/// the caller owns.
pub fn render_views(
    renderer: &mut Renderer,
    batches: &mut Batches,
    views: &[(&DrawList, Camera)],
    background: Color,
) -> Result<RgbaImage> {
    let size = views.first().map_or(UVec2::ONE, |(_, camera)| camera.surface_size());
    if u64::from(size.x) * u64::from(size.y) > MAX_PIXELS {
        let cause = format!("a picture of {} x {} is past the limit of {MAX_PIXELS} pixels", size.x, size.y);
        return Err(Error::Platform { cause });
    }
    let gpu = renderer.gpu().clone();
    let image = catch_gpu_errors(&gpu.device, || {
        let mut image = RgbaImage::new(size.x, size.y);
        let margin = if size.max_element() > TILE_SIDE { overlap(views) } else { 0 };
        let texture_size = (size + 2 * margin).min(UVec2::splat(TILE_SIDE));
        let texture = HEADLESS_TARGET.create_texture(&gpu.device, texture_size);
        for tile in PixelRect::new(IVec2::ZERO, size).tiles(TILE_SIDE - 2 * margin) {
            // A tile at the image's edge is smaller than the texture, but the cameras must cover all the texture.
            let window = PixelRect::new(tile.min - margin as i32, texture_size);
            let tile_views = views.iter().filter_map(|(list, camera)| Some((*list, camera.tile(window)?)));
            batches.prepare(renderer, tile_views, Pace::Settled)?;
            let encoder =
                HEADLESS_TARGET.record(&gpu, &texture, background, |pass| batches.render(renderer, pass));
            let origin = wgpu::Origin3d { x: margin, y: margin, z: 0 };
            read_into(
                &gpu,
                encoder,
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                &mut image,
                tile,
            )?;
        }
        Ok(image)
    });
    gpu.unless_lost(image)
}

/// How far past its own pixels a tile is drawn, so that a blur finds there what it would in one large picture.
fn overlap(views: &[(&DrawList, Camera)]) -> u32 {
    let mut reach = 0.0;
    for (list, camera) in views {
        reach += list
            .nesting()
            .groups
            .iter()
            .map(|group| group.chain.reach() * group.chain_scale(camera))
            .sum::<f32>();
    }
    ((reach * OVERLAP_FACTOR).ceil() as u32).min(MAX_OVERLAP)
}
