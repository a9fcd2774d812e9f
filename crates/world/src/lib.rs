//! Retained sprites, a following camera, backdrops and tile maps. They fill draw lists, and need no GPU.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_core::*;
//! # use spritekiln_world::*;
//! let mut library = Library::new();
//! let coin = library.insert("coin", Asset::blank([10.0, 10.0]))?;
//! let mut world = World::new(&library);
//! let handle = world.spawn(Actor::new(coin).moving([40.0, 0.0]));
//! world.update(0.5);
//! assert_eq!(world.at([20.0, 0.0]), [handle]);
//! # Ok::<(), Error>(())
//! ```

mod actor;
mod area_cache;
mod backdrop;
mod camera_rig;
pub mod map;
mod puppet_play;
mod quantize;
mod world;

pub use actor::{Actor, Collider};
pub use backdrop::Backdrop;
pub use camera_rig::CameraRig;
pub use world::{ActorId, World};

/// What the readers and packs need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::map::cells::CHUNK_SIDE;
    pub use crate::map::fields::{LayoutFields, LayoutShape, MapExt, NumberedExt, ProjectExt, TileExt};
}
