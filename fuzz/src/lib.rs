//! What the targets share. An error is a good outcome; a panic, a hang or a flood of memory is a finding.

use std::io::Cursor;

use glam::{Affine2, Vec2};
use image::{ImageFormat, RgbaImage};
use spritekiln_animate::Puppets;
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Art, Library, Quality, Result};
use spritekiln_files::Files;
use spritekiln_tessellate::Tile;

/// The image that the seeds name.
pub fn files() -> Files {
    let mut png = Cursor::new(Vec::new());
    let page = RgbaImage::from_fn(16, 16, |x, y| [x as u8, y as u8, 0, (x * y) as u8].into());
    page.write_to(&mut png, ImageFormat::Png).expect("memory takes any image");
    Files::new().with("page.png", png.into_inner())
}

/// Poses the first puppets, and takes the first sprites as far towards the GPU as they go without one.
pub fn tessellate(art: Result<Art>) {
    let mut library = Library::new();
    _ = art.and_then(|art| library.add(art));
    for (_, puppet) in library.puppets().take(3) {
        _ = puppet.at(0.01).blended(puppet.at_frame(1), 0.6).hit_shapes();
    }
    for (.., asset) in library.sprites().take(3) {
        let (drawing, bounds) = (asset.drawing().clone(), asset.drawing().bounds());
        let scale = 32.0 / bounds.size().max_element().max(1.0);
        let transform = Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-bounds.min);
        let window = PixelRect::new([0; 2].into(), [32; 2].into());
        _ = Tile { drawing, transform, window, quality: Quality::Fast }.plan(&mut Default::default());
    }
}
