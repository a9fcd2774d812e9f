//! Merges the plans of many tiles into one submission, with few render passes.
//!
//! Everything is drawn on the scratch tile first. From there, a surface is copied to the surface store, for later
//! stages to read, and a finished tile is box-filtered into its atlas page.

mod arranging;
#[cfg(test)]
mod layout_tests;
mod record_types;
pub mod records;
pub mod stage;
pub mod vertex;

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use glam::{IVec2, UVec2};
use spritekiln_atlas::internal::Pages;
use spritekiln_core::Color;
use spritekiln_core::internal::PixelRect;
use spritekiln_tessellate::{ARENA_SIDE, Mesh, Plan, SurfaceContent};

use self::arranging::{
    AdmittedTile, DrawContext, ScratchItem, ScratchTile, Work, admit_tiles, fill_scratch_tile,
};
use self::records::{Material, Records};
use self::stage::{BitmapCopy, Destination, Pass, Stage, StageKind};
use self::vertex::Vertex;

const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];
const QUAD_VERTICES: usize = 4;
const BYTES_PER_PIXEL: u32 = 4;

/// A tile's plan and its place in the atlas.
pub(crate) struct PlannedTile {
    pub plan: Plan,
    pub page: u32,
    /// Its texels in that page.
    pub target: PixelRect,
    /// Pixels of the plan across one of those texels.
    pub supersampling: u32,
}

/// Everything for one `Queue::submit`.
#[derive(Default)]
pub(crate) struct Submission {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub records: Records,
    pub bitmap_pixels: Vec<u8>,
    pub stages: Vec<Stage>,
}

/// The work of one stage, from all the tiles.
#[derive(Default)]
struct StageWork<'a> {
    bitmaps: Vec<BitmapSurface<'a>>,
    meshes: Vec<ScratchItem<'a>>,
    filter_passes: Vec<ScratchItem<'a>>,
}

struct BitmapSurface<'a> {
    pixels: &'a [[u8; 4]],
    /// Its texels in the surface store.
    target: PixelRect,
}

impl Submission {
    /// Takes as many of the first tiles as can be drawn together.
    pub fn take_from(tiles: &mut VecDeque<PlannedTile>, pages: &Pages) -> Self {
        let admitted = admit_tiles(tiles);
        let mut submission = Self::default();
        // Most art has no surfaces, so the tiles' own meshes and their quads are all that will be added.
        let meshes = admitted.iter().map(|admitted| &admitted.tile.plan.mesh);
        submission.vertices.reserve(meshes.clone().map(|mesh| mesh.vertices.len() + QUAD_VERTICES).sum());
        submission.indices.reserve(meshes.map(|mesh| mesh.indices.len() + QUAD_INDICES.len()).sum());
        for (kind, work) in sort_into_stages(&admitted) {
            let mut stage = Stage { kind, bitmap_copies: Vec::new(), passes: Vec::new() };
            for bitmap in work.bitmaps {
                stage.bitmap_copies.push(submission.add_bitmap(bitmap));
            }
            stage.passes.extend(submission.add_passes(work.meshes, Destination::MultisampledTile, pages));
            stage.passes.extend(submission.add_passes(work.filter_passes, Destination::Tile, pages));
            submission.stages.push(stage);
        }
        submission
    }

    fn add_bitmap(&mut self, bitmap: BitmapSurface<'_>) -> BitmapCopy {
        let width = bitmap.target.size().x;
        let row_bytes = (width * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let offset = self.bitmap_pixels.len() as u64;
        for row in bitmap.pixels.chunks(width as usize) {
            let row_end = self.bitmap_pixels.len() + row_bytes as usize;
            self.bitmap_pixels.extend(row.as_flattened());
            self.bitmap_pixels.resize(row_end, 0);
        }
        let layout =
            wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(row_bytes), rows_per_image: None };
        BitmapCopy { layout, target: bitmap.target }
    }

    /// The passes that draw these items on one kind of scratch tile, a tileful at a time, and take them from there.
    fn add_passes(
        &mut self,
        mut items: Vec<ScratchItem<'_>>,
        scratch: Destination,
        pages: &Pages,
    ) -> Vec<Pass> {
        // Rectangles pack best with the tallest first.
        items.sort_by_key(|item| Reverse(item.context.window.size().y));
        let mut passes = Vec::new();
        while !items.is_empty() {
            let tile = fill_scratch_tile(&mut items);
            passes.push(self.add_drawing_pass(&tile, scratch));
            let outputs = with_mip_levels(tile.items, pages);
            for same_destination in outputs.chunk_by(|one, other| one.destination == other.destination) {
                passes.push(self.add_downsampling_pass(same_destination, tile.side, pages));
            }
        }
        passes
    }

