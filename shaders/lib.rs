//! Spritekiln's WGSL. It is a crate so that the files are packaged with the code that needs them.
//!
//! Games depend on the `spritekiln` crate. This one has no stable API.
//!
//! ```
//! use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};
//!
//! let wgsl = SpriteModule::new(SpriteShader::Tinted).wgsl();
//! assert!(wgsl.contains("@vertex") && wgsl.contains("@fragment"));
//! ```

macro_rules! joined {
    ($($file:literal),+) => { concat!($(include_str!($file)),+) };
}

pub mod bake;
#[cfg(feature = "layout-check")]
pub mod layout;
#[cfg(feature = "layout-check")]
pub mod portability;
pub mod post;
pub mod sprite;
