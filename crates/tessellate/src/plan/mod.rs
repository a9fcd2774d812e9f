//! What this crate gives to the bake: everything needed to draw one tile.

pub mod filter_pass;
pub mod kernel;
pub mod shading;

use spritekiln_vector::internal::PixelRect;

use crate::{FilterPass, Mesh, Shading};

/// The longest side of a surface. It is a little over a power of two, so that art of that size fits with its gutter.
pub const MAX_SURFACE_SIDE: u32 = 1088;
/// The most texels that the surfaces of a plan may need at one time.
pub const MAX_LIVE_TEXELS: u64 = 5 << 20;
/// A vertex takes 12 bytes on the GPU, and brings about one triangle, whose indices take 12.
const BYTES_PER_VERTEX: usize = 24;
/// The GPU reads parameters at multiples of this.
const BYTES_PER_RECORD: usize = 256;

/// A position in [`Plan::surfaces`].
pub type SurfaceId = usize;

/// Everything needed to draw one tile.
#[derive(Debug)]
pub struct Plan {
    /// The atlas pixels that it covers, relative to the sprite's pivot.
    pub window: PixelRect,
    /// Intermediate images, each after those that it reads.
    pub surfaces: Vec<Surface>,
    /// Pixels of the mesh across an atlas pixel.
    pub supersampling: u32,
    /// The tile itself, which is drawn last, at stage 0.
    pub mesh: Mesh,
    /// The most texels that the surfaces need at one time.
    pub live_texels: u64,
}

/// An intermediate image, with premultiplied alpha.
#[derive(Debug)]
pub struct Surface {
    /// The pixels that it covers. All tiles of a sprite share one grid, so they meet without seams.
    pub window: PixelRect,
    /// Stages count down. Surfaces of one stage do not depend on each other, so they can share a render pass.
    pub stage: u32,
    /// After this stage, nothing reads it.
    pub last_read_stage: u32,
    /// How it is made.
    pub content: SurfaceContent,
}

impl Surface {
    /// About how many texels the GPU reads or writes to make it.
    pub fn fill(&self) -> u64 {
        match &self.content {
            SurfaceContent::Mesh(mesh) => self.window.area() + mesh.fill,
            SurfaceContent::FilterPass(pass) => self.window.area() * pass.kernel.taps(),
            SurfaceContent::Pixels(_) => self.window.area(),
        }
    }
}

/// How a surface is made.
#[derive(Debug)]
pub enum SurfaceContent {
    /// From triangles, with multisampling.
    Mesh(Mesh),
    /// By a shader that reads earlier surfaces.
    FilterPass(Box<FilterPass>),
    /// From part of a bitmap, row by row.
    Pixels(Vec<[u8; 4]>),
}

/// Why a tile has no plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    /// Its surfaces are too large or too many for the scratch memory. Those of a smaller tile may fit.
    #[error("its layers do not fit in the scratch memory")]
    NoRoom,
    /// Its meshes have too many vertices. Those of a smaller tile may have few enough.
    #[error("it has too many edges in one place")]
    TooDense,
    /// Layers that are drawn more than once multiply when they nest.
    #[error("its nested effects take too many passes")]
    TooManyLayers,
    /// The drawing's tree is made only when it is needed, and that has failed for this cause.
    #[error("{0}")]
    NoTree(String),
}

impl Plan {
    /// Roughly how much it sends to the GPU.
    pub fn upload_bytes(&self) -> usize {
        let vertices: usize = self.meshes().map(|mesh| mesh.vertices.len()).sum();
        let draws = self.meshes().flat_map(|mesh| &mesh.draws);
        let records = draws.filter(|draw| !matches!(draw.shading, Shading::Solid)).count();
        let other_bytes = self.surfaces.iter().map(|surface| match &surface.content {
            SurfaceContent::Mesh(_) => 0,
            SurfaceContent::FilterPass(pass) => 2 * BYTES_PER_RECORD + pass.kernel.table().len(),
            SurfaceContent::Pixels(pixels) => size_of_val(pixels.as_slice()),
        });
        vertices * BYTES_PER_VERTEX + records * BYTES_PER_RECORD + other_bytes.sum::<usize>()
    }

    /// About how many texels the GPU reads or writes to draw it.
    pub fn fill(&self) -> u64 {
        let of_surfaces: u64 = self.surfaces.iter().map(Surface::fill).sum();
        of_surfaces + self.window.scaled(self.supersampling).area() + self.mesh.fill
    }

    /// The meshes of the surfaces, and then the tile's own.
    pub fn meshes(&self) -> impl Iterator<Item = &Mesh> {
        let of_surfaces = self.surfaces.iter().filter_map(|surface| match &surface.content {
            SurfaceContent::Mesh(mesh) => Some(mesh),
            _ => None,
        });
        of_surfaces.chain([&self.mesh])
    }
}