    fn add_drawing_pass(&mut self, tile: &ScratchTile<'_>, scratch: Destination) -> Pass {
        let mut pass = Pass::new(scratch, tile.side);
        for item in &tile.items {
            match item.work {
                Work::Mesh(mesh) => self.add_mesh(&mut pass, mesh, item.context),
                Work::FilterPass(filter_pass) => {
                    let material = self.records.add_filter_pass(filter_pass, item.context);
                    let area = item.context.window.translated(item.context.to_scratch());
                    self.add_quad(&mut pass, area, UVec2::splat(tile.side), material);
                }
            }
        }
        pass
    }

    /// The items all have one destination.
    fn add_downsampling_pass(&mut self, items: &[ScratchItem<'_>], scratch_side: u32, pages: &Pages) -> Pass {
        let mut pass = Pass::new(items[0].destination, scratch_side);
        let target_size = match pass.destination {
            Destination::Page { mip_level, .. } => pages.size() >> mip_level,
            _ => UVec2::splat(ARENA_SIDE),
        };
        for item in items {
            let material = self.records.add_downsample(item);
            self.add_quad(&mut pass, item.target, target_size, material);
        }
        pass
    }

    fn add_mesh(&mut self, pass: &mut Pass, mesh: &Mesh, context: DrawContext<'_>) {
        let first_vertex = self.vertices.len() as u32;
        let origin = context.scratch_origin.as_vec2();
        let target_size = UVec2::splat(pass.scratch_side);
        for draw in &mesh.draws {
            let Material { shader, record } = self.records.add_mesh_draw(draw, context);
            let corners = &mesh.vertices[draw.vertices.clone()];
            self.vertices.extend(
                corners.iter().map(|corner| Vertex::new(*corner + origin, target_size, draw.color, record)),
            );
            pass.draw(shader, self.add_indices(first_vertex, &mesh.indices[draw.indices.clone()]));
        }
    }

    fn add_quad(&mut self, pass: &mut Pass, area: PixelRect, target_size: UVec2, material: Material) {
        let first_vertex = self.vertices.len() as u32;
        let corners = area.to_rect().corners();
        self.vertices
            .extend(corners.map(|corner| Vertex::new(corner, target_size, Color::WHITE, material.record)));
        pass.draw(material.shader, self.add_indices(first_vertex, &QUAD_INDICES));
    }

    /// WebGL2 has no base vertex, so `first_vertex` is added to each index here.
    fn add_indices(&mut self, first_vertex: u32, indices: &[u32]) -> Range<u32> {
        let start = self.indices.len() as u32;
        self.indices.extend(indices.iter().map(|index| first_vertex + index));
        start..self.indices.len() as u32
    }
}

fn sort_into_stages(tiles: &[AdmittedTile]) -> BTreeMap<StageKind, StageWork<'_>> {
    let mut stages: BTreeMap<StageKind, StageWork<'_>> = BTreeMap::new();
    for AdmittedTile { tile, arena_origin } in tiles {
        let plan = &tile.plan;
        let tile_context = DrawContext {
            plan,
            arena_origin: *arena_origin,
            window: plan.mesh_window,
            scratch_origin: IVec2::ZERO,
        };
        stages.entry(StageKind::Tiles).or_default().meshes.push(ScratchItem {
            context: tile_context,
            work: Work::Mesh(&plan.mesh),
            destination: Destination::Page { page: tile.page, mip_level: 0 },
            target: tile.target,
            source: plan.window.scaled(tile.supersampling),
        });
        for (id, surface) in plan.surfaces.iter().enumerate() {
            let window = surface.window;
            if window.is_empty() {
                continue;
            }
            let context = DrawContext { window, ..tile_context };
            let target = window.translated(context.to_store(id));
            let item =
                |work| ScratchItem { context, work, destination: Destination::Store, target, source: window };
            let stage = stages.entry(StageKind::Surfaces { number: surface.stage }).or_default();
            match &surface.content {
                SurfaceContent::Mesh(mesh) => stage.meshes.push(item(Work::Mesh(mesh))),
                SurfaceContent::FilterPass(pass) => stage.filter_passes.push(item(Work::FilterPass(pass))),
                SurfaceContent::Pixels(pixels) => stage.bitmaps.push(BitmapSurface { pixels, target }),
            }
        }
    }
    stages
}

/// Adds an item for each mip level of each finished tile, and sorts all by their destinations. A level is averaged
/// from the scratch tile and not from the level above, so it holds nothing of its neighbours in the page.
fn with_mip_levels<'a>(mut items: Vec<ScratchItem<'a>>, pages: &Pages) -> Vec<ScratchItem<'a>> {
    let mut smaller = Vec::new();
    for mip_level in 1..=pages.mip_levels() {
        for item in &items {
            let Destination::Page { page, .. } = item.destination else { continue };
            let target = PixelRect { min: item.target.min >> mip_level, max: item.target.max >> mip_level };
            smaller.push(ScratchItem { destination: Destination::Page { page, mip_level }, target, ..*item });
        }
    }
    items.append(&mut smaller);
    items.sort_by_key(|item| item.destination);
    items
}
