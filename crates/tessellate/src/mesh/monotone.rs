//! Triangulates monotone pieces: those whose two sides only ever go down.

use glam::Vec2;

use super::convex;
use super::polygon::SUBPIXELS;

pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;
const INDEX_BITS: u32 = 24;
const COORDINATE_BITS: u32 = 20;

/// A point's y and x in subpixels, and its index in the polygon, packed so that corners sort from the top down.
/// Arithmetic on it is exact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Corner(u64);

impl Corner {
    pub fn new(point: Vec2, index: usize) -> Self {
        let subpixel = (point * SUBPIXELS).as_ivec2().as_u64vec2();
        let position = (subpixel.y << COORDINATE_BITS) | subpixel.x;
        Self((position << INDEX_BITS) | index as u64)
    }

    pub fn index(self) -> usize {
        self.0 as usize % (1 << INDEX_BITS)
    }

    fn x(self) -> i64 {
        ((self.0 >> INDEX_BITS) % (1 << COORDINATE_BITS)) as i64
    }

    fn y(self) -> i64 {
        (self.0 >> (INDEX_BITS + COORDINATE_BITS)) as i64
    }

    pub fn is_at(self, other: Self) -> bool {
        self.0 >> INDEX_BITS == other.0 >> INDEX_BITS
    }

    /// Above 0 if this corner is right of the line from `top` down to `bottom`, and 0 if it is on that line.
    pub fn right_of(self, top: Self, bottom: Self) -> i64 {
        (bottom.y() - top.y()) * (self.x() - top.x()) - (bottom.x() - top.x()) * (self.y() - top.y())
    }

    /// Above 0 if this corner is on the inner side of a line that runs down one side of a piece.
    fn inward_of(self, top: Self, bottom: Self, side: usize) -> i64 {
        if side == LEFT { self.right_of(top, bottom) } else { -self.right_of(top, bottom) }
    }
}

/// The [`LEFT`] and the [`RIGHT`] side of a monotone piece, each from the top corner down.
pub(super) type Piece = [Vec<Corner>; 2];

#[derive(Default)]
pub(super) struct Triangulator {
    pub triangles: Vec<[u32; 3]>,
    /// Finished pieces, kept for their memory.
    spare_pieces: Vec<Piece>,
    /// The corners of a side that are left once its convex runs are cut off.
    remaining: Vec<Corner>,
    /// The corners that still need triangles while two sides are joined. All lie on one side.
    stack: Vec<Corner>,
}

impl Triangulator {
    pub fn start(&mut self, top: Corner) -> Piece {
        let mut piece = self.spare_pieces.pop().unwrap_or_default();
        for side in &mut piece {
            side.clear();
            side.push(top);
        }
        piece
    }

    pub fn finish(&mut self, mut piece: Piece, bottom: Corner) {
        piece[LEFT].push(bottom);
        piece[RIGHT].push(bottom);
        self.cut_convex_runs(&mut piece, LEFT);
        self.cut_convex_runs(&mut piece, RIGHT);
        self.join_sides(&piece);
        self.spare_pieces.push(piece);
    }

    /// Cuts off the bulges of one side. Otherwise each of their edges would get a sliver as wide as the piece.
    fn cut_convex_runs(&mut self, piece: &mut Piece, side: usize) {
        self.remaining.clear();
        let chain = &piece[side];
        let mut start = 0;
        for end in 1..chain.len() {
            let ends_run = match chain.get(end + 1) {
                Some(next) => chain[end].inward_of(chain[end - 1], *next, side) >= 0,
                None => true,
            };
            if ends_run {
                self.cut_run(&chain[start..=end], &piece[1 - side], side);
                start = end;
            }
        }
        self.remaining.push(chain[chain.len() - 1]);
        std::mem::swap(&mut piece[side], &mut self.remaining);
    }

    /// Cuts a convex run off along its chord. Where the other side is in the way, it tries the run's halves.
    fn cut_run(&mut self, run: &[Corner], other_side: &[Corner], side: usize) {
        let top = run[0];
        let bottom = run[run.len() - 1];
        if run.len() > 2 {
            let below_top = &other_side[other_side.partition_point(|corner| *corner <= top)..];
            let mut alongside = below_top.iter().take_while(|corner| **corner < bottom);
            if alongside.any(|corner| corner.inward_of(top, bottom, side) <= 0) {
                let middle = run.len() / 2;
                self.cut_run(&run[..=middle], other_side, side);
                self.cut_run(&run[middle..], other_side, side);
                return;
            }
            convex::triangulate(run.len(), |corners| {
                self.triangles.push(triangle(corners.map(|corner| run[corner])));
            });
        }
        self.remaining.push(top);
    }

    /// The textbook triangulation of a monotone polygon, from the top down.
    fn join_sides(&mut self, piece: &Piece) {
        let mut next = [1, 1];
        let mut stack_side = LEFT;
        self.stack.clear();
        self.stack.push(piece[LEFT][0]);
        while let Some(&left) = piece[LEFT].get(next[LEFT])
            && let Some(&right) = piece[RIGHT].get(next[RIGHT])
        {
            let side = if right < left { RIGHT } else { LEFT };
            let corner = left.min(right);
            let is_bottom = left == right;
            if side != stack_side || is_bottom {
                for [upper, lower] in self.stack.array_windows() {
                    self.triangles.push(triangle([*upper, *lower, corner]));
                }
                self.stack.drain(..self.stack.len() - 1);
            }
            while let [.., upper, lower] = self.stack[..]
                && lower.inward_of(upper, corner, side) < 0
            {
                self.triangles.push(triangle([upper, lower, corner]));
                self.stack.pop();
            }
            self.stack.push(corner);
            stack_side = side;
            next[side] += 1;
        }
    }
}

fn triangle(corners: [Corner; 3]) -> [u32; 3] {
    corners.map(|corner| corner.index() as u32)
}
