//! Reads art files into drawings, with no GPU.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # #[cfg(feature = "svg")] {
//! let source = r#"<svg xmlns="http://www.w3.org/2000/svg"><circle id="coin" r="20"/></svg>"#;
//! let art = spritekiln_import::svg::parse(source)?;
//! assert!(art.sprites().map(|(name, _)| name).eq(["coin"]));
//! # }
//! # Ok::<(), spritekiln_core::Error>(())
//! ```
#![cfg_attr(
    not(all(
        feature = "aseprite",
        feature = "ldtk",
        feature = "lottie",
        feature = "sheet",
        feature = "svg",
        feature = "swf",
        feature = "tiled"
    )),
    allow(dead_code, unused_imports, reason = "each reader uses only some of what they share")
)]

// One reader for each format.
#[cfg(feature = "ldtk")]
pub mod ldtk;
#[cfg(feature = "lottie")]
pub mod lottie;
#[cfg(feature = "sheet")]
pub mod sheet;
#[cfg(feature = "svg")]
pub mod svg;
#[cfg(feature = "swf")]
pub mod swf;
#[cfg(feature = "tiled")]
pub mod tiled;

// What several readers share.
#[cfg(any(feature = "lottie", feature = "svg", feature = "swf"))]
mod animation;
#[cfg(any(feature = "lottie", feature = "swf"))]
mod archive;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(any(feature = "lottie", feature = "svg"))]
mod fonts;
#[cfg(any(feature = "ldtk", feature = "lottie", feature = "sheet", feature = "tiled"))]
mod json;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod link_path;
mod linked;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod map_images;
#[cfg(any(feature = "lottie", feature = "svg"))]
mod marker_geometry;
mod naming;
#[cfg(any(feature = "lottie", feature = "svg", feature = "swf"))]
mod puppet;
