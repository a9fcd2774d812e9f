//! The stored form of each type. This is the format: a change here needs a new [version](crate::container::VERSION).

mod bitmap;
mod clip;
mod filter;
mod lottie;
mod map;
mod movie;
mod path;
mod scene;
mod swf;
mod timeline;

pub(crate) use self::bitmap::read_bitmap;
pub(crate) use self::clip::StoredClip;
pub(crate) use self::movie::{Movie, UsedMovies};
pub(crate) use self::path::read_path;
pub(crate) use self::timeline::check_sprites;
