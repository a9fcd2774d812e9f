//! Turns a drawing at a scale into meshes and a flat list of layer commands, with no GPU.
//!
//! A [`Plan`] covers one tile of one sprite. It lists [`Surface`]s, small pictures that are drawn
//! in order and may read earlier ones. The last is the tile itself.
//!
//! Games depend on the `spritekiln` crate. This one has no stable API.

mod brush;
mod canvas;
mod effect;
mod filter;
mod flatten;
mod mesh;
mod plan;
mod planner;
mod polygon;
mod schedule;
mod shading;
mod tile;

pub use effect::{Effect, Kernel, Picture, pair};
pub use mesh::{Draw, Mesh};
pub use plan::{ARENA_SIDE, Content, MAX_SURFACE_SIDE, Plan, PlanError, Surface, SurfaceId};
pub use shading::{Shading, Smoothing};
pub use tile::{Tile, supersampling};
