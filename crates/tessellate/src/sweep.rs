//! Cuts outlines that neither cross nor touch into monotone pieces. Most of real art is like that, and
//! with no crossings to work out this is several times quicker than lyon, which takes the rest.

use spritekiln_vector::FillRule;

use crate::monotone::{Corner, LEFT, Piece, RIGHT, Triangulator};
use crate::polygon::Polygon;

/// Edges across the sweep line are searched one by one, so they must be few.
const MOST_EDGES: usize = 64;

#[derive(Clone, Copy)]
struct Edge {
    top: Corner,
    bottom: Corner,
    runs_down: bool,
}

/// The inside, between two edges.
struct Span {
    piece: Piece,
    /// After two spans have met, the right one's piece. The next corner settles which goes on.
    joined: Option<Piece>,
}

#[derive(Default)]
pub(crate) struct Sweep {
    /// From the top down.
    corners: Vec<Corner>,
    /// The corners before and after each in its contour, by its number.
    neighbours: Vec<[Corner; 2]>,
    /// From left to right, two for each span.
    edges: Vec<Edge>,
    spans: Vec<Span>,
    triangulator: Triangulator,
}

impl Sweep {
    /// Triangles of the polygon's own points, or `None` if it is not simple enough.
    pub fn triangles(&mut self, polygon: &Polygon, rule: FillRule) -> Option<&[[u32; 3]]> {
        self.corners.clear();
        self.neighbours.clear();
        for contour in polygon.contours() {
            let start = self.corners.len();
            self.corners
                .extend(contour.iter().zip(start..).map(|(point, number)| Corner::new(*point, number)));
            let ring = &self.corners[start..];
            self.neighbours.push([ring[ring.len() - 1], ring[1]]);
            self.neighbours.extend(ring.array_windows().map(|[before, _, after]| [*before, *after]));
            self.neighbours.push([ring[ring.len() - 2], ring[0]]);
        }
        self.corners.sort_unstable();
        if self.corners.array_windows().any(|[one, other]| one.is_at(*other)) {
            return None;
        }
        self.edges.clear();
        self.spans.clear();
        self.triangulator.triangles.clear();
        for position in 0..self.corners.len() {
            let corner = self.corners[position];
            match self.neighbours[corner.number()] {
                [before, after] if before > corner && after > corner => {
                    self.open(corner, before, after, rule)
                }
                [before, after] if before < corner && after < corner => self.close(corner),
                [before, after] => self.pass(corner, before.max(after)),
            }?;
        }
        Some(&self.triangulator.triangles)
    }

    /// Whether a corner is strictly between the edge before `first` and the edge at `end`. If that holds
    /// at every corner, no two edges cross.
    fn is_between(&self, corner: Corner, first: usize, end: usize) -> bool {
        let offset = |edge: &Edge| corner.right_of(edge.top, edge.bottom);
        self.edges[..first].last().is_none_or(|edge| offset(edge) > 0)
            && self.edges.get(end).is_none_or(|edge| offset(edge) < 0)
    }

    /// One edge ends here, and another goes on.
    fn pass(&mut self, corner: Corner, below: Corner) -> Option<()> {
        let at = self.edges.iter().position(|edge| edge.bottom == corner)?;
        self.is_between(corner, at, at + 1).then_some(())?;
        (self.edges[at].top, self.edges[at].bottom) = (corner, below);
        self.spans[at / 2].add(corner, at % 2, &mut self.triangulator);
        Some(())
    }

    /// Two edges start here: a new span, or a notch in one.
    fn open(&mut self, corner: Corner, before: Corner, after: Corner, rule: FillRule) -> Option<()> {
        let at = self.edges.iter().take_while(|edge| corner.right_of(edge.top, edge.bottom) > 0).count();
        let turn = before.right_of(corner, after);
        let edge = |bottom: Corner| Edge { top: corner, bottom, runs_down: bottom == after };
        let pair = if turn > 0 { [after, before] } else { [before, after] }.map(edge);
        let is_notch = at % 2 == 1;
        let winds_twice =
            is_notch && rule == FillRule::NonZero && self.edges[at - 1].runs_down == pair[0].runs_down;
        (turn != 0 && !winds_twice && self.edges.len() < MOST_EDGES && self.is_between(corner, at, at))
            .then_some(())?;
        self.edges.splice(at..at, pair);
        let piece = if is_notch {
            self.spans[at / 2].split(corner, &mut self.triangulator)
        } else {
            self.triangulator.start(corner)
        };
        self.spans.insert(at.div_ceil(2), Span { piece, joined: None });
        Some(())
    }

