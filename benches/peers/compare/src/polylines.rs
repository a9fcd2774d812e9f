//! Polylines that change in each frame, beside lyon's stroker alone.

use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{StrokeOptions, StrokeTessellator, VertexBuffers};
use peers_work::SURFACE;
use spritekiln::prelude::*;

use crate::Outcome;
use crate::gpu::{Gpu, Ours};
use crate::report::{rounds, timed};

const LINES: usize = 1000;
const POINTS: usize = 100;
const WIDTH: f32 = 2.0;
/// From one point to the next, in pixels.
const STEP: f32 = 6.0;

/// One kind of line.
#[derive(Clone, Copy)]
pub struct Lines {
    /// The most that a line turns at a point, in radians.
    pub turn: f32,
    pub tint: Color,
}

pub const ROUTES: Lines = Lines { turn: 0.8, tint: Color::WHITE };
pub const SCRIBBLES: Lines = Lines { turn: std::f32::consts::PI, ..ROUTES };
/// These turn too little to cross themselves, which most of the routes do.
pub const FADED_CURVES: Lines = Lines { turn: 0.15, ..FADED_ROUTES };
pub const FADED_ROUTES: Lines = Lines { tint: Color::WHITE.with_alpha(0.5), ..ROUTES };

fn random_walk(random: &mut fastrand::Rng, turn: f32) -> Vec<Point> {
    let mut place = Vec2::from(SURFACE.map(|side| random.f32() * side as f32));
    let mut heading = random.f32() * std::f32::consts::TAU;
    let mut points = Vec::new();
    for _ in 0..POINTS {
        points.push(point(place.x, place.y));
        heading += (random.f32() * 2.0 - 1.0) * turn;
        place += Vec2::from_angle(heading) * STEP;
    }
    points
}

/// The seconds of each round, ours and then lyon's. Ours is all of a frame's CPU side, with the upload. lyon only
/// writes positions to buffers that it has already.
pub fn beside_lyon(gpu: &Gpu, kind: Lines, count: usize) -> Outcome<Vec<[f64; 2]>> {
    let mut ours = Ours::new(gpu, &Library::new(), 1.0)?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut stroker = StrokeTessellator::new();
    let mut buffers: VertexBuffers<Point, u32> = VertexBuffers::new();
    let options = StrokeOptions::default().with_line_width(WIDTH);
    rounds(count, || {
        let lines = Vec::from_iter((0..LINES).map(|_| random_walk(&mut random, kind.turn)));
        let [our_seconds, _] = ours.frame(|list| {
            for line in &lines {
                let path = DrawnPath::polyline(line.iter().map(|point| point.to_array()), WIDTH);
                list.push(Sprite::new(&path).tinted(kind.tint));
            }
        })?;
        if ours.stats().tessellated != LINES || ours.stats().overflow > 0 {
            return Err(format!("not every line was drawn: {:?}", ours.stats()).into());
        }
        let their_seconds = timed(|| {
            buffers.clear();
            for points in &lines {
                let mut output = BuffersBuilder::new(&mut buffers, Positions);
                stroker.tessellate_polygon(Polygon { points, closed: false }, &options, &mut output)?;
            }
            Ok(())
        })?;
        Ok([our_seconds, their_seconds])
    })
}
