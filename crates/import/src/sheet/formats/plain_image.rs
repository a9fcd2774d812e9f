//! Reads a still image with no description, as one sprite or as a grid of cels.

use glam::UVec2;
use image::{DynamicImage, RgbaImage};
use spritekiln_core::Result;
use spritekiln_core::internal::PixelRect;
use spritekiln_files::internal::{Description, decode_upright};

use crate::sheet::Grid;
use crate::sheet::builder::Builder;
use crate::sheet::frame::{Frame, SheetClip};

pub(super) fn read(bytes: &[u8], description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let decoded = decode_upright(bytes, "", &mut 0).map_err(|error| builder.error(None, error))?;
    if let Some(damage) = decoded.damage {
        builder.art.warn("image", damage);
    }
    cut(decoded.image, description, builder)
}

/// Adds an image as one sprite, or as the cels that the options ask for.
pub(super) fn cut(
    image: DynamicImage,
    description: &Description<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let options = builder.options;
    let stem = builder.stem();
    let mut cutter = builder.prepare_image(image, description)?;

    // With no grid, the image is one cel, or one cel above its mask.
    let image_size = cutter.bounds().size();
    let row_stride = if options.has_mask_rows() { 2 } else { 1 };
    let grid = options.grid.unwrap_or(Grid::new(image_size / UVec2::new(1, row_stride)));
    let mut cels = grid.cels(image_size, row_stride).map_err(|cause| builder.error(Some("grid"), cause))?;
    if options.has_mask_rows() {
        for &cel in &cels {
            builder.transparency.apply_mask_row(&mut cutter.image, cel, grid.row_step());
        }
    }
    if options.grid.is_none() {
        return builder.add(Frame::new(stem, cels[0]), &mut cutter);
    }

    if !grid.has_count() {
        let last_drawn = cels.iter().rposition(|&cel| !is_clear(&cutter.image, cel));
        cels.truncate(last_drawn.unwrap_or(0) + 1);
    }
    for (number, &cel) in cels.iter().enumerate() {
        builder.add(Frame::new(format!("{stem}_{number}"), cel), &mut cutter)?;
    }
    builder.clips.push(SheetClip::new(stem, (0..cels.len()).collect()));
    Ok(())
}

fn is_clear(image: &RgbaImage, cel: PixelRect) -> bool {
    cel.tiles(1).all(|pixel| {
        let (x, y) = pixel.min.as_uvec2().into();
        image[(x, y)][3] == 0
    })
}
