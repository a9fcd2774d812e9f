//! The CPU-side model of Spritekiln: drawings, the library that names them, sprites and cameras.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.

mod art;
mod asset;
mod camera;
mod clip;
mod color;
mod color_map;
mod draw_list;
mod drawing;
mod error;
mod gradient;
mod group;
mod hit_shape;
mod library;
mod paint;
mod path;
mod pixel_rect;
mod quality;
mod rect;
pub mod scene;
mod sprite;
mod stroke;

pub use art::{Art, Warning};
pub use asset::Asset;
pub use camera::{Camera, camera_tile};
pub use clip::{Clip, ClipFrame};
pub use color::Color;
pub use color_map::ColorMap;
pub use draw_list::{DrawList, Placement, placements};
pub use drawing::Drawing;
pub use error::{Error, Result, unknown_name};
pub use gradient::{Gradient, Spread};
pub use group::Group;
pub use hit_shape::HitShape;
pub use library::{AtlasGroup, Library, Loaded, SpriteId, loaded, revision};
pub use paint::Paint;
pub use path::{FillRule, Path};
pub use pixel_rect::PixelRect;
pub use quality::Quality;
pub use rect::Rect;
pub use sprite::{Sampling, Sprite};
pub use stroke::{Cap, Join, Stroke};
