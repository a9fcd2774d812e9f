//! Spritekiln for a game that must be small. It has the API of the `spritekiln` crate, and builds only what its
//! features ask for. A game takes it under that crate's name, so its code stays the same:
//!
//! ```toml
//! spritekiln = { package = "spritekiln-lean", version = "0.1", features = ["app", "pack", "webgl"] }
//! ```
//!
//! It differs from `spritekiln` in five ways:
//!
//! - No feature is on by default.
//! - A browser's WebGL2 needs the `webgl` feature.
//! - BMFonts and bitmap emoji need the `bitmap-fonts` feature.
//! - A Lottie or a SWF in a pack needs the `pack-movies` feature.
//! - It does not export `image`.

pub use {glam, wgpu};

#[doc(inline)]
pub use self::internal::root::*;

#[cfg(feature = "app")]
pub mod app;
#[doc(hidden)]
pub mod internal;

/// Tile maps of any size, with bitmap or vector tiles.
pub mod map {
    pub use spritekiln_world::map::{
        Cell, Direction, Layout, Level, MapLayer, MapObject, Neighbor, ObjectShape, Project, Properties,
        Property, Stagger, Tile, TileId, TileMap,
    };
}

/// `.kiln` packs: art that is compiled when a game is built, so that the game needs no parser.
#[cfg(feature = "pack")]
pub mod pack {
    #[cfg(feature = "pack-builder")]
    pub use spritekiln_pack::{Builder, Characters};
    pub use spritekiln_pack::{Pack, load, parse};
}

/// What most games use.
pub mod prelude {
    pub use glam::{Vec2, vec2};

    #[cfg(not(target_family = "wasm"))]
    pub use crate::Headless;
    #[cfg(feature = "hot-reload")]
    pub use crate::Reloader;
    #[cfg(feature = "app")]
    pub use crate::app::{App, Button, Frame, Input, Key, Scaling};
    #[cfg(feature = "ldtk")]
    pub use crate::ldtk;
    #[cfg(feature = "lottie")]
    pub use crate::lottie;
    pub use crate::map::{Layout, MapLayer, Tile, TileMap};
    #[cfg(feature = "pack")]
    pub use crate::pack;
    #[cfg(feature = "sheet")]
    pub use crate::sheet;
    #[cfg(feature = "svg")]
    pub use crate::svg;
    #[cfg(feature = "swf")]
    pub use crate::swf;
    #[cfg(feature = "tiled")]
    pub use crate::tiled;
    pub use crate::{Actor, ActorId, Backdrop, CameraRig, Collider, HitShape, World};
    #[cfg(feature = "text")]
    pub use crate::{Align, Font, Icon, Markup, RichText, Span, TextField, TextStyle};
    pub use crate::{
        Asset, BakeOptions, BlendMode, Borders, Camera, Clip, ClipEvent, ClipPlayer, Color, ColorMap,
        DrawList, Drawing, Effect, Emitter, EmitterShape, Files, Gradient, Group, Library, OverBudget, Path,
        Quality, Rect, Renderer, RetainedId, RetainedLayer, Sampling, Sprite, SpriteId, Stroke, Target, Text,
    };
    pub use crate::{
        Bloom, ColorGrading, DrawnPath, GroupStyle, Light, Mesh, Occluders, PostProcess, Rope, Shape, Vertex,
        Vignette,
    };
    pub use crate::{Cap, ClusterPose, FillRule, Join};
    pub use crate::{PartId, Pose, Puppet, Puppets};
}
