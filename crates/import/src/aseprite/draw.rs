//! Draws a frame from its cels.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use flate2::bufread::ZlibDecoder;
use glam::{IVec2, UVec2, Vec2Swizzles};
use image::RgbaImage;
use spritekiln_core::Art;
use spritekiln_core::internal::PixelRect;
use spritekiln_files::internal::count_pixels;
use spritekiln_files::limits;

use super::Fault;
use super::blend::{blend, multiply};
use super::document::{Cel, Document, Layer};
use super::palette::Palette;
use super::plan::{Planner, Source, Step, area, tile_size};

pub(crate) struct Painter<'a> {
    document: &'a Document<'a>,
    /// The steps of each frame.
    plans: Vec<Vec<Step<'a>>>,
    tilesets: HashMap<u32, Tileset>,
}

struct Tileset {
    tile_size: UVec2,
    tile_count: u32,
    /// The stored pixels of the tiles, one under another.
    pixels: Vec<u8>,
}

/// Which bits of a tilemap's cell mean what.
struct CellMasks {
    tile: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

impl<'a> Painter<'a> {
    /// Gets ready to draw the first `frame_count` frames. Warnings go to `art`.
    /// The frames count in `pixels_used`, and their cels in `cel_pixels`.
    pub fn new(
        document: &'a Document<'a>,
        frame_count: usize,
        art: &mut Art,
        pixels_used: &mut u64,
        cel_pixels: &mut u64,
    ) -> Result<Self, Fault> {
        let mut planner = Planner::new(document, *cel_pixels);
        let mut plans = Vec::new();
        for frame in document.frames.iter().take(frame_count) {
            count_pixels(document.size().into(), pixels_used).map_err(Fault::over_limit)?;
            plans.push(planner.plan(frame)?);
        }
        *cel_pixels = planner.pixels_drawn;
        for (layer, cause) in planner.warnings {
            art.warn(layer_element(&document.layers[layer]), cause);
        }
        let [width, height] = [document.header.pixel_width, document.header.pixel_height];
        if width != height && width.min(height) > 0 {
            art.warn("pixel ratio", format!("its pixels are {width}:{height}, but they are drawn square"));
        }
        let tilesets = inflate_tilesets(&planner.tilesets, document.pixel_bytes)?;
        Ok(Self { document, plans, tilesets })
    }

    pub fn draw(&self, frame: usize) -> Result<RgbaImage, Fault> {
        self.draw_steps(&self.plans[frame], &self.document.frames[frame].palette)
    }

