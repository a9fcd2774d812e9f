//! Merges the plans of many tiles into a few render passes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2};
use guillotiere::{SimpleAtlasAllocator, size2};
use spritekiln_atlas::internal::{Pages, Region};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Error, Result};
use spritekiln_tessellate::{
    ARENA_SIDE, Content, Effect, MAX_SURFACE_SIDE, Mesh, Mesher, Plan, Tile, supersampling,
};

use crate::pipelines::Shader;
use crate::records::{Records, Site};

/// Clearing and resolving cost the whole scratch tile, so a little work gets a little tile.
const SCRATCH_SIDES: [u32; 4] = [128, 256, 512, MAX_SURFACE_SIDE];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    clip_position: Vec2,
    color: [u8; 4],
    record: u32,
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4, 2 => Uint32],
    };

    fn new(pixel: Vec2, target_size: UVec2, color: [u8; 4], record: u32) -> Self {
        let clip_position = (pixel * 2.0 / target_size.as_vec2() - 1.0) * Vec2::new(1.0, -1.0);
        Self { clip_position, color, record }
    }
}

/// A tile's plan and its place in the atlas.
pub(crate) struct Planned {
    pub plan: Plan,
    page: u32,
    target: PixelRect,
    factor: u32,
}

impl Planned {
    pub fn all(name: &str, tile: &Tile, region: &Region, mesher: &mut Mesher) -> Result<Vec<Self>> {
        let plans = tile
            .plan(mesher)
            .map_err(|error| Error::Bake { sprite: name.to_owned(), cause: error.to_string() })?;
        let place = |plan: Plan| {
            let rect = plan.window.translated(region.slot.rect.min - region.window.min);
            Self { plan, page: region.slot.page, target: rect, factor: supersampling(tile.quality) }
        };
        Ok(plans.into_iter().map(place).collect())
    }
}

/// Where a pass draws.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Destination {
    /// The multisampled scratch tile, cleared first.
    Scratch,
    /// The scratch tile itself, for effects, which have no edges to multisample.
    FlatScratch,
    /// The texture that holds intermediate pictures, read from the scratch tile.
    Store,
    /// A mip level of an atlas page, read from the scratch tile.
    Page(u32, u32),
}

/// Part of a bitmap, on its way from [`Program::pixels`] to the layer store.
pub(crate) struct Upload {
    pub layout: wgpu::TexelCopyBufferLayout,
    pub target: PixelRect,
}

pub(crate) struct Pass {
    /// These come first.
    pub uploads: Vec<Upload>,
    pub destination: Destination,
    pub scratch_side: u32,
    pub draws: Vec<(Shader, Range<u32>)>,
}

#[derive(Clone, Copy)]
enum Work<'a> {
    Mesh(&'a Mesh),
    Effect(&'a Effect),
}

/// One surface or finished tile, and where it goes from the scratch tile.
#[derive(Clone, Copy)]
struct Picture<'a> {
    site: Site<'a>,
    work: Work<'a>,
    destination: Destination,
    /// The pixels to write, and the same area on the picture's own grid.
    target: PixelRect,
    covers: PixelRect,
}

/// Surfaces that do not depend on each other.
#[derive(Default)]
struct Step<'a> {
    meshes: Vec<Picture<'a>>,
    effects: Vec<Picture<'a>>,
    bitmaps: Vec<(&'a [[u8; 4]], PixelRect)>,
}

/// Everything for one submission.
#[derive(Default)]
pub(crate) struct Program {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub records: Records,
    pub pixels: Vec<u8>,
    pub passes: Vec<Pass>,
    /// The uploads that the next pass takes.
    uploads: Vec<Upload>,
}

