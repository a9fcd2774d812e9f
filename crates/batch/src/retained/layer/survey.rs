//! Finds the blocks and the arts of a layer that are near a view.

use glam::Vec2;
use spritekiln_core::Rect;
use spritekiln_core::internal::touch;

use super::contents::Contents;
use super::summary::ArtCrowd;

/// A view is widened to a grid with about this many cells across it. A survey lasts while the view stays in its cells.
const CELLS_ACROSS: f32 = 8.0;
/// The grid is moved by this share of a cell. Views often end at round numbers, where a shake would cross its lines.
const GRID_OFFSET: f32 = 0.375;

#[derive(Debug, Default)]
pub(super) struct Survey {
    /// The revision of the contents that it is of.
    revision: Option<u64>,
    pub area: Rect,
    /// The positions of the blocks that reach into the area.
    pub blocks: Vec<usize>,
    /// One for each art that those blocks have there.
    pub crowds: Vec<ArtCrowd>,
    /// For each art of the layer, its position among those crowds.
    pub crowd_of_art: Vec<Option<u32>>,
}

/// The bits of a float give this with no call into the maths library, whose code a frame would find cold.
fn power_of_2_above(length: f32) -> f32 {
    const MANTISSA: u32 = (1 << (f32::MANTISSA_DIGITS - 1)) - 1;
    2.0 * f32::from_bits(length.to_bits() & !MANTISSA)
}

/// The area to survey for a view. It depends on no earlier view, so neither does the picture.
fn widened(sight: Rect, layer_bounds: Rect) -> Rect {
    let cell = Vec2::splat(power_of_2_above(sight.size().max_element() / CELLS_ACROSS));
    let [first, last] = [sight.min, sight.max].map(|corner| corner / cell - GRID_OFFSET);
    let on_grid = Rect { min: (first.floor() + GRID_OFFSET) * cell, max: (last.ceil() + GRID_OFFSET) * cell };
    // `min` and `max` pass over the NaNs that a view with no size or no end gives.
    let area = on_grid.union(sight);
    Rect { min: area.min.max(layer_bounds.min), max: area.max.min(layer_bounds.max) }
}

impl Survey {
    /// Surveys the layer again if it must, and returns whether it did. There is no `sight` if nothing can be seen.
    pub fn follow(&mut self, contents: &Contents, sight: Option<Rect>) -> bool {
        let sight = sight.filter(|sight| touch(*sight, contents.bounds));
        let area = sight.map_or(Rect::EMPTY, |sight| widened(sight, contents.bounds));
        let last_revision = self.revision.replace(contents.revision);
        let is_untouched =
            last_revision == Some(contents.revision - 1) && !touch(contents.changed_area, area);
        if self.area == area && (last_revision == self.revision || is_untouched) {
            self.crowd_of_art.resize(contents.arts.list.len(), None);
            return false;
        }
        self.area = area;
        self.blocks.clear();
        self.crowds.clear();
        self.crowd_of_art.clear();
        self.crowd_of_art.resize(contents.arts.list.len(), None);
        for (position, copy) in contents.blocks.iter().enumerate() {
            if !touch(copy.bounds, area) {
                continue;
            }
            self.blocks.push(position);
            for crowd in &copy.summary.crowds {
                if touch(crowd.bounds(&contents.arts), area) {
                    self.add(crowd, contents);
                }
            }
        }
        true
    }

    fn add(&mut self, crowd: &ArtCrowd, contents: &Contents) {
        let art = crowd.art as usize;
        match self.crowd_of_art[art] {
            Some(position) => {
                self.crowds[position as usize].merge(crowd, contents.arts.list[art].art.frame_count())
            }
            None => {
                self.crowd_of_art[art] = Some(self.crowds.len() as u32);
                self.crowds.push(crowd.clone());
            }
        }
    }
}
