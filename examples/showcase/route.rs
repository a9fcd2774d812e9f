//! A smooth way through some points, which can be followed by distance.

use spritekiln::prelude::*;

/// The distance between the points that a route keeps.
const SPACING: f32 = 8.0;
const SAMPLES_PER_SPAN: usize = 200;

pub struct Route {
    points: Vec<Vec2>,
    headings: Vec<Vec2>,
}

impl Route {
    /// A Catmull-Rom spline through two or more waypoints.
    pub fn through(waypoints: &[Vec2]) -> Self {
        let mut points = vec![waypoints[0]];
        for span in 0..waypoints.len() - 1 {
            let near = [0, 1, 2, 3].map(|offset| waypoints[(span + offset).clamp(1, waypoints.len()) - 1]);
            for sample in 0..SAMPLES_PER_SPAN {
                let point = catmull_rom(near, sample as f32 / SAMPLES_PER_SPAN as f32);
                let last = points[points.len() - 1];
                if last.distance(point) >= SPACING {
                    points.push(last.move_towards(point, SPACING));
                }
            }
        }
        let headings = points.windows(2).map(|pair| (pair[1] - pair[0]) / SPACING).collect();
        Self { points, headings }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub fn length(&self) -> f32 {
        (self.headings.len() - 1) as f32 * SPACING
    }

    /// The place this far along, and `lane` to the right of the middle.
    pub fn place(&self, distance: f32, lane: f32) -> Vec2 {
        let steps = distance.clamp(0.0, self.length() - 0.01) / SPACING;
        let index = steps as usize;
        let heading = self.headings[index].lerp(self.headings[index + 1], steps.fract());
        self.points[index].lerp(self.points[index + 1], steps.fract()) + heading.perp() * lane
    }

    pub fn is_near(&self, point: Vec2, distance: f32) -> bool {
        self.points.iter().step_by(2).any(|own| own.distance_squared(point) < distance * distance)
    }
}

fn catmull_rom([before, from, to, after]: [Vec2; 4], share: f32) -> Vec2 {
    let linear = to - before;
    let square = 2.0 * before - 5.0 * from + 4.0 * to - after;
    let cubic = 3.0 * (from - to) + after - before;
    from + 0.5 * share * (linear + share * (square + share * cubic))
}
