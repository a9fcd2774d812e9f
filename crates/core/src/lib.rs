//! The CPU-side model of Spritekiln: drawings, the library that names them, sprites and cameras.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_core::*;
//! let mut library = Library::new();
//! let disc = Group::new().fill(Path::circle([0.0, 0.0], 20.0), Color::WHITE);
//! let coin = library.insert("coin", Drawing::new(disc)?)?;
//! assert_eq!(library.sprite("coin")?, coin);
//! # Ok::<(), Error>(())
//! ```

mod art;
mod asset;
mod borders;
mod camera;
mod clip;
mod clip_player;
mod color;
mod color_map;
mod draw_list;
mod drawing;
mod error;
mod gradient;
mod group;
mod heading;
mod hit_shape;
mod library;
mod look;
pub mod order;
mod paint;
mod path;
mod pixel_rect;
pub mod placement;
mod quality;
mod rect;
pub mod scene;
mod sprite;
mod stroke;
pub mod text;

pub use art::{Art, Warning, add_clip};
pub use asset::{Asset, bitmap_asset, pixel_density};
pub use borders::Borders;
pub use camera::{Camera, camera_tile};
pub use clip::{Clip, ClipFrame, with_labels};
pub use clip_player::{ClipEvent, ClipPlayer};
pub use color::Color;
pub use color_map::ColorMap;
pub use draw_list::{Draw, DrawList};
pub use drawing::Drawing;
pub use error::{Error, Result, unknown_name};
pub use gradient::{Gradient, Spread};
pub use group::Group;
pub use hit_shape::HitShape;
pub use library::{AtlasGroup, Library, Loaded, SpriteId, loaded, revision};
pub use look::{BlendMode, Sampling};
pub use paint::Paint;
pub use path::{FillRule, Path};
pub use pixel_rect::PixelRect;
pub use quality::Quality;
pub use rect::Rect;
pub use sprite::Sprite;
pub use stroke::{Cap, Join, Stroke};
pub use text::Text;
