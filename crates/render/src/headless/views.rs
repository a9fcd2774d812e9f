//! Draws some views to an image, a tile at a time.

use glam::{IVec2, UVec2};
use image::RgbaImage;
use spritekiln_atlas::internal::{Pace, catch_gpu_errors};
use spritekiln_core::internal::{CameraExt, PixelRect};
use spritekiln_core::{Camera, Color, DrawList, Error, Result};

use super::TILE_SIDE;
use super::readback::read_into;
use crate::Renderer;
use crate::batches::Batches;
use crate::pass::TargetUse;

/// An image of this many pixels takes 1 GiB.
const MAX_PIXELS: u64 = 1 << 28;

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
        let texture_size = size.min(UVec2::splat(TILE_SIDE));
        let texture = HEADLESS_TARGET.create_texture(&gpu.device, texture_size);
        for tile in PixelRect::new(IVec2::ZERO, size).tiles(TILE_SIDE) {
            // A tile at the image's edge is smaller than the texture, but the cameras must cover all the texture.
            let window = PixelRect::new(tile.min, texture_size);
            let tile_views = views.iter().filter_map(|(list, camera)| Some((*list, camera.tile(window)?)));
            batches.prepare(renderer, tile_views, Pace::Settled)?;
            let encoder =
                HEADLESS_TARGET.record(&gpu, &texture, background, |pass| batches.render(renderer, pass));
            read_into(&gpu, encoder, texture.as_image_copy(), &mut image, tile)?;
        }
        Ok(image)
    });
    gpu.unless_lost(image)
}
