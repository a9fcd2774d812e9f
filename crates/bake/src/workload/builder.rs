//! Writes the vertices and the steps of a workload, one group of items after another.

use std::ops::Range;

use glam::{IVec2, UVec2};
use spritekiln_core::Color;
use spritekiln_core::internal::PixelRect;
use spritekiln_tessellate::{Mesh, Surface, SurfaceContent};

use super::arranging::{GroupWork, Item, Packed, pack, sort_into_groups};
use super::records::{DrawContext, StoredSurface};
use super::step::{Action, BitmapCopy, DrawState, PageCopy, Pass, PassKind, Step};
use super::textures::{ScratchTexture, TextureKind, TexturePool, size_holding};
use super::vertex::Vertex;
use super::{PlannedTile, Workload};
use crate::gpu::variant::Variant;

const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];
/// Room for the quads of most workloads, besides their meshes.
const SPARE_QUADS: usize = 256;
const BYTES_PER_PIXEL: u32 = 4;

/// A texture with surfaces that are yet to be read.
struct HeldTexture {
    texture: ScratchTexture,
    last_read_stage: u32,
}

struct Builder<'a> {
    tiles: &'a [PlannedTile],
    mip_levels: u32,
    workload: Workload,
    stage: u32,
    pool: TexturePool,
    held: Vec<HeldTexture>,
    /// For each tile, where each of its surfaces has been drawn.
    stored: Vec<Vec<StoredSurface>>,
}

pub(super) fn build(tiles: &[PlannedTile], mip_levels: u32) -> Workload {
    let mut workload = Workload::default();
    let meshes = || tiles.iter().flat_map(|tile| tile.plan.meshes());
    workload.vertices.reserve(meshes().map(|mesh| mesh.vertices.len()).sum::<usize>() + 4 * SPARE_QUADS);
    workload.indices.reserve(meshes().map(|mesh| mesh.indices.len()).sum::<usize>() + 6 * SPARE_QUADS);
    let stored = tiles.iter().map(|tile| vec![StoredSurface::NOWHERE; tile.plan.surfaces.len()]).collect();
    let mut builder = Builder {
        tiles,
        mip_levels,
        workload,
        stage: 0,
        pool: TexturePool::default(),
        held: Vec::new(),
        stored,
    };
    for (group, items) in sort_into_groups(tiles) {
        builder.begin_stage(group.stage.0);
        match group.work {
            GroupWork::Surfaces { pass, last_read_stage } => {
                for packed in pack(items) {
                    builder.add_surfaces(&packed, pass, last_read_stage);
                }
            }
            GroupWork::Tiles { has_stencil, supersampling } => {
                for packed in pack(items) {
                    builder.add_tiles(&packed, PassKind::Meshes { has_stencil }, supersampling);
                }
            }
            GroupWork::EmptyTiles => builder.add_empty_tiles(&items),
        }
    }
    builder.workload
}

impl<'a> Builder<'a> {
    fn begin_stage(&mut self, stage: u32) {
        self.stage = stage;
        for done in self.held.extract_if(.., |held| held.last_read_stage > stage) {
            self.pool.give_back(done.texture);
        }
    }

    fn add_step(&mut self, action: Action) {
        self.workload.steps.push(Step { stage: self.stage, action });
    }

