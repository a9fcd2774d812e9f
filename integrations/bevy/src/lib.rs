#![doc = include_str!("../README.md")]

#[cfg(target_family = "wasm")]
compile_error!("bevy_spritekiln bakes on a thread that waits for the GPU, which a browser does not allow");

mod art;
mod bake;
mod image;
mod loader;
mod markers;
mod pictures;
mod player;
mod plugin;
mod scale;
mod sprite;
#[cfg(feature = "ui")]
mod ui;

pub use spritekiln;

pub use self::art::VectorArt;
pub use self::bake::{BakeFailed, BakeSettings, BakeStats};
pub use self::image::VectorImage;
pub use self::loader::{VectorArtLoader, VectorArtSettings};
pub use self::markers::{HitShape, VectorMarkers};
pub use self::player::{ClipFinished, ClipLabelReached, VectorPlayer};
pub use self::plugin::{SpritekilnPlugin, SpritekilnSystems};

/// What most games use.
pub mod prelude {
    pub use crate::{
        ClipFinished, ClipLabelReached, SpritekilnPlugin, VectorArt, VectorImage, VectorMarkers, VectorPlayer,
    };
}
