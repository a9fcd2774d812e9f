//! Sorts part of a draw list by y.

use super::figure::SortedFigure;
use super::placement::Placement;
use super::sort::{SortEntry, sort_key};
use super::tasks::{SPRITES_PER_TASK, run_tasks};
use crate::DrawList;

impl DrawList {
    /// Orders all that `fill` adds by the y of each pivot, so that in a layer, what is lower on the screen
    /// covers what is higher. Sprites at the same y keep their order. A puppet, a retained layer or an emitter is sorted as one.
    pub fn y_sorted<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.placements.len();
        let was_y_sorting = std::mem::replace(&mut self.is_y_sorting, true);
        let result = fill(self);
        self.is_y_sorting = was_y_sorting;
        self.sort_by_y_from(start);
        result
    }

    fn sort_by_y_from(&mut self, start: usize) {
        let added = self.placements.get(start..).unwrap_or_default();
        self.spare.clear();
        let first_figure = self.figures.sorted.partition_point(|figure| figure.placements.start < start);
        let figures = self.figures.sorted.get_mut(first_figure..).unwrap_or_default();
        let order = if figures.is_empty() {
            self.sorter.sort(added.iter().map(|sprite| sort_key(sprite.position.y)))
        } else {
            self.sorter.sort(keys_with_figures(added, start, figures))
        };
        if self.is_y_sorting {
            follow_sort(figures, order, start);
        } else {
            self.figures.sorted.clear();
        }
        let sorted = self.spare.extend_by(added.len());
        run_tasks(
            sorted.chunks_mut(SPRITES_PER_TASK).zip(order.chunks(SPRITES_PER_TASK)),
            |(sorted, order)| {
                for (placement, entry) in sorted.iter_mut().zip(order) {
                    *placement = added[entry.index()];
                }
            },
        );
        if start == 0 {
            std::mem::swap(&mut self.placements, &mut self.spare);
        } else if let Some(added) = self.placements.get_mut(start..) {
            added.copy_from_slice(&self.spare);
        }
    }
}

/// The keys of a list's placements from `start` on. The parts of a figure share one, so they stay together.
fn keys_with_figures(
    added: &[Placement],
    start: usize,
    figures: &[SortedFigure],
) -> impl Iterator<Item = i32> {
    let mut figures = figures.iter().peekable();
    (start..).zip(added).map(move |(index, sprite)| {
        figures.next_if(|figure| figure.placements.end == index);
        let figure = figures.peek().filter(|figure| figure.placements.contains(&index));
        sort_key(figure.map_or(sprite.position.y, |figure| figure.y))
    })
}

/// Notes where a sort has put the figures, for the sort around it.
fn follow_sort(figures: &mut [SortedFigure], order: &[SortEntry], start: usize) {
    let before = figures.to_vec();
    let mut after = figures.iter_mut();
    for (index, entry) in (start..).zip(order) {
        let found = before.binary_search_by_key(&(start + entry.index()), |figure| figure.placements.start);
        if let Ok(position) = found
            && let Some(figure) = after.next()
        {
            let SortedFigure { placements, y } = &before[position];
            *figure = SortedFigure { placements: index..index + placements.len(), y: *y };
        }
    }
}
