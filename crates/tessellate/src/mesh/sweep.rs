//! Cuts polygons whose edges neither cross nor touch into monotone pieces. Most real art is like that, and
//! with no crossings to work out this is several times quicker than lyon, which takes the rest.

use spritekiln_vector::FillRule;

use super::monotone::{Corner, LEFT, Piece, RIGHT, Triangulator};
use super::polygon::Polygon;

/// The edges across the sweep line are searched one by one, so they must be few.
const MAX_ACTIVE_EDGES: usize = 64;

/// The polygon crosses, touches or winds around itself, or has too many edges side by side.
pub(super) struct NotSimple;

#[derive(Clone, Copy)]
struct Edge {
    top: Corner,
    bottom: Corner,
    /// Whether the contour goes from `top` to `bottom`.
    runs_down: bool,
}

/// The corners before and after one corner in its contour.
#[derive(Clone, Copy)]
struct Neighbours {
    before: Corner,
    after: Corner,
}

/// The inside of the polygon between two active edges.
struct Span {
    piece: Piece,
    /// After two spans have merged, the piece of the right one. The next corner settles which piece goes on.
    merged: Option<Piece>,
}

#[derive(Default)]
pub(super) struct Sweep {
    /// From the top down.
    corners: Vec<Corner>,
    /// By each corner's index.
    neighbours: Vec<Neighbours>,
    /// The edges across the sweep line, from left to right. Each span has two.
    edges: Vec<Edge>,
    spans: Vec<Span>,
    triangulator: Triangulator,
}

impl Sweep {
    /// Gives triangles of the polygon's own points.
    pub fn triangulate(&mut self, polygon: &Polygon, rule: FillRule) -> Result<&[[u32; 3]], NotSimple> {
        self.list_corners(polygon);
        if self.corners.array_windows().any(|[one, other]| one.is_at(*other)) {
            return Err(NotSimple);
        }
        self.edges.clear();
        self.spans.clear();
        self.triangulator.triangles.clear();
        for position in 0..self.corners.len() {
            let corner = self.corners[position];
            let neighbours = self.neighbours[corner.index()];
            let Neighbours { before, after } = neighbours;
            if before > corner && after > corner {
                self.start_edges(corner, neighbours, rule)?;
            } else if before < corner && after < corner {
                self.end_edges(corner)?;
            } else {
                self.continue_edge(corner, before.max(after))?;
            }
        }
        Ok(&self.triangulator.triangles)
    }

    fn list_corners(&mut self, polygon: &Polygon) {
        self.corners.clear();
        self.neighbours.clear();
        for contour in polygon.contours() {
            let start = self.corners.len();
            self.corners.extend(contour.iter().zip(start..).map(|(point, index)| Corner::new(*point, index)));
            let ring = &self.corners[start..];
            let last = ring.len() - 1;
            self.neighbours.push(Neighbours { before: ring[last], after: ring[1] });
            self.neighbours
                .extend(ring.array_windows().map(|&[before, _, after]| Neighbours { before, after }));
            self.neighbours.push(Neighbours { before: ring[last - 1], after: ring[0] });
        }
        self.corners.sort_unstable();
    }

    /// Checks that a corner is strictly between the edge before `first` and the edge at `end`. If that holds
    /// at every corner, no two edges cross.
    fn check_between(&self, corner: Corner, first: usize, end: usize) -> Result<(), NotSimple> {
        let offset = |edge: &Edge| corner.right_of(edge.top, edge.bottom);
        let is_right_of_previous = self.edges[..first].last().is_none_or(|edge| offset(edge) > 0);
        let is_left_of_next = self.edges.get(end).is_none_or(|edge| offset(edge) < 0);
        if is_right_of_previous && is_left_of_next { Ok(()) } else { Err(NotSimple) }
    }

    fn edge_ending_at(&self, corner: Corner) -> Result<usize, NotSimple> {
        self.edges.iter().position(|edge| edge.bottom == corner).ok_or(NotSimple)
    }

