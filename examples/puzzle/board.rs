//! The rules.

use spritekiln::glam::IVec2;

pub const SIDE: i32 = 4;
/// A tile shows 2 to the power of its rank, so this one is 2048.
pub const WINNING_RANK: usize = 11;

#[derive(Clone, Copy)]
pub struct Piece {
    pub rank: usize,
    pub cell: IVec2,
    /// Where it was before the last move. A new or a merged piece was nowhere.
    pub from: Option<IVec2>,
}

#[derive(Default)]
pub struct Board {
    pub pieces: Vec<Piece>,
    /// The pieces that the last move merged, which still slide to their end.
    pub merged: Vec<Piece>,
    pub score: u32,
}

pub fn cells() -> impl Iterator<Item = IVec2> {
    (0..SIDE * SIDE).map(|number| IVec2::new(number % SIDE, number / SIDE))
}

impl Board {
    pub fn new(random: &mut fastrand::Rng) -> Self {
        let mut board = Self::default();
        (0..2).for_each(|_| board.add_piece(random));
        board
    }

    pub fn add_piece(&mut self, random: &mut fastrand::Rng) {
        let free = Vec::from_iter(cells().filter(|cell| self.pieces.iter().all(|piece| piece.cell != *cell)));
        // Drawn as 32 bits, so that a browser plays the same game.
        let cell = free[random.u32(..free.len() as u32) as usize];
        self.pieces.push(Piece { rank: if random.u8(..10) == 0 { 2 } else { 1 }, cell, from: None });
    }

    /// The board after a move, unless nothing can go that way.
    pub fn slid(&self, way: IVec2) -> Option<Self> {
        let (mut order, mut next) =
            (self.pieces.clone(), Self { pieces: Vec::new(), merged: Vec::new(), ..*self });
        order.sort_by_key(|piece| -piece.cell.dot(way));
        for piece in order {
            let mut piece = Piece { from: Some(piece.cell), ..piece };
            let holder = |cell: IVec2| next.pieces.iter().position(|other| other.cell == cell);
            while cells().any(|cell| cell == piece.cell + way) && holder(piece.cell + way).is_none() {
                piece.cell += way;
            }
            match holder(piece.cell + way).map(|position| &mut next.pieces[position]) {
                Some(other) if other.rank == piece.rank && other.from.is_some() => {
                    next.merged.extend([*other, Piece { cell: other.cell, ..piece }]);
                    (other.rank, other.from) = (other.rank + 1, None);
                    next.score += 1 << other.rank;
                }
                _ => next.pieces.push(piece),
            }
        }
        next.pieces.iter().any(|piece| piece.from != Some(piece.cell)).then_some(next)
    }

    pub fn highest_rank(&self) -> usize {
        self.pieces.iter().map(|piece| piece.rank).max().unwrap_or(0)
    }

    /// Whether the last move made this piece out of two.
    pub fn has_joined(&self, piece: &Piece) -> bool {
        self.merged.iter().any(|half| half.cell == piece.cell)
    }

    pub fn is_stuck(&self) -> bool {
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().all(|way| self.slid(way).is_none())
    }
}