impl Program {
    /// Each tile comes with the top left of its arena in the layer store.
    pub fn new(tiles: &[(Planned, IVec2)], pages: &Pages) -> Self {
        let mut steps: BTreeMap<u32, Step<'_>> = BTreeMap::new();
        for (Planned { plan, page, target, factor }, arena) in tiles {
            let (window, mesh) = &plan.root;
            let site = Site { window: *window, origin: IVec2::ZERO, surfaces: &plan.surfaces, arena: *arena };
            let (destination, covers) = (Destination::Page(*page, 0), plan.window.scaled(*factor));
            let tile = Picture { site, work: Work::Mesh(mesh), destination, target: *target, covers };
            steps.entry(u32::MAX).or_default().meshes.push(tile);
            for (id, surface) in
                plan.surfaces.iter().enumerate().filter(|(_, surface)| !surface.window.is_empty())
            {
                let (site, covers) = (Site { window: surface.window, ..site }, surface.window);
                let target = covers.translated(site.store_offset(id));
                let picture = |work| Picture { site, work, destination: Destination::Store, target, covers };
                let step = steps.entry(surface.step).or_default();
                match &surface.content {
                    Content::Mesh(mesh) => step.meshes.push(picture(Work::Mesh(mesh))),
                    Content::Effect(effect) => step.effects.push(picture(Work::Effect(effect))),
                    Content::Pixels(pixels) => step.bitmaps.push((pixels, target)),
                }
            }
        }
        let mut program = Self::default();
        let roots = || tiles.iter().map(|(tile, _)| &tile.plan.root.1);
        program.vertices.reserve(roots().map(|mesh| mesh.vertices.len() + 4).sum());
        program.indices.reserve(roots().map(|mesh| mesh.indices.len() + 6).sum());
        for step in steps.into_values() {
            step.bitmaps.into_iter().for_each(|(pixels, target)| program.add_upload(pixels, target));
            for (scratch, mut pictures) in
                [(Destination::Scratch, step.meshes), (Destination::FlatScratch, step.effects)]
            {
                pictures.sort_by_key(|picture| Reverse(picture.site.window.size().y));
                while !pictures.is_empty() {
                    let (side, placed) = fill_scratch_tile(&mut pictures);
                    program.add_passes(scratch, side, placed, pages);
                }
            }
        }
        program
    }

    fn add_upload(&mut self, pixels: &[[u8; 4]], target: PixelRect) {
        let stride = (target.size().x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: self.pixels.len() as u64,
            bytes_per_row: Some(stride),
            rows_per_image: None,
        };
        for row in pixels.chunks(target.size().x as usize) {
            let end = self.pixels.len() + stride as usize;
            self.pixels.extend(row.as_flattened());
            self.pixels.resize(end, 0);
        }
        self.uploads.push(Upload { layout, target });
    }

    fn begin_pass(&mut self, destination: Destination, scratch_side: u32) {
        let uploads = std::mem::take(&mut self.uploads);
        self.passes.push(Pass { uploads, destination, scratch_side, draws: Vec::new() });
    }

