//! Turns a drawing at a scale into meshes and a flat list of layer commands, with no GPU.
//!
//! A [`Plan`] covers one tile of one sprite. It lists [`Surface`]s, small pictures that are drawn
//! in order and may read earlier ones. The last is the tile itself.
//!
//! Games depend on the `spritekiln` crate. This one has no stable API.
//!
//! ```
//! # use spritekiln_vector::*;
//! # use spritekiln_tessellate::Tile;
//! let drawing = Drawing::new(Group::new().fill(Path::rect(Rect::new([1.0, 1.0], [6.0, 6.0])), Color::WHITE))?;
//! let window = PixelRect::covering(drawing.bounds());
//! let plans = Tile { drawing, transform: Default::default(), window, quality: Quality::Fast }.plan(&mut Default::default())?;
//! assert_eq!(plans[0].root.1.indices.len(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brush;
mod canvas;
mod effect;
mod filter;
mod flatten;
mod mesh;
mod monotone;
mod plan;
mod planner;
mod polygon;
mod schedule;
mod shading;
mod sweep;
mod tile;

pub use effect::{Effect, Kernel, Picture, pair};
pub use mesh::{Draw, Mesh, Mesher};
pub use plan::{ARENA_SIDE, Content, MAX_SURFACE_SIDE, Plan, PlanError, Surface, SurfaceId};
pub use shading::{Shading, Smoothing};
pub use tile::{Tile, supersampling};
