use rayon::prelude::*;
use spritekiln_atlas::{Atlas, Pages, Region, Table, catch_gpu_errors};
use spritekiln_core::{Library, Result};
use spritekiln_tessellate::Tile;
use web_time::Instant;

use crate::packing::Packing;
use crate::pipelines::Pipelines;
use crate::program::Planned;
use crate::rasterizer::Rasterizer;
use crate::{BakeOptions, BakeReport};

/// Tiles planned before the GPU gets them. It bounds the meshes in memory.
const TILES_PER_ROUND: usize = 64;

/// Bakes libraries on one device. It keeps its pipelines between bakes.
#[derive(Debug)]
pub struct Baker {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
}

impl Baker {
    /// Builds nothing until it is needed.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), pipelines: Pipelines::new(device) }
    }

    /// Bakes a new atlas.
    pub fn bake(&mut self, library: &Library, options: BakeOptions) -> Result<(Atlas, BakeReport)> {
        catch_gpu_errors(&self.device.clone(), || self.bake_unchecked(library, options))
    }

    fn bake_unchecked(&mut self, library: &Library, options: BakeOptions) -> Result<(Atlas, BakeReport)> {
        let BakeOptions { scale, quality, .. } = options;
        let started = Instant::now();
        let Packing { measured, windows, sizes, layout, slots, bytes } =
            Packing::new(library, options, &self.device.limits())?;
        let mut slots = slots.into_iter();
        let regions: Vec<Vec<Region>> = windows
            .iter()
            .map(|windows| {
                windows.iter().zip(&mut slots).map(|(&window, slot)| Region { window, scale, slot }).collect()
            })
            .collect();

        let mut tiles = Vec::new();
        for (((_, name, asset), (transform, _)), regions) in library.sprites().zip(measured).zip(&regions) {
            for region in regions {
                tiles.extend(region.window.tiles(Tile::max_side(quality)).map(|window| {
                    (name, Tile { drawing: asset.drawing().clone(), transform, window, quality }, region)
                }));
            }
        }
        let used: f32 = sizes.iter().map(|size| size.element_product() as f32 * 4.0).sum();
        let mut report = BakeReport {
            scale,
            sprites: regions.len(),
            pages: layout.page_count(),
            page_size: layout.page_size(),
            bytes,
            occupancy: used / bytes.max(1) as f32,
            pack_time: started.elapsed(),
            ..BakeReport::default()
        };

        let pages = Pages::new(&self.device, layout.page_size(), layout.page_count());
        let mut rasterizer = Rasterizer::new(&self.device, &self.queue);
        for round in tiles.chunks(TILES_PER_ROUND) {
            let started = Instant::now();
            let planned: Vec<Vec<Planned>> = round
                .par_iter()
                .map(|(name, tile, region)| Planned::all(name, tile, region))
                .collect::<Result<_>>()?;
            report.tessellate_time += started.elapsed();
            rasterizer.draw(planned.into_iter().flatten(), &pages, &mut self.pipelines, &mut report)?;
        }
        rasterizer.wait(0, &mut report)?;
        let ids = library.sprites().map(|(id, ..)| id);
        let table = Table::new(&self.device, &self.queue, ids.zip(regions.iter().map(Vec::as_slice)));
        Ok((Atlas { pages, table }, report))
    }
}
