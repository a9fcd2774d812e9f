//! Recognises convex contours, and triangulates them with no search.

use glam::{DVec2, Vec2};

/// Whether a contour of three or more points turns only one way, and goes round once.
pub(super) fn is_convex(points: &[Vec2]) -> bool {
    let mut from = points[points.len() - 1];
    let mut previous_edge = (from - points[points.len() - 2]).as_dvec2();
    let mut turns_left = false;
    let mut turns_right = false;
    // A contour that goes round once changes between going down and going up twice.
    let mut reversals = 0;
    for &to in points {
        let edge = (to - from).as_dvec2();
        let turn = previous_edge.perp_dot(edge);
        turns_left |= turn < 0.0;
        turns_right |= turn > 0.0;
        if turns_left && turns_right {
            return false;
        }
        if goes_down(previous_edge) != goes_down(edge) {
            reversals += 1;
        }
        from = to;
        previous_edge = edge;
    }
    (turns_left || turns_right) && reversals == 2
}

/// A level edge counts as going down if it goes right.
fn goes_down(edge: DVec2) -> bool {
    edge.y > 0.0 || (edge.y == 0.0 && edge.x > 0.0)
}

/// Gives the triangles of a contour of `count` corners. Cutting off every other corner, again and again, makes far
/// fewer long slivers than a fan does.
pub(super) fn triangulate(count: usize, mut add: impl FnMut([usize; 3])) {
    let mut stride = 1;
    while 2 * stride < count {
        for first in (0..count - stride).step_by(2 * stride) {
            let last = if first + 2 * stride < count { first + 2 * stride } else { 0 };
            add([first, first + stride, last]);
        }
        stride *= 2;
    }
}
