//! A window, input and a frame loop, for games that have no wgpu loop of their own.

#[cfg(feature = "egui")]
#[doc(no_inline)]
pub use spritekiln_app::egui;
#[cfg(feature = "winit-030")]
#[doc(no_inline)]
pub use spritekiln_app::winit;

#[doc(inline)]
pub use crate::internal::app::*;
