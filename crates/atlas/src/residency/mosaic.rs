//! Covers the parts of some art that are in sight with pieces, which may be of different copies.

use glam::Vec2;
use spritekiln_core::Rect;

use crate::pool::piece::PieceId;

/// A piece, and a part of the art that it shows, in design units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    pub piece: PieceId,
    pub area: Rect,
}

/// Pieces are offered from the best to the worst, and each is taken if it shows something that is still bare.
#[derive(Clone, Debug)]
pub(crate) struct Mosaic {
    areas: Vec<Rect>,
    pub bare: Vec<Rect>,
    pub taken: Vec<Part>,
}

impl Mosaic {
    pub fn new(areas: Vec<Rect>) -> Self {
        Self { bare: areas.clone(), areas, taken: Vec::new() }
    }

    pub fn offer(&mut self, piece: Part) {
        if self.bare.iter().any(|bare| bare.overlaps(piece.area)) {
            self.bare = self.bare.iter().flat_map(|bare| without(*bare, piece.area)).collect();
            self.taken.push(piece);
        }
    }

    /// Parts that do not overlap, each from the best piece that has it.
    ///
    /// Every edge of a piece cuts right across the mosaic. So parts meet corner to corner, and no crack can open
    /// between them under any transform.
    pub fn parts(&self) -> Vec<Part> {
        if self.taken.len() <= 1 {
            return self.taken.clone();
        }
        let columns = self.edges(|point| point.x);
        let rows = self.edges(|point| point.y);
        let mut parts = Vec::new();
        for &[top, bottom] in rows.array_windows() {
            for &[left, right] in columns.array_windows() {
                let area = Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) };
                let best = self.taken.iter().find(|piece| piece.area.encloses(area));
                if let Some(best) = best.filter(|_| self.areas.iter().any(|seen| touches(*seen, area))) {
                    parts.push(Part { piece: best.piece, area });
                }
            }
        }
        parts
    }

    fn edges(&self, along: fn(Vec2) -> f32) -> Vec<f32> {
        let mut edges: Vec<f32> =
            self.taken.iter().flat_map(|piece| [piece.area.min, piece.area.max].map(along)).collect();
        edges.sort_by(f32::total_cmp);
        edges.dedup();
        edges
    }
}

/// Touching counts, which keeps the strip of gutter beside the art.
fn touches(first: Rect, second: Rect) -> bool {
    first.min.cmple(second.max).all() && second.min.cmple(first.max).all()
}

/// What is left of an area once `hole` is cut out of it.
fn without(area: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    let hole = hole.intersection(area);
    let sides = if hole.is_empty() {
        [area, Rect::EMPTY, Rect::EMPTY, Rect::EMPTY]
    } else {
        [
            Rect { max: area.max.with_y(hole.min.y), ..area },
            Rect { min: area.min.with_y(hole.max.y), ..area },
            Rect { min: hole.min.with_x(area.min.x), max: hole.max.with_x(hole.min.x) },
            Rect { min: hole.min.with_x(hole.max.x), max: hole.max.with_x(area.max.x) },
        ]
    };
    sides.into_iter().filter(|side| !side.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_point_in_sight_is_bare_or_in_one_part_which_is_of_the_best_piece() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..200 {
            let count = random.u64(..9);
            let mut rect = || {
                Rect::new([(); 2].map(|()| random.u8(..16) as f32), [(); 2].map(|()| random.u8(1..12) as f32))
            };
            let areas = vec![rect(), rect()];
            let pieces = Vec::from_iter(
                (0..count).map(|number| Part { piece: PieceId::numbered(number), area: rect() }),
            );
            let mut mosaic = Mosaic::new(areas.clone());
            pieces.iter().for_each(|piece| mosaic.offer(*piece));
            let parts = mosaic.parts();
            for point in (0..900).map(|at| Vec2::new((at % 30) as f32, (at / 30) as f32) + 0.5) {
                let shown = Vec::from_iter(
                    parts.iter().filter(|part| part.area.contains(point)).map(|part| part.piece),
                );
                assert!(shown.len() <= 1);
                if areas.iter().any(|area| area.contains(point)) {
                    let best = pieces.iter().find(|piece| piece.area.contains(point));
                    assert_eq!(shown.first(), best.map(|best| &best.piece));
                    assert_eq!(best.is_none(), mosaic.bare.iter().any(|bare| bare.contains(point)));
                }
            }
        }
    }
}
