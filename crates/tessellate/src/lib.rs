//! Turns a drawing at a scale into meshes and filter passes, with no GPU.
//!
//! A [`Tile`] is a part of a drawing, and its [`Plan`] says how to draw it. A plan lists [`Surface`]s, which are
//! small intermediate images that may read earlier ones, and then the mesh of the tile itself.
//!
//! Games depend on the `spritekiln` crate. This one has no stable API.
//!
//! ```
//! # use spritekiln_vector::{internal::PixelRect, *};
//! # use spritekiln_tessellate::Tile;
//! let drawing = Drawing::new(Group::new().fill(Path::rect(Rect::new([1.0, 1.0], [6.0, 6.0])), Color::WHITE))?;
//! let window = PixelRect::covering(drawing.bounds());
//! let tile = Tile { drawing, transform: Default::default(), window, quality: Quality::Fast };
//! let plans = tile.plan(&mut Default::default())?;
//! assert_eq!(plans[0].mesh.indices.len(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod filter;
mod mesh;
mod plan;
mod planner;
mod tile;
mod work;

pub use mesh::antialiased::{MeshVertex, PathTessellator, PathView, TooComplex, Triangles};
pub use mesh::mesher::Mesher;
pub use mesh::{Mesh, MeshDraw, Stencil, StencilRule};
pub use plan::filter_pass::{FilterInput, FilterPass, Tint};
pub use plan::kernel::{self, Kernel};
pub use plan::shading::{FixedBlend, Shading, Smoothing};
pub use plan::{MAX_LIVE_TEXELS, MAX_SURFACE_SIDE, Plan, PlanError, Surface, SurfaceContent, SurfaceId};
pub use tile::{PlanStep, Tile, supersampling};
