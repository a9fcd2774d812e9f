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

#[doc(inline)]
pub use spritekiln_lean::internal::root::*;
#[cfg(feature = "pack")]
#[doc(inline)]
pub use spritekiln_lean::pack;
#[doc(inline)]
pub use spritekiln_lean::{map, prelude};
pub use {glam, image, wgpu};

#[cfg(feature = "app")]
pub mod app;
