//! What this crate gives to the bake: everything needed to draw one tile.

pub mod filter_pass;
pub mod kernel;
pub mod shading;

use glam::UVec2;
use spritekiln_vector::internal::PixelRect;

use crate::{FilterPass, Mesh};

/// The longest side of a surface that is drawn on the GPU.
pub const MAX_SURFACE_SIDE: u32 = 1024;
/// The side of the largest arena: the rectangle that holds all the surfaces which a plan needs at one time.
pub const ARENA_SIDE: u32 = 2048;
/// A vertex takes 16 bytes on the GPU, and brings about one triangle, whose indices take 12.
const BYTES_PER_VERTEX: usize = 28;

/// A position in [`Plan::surfaces`].
pub type SurfaceId = usize;

/// Everything needed to draw one tile.
#[derive(Debug)]
pub struct Plan {
    /// The atlas pixels that it covers, relative to the sprite's pivot.
    pub window: PixelRect,
    /// Intermediate images, each after those that it reads.
    pub surfaces: Vec<Surface>,
    /// The tile itself, which is drawn last.
    pub mesh: Mesh,
    /// The supersampled pixels that the mesh is drawn on. The rest of the window is clear.
    pub mesh_window: PixelRect,
    /// The room that the surfaces take, at their slots.
    pub arena_size: UVec2,
}

/// An intermediate image, in premultiplied sRGB.
#[derive(Debug)]
pub struct Surface {
    /// The pixels that it covers. All tiles of a sprite share one grid, so they meet without seams.
    pub window: PixelRect,
    /// Its top left in the plan's arena.
    pub slot: UVec2,
    /// Surfaces of one stage do not depend on each other, so they can share a render pass.
    pub stage: u32,
    /// How it is made.
    pub content: SurfaceContent,
}

/// How a surface is made.
#[derive(Debug)]
pub enum SurfaceContent {
    /// From triangles, with multisampling.
    Mesh(Mesh),
    /// By a shader that reads earlier surfaces.
    FilterPass(FilterPass),
    /// From part of a bitmap, row by row.
    Pixels(Vec<[u8; 4]>),
}

/// Why a tile has no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    /// Its surfaces are too large or too many for the arena. Those of a smaller tile may fit.
    #[error("its layers do not fit in the scratch memory")]
    NoRoom,
    /// Its meshes have too many vertices. Those of a smaller tile may have few enough.
    #[error("it has too many edges in one place")]
    TooDense,
    /// Layers that are drawn more than once multiply when they nest.
    #[error("its nested effects take too many passes")]
    TooManyLayers,
    /// The triangulator gave up on a path.
    #[error("one of its paths cannot be cut into triangles")]
    BadPath,
}

impl Plan {
    /// Roughly how much it sends to the GPU.
    pub fn upload_bytes(&self) -> usize {
        let vertices: usize = self.meshes().map(|mesh| mesh.vertices.len()).sum();
        let other_bytes = self.surfaces.iter().map(|surface| match &surface.content {
            SurfaceContent::Mesh(_) => 0,
            SurfaceContent::FilterPass(pass) => pass.kernel.parameters().len() + pass.kernel.table().len(),
            SurfaceContent::Pixels(pixels) => size_of_val(pixels.as_slice()),
        });
        vertices * BYTES_PER_VERTEX + other_bytes.sum::<usize>()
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
