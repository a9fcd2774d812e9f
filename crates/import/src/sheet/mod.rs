//! Reads bitmaps and sprite sheets as named sprites and clips.
//!
//! | File | Sprites | Clips |
//! | --- | --- | --- |
//! | PNG, JPEG, BMP, GIF, WebP | the image, the cels of a [`Grid`], or the frames of an animation | the cels or frames |
//! | Starling or Sparrow XML | its frames | [numbered frames](Options::numbered_clips) |
//! | TexturePacker JSON | its frames, and those of the packs that it names | `animations`, and numbered frames |
//! | Aseprite JSON | its frames and slices | its tags, or else all the frames |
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

mod animated;
mod aseprite;
mod builder;
mod grid;
mod json;
mod options;
mod picture;
mod starling;

pub use grid::Grid;
pub use options::Options;

use spritekiln_core::{Art, Result};
use spritekiln_files::internal::{Description, decode_text, xml};

use self::builder::Builder;

const KINDS: &str = "the sheets that are read are Starling or Sparrow XML, TexturePacker JSON and Aseprite JSON, \
                     and the images are PNG, JPEG, BMP, GIF and WebP";

/// Reads an image, or a description and the images that it names, with the default [`Options`].
///
/// # Errors
/// A file cannot be read or understood, a frame lies outside its image, or it is past one of the [limits](crate::limits).
pub fn load(path: impl AsRef<std::path::Path>) -> Result<Art> {
    Options::new().load(path)
}

fn read(description: &Description<'_>, bytes: &[u8], options: &Options) -> Result<Art> {
    let mut builder = Builder::new(description.file, options)?;
    if image::guess_format(bytes).is_ok() {
        picture::read(bytes, description, &mut builder)?;
        return builder.finish();
    }
    if options.grid.is_some() || options.mask == Some(options::Mask::RowBelow) {
        return Err(
            builder.error(None, "it is not an image, so it cannot be cut by a grid or have a mask row")
        );
    }
    let text = decode_text(bytes)
        .map_err(|error| builder.error(None, format!("{error}, or use another file: {KINDS}")))?;
    match text.trim_start().chars().next() {
        Some('<') => {
            let document = xml::parse(&text).map_err(|cause| builder.error(None, cause))?;
            starling::read(document.root_element(), description, &mut builder)?;
        }
        Some('{') => json::read(&text, description, &mut builder)?,
        Some(_) => return Err(builder.unknown_kind()),
        None => return Err(builder.error(None, "it is empty")),
    }
    builder.finish()
}
