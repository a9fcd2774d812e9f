//! Reads bitmaps and sprite sheets as named sprites and clips.
//!
//! | File | Sprites | Clips |
//! | --- | --- | --- |
//! | PNG, JPEG, BMP, GIF, WebP | the image, the cels of a [`Grid`], or the frames of an animation | the cels or frames |
//! | Starling or Sparrow XML | its frames | [numbered frames](Options::numbered_clips) |
//! | TexturePacker JSON | its frames, and those of the packs that it names | `animations`, and numbered frames |
//! | Aseprite JSON, and `.aseprite` with the `aseprite` feature | its frames and slices | its tags, or else all the frames |
//! | libGDX's or Spine's `.atlas`, with the `libgdx` feature | its regions | regions with an `index`, and numbered frames |
//! | Cocos's `.plist`, with the `cocos` feature | its frames and their aliases | numbered frames |
//!
//! ```no_run
//! # use spritekiln_core::{Color, Library};
//! # use spritekiln_import::sheet::{self, Grid};
//! let mut library = Library::new();
//! library.add(sheet::load("art/hero.json")?)?;
//! let coins = sheet::Options::new().grid(Grid::new([16, 16])).color_key(Color::hex(0xff00ff)).pixel_art();
//! library.add(coins.load("art/coin.bmp")?)?;
//! let spin = library.clip("coin")?;
//! # Ok::<(), spritekiln_core::Error>(())
//! ```

// The public settings.
mod grid;
mod options;

// One file for each format. Reading starts at `formats::read`, which picks among them.
mod formats;

// What every format hands its frames to.
mod builder;
mod frame;
mod slices;
mod tags;
mod transparency;

use std::path::Path;

use spritekiln_core::{Art, Result};

pub use self::grid::Grid;
pub use self::options::Options;

/// Reads an image, or a description and the images that it names, with the default [`Options`].
///
/// # Errors
/// A file cannot be read or understood, a frame lies outside its image, or it is past one of the [limits](spritekiln_files::limits).
pub fn load(path: impl AsRef<Path>) -> Result<Art> {
    Options::new().load(path)
}
