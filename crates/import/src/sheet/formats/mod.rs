//! The formats of sprite sheets, one to a file, and the function that picks among them.
//!
//! To add a format, write a file here whose `read` opens the image with [`Builder::open_image`] and passes each
//! frame to [`Builder::add`]; `starling.rs` is the shortest example. Then recognise the format in [`read`], and
//! name it in [`SUPPORTED_FORMATS`] and in the tables in `sheet/mod.rs` and `docs/sheets.md`. A second JSON
//! format must be told from TexturePacker's by its keys. Give it a test and a seed in `fuzz/seeds/sheet`.

mod animated_image;
mod aseprite;
#[cfg(feature = "aseprite")]
mod aseprite_file;
mod aseprite_layout;
#[cfg(feature = "cocos")]
mod cocos;
mod foreign;
#[cfg(feature = "libgdx")]
mod libgdx;
mod plain_image;
mod starling;
mod texture_packer;

use std::io::ErrorKind;

use spritekiln_core::{Art, Error, Result};
use spritekiln_files::internal::{Description, decode_text, xml};

use super::Options;
use super::builder::Builder;

const SUPPORTED_FORMATS: &str = "the sheets that are read are Starling or Sparrow XML, TexturePacker JSON, Aseprite JSON \
                                 and, each with its feature, .aseprite, libGDX's or Spine's .atlas and Cocos's .plist; \
                                 the images are PNG, JPEG, BMP, GIF and WebP";

/// Reads a file in any of the formats. The format is known by the file's content, and never by its extension.
pub(super) fn read(bytes: &[u8], description: &Description<'_>, options: &Options) -> Result<Art> {
    let mut builder = Builder::new(description.file, options)?;
    #[cfg(feature = "aseprite")]
    if crate::aseprite::is_aseprite(bytes) {
        aseprite_file::read(bytes, description, &mut builder)?;
        return builder.finish();
    }
    if is_image(bytes) {
        read_image(bytes, description, &mut builder)?;
        return builder.finish();
    }
    if options.cuts_image() {
        return Err(
            builder.error(None, "it is not an image, so it cannot be cut by a grid or have a mask row")
        );
    }
    let text = decode_text(bytes).map_err(|error| match error.kind() {
        ErrorKind::InvalidData => {
            builder.error(None, format!("{error}, or use another file: {SUPPORTED_FORMATS}"))
        }
        _ => builder.error(None, error),
    })?;
    match text.trim_start().chars().next() {
        Some('<') => {
            let document = xml::parse(&text).map_err(|cause| builder.error(None, cause))?;
            let root = document.root_element();
            match root.tag_name().name() {
                "TextureAtlas" => starling::read(root, description, &mut builder)?,
                #[cfg(feature = "cocos")]
                "plist" => cocos::read(root, description, &mut builder)?,
                other => return Err(not_a_sheet(foreign::of_xml(other), &builder)),
            }
        }
        // Aseprite's JSON is TexturePacker's with more in `meta`, so `texture_packer` hands that to `aseprite`.
        Some('{') => texture_packer::read(&text, description, &mut builder)?,
        #[cfg(feature = "libgdx")]
        Some(_) if libgdx::is_atlas(&text) => libgdx::read(&text, description, &mut builder)?,
        Some(_) => return Err(not_a_sheet(None, &builder)),
        None => return Err(builder.error(None, "it is empty")),
    }
    builder.finish()
}

fn is_image(bytes: &[u8]) -> bool {
    // An atlas starts with the name of its image, and `BMX.png` or `P1.png` would pass for a signature.
    #[cfg(feature = "libgdx")]
    if str::from_utf8(bytes).is_ok_and(libgdx::is_atlas) {
        return false;
    }
    image::guess_format(bytes).is_ok()
}

/// Reads an image that has no description.
fn read_image(bytes: &[u8], description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let result = animated_image::decode(bytes, &mut builder.pixels_used);
    if let Some(animation) = result.map_err(|cause| builder.error(None, cause))? {
        if !builder.options.cuts_image() {
            return animated_image::read(animation, description, builder);
        }
        builder.art.warn("animation", "only its first frame is cut into cels");
    }
    plain_image::read(bytes, description, builder)
}

/// `known_cause` says what the file is, if that could be told.
fn not_a_sheet(known_cause: Option<&str>, builder: &Builder<'_>) -> Error {
    match known_cause {
        Some(cause) => builder.error(None, cause),
        None => builder.error(None, format!("it is not of a kind that is known; {SUPPORTED_FORMATS}")),
    }
}
