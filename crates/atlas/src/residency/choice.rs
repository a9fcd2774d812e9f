//! Ranks the resident pieces of some art for a target, and picks those to show.

use spritekiln_core::Rect;

use super::mosaic::{Mosaic, Part};
use super::scale::Target;
use crate::art::grid::TexelGrid;
use crate::pool::Pool;
use crate::pool::piece::{PieceId, PieceKey};
use crate::regions::parameters::RegionParameters;
use crate::view::entry::DrawnArt;
use crate::view::lookup::Usage;

/// A cell that is this many times too fine covers too little to be worth its quad.
const MAX_CELL_SHRINK: f32 = 4.0;
/// Of two copies at one scale, this much tips the rank to the one of better quality.
const QUALITY_WEIGHT: f32 = 0.01;

/// The pieces of some art, as a target sees them.
pub(super) struct Choice {
    /// Of the pieces that will do.
    pub accepted: Mosaic,
    /// Of all the pieces.
    pub shown: Mosaic,
}

/// Covers some areas with the pieces of some art, those nearest to a target first.
pub(super) fn choose_pieces(pool: &Pool, art: &DrawnArt, target: &Target, areas: Vec<Rect>) -> Choice {
    let mut candidates: Vec<Candidate> = pool
        .pieces_of(art.source.key)
        .map(|(piece, resident)| Candidate::new(piece, &resident.key, art, target, pool))
        .filter(Candidate::is_worth_its_quad)
        .collect();
    candidates.sort_by(|first, second| first.rank().total_cmp(&second.rank()));
    let mosaic_of = |is_offered: &dyn Fn(&Candidate) -> bool| {
        let mut mosaic = Mosaic::new(areas.clone());
        for candidate in candidates.iter().filter(|candidate| is_offered(candidate)) {
            mosaic.offer(candidate.part);
        }
        mosaic
    };
    let accepted = mosaic_of(&|candidate| candidate.is_accepted);
    if art.usage != Usage::Whole {
        let shown = if accepted.bare.is_empty() { accepted.clone() } else { mosaic_of(&|_| true) };
        return Choice { accepted, shown };
    }
    // The shader parts these pieces by their texels, so they must all be of one copy.
    let of_one_copy =
        |first: &Candidate| mosaic_of(&|other| other.grid == first.grid && other.is_cell == first.is_cell);
    let mut copies = candidates.iter().map(of_one_copy);
    let shown = copies.find(|copy| copy.bare.is_empty()).unwrap_or_else(|| mosaic_of(&|_| false));
    let accepted = if accepted.bare.is_empty() && shown.bare.is_empty() {
        accepted
    } else {
        mosaic_of(&|candidate| candidate.is_accepted && candidate.grid == target.grid)
    };
    Choice { accepted, shown }
}

struct Candidate {
    part: Part,
    grid: TexelGrid,
    is_cell: bool,
    is_accepted: bool,
    is_exact: bool,
    /// How many times too coarse it is, and how many times too fine, on the worse axis.
    magnification: f32,
    shrink: f32,
}

impl Candidate {
    fn new(piece: PieceId, key: &PieceKey, art: &DrawnArt, target: &Target, pool: &Pool) -> Self {
        let is_accepted = art.accepts(target, key);
        Self {
            part: Part { piece, area: key.grid.to_design(pool.format().quad(key.window)) },
            grid: key.grid,
            is_cell: key.is_cell,
            is_accepted,
            is_exact: is_accepted && key.grid.is_like(&target.grid) && target.near.is_none(),
            magnification: (target.scale / key.grid.scale).max_element(),
            shrink: (key.grid.scale / target.scale).max_element(),
        }
    }

    fn is_worth_its_quad(&self) -> bool {
        self.is_accepted || !self.is_cell || self.shrink <= MAX_CELL_SHRINK
    }

    /// Lower is better. Blur shows more than a shrunken copy does.
    fn rank(&self) -> f32 {
        if self.is_exact {
            return f32::NEG_INFINITY;
        }
        let distance = self.magnification.powi(2).max(self.shrink)
            * (1.0 + QUALITY_WEIGHT / self.grid.pixels_per_texel() as f32);
        if self.is_accepted { -distance.recip() } else { distance }
    }
}

pub(super) fn region_of(pool: &Pool, art: &DrawnArt, part: Part) -> Option<RegionParameters> {
    let region = RegionParameters::of_part(&art.source, pool.get(part.piece)?, part.area, pool.format());
    Some(if art.usage == Usage::Tile { region.as_tile(art.source.asset().bounds()) } else { region })
}
