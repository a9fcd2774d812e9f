mod builder;
mod cycles;
mod timeline;

pub(crate) use self::builder::{ArtBuilder, FrameSource};
pub(crate) use self::cycles::find_cycles;
pub(crate) use self::timeline::{Label, ONE_FRAME, Playback, TimelineInfo};
