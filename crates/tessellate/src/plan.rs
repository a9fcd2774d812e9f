use glam::UVec2;
use spritekiln_vector::internal::PixelRect;

use crate::{Effect, Mesh};

/// The longest side of a surface that is drawn on the GPU.
pub const MAX_SURFACE_SIDE: u32 = 1024;
/// The side of the square that holds all the surfaces which a plan needs at one time.
pub const ARENA_SIDE: u32 = 2048;

/// A position in [`Plan::surfaces`].
pub type SurfaceId = usize;

/// Everything needed to draw one tile.
#[derive(Debug)]
pub struct Plan {
    /// The atlas pixels that it covers, relative to the sprite's pivot.
    pub window: PixelRect,
    /// Intermediate pictures, each after those that it reads.
    pub surfaces: Vec<Surface>,
    /// The supersampled tile. The rest of the window is clear.
    pub root: (PixelRect, Mesh),
    /// The room that the intermediate pictures take, at their slots.
    pub arena_size: UVec2,
}

/// An intermediate picture, in premultiplied sRGB.
#[derive(Debug)]
pub struct Surface {
    /// The pixels that it covers. All tiles of a sprite share one grid, so they meet without seams.
    pub window: PixelRect,
    /// Its place in the plan's arena.
    pub slot: UVec2,
    /// Surfaces with the same step do not depend on each other, and can share a render pass.
    pub step: u32,
    /// How it is made.
    pub content: Content,
}

/// How a surface is made.
#[derive(Debug)]
pub enum Content {
    /// From triangles, with multisampling.
    Mesh(Mesh),
    /// By a shader that reads earlier surfaces.
    Effect(Effect),
    /// From part of a bitmap, row by row.
    Pixels(Vec<[u8; 4]>),
}

/// Why a tile has no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    /// A smaller tile may do.
    #[error("its layers do not fit in the scratch memory")]
    NoRoom,
    /// A smaller tile may do.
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
        let others = self.surfaces.iter().map(|surface| match &surface.content {
            Content::Mesh(_) => 0,
            Content::Effect(effect) => size_of_val(&*effect.parameters),
            Content::Pixels(pixels) => size_of_val(&**pixels),
        });
        vertices * 28 + others.sum::<usize>()
    }

    /// All the meshes.
    pub fn meshes(&self) -> impl Iterator<Item = &Mesh> {
        let layers = self.surfaces.iter().filter_map(|surface| match &surface.content {
            Content::Mesh(mesh) => Some(mesh),
            _ => None,
        });
        layers.chain([&self.root.1])
    }
}