    fn add_passes<'a>(
        &mut self,
        scratch: Destination,
        scratch_side: u32,
        mut pictures: Vec<Picture<'a>>,
        pages: &Pages,
    ) {
        self.begin_pass(scratch, scratch_side);
        for &Picture { site, work, .. } in &pictures {
            match work {
                Work::Mesh(mesh) => self.add_mesh(mesh, site, scratch_side),
                Work::Effect(effect) => {
                    let (record, area) =
                        (self.records.effect(effect, site), PixelRect::new(site.origin, site.window.size()));
                    self.add_quad(area, UVec2::splat(scratch_side), Shader::effect(effect.kernel), record);
                }
            }
        }
        // Each level is averaged from the scratch tile, so it holds nothing of its neighbours.
        let smaller = |picture: &Picture<'a>, level: u32| {
            let Destination::Page(page, _) = picture.destination else { return None };
            let target = PixelRect { min: picture.target.min >> level, max: picture.target.max >> level };
            Some(Picture { destination: Destination::Page(page, level), target, ..*picture })
        };
        let levels = (1..=pages.mip_levels())
            .flat_map(|level| pictures.iter().filter_map(move |picture| smaller(picture, level)));
        pictures.extend(levels.collect::<Vec<Picture<'a>>>());
        pictures.sort_by_key(|picture| picture.destination);
        for group in pictures.chunk_by(|a, b| a.destination == b.destination) {
            let destination = group[0].destination;
            self.begin_pass(destination, scratch_side);
            let size = match destination {
                Destination::Page(_, level) => pages.size() >> level,
                _ => UVec2::splat(ARENA_SIDE),
            };
            for Picture { site, target, covers, .. } in group {
                let to_scratch = site.origin - site.window.min;
                let factor = covers.size().x / target.size().x;
                let record = self.records.shrink(
                    target.min,
                    covers.min + to_scratch,
                    site.window.translated(to_scratch),
                    factor,
                );
                let is_simple =
                    factor <= 2 && matches!(destination, Destination::Store | Destination::Page(_, 0));
                self.add_quad(*target, size, if is_simple { Shader::HALVE } else { Shader::SHRINK }, record);
            }
        }
    }

    fn add_mesh(&mut self, mesh: &Mesh, site: Site<'_>, scratch_side: u32) {
        // WebGL2 has no base vertex, so the indices are rebased here.
        let base = self.vertices.len() as u32;
        let (origin, size) = (site.origin.as_vec2(), UVec2::splat(scratch_side));
        for draw in &mesh.draws {
            let (shader, record) = self.records.shading(&draw.shading, site);
            let shader =
                if shader == Shader::SOLID && draw.color.alpha() == 1.0 { Shader::OPAQUE } else { shader };
            let corners = mesh.vertices[draw.vertices.clone()].iter();
            self.vertices.extend(
                corners.map(|corner| Vertex::new(*corner + origin, size, draw.color.to_array(), record)),
            );
            self.add_indices(shader, base, &mesh.indices[draw.indices.clone()]);
        }
    }

    fn add_quad(&mut self, rect: PixelRect, target_size: UVec2, shader: Shader, record: u32) {
        self.add_indices(shader, self.vertices.len() as u32, &[0, 1, 2, 0, 2, 3]);
        self.vertices.extend(
            rect.to_rect().corners().map(|corner| Vertex::new(corner, target_size, [255; 4], record)),
        );
    }

    fn add_indices(&mut self, shader: Shader, base: u32, indices: &[u32]) {
        let start = self.indices.len() as u32;
        self.indices.extend(indices.iter().map(|index| base + index));
        let Some(pass) = self.passes.last_mut() else { return };
        match pass.draws.last_mut() {
            Some((last, range)) if *last == shader => range.end = self.indices.len() as u32,
            _ => pass.draws.push((shader, start..self.indices.len() as u32)),
        }
    }
}

pub(crate) fn packer(side: u32) -> impl FnMut(UVec2) -> Option<IVec2> {
    let mut allocator = SimpleAtlasAllocator::new(size2(side as i32, side as i32));
    move |size| allocator.allocate(size2(size.x as i32, size.y as i32)).map(|room| room.min.to_array().into())
}

/// Takes the pictures that fit in the smallest tile that holds them all, or else in the largest.
fn fill_scratch_tile<'a>(pictures: &mut Vec<Picture<'a>>) -> (u32, Vec<Picture<'a>>) {
    let holds_all = |side: &u32| {
        let mut place = packer(*side);
        pictures.iter().all(|picture| place(picture.site.window.size()).is_some())
    };
    let side = SCRATCH_SIDES.into_iter().find(holds_all).unwrap_or(MAX_SURFACE_SIDE);
    let mut place = packer(side);
    let placed = pictures.extract_if(.., |picture| {
        place(picture.site.window.size()).map(|at| picture.site.origin = at).is_some()
    });
    (side, placed.collect())
}