    fn surface(&self, item: &Item) -> Option<&'a Surface> {
        Some(&self.tiles[item.tile].plan.surfaces[item.surface?])
    }

    fn add_surfaces(&mut self, packed: &Packed, pass: Option<PassKind>, last_read_stage: u32) {
        let is_linear = pass == Some(PassKind::Filters { is_linear: true });
        let kind = if is_linear { TextureKind::LinearColor } else { TextureKind::Color };
        let texture = self.pool.take(kind, packed.size);
        self.held.push(HeldTexture { texture, last_read_stage });
        match pass {
            Some(kind) => self.add_pass(&packed.items, Pass::new(kind, texture)),
            None => {
                let copies = packed.items.iter().filter_map(|item| self.add_bitmap(item)).collect();
                self.add_step(Action::CopyBitmaps { copies, target: texture });
            }
        }
        for item in &packed.items {
            let Some(id) = item.surface else { continue };
            let to_texture = item.origin - item.window.min;
            self.stored[item.tile][id] = StoredSurface { texture, window: item.window, to_texture };
        }
    }

    fn add_bitmap(&mut self, item: &Item) -> Option<BitmapCopy> {
        let SurfaceContent::Pixels(pixels) = &self.surface(item)?.content else { return None };
        let bytes = &mut self.workload.bitmap_pixels;
        let width = item.window.size().x;
        let row_bytes = (width * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let offset = bytes.len() as u64;
        for row in pixels.chunks(width as usize) {
            let row_end = bytes.len() + row_bytes as usize;
            bytes.extend(row.as_flattened());
            bytes.resize(row_end, 0);
        }
        let layout =
            wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(row_bytes), rows_per_image: None };
        Some(BitmapCopy { layout, target: PixelRect::new(item.origin, item.window.size()) })
    }

    /// A mip level is averaged from the samples, and not from the level above, so it is rounded only once.
    fn add_tiles(&mut self, packed: &Packed, kind: PassKind, supersampling: u32) {
        let drawn = self.pool.take(TextureKind::Color, packed.size);
        self.add_pass(&packed.items, Pass::new(kind, drawn));
        let corners = packed.items.iter().map(|item| item.origin.as_uvec2() + item.window.size());
        let used = corners.fold(UVec2::ZERO, UVec2::max);
        for mip_level in 0..=self.mip_levels {
            let factor = supersampling << mip_level;
            let source = if factor == 1 { drawn } else { self.add_downsample(drawn, used / factor, factor) };
            let copies =
                packed.items.iter().map(|item| self.page_copy(item, item.origin / factor as i32, mip_level));
            self.add_step(Action::CopyToPages { copies: copies.collect(), source, mip_level });
            if source != drawn {
                self.pool.give_back(source);
            }
        }
        self.pool.give_back(drawn);
    }

    fn add_empty_tiles(&mut self, items: &[Item]) {
        let sizes = items.iter().map(|item| self.tiles[item.tile].plan.window.size());
        let source =
            ScratchTexture::first(TextureKind::Blank, size_holding(sizes.fold(UVec2::ZERO, UVec2::max)));
        for mip_level in 0..=self.mip_levels {
            let copies = items.iter().map(|item| self.page_copy(item, IVec2::ZERO, mip_level)).collect();
            self.add_step(Action::CopyToPages { copies, source, mip_level });
        }
    }

    fn page_copy(&self, item: &Item, source_origin: IVec2, mip_level: u32) -> PageCopy {
        let tile = &self.tiles[item.tile];
        let source = PixelRect::new(source_origin, tile.plan.window.size() >> mip_level);
        PageCopy { source, page: tile.page, page_origin: tile.page_origin >> mip_level }
    }

    /// Returns the texture whose top left holds `size` averaged pixels.
    fn add_downsample(&mut self, source: ScratchTexture, size: UVec2, factor: u32) -> ScratchTexture {
        let target = self.pool.take(TextureKind::Color, size_holding(size));
        let mut pass = Pass::new(PassKind::Downsample, target);
        let state = self.workload.records.add_downsample(source, factor);
        self.add_quad(&mut pass, PixelRect::new(IVec2::ZERO, size), state);
        self.add_step(Action::Pass(pass));
        target
    }

    fn add_pass(&mut self, items: &[Item], mut pass: Pass) {
        for item in items {
            let surface = self.surface(item);
            match surface.map(|surface| &surface.content) {
                None => self.add_mesh(&mut pass, &self.tiles[item.tile].plan.mesh, item),
                Some(SurfaceContent::Mesh(mesh)) => self.add_mesh(&mut pass, mesh, item),
                Some(SurfaceContent::FilterPass(filter_pass)) => {
                    let context = DrawContext::new(item, &self.stored[item.tile]);
                    let state = self.workload.records.add_filter_pass(filter_pass, context);
                    self.add_quad(&mut pass, PixelRect::new(item.origin, item.window.size()), state);
                    pass.fill += surface.map_or(0, Surface::fill);
                }
                Some(SurfaceContent::Pixels(_)) => {}
            }
        }
        self.add_step(Action::Pass(pass));
    }

    fn add_mesh(&mut self, pass: &mut Pass, mesh: &Mesh, item: &Item) {
        let first_index = self.add_indices(&mesh.indices).start;
        let in_workload =
            |indices: &Range<usize>| first_index + indices.start as u32..first_index + indices.end as u32;
        let context = DrawContext::new(item, &self.stored[item.tile]);
        let has_stencil = pass.stencil().is_some();
        let origin = item.origin.as_vec2();
        let target_size = pass.target.size;
        for draw in &mesh.draws {
            let corners = mesh.vertices[draw.vertices.clone()].iter();
            self.workload
                .vertices
                .extend(corners.map(|corner| Vertex::new(*corner + origin, target_size, draw.color)));
            if let Some(stencil) = &draw.stencil {
                let variant = Variant::stencil(stencil.rule);
                let state = DrawState { variant, uniforms: None, inputs: None, is_stenciled: false };
                pass.draw(state, in_workload(&stencil.indices));
            }
            pass.draw(
                self.workload.records.add_mesh_draw(draw, context, has_stencil),
                in_workload(&draw.indices),
            );
        }
        pass.fill += mesh.fill;
    }

    fn add_quad(&mut self, pass: &mut Pass, area: PixelRect, state: DrawState) {
        pass.draw(state, self.add_indices(&QUAD_INDICES));
        let corners = area.to_rect().corners();
        self.workload
            .vertices
            .extend(corners.map(|corner| Vertex::new(corner, pass.target.size, Color::WHITE)));
    }

    /// Adds indices of the vertices that come next. WebGL2 has no base vertex, so that is added to each here.
    fn add_indices(&mut self, indices: &[u32]) -> Range<u32> {
        let first_vertex = self.workload.vertices.len() as u32;
        let start = self.workload.indices.len() as u32;
        self.workload.indices.extend(indices.iter().map(|index| first_vertex + index));
        start..self.workload.indices.len() as u32
    }
}