    /// Two edges end here: a span's own, or those between two spans.
    fn close(&mut self, corner: Corner) -> Option<()> {
        let at = self.edges.iter().position(|edge| edge.bottom == corner)?;
        (self.edges.get(at + 1)?.bottom == corner && self.is_between(corner, at, at + 2)).then_some(())?;
        self.edges.drain(at..at + 2);
        let mut span = self.spans.remove(at.div_ceil(2));
        if at % 2 == 0 {
            span.joined
                .into_iter()
                .chain([span.piece])
                .for_each(|piece| self.triangulator.finish(piece, corner));
        } else {
            span.add(corner, LEFT, &mut self.triangulator);
            self.spans[at / 2].add(corner, RIGHT, &mut self.triangulator);
            self.spans[at / 2].joined = Some(span.piece);
        }
        Some(())
    }
}

impl Span {
    fn add(&mut self, corner: Corner, side: usize, triangulator: &mut Triangulator) {
        if let Some(mut ended) = self.joined.take() {
            if side == LEFT {
                std::mem::swap(&mut self.piece, &mut ended);
            }
            triangulator.finish(ended, corner);
        }
        self.piece[side].push(corner);
    }

    /// Keeps what is left of a notch, and gives what is right of it.
    fn split(&mut self, notch: Corner, triangulator: &mut Triangulator) -> Piece {
        let mut right = self.joined.take().unwrap_or_else(|| {
            let [left, right] = self.piece.each_ref().map(|side| side[side.len() - 1]);
            let fresh = triangulator.start(left.max(right));
            if left > right { std::mem::replace(&mut self.piece, fresh) } else { fresh }
        });
        self.piece[RIGHT].push(notch);
        right[LEFT].push(notch);
        right
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use spritekiln_vector::Rect;

    use super::*;

    fn winding(ring: &[Vec2], point: Vec2) -> i32 {
        let crossing = |(from, to): (&Vec2, &Vec2)| {
            let side = (*to - *from).as_dvec2().perp_dot((point - *from).as_dvec2());
            i32::from(from.y <= point.y && to.y > point.y && side > 0.0)
                - i32::from(from.y > point.y && to.y <= point.y && side < 0.0)
        };
        ring.iter().zip(ring.iter().cycle().skip(1)).map(crossing).sum()
    }

    /// Corners are on a coarse grid, so that they often line up, touch and cross.
    #[test]
    fn whatever_it_takes_is_covered_once_where_the_fill_rule_says() {
        let (mut random, mut sweep, mut taken) = (fastrand::Rng::with_seed(1), Sweep::default(), 0);
        for round in 0..6000 {
            let (mut polygon, rule) = (Polygon::default(), [FillRule::NonZero, FillRule::EvenOdd][round % 2]);
            for ring in 0..random.usize(1..4) {
                let (corners, reach) = (random.usize(3..24 >> ring), [30.0, 10.0, 4.0][ring]);
                let center = 32.0 + Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * ring as f32 * 28.0;
                let (way, roughness) = (random.choice([-1.0, 1.0]).unwrap(), random.f32().powi(2));
                for corner in 0..corners {
                    let angle = way * (corner as f32 + roughness * random.f32() * 2.0) / corners as f32
                        * std::f32::consts::TAU;
                    polygon.push(
                        (center + Vec2::from_angle(angle) * reach * (1.0 - roughness * random.f32())).round(),
                    );
                }
                polygon.close(Rect::new([0.0; 2], [64.0; 2]));
            }
            let Some(triangles) = sweep.triangles(&polygon, rule) else { continue };
            taken += 1;
            for point in (0..60).map(|_| Vec2::new(random.f32(), random.f32()) * 64.0) {
                let turns: i32 = polygon.contours().map(|ring| winding(ring, point)).sum();
                let covers = |triangle: &&[u32; 3]| {
                    winding(&triangle.map(|corner| polygon.points()[corner as usize]), point) != 0
                };
                let is_inside = if rule == FillRule::NonZero { turns != 0 } else { turns % 2 != 0 };
                assert_eq!(triangles.iter().filter(covers).count(), usize::from(is_inside), "round {round}");
            }
        }
        assert!(taken > 2000, "{taken}");
    }
}