    /// One edge ends at the corner, and another goes on down to `below`.
    fn continue_edge(&mut self, corner: Corner, below: Corner) -> Result<(), NotSimple> {
        let at = self.edge_ending_at(corner)?;
        self.check_between(corner, at, at + 1)?;
        self.edges[at].top = corner;
        self.edges[at].bottom = below;
        self.spans[at / 2].add(corner, at % 2, &mut self.triangulator);
        Ok(())
    }

    /// Two edges start at the corner. They begin a new span, or split the one that they are in.
    fn start_edges(
        &mut self,
        corner: Corner,
        neighbours: Neighbours,
        rule: FillRule,
    ) -> Result<(), NotSimple> {
        let at = self.edges.iter().take_while(|edge| corner.right_of(edge.top, edge.bottom) > 0).count();
        let incoming = Edge { top: corner, bottom: neighbours.before, runs_down: false };
        let outgoing = Edge { top: corner, bottom: neighbours.after, runs_down: true };
        let turn = neighbours.before.right_of(corner, neighbours.after);
        let pair = if turn > 0 { [outgoing, incoming] } else { [incoming, outgoing] };
        let splits_span = at % 2 == 1;
        let winds_twice =
            splits_span && rule == FillRule::NonZero && self.edges[at - 1].runs_down == pair[LEFT].runs_down;
        if turn == 0 || winds_twice || self.edges.len() >= MAX_ACTIVE_EDGES {
            return Err(NotSimple);
        }
        self.check_between(corner, at, at)?;
        self.edges.splice(at..at, pair);
        let piece = if splits_span {
            self.spans[at / 2].split(corner, &mut self.triangulator)
        } else {
            self.triangulator.start(corner)
        };
        self.spans.insert(at.div_ceil(2), Span { piece, merged: None });
        Ok(())
    }

    /// Two edges end at the corner. They finish a span, or merge the two spans that they kept apart.
    fn end_edges(&mut self, corner: Corner) -> Result<(), NotSimple> {
        let at = self.edge_ending_at(corner)?;
        if self.edges.get(at + 1).is_none_or(|edge| edge.bottom != corner) {
            return Err(NotSimple);
        }
        self.check_between(corner, at, at + 2)?;
        self.edges.drain(at..at + 2);
        let mut span = self.spans.remove(at.div_ceil(2));
        let finishes_span = at % 2 == 0;
        if finishes_span {
            if let Some(merged) = span.merged {
                self.triangulator.finish(merged, corner);
            }
            self.triangulator.finish(span.piece, corner);
        } else {
            span.add(corner, LEFT, &mut self.triangulator);
            let left_span = &mut self.spans[at / 2];
            left_span.add(corner, RIGHT, &mut self.triangulator);
            left_span.merged = Some(span.piece);
        }
        Ok(())
    }
}

impl Span {
    fn add(&mut self, corner: Corner, side: usize, triangulator: &mut Triangulator) {
        if let Some(mut ended) = self.merged.take() {
            // The piece on the corner's own side ends here, and the other goes on.
            if side == LEFT {
                std::mem::swap(&mut self.piece, &mut ended);
            }
            triangulator.finish(ended, corner);
        }
        self.piece[side].push(corner);
    }

    /// Keeps the piece to the left of the corner, and returns the piece to its right.
    fn split(&mut self, corner: Corner, triangulator: &mut Triangulator) -> Piece {
        let mut right_piece = match self.merged.take() {
            Some(merged) => merged,
            None => {
                // The cut runs up to the lowest corner so far, and a new piece starts there.
                let [last_left, last_right] = self.piece.each_ref().map(|side| side[side.len() - 1]);
                let new_piece = triangulator.start(last_left.max(last_right));
                if last_left > last_right { std::mem::replace(&mut self.piece, new_piece) } else { new_piece }
            }
        };
        self.piece[RIGHT].push(corner);
        right_piece[LEFT].push(corner);
        right_piece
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
            let Ok(triangles) = sweep.triangulate(&polygon, rule) else { continue };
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
