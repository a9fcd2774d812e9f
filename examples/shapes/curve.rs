//! Smooth curves that round off the corners of a few points.

use spritekiln::prelude::*;

const STEPS_PER_BEND: u16 = 24;

/// Adds a closed contour to a path.
pub fn with_loop(path: Path, corners: &[[f32; 2]]) -> Path {
    let corner = |index: usize| Vec2::from(corners[index % corners.len()]);
    let mut path = path.move_to(corner(0).midpoint(corner(1)));
    for index in 1..=corners.len() {
        path = path.quad_to(corner(index), corner(index).midpoint(corner(index + 1)));
    }
    path.close()
}

/// Points along an open curve, from the middle of the first side to the middle of the last.
pub fn points_along(corners: &[[f32; 2]]) -> Vec<Vec2> {
    let mut points = Vec::new();
    for bend in corners.windows(3) {
        let control = Vec2::from(bend[1]);
        let start = control.midpoint(bend[0].into());
        let end = control.midpoint(bend[2].into());
        for step in 0..STEPS_PER_BEND {
            let share = f32::from(step) / f32::from(STEPS_PER_BEND);
            points.push(start.lerp(control, share).lerp(control.lerp(end, share), share));
        }
    }
    points
}

pub fn length(points: &[Vec2]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The place that lies `distance` along some points, or else the last of them.
pub fn place_at(points: &[Vec2], mut distance: f32) -> Vec2 {
    for pair in points.windows(2) {
        let step = pair[0].distance(pair[1]);
        if distance < step {
            return pair[0].lerp(pair[1], distance / step);
        }
        distance -= step;
    }
    points.last().copied().unwrap_or_default()
}
