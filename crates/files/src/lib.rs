//! Where Spritekiln's readers get their files, the limits that they keep to, and the decoding that they share.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_files::Files;
//! let files = Files::new().with("notes.txt", "for the artist");
//! assert_eq!(format!("{files:?}"), r#"["notes.txt"]"#);
//! ```

mod access;
#[cfg(feature = "decoders")]
mod bitmaps;
pub mod limits;
#[cfg(feature = "decoders")]
mod records;

pub use access::folder::Folder;
pub use access::in_memory::Files;

/// What Spritekiln's readers need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::access::bytes::{check_size, decode_text, read_at_most};
    pub use crate::access::foreign::foreign_format;
    pub use crate::access::links::Links;
    pub use crate::access::source::Source;
    #[cfg(feature = "decoders")]
    pub use crate::bitmaps::{
        companion::Description,
        cut::{Cut, Cutter, clear_color},
        decode::{BitmapError, Decoded, count_pixels, decode_bitmap, decode_upright},
    };
    #[cfg(feature = "decoders")]
    pub use crate::records::{numbers, numbers::Record, xml};
}
