//! Spritekiln bakes vector art into GPU atlases at the device's resolution, and draws it as
//! instanced sprites.
//!
//! Load art into a [`Library`], bake it, and fill a [`DrawList`] with [`Sprite`]s each frame.
//! There are three ways to get that list drawn:
//!
//! - `App` opens a window and runs the loop. It needs the `app` feature.
//! - [`Renderer`] draws in your own wgpu device and render pass.
//! - [`Headless`] draws to an image.
//!
//! ```
//! use spritekiln::prelude::*;
//!
//! let mut library = Library::new();
//! let disc = Group::new().fill(Path::circle([0.0, 0.0], 20.0), Color::hex(0xffc83d));
//! let coin = library.insert("coin", Drawing::new(disc)?)?;
//!
//! let camera = Camera::fit([100.0, 100.0], [400, 400]);
//! let mut headless = Headless::new()?;
//! headless.bake(&library, camera.pixels_per_unit())?;
//!
//! let mut list = DrawList::new();
//! list.push(Sprite::new(coin).at([50.0, 50.0]));
//! let image = headless.render(&list, &camera, Color::BLACK)?;
//! assert_eq!(image.get_pixel(200, 200).0, [0xff, 0xc8, 0x3d, 0xff]);
//! # Ok::<(), spritekiln::Error>(())
//! ```
//!
//! Positions are in design units, with y pointing down. Angles are in radians, clockwise.

pub use spritekiln_animate::{Part, PartId, Pose, Puppet, Puppets};
#[cfg(feature = "default-font")]
pub use spritekiln_app::Overlay;
#[cfg(feature = "hot-reload")]
pub use spritekiln_app::Reloader;
pub use spritekiln_core::{
    Art, Asset, AtlasGroup, BlendMode, Borders, Camera, Cap, Clip, ClipEvent, ClipFrame, ClipPlayer, Color,
    ColorMap, Draw, DrawList, Drawing, Emitter, EmitterShape, Error, FillRule, Gradient, Group, HitShape,
    Join, Library, Paint, Particle, Path, Playback, Quality, Rect, Result, RetainedId, RetainedLayer,
    Sampling, Spread, Sprite, SpriteId, Stroke, Text, Warning,
};
pub use spritekiln_core::{
    Bloom, ColorGrading, DrawnPath, GroupStyle, Light, Mesh, Occluders, PostProcess, Rope, Shape, Vertex,
    Vignette,
};
pub use spritekiln_core::{Cluster, ClusterPose};
pub use spritekiln_files::{Files, Folder, limits};
#[cfg(feature = "ldtk")]
pub use spritekiln_import::ldtk;
#[cfg(feature = "lottie")]
pub use spritekiln_import::lottie;
#[cfg(feature = "sheet")]
pub use spritekiln_import::sheet;
#[cfg(feature = "svg")]
pub use spritekiln_import::svg;
#[cfg(feature = "swf")]
pub use spritekiln_import::swf;
#[cfg(feature = "tiled")]
pub use spritekiln_import::tiled;
#[cfg(not(target_family = "wasm"))]
pub use spritekiln_render::Headless;
pub use spritekiln_render::{
    Alpha, AtlasRegion, AtlasSize, BakeOptions, BakeReport, Batch, Effect, FrameStats, OverBudget, Renderer,
    Target,
};
#[cfg(feature = "text")]
pub use spritekiln_text::{
    Align, EditKey, Font, FontAxis, Icon, KeyOutcome, Keymap, Keystroke, Markup, RichText, Span, TextField,
    TextStyle,
};
pub use spritekiln_world::{Actor, ActorId, Backdrop, CameraRig, Collider, World};
pub use {glam, image, wgpu};

#[cfg(feature = "app")]
pub mod app;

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
