//! Where Spritekiln's readers get their files, the limits that they keep to, and the decoding that they share.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_files::Files;
//! let files = Files::new().with("notes.txt", "for the artist");
//! assert_eq!(format!("{files:?}"), r#"["notes.txt"]"#);
//! ```

#[cfg(feature = "decoders")]
mod bitmaps;
pub mod limits;
#[cfg(feature = "decoders")]
mod records;
mod source;

pub use source::{Files, Folder};

/// What Spritekiln's readers need and games must not see. Any of it may change in any release.
pub mod internal {
    #[cfg(feature = "decoders")]
    pub use crate::bitmaps::{
        companion::Description,
        cut::{Cut, Cutter, clear_color},
        decode::{BitmapError, count_pixels, decode as decode_bitmap, decode_upright},
    };
    #[cfg(feature = "decoders")]
    pub use crate::records::{numbers, numbers::Record, xml};
    pub use crate::source::{Links, Source, check_size, read_at_most, text as decode_text};
}
