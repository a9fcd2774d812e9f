//! An image with no description: one sprite, a grid of cels, or an animation.

use glam::UVec2;
use spritekiln_core::Result;
use spritekiln_files::internal::{Description, decode_upright};

use super::builder::{Builder, Frame, Sequence, apply_mask};
use super::options::Mask;
use super::{Grid, animated};

pub(super) fn read(bytes: &[u8], description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let (options, stem) = (builder.options, builder.stem());
    let has_masks = options.mask == Some(Mask::RowBelow);
    let mut animation =
        animated::decode(bytes, &mut builder.pixels_used).map_err(|cause| builder.error(None, cause))?;
    if let Some(animation) = animation.take_if(|_| options.grid.is_none() && !has_masks) {
        let frames = (0..animation.frames.len()).collect();
        for ((image, seconds), number) in animation.frames.into_iter().zip(0..) {
            let mut cutter = builder.prepare(image.into(), description)?;
            let frame =
                Frame { seconds: Some(seconds), ..Frame::whole(format!("{stem}_{number}"), cutter.bounds()) };
            builder.add(frame, &mut cutter)?;
        }
        builder.sequences.push(Sequence { plays: animation.plays, ..Sequence::new(stem, frames) });
        return Ok(());
    }
    if animation.is_some() {
        builder.art.warn("animation", "only its first frame is cut into cels");
    }
    let image = decode_upright(bytes, "", &mut 0).map_err(|error| builder.error(None, error))?;
    let mut cutter = builder.prepare(image, description)?;
    let size = cutter.bounds().size();
    let grid = options.grid.unwrap_or(Grid::new(size / UVec2::new(1, 1 + u32::from(has_masks))));
    let (mut cels, step) = grid.cels(size, has_masks).map_err(|cause| builder.error(Some("grid"), cause))?;
    let pixels = |cel: spritekiln_core::internal::PixelRect| {
        cel.tiles(1).map(|pixel| <(u32, u32)>::from(pixel.min.as_uvec2()))
    };
    for (x, y) in cels.iter().filter(|_| has_masks).flat_map(|cel| pixels(*cel)) {
        let mask = cutter.image[(x, y + step)];
        apply_mask(&mut cutter.image[(x, y)], mask, options.is_white_opaque);
    }
    if options.grid.is_none() {
        return builder.add(Frame::whole(stem, cels[0]), &mut cutter);
    }
    if !grid.has_count() {
        let last = cels.iter().rposition(|cel| pixels(*cel).any(|at| cutter.image[at][3] > 0));
        cels.truncate(last.unwrap_or(0) + 1);
    }
    for (number, cel) in cels.iter().enumerate() {
        builder.add(Frame::whole(format!("{stem}_{number}"), *cel), &mut cutter)?;
    }
    builder.sequences.push(Sequence::new(stem, (0..cels.len()).collect()));
    Ok(())
}
