//! Cuts an animation into the parts of a puppet, whatever its format.
//!
//! A reader gives a `sketch`: bones, and art that hangs on them. The `survey` follows the bones through the frames,
//! draws none of those, and notes how each piece of art shows. The `builder` makes parts of that, whose `sprites` are
//! shared by all the puppets of a file.

mod builder;
mod extent;
mod flipbook;
mod record;
mod sketch;
mod sprites;
mod survey;

pub(crate) use self::builder::{PuppetBuilder, PuppetInfo};
pub(crate) use self::sketch::{
    ArtSketch, Bond, FixedArt, GroupSketch, HitBoxSketch, Item, PartSource, ROOT_BONE, Setting, Sketch,
    hash_of, without_art,
};
