//! Reads the steps of a path. tiny-skia's own iterator is never inlined, which would double the time of a long path.

use glam::Vec2;
use tiny_skia_path::{Path, PathVerb};

/// One step of a path, from where the last one ended.
pub(super) enum Step {
    Move(Vec2),
    Line(Vec2),
    Quadratic([Vec2; 2]),
    Cubic([Vec2; 3]),
    Close,
}

#[inline]
pub(super) fn steps(path: &Path) -> impl Iterator<Item = Step> {
    let mut points = path.points().iter();
    path.verbs().iter().map(move |verb| {
        let mut next = || points.next().map_or(Vec2::ZERO, |point| Vec2::new(point.x, point.y));
        match verb {
            PathVerb::Move => Step::Move(next()),
            PathVerb::Line => Step::Line(next()),
            PathVerb::Quad => Step::Quadratic([next(), next()]),
            PathVerb::Cubic => Step::Cubic([next(), next(), next()]),
            PathVerb::Close => Step::Close,
        }
    })
}
