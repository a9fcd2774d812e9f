use glam::{Affine2, UVec2, Vec2};
use rayon::prelude::*;
use spritekiln_atlas::{Atlas, Layout, Pages, Region, Table, catch_gpu_errors, pieces};
use spritekiln_core::{Error, Library, PixelRect, Result};
use spritekiln_tessellate::Tile;
use web_time::Instant;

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
        let BakeOptions { scale, quality, page_side } = options;
        if !(scale.is_finite() && scale > 0.0) {
            return Err(Error::InvalidScale { scale });
        }
        let started = Instant::now();
        let limits = self.device.limits();
        let page_side = page_side.min(limits.max_texture_dimension_2d);
        let allowed = u64::from(page_side).pow(2)
            * 4
            * u64::from(limits.max_texture_array_layers.min(Table::MAX_PAGES));

        let measured: Vec<(Affine2, PixelRect)> = library
            .sprites()
            .map(|(_, _, asset)| {
                let transform =
                    Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-asset.origin());
                (transform, PixelRect::covering(asset.drawing().bounds().transformed(transform)))
            })
            .collect();
        let needed =
            measured.iter().fold(0, |bytes: u64, (_, content)| bytes.saturating_add(content.area() * 4));
        if needed > allowed {
            return Err(Error::OverBudget { needed, allowed });
        }
        let windows: Vec<Vec<PixelRect>> =
            measured.iter().map(|(_, content)| pieces(*content, page_side).collect()).collect();
        let sizes: Vec<UVec2> = windows.iter().flatten().map(|window| window.size()).collect();
        let (layout, slots) = Layout::pack(&sizes, page_side);
        let bytes = u64::from(layout.page_size().element_product()) * 4 * u64::from(layout.page_count());
        if bytes > allowed || sizes.len() > Table::MAX_REGIONS {
            return Err(Error::OverBudget { needed: bytes, allowed });
        }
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