    fn draw_steps(&self, steps: &[Step<'_>], palette: &Palette) -> Result<RgbaImage, Fault> {
        let size = self.document.size();
        let mut canvas = RgbaImage::new(size.x, size.y);
        for step in steps {
            let layer = &self.document.layers[step.layer];
            match &step.source {
                Source::Cel(cel) => {
                    let result = self.draw_cel(&mut canvas, layer, cel, palette);
                    result.map_err(|fault| fault.within(layer_element(layer)))?;
                }
                Source::Group(steps) => {
                    let group = self.draw_steps(steps, palette)?;
                    for (under, over) in canvas.pixels_mut().zip(group.pixels()) {
                        under.0 = blend(under.0, over.0, layer.opacity, layer.blend_mode);
                    }
                }
            }
        }
        Ok(canvas)
    }

    fn draw_cel(
        &self,
        canvas: &mut RgbaImage,
        layer: &Layer<'_>,
        cel: &Cel<'_>,
        palette: &Palette,
    ) -> Result<(), Fault> {
        let color_at = |pixels: &[u8], position: usize| self.color(pixels, position, layer, palette);
        match *cel.content {
            CelContent::Image(ref image) => {
                let size = UVec2::new(image.width.into(), image.height.into());
                let length = area(size) * self.document.pixel_bytes as u64;
                let pixels = if image.compressed {
                    inflate(image.data, length)?.into()
                } else {
                    Cow::from(image.data)
                };
                check_length(&pixels, length)?;
                paint(canvas, layer, cel, size, |at| color_at(&pixels, (at.y * size.x + at.x) as usize));
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                let Some(tileset) = layer.tileset.and_then(|id| self.tilesets.get(&id)) else {
                    return Ok(());
                };
                // The crate gives each of two masks under the other's name. Aseprite's for x is the higher bit.
                let masks = CellMasks {
                    tile: bitmask_tile_id,
                    flip_x: bitmask_x_flip.max(bitmask_y_flip),
                    flip_y: bitmask_x_flip.min(bitmask_y_flip),
                    flip_diagonal: bitmask_diagonal_flip,
                };
                let grid = UVec2::new(width.into(), height.into());
                let cell_bytes = usize::from(bits_per_tile / 8);
                let cells = inflate(data, area(grid) * cell_bytes as u64)?;
                paint(canvas, layer, cel, grid * tileset.tile_size, |at| {
                    let place = at / tileset.tile_size;
                    let start = (place.y * grid.x + place.x) as usize * cell_bytes;
                    let mut cell = [0; 4];
                    cell[..cell_bytes].copy_from_slice(&cells[start..start + cell_bytes]);
                    let position = tileset.position(u32::from_le_bytes(cell), &masks, at % tileset.tile_size);
                    position.map_or([0; 4], |position| color_at(&tileset.pixels, position))
                });
            }
            // The plan has left these out.
            CelContent::LinkedCel { .. } | CelContent::Unknown { .. } => {}
        }
        Ok(())
    }

    /// The colour of one of the stored pixels of a layer.
    fn color(&self, pixels: &[u8], position: usize, layer: &Layer<'_>, palette: &Palette) -> [u8; 4] {
        let pixel_bytes = self.document.pixel_bytes;
        match pixels[position * pixel_bytes..][..pixel_bytes] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if layer.is_background || index != self.document.header.transparent_index => {
                palette.color(index)
            }
            _ => [0; 4],
        }
    }
}

impl Tileset {
    /// Which of the tileset's pixels shows at a point of a cell, if any does.
    fn position(&self, cell: u32, masks: &CellMasks, mut at: UVec2) -> Option<usize> {
        if cell & masks.flip_x != 0 {
            at.x = self.tile_size.x - 1 - at.x;
        }
        if cell & masks.flip_y != 0 {
            at.y = self.tile_size.y - 1 - at.y;
        }
        if cell & masks.flip_diagonal != 0 {
            at = at.yx();
        }
        let tile = cell & masks.tile;
        let is_inside = tile < self.tile_count && at.cmplt(self.tile_size).all();
        is_inside.then(|| ((tile * self.tile_size.y + at.y) * self.tile_size.x + at.x) as usize)
    }
}

/// Blends a cel of this size onto the canvas. `color_at` takes a point from the cel's top left.
fn paint(
    canvas: &mut RgbaImage,
    layer: &Layer<'_>,
    cel: &Cel<'_>,
    size: UVec2,
    color_at: impl Fn(UVec2) -> [u8; 4],
) {
    let opacity = multiply(cel.opacity, layer.opacity);
    // A tilemap can be wider than an `i32` can count, and no canvas reaches that far.
    let bounds = PixelRect::new(cel.corner, size.min(UVec2::splat(limits::SHEET_NUMBER)));
    let shown = bounds.intersection(PixelRect::new(IVec2::ZERO, canvas.dimensions().into()));
    for y in shown.min.y..shown.max.y {
        for x in shown.min.x..shown.max.x {
            let over = color_at((IVec2::new(x, y) - cel.corner).as_uvec2());
            let under = &mut canvas[(x as u32, y as u32)];
            under.0 = blend(under.0, over, opacity, layer.blend_mode);
        }
    }
}

fn inflate_tilesets(
    chunks: &HashMap<u32, &TilesetChunk<'_>>,
    pixel_bytes: usize,
) -> Result<HashMap<u32, Tileset>, Fault> {
    let length = |chunk: &TilesetChunk<'_>| {
        (area(tile_size(chunk)) * pixel_bytes as u64).saturating_mul(chunk.number_of_tiles.into())
    };
    let total = chunks.values().map(|chunk| length(chunk)).fold(0, u64::saturating_add);
    check_inflated_size(total).map_err(|fault| fault.within("tilesets".to_owned()))?;
    let mut tilesets = HashMap::new();
    for (&id, chunk) in chunks {
        let Some(tiles) = &chunk.tiles else { continue };
        let result = inflate(tiles.data, length(chunk));
        let pixels = result.map_err(|fault| fault.within(format!("tileset {}", chunk.name)))?;
        tilesets
            .insert(id, Tileset { tile_size: tile_size(chunk), tile_count: chunk.number_of_tiles, pixels });
    }
    Ok(tilesets)
}

/// Inflates exactly `length` bytes.
fn inflate(data: &[u8], length: u64) -> Result<Vec<u8>, Fault> {
    check_inflated_size(length)?;
    let mut bytes = Vec::new();
    let result = ZlibDecoder::new(data).take(length).read_to_end(&mut bytes);
    result.map_err(|error| Fault::damaged(format!("its pixels are damaged: {error}")))?;
    check_length(&bytes, length)?;
    Ok(bytes)
}

fn check_inflated_size(length: u64) -> Result<(), Fault> {
    if length > limits::INFLATED_BYTES {
        let limit = limits::INFLATED_BYTES >> 20;
        return Err(Fault::over_limit(format!("its pixels are past the limit of {limit} MiB once inflated")));
    }
    Ok(())
}

fn check_length(bytes: &[u8], length: u64) -> Result<(), Fault> {
    if (bytes.len() as u64) < length {
        return Err(Fault::damaged(format!(
            "its pixels are cut short, at {} of {length} bytes",
            bytes.len()
        )));
    }
    Ok(())
}

fn layer_element(layer: &Layer<'_>) -> String {
    format!("layer {}", layer.name)
}
