//! Triangles of pieces whose two sides only ever go down.

use glam::Vec2;

use crate::polygon::SUBPIXELS;

pub(crate) const LEFT: usize = 0;
pub(crate) const RIGHT: usize = 1;
const NUMBER_BITS: u32 = 24;
const PLACE_BITS: u32 = 20;

/// A point's y, its x and its number, in that order of weight. Arithmetic on it is exact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Corner(u64);

impl Corner {
    pub fn new(point: Vec2, number: usize) -> Self {
        let place = (point * SUBPIXELS).as_ivec2().as_u64vec2();
        Self((place.y << PLACE_BITS | place.x) << NUMBER_BITS | number as u64)
    }

    pub fn number(self) -> usize {
        self.0 as usize % (1 << NUMBER_BITS)
    }

    pub fn is_at(self, other: Self) -> bool {
        (self.0 ^ other.0) >> NUMBER_BITS == 0
    }

    /// Above 0 if it is right of the line from `top` down to `bottom`, and 0 if it is on it.
    pub fn right_of(self, top: Self, bottom: Self) -> i64 {
        let [x, top_x, bottom_x] =
            [self, top, bottom].map(|corner| ((corner.0 >> NUMBER_BITS) % (1 << PLACE_BITS)) as i64);
        let [y, top_y, bottom_y] =
            [self, top, bottom].map(|corner| (corner.0 >> (NUMBER_BITS + PLACE_BITS)) as i64);
        (bottom_y - top_y) * (x - top_x) - (bottom_x - top_x) * (y - top_y)
    }

    /// The same, but towards the inside of a piece from one of its sides.
    fn inward_of(self, top: Self, bottom: Self, side: usize) -> i64 {
        if side == LEFT { self.right_of(top, bottom) } else { -self.right_of(top, bottom) }
    }
}

/// Its left side and its right, each from the top corner down.
pub(crate) type Piece = [Vec<Corner>; 2];

#[derive(Default)]
pub(crate) struct Triangulator {
    pub triangles: Vec<[u32; 3]>,
    spare_pieces: Vec<Piece>,
    kept: Vec<Corner>,
}

/// Triangles of a convex ring of corners. Halving it again and again gives far fewer long slivers than a fan.
pub(crate) fn halve_convex(count: usize, mut add: impl FnMut([usize; 3])) {
    let mut stride = 1;
    while 2 * stride < count {
        for from in (0..count - stride).step_by(2 * stride) {
            add([from, from + stride, if from + 2 * stride < count { from + 2 * stride } else { 0 }]);
        }
        stride *= 2;
    }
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
        piece.iter_mut().for_each(|side| side.push(bottom));
        for side in [LEFT, RIGHT] {
            self.kept.clear();
            let (chain, mut start) = (&piece[side], 0);
            for end in 1..chain.len() {
                if chain
                    .get(end + 1)
                    .is_none_or(|next| chain[end].inward_of(chain[end - 1], *next, side) >= 0)
                {
                    self.shave(&chain[start..=end], &piece[1 - side], side);
                    start = end;
                }
            }
            self.kept.push(bottom);
            std::mem::swap(&mut piece[side], &mut self.kept);
        }
        self.zip(&piece);
        self.spare_pieces.push(piece);
    }

    /// Cuts a convex run off along its chord, or else its halves, where the other side is not in the way.
    /// Otherwise each of its edges would get a sliver as wide as the piece.
    fn shave(&mut self, run: &[Corner], other: &[Corner], side: usize) {
        let (top, bottom) = (run[0], run[run.len() - 1]);
        if run.len() > 2 {
            let level = other[other.partition_point(|corner| *corner <= top)..].iter();
            if level
                .take_while(|corner| **corner < bottom)
                .any(|corner| corner.inward_of(top, bottom, side) <= 0)
            {
                self.shave(&run[..=run.len() / 2], other, side);
                return self.shave(&run[run.len() / 2..], other, side);
            }
            halve_convex(run.len(), |corners| self.add(corners.map(|corner| run[corner])));
        }
        self.kept.push(top);
    }

    /// Joins the two sides from the top down. `kept` holds the corners that are still open, all on one side.
    fn zip(&mut self, piece: &Piece) {
        let (mut next, mut open_side, mut open) = ([1, 1], LEFT, std::mem::take(&mut self.kept));
        open.clear();
        open.push(piece[LEFT][0]);
        while let (Some(&left), Some(&right)) = (piece[LEFT].get(next[LEFT]), piece[RIGHT].get(next[RIGHT])) {
            let (corner, side) = if right < left { (right, RIGHT) } else { (left, LEFT) };
            if side != open_side || left == right {
                open.array_windows().for_each(|[upper, lower]| self.add([*upper, *lower, corner]));
                open.drain(..open.len() - 1);
            }
            while let [.., upper, lower] = open[..]
                && lower.inward_of(upper, corner, side) < 0
            {
                self.add([upper, lower, corner]);
                open.pop();
            }
            open.push(corner);
            (open_side, next[side]) = (side, next[side] + 1);
        }
        self.kept = open;
    }

    fn add(&mut self, corners: [Corner; 3]) {
        self.triangles.push(corners.map(|corner| corner.number() as u32));
    }
}
