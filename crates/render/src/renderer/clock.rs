//! The time by which the atlas tells whether a zoom is at rest.

use std::time::Duration;

use web_time::Instant;

#[derive(Clone, Copy, Debug)]
pub(super) enum Clock {
    /// The wall clock, since this moment.
    Real(Instant),
    /// The time of a replay, which gives the same frames on any machine.
    Scripted(Duration),
}

impl Clock {
    pub fn real() -> Self {
        Self::Real(Instant::now())
    }

    pub fn now(self) -> Duration {
        match self {
            Self::Real(start) => start.elapsed(),
            Self::Scripted(time) => time,
        }
    }

    pub fn is_scripted(self) -> bool {
        matches!(self, Self::Scripted(_))
    }
}
