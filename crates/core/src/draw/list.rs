//! The draw list, and the trait of what goes in it.

use std::sync::{Mutex, PoisonError};

use super::detail::{Composite, Detail};
use super::figure::Figures;
use super::list_ext::DrawListExt;
use super::placement::Placement;
use super::placement_buffer::PlacementBuffer;
use super::sort::Sorter;
use super::style::SpriteKind;
use super::tasks::{SPRITES_PER_TASK, run_tasks};
use crate::internal::{Nesting, ShapeParameters};
use crate::{Rect, Sprite, SpriteId};

/// What can be put in a [`DrawList`]: a [`Sprite`] of any kind, or a type of your own that pushes some.
pub trait Draw {
    /// Adds its sprites to the list.
    fn draw(self, list: &mut DrawList);
}

impl Draw for SpriteId {
    #[inline]
    fn draw(self, list: &mut DrawList) {
        list.push(Sprite::new(self));
    }
}

/// The sprites of one frame. Clear it and fill it again, and it keeps its memory.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(crate) placements: PlacementBuffer,
    pub(crate) details: Vec<Detail>,
    /// What the placements of shapes point to.
    pub(crate) shapes: Vec<ShapeParameters>,
    pub(crate) nesting: Nesting,
    /// The sprites of its groups, retained layers and emitters, but for the one placement that each has.
    held_sprites: usize,
    /// The placements that show a chunk of a tile map.
    pub(crate) map_chunks: usize,
    /// Whether what is added now is going to be sorted by y.
    pub(crate) is_y_sorting: bool,
    pub(crate) figures: Figures,
    pub(super) sorter: Sorter,
    /// A sort's result, which is kept for its memory.
    pub(super) spare: PlacementBuffer,
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sprite, above the earlier ones of its layer.
    #[inline]
    pub fn push(&mut self, sprite: impl Draw) {
        sprite.draw(self);
    }

    /// Adds a sprite for each item, in order, as `extend` does, but on all cores when there are tens of
    /// thousands.
    ///
    /// ```
    /// # use spritekiln_core::{DrawList, Sprite, SpriteId};
    /// # fn draw(list: &mut DrawList, spark: SpriteId, places: &[[f32; 2]]) {
    /// list.extend_in_parallel(places, |place| Sprite::new(spark).at(*place));
    /// # }
    /// ```
    pub fn extend_in_parallel<T: Sync>(&mut self, items: &[T], sprite: impl Fn(&T) -> Sprite + Sync) {
        let start = self.placements.len();
        let placements = self.placements.extend_by(items.len());
        // Threads cannot add details, so panels get theirs afterwards.
        let panels = Mutex::new(Vec::new());
        let tasks = placements.chunks_mut(SPRITES_PER_TASK).zip(items.chunks(SPRITES_PER_TASK));
        run_tasks(tasks.enumerate(), |(task, (placements, items))| {
            let mut details = place_all(placements, items, start + task * SPRITES_PER_TASK, &sprite);
            panels.lock().unwrap_or_else(PoisonError::into_inner).append(&mut details);
        });
        let mut panels = panels.into_inner().unwrap_or_else(PoisonError::into_inner);
        panels.sort_unstable_by_key(|(index, _)| *index);
        for (index, detail) in panels {
            let detail = self.add_detail(detail);
            let style = &mut self.placements[index].style;
            *style = style.with_detail(detail);
        }
    }

    /// Shows only the parts inside `area`, in design units, of all that `fill` adds. Calls can be nested.
    /// It takes no extra draw call, and the sprites keep their layers.
    pub fn scissored<T>(&mut self, area: Rect, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.placements.len();
        let result = fill(self);
        self.scissor_from(start, area);
        result
    }

    /// Adds a page of the renderer's atlas as it is in this frame, stretched over an area, to watch the cache at
    /// work. A page that the atlas does not have draws nothing.
    pub fn push_atlas_page(&mut self, page: u32, area: Rect, layer: i32) {
        self.push_composite(Sprite::rect(area).layer(layer).placement(), Composite::AtlasPage(page), 1);
    }

    /// Removes all the sprites.
    pub fn clear(&mut self) {
        self.placements.clear();
        self.details.clear();
        self.shapes.clear();
        self.nesting.clear();
        self.figures.clear();
        self.held_sprites = 0;
        self.map_chunks = 0;
    }

    /// The number of sprites. A text counts as one, and a puppet, a group, a retained layer or an emitter as all that it
    /// holds.
    pub fn len(&self) -> usize {
        self.placements.len() + self.held_sprites
    }

    /// Whether it holds no sprite.
    pub fn is_empty(&self) -> bool {
        self.placements.is_empty()
    }

    /// Adds a composite that counts as this many sprites. One of none is left out.
    pub(crate) fn push_composite(&mut self, placement: Placement, composite: Composite, sprites: usize) {
        if sprites == 0 {
            return;
        }
        self.held_sprites += sprites - 1;
        let style = placement.style.with_kind(SpriteKind::Composite);
        let detail = Detail { composite: Some(composite), ..Detail::default() };
        self.push_detailed(Placement { style, ..placement }, detail);
    }

    pub(crate) fn push_detailed(&mut self, placement: Placement, detail: Detail) {
        let index = self.add_detail(detail);
        self.placements.push(Placement { style: placement.style.with_detail(index), ..placement });
    }

    /// Returns the index of the detail. One that is the same as the last is not stored again.
    #[inline]
    pub(crate) fn add_detail(&mut self, detail: Detail) -> usize {
        if self.details.last() != Some(&detail) {
            self.details.push(detail);
        }
        self.details.len() - 1
    }
}

/// Writes a placement for each item, and returns the details that any need, with their indices from `start` on.
///
/// It is never inlined, so `sprite` is called in one place. The compiler then inlines that, and drops all that it
/// leaves at the defaults.
#[inline(never)]
fn place_all<T>(
    placements: &mut [Placement],
    items: &[T],
    start: usize,
    sprite: &impl Fn(&T) -> Sprite,
) -> Vec<(usize, Detail)> {
    let mut details = Vec::new();
    for (index, (placement, item)) in (start..).zip(placements.iter_mut().zip(items)) {
        let sprite = sprite(item);
        *placement = sprite.placement();
        if sprite.needs_detail() {
            details.push((index, sprite.detail()));
        }
    }
    details
}

impl<D: Draw> Extend<D> for DrawList {
    fn extend<I: IntoIterator<Item = D>>(&mut self, sprites: I) {
        // `for_each` runs chained and flattened iterators as plain loops, which a `for` does not.
        sprites.into_iter().for_each(|sprite| sprite.draw(self));
    }
}

impl<D: Draw> FromIterator<D> for DrawList {
    fn from_iter<I: IntoIterator<Item = D>>(sprites: I) -> Self {
        let mut list = Self::new();
        list.extend(sprites);
        list
    }
}
