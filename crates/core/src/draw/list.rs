//! The draw list, and the trait of what goes in it.

use rayon::prelude::*;

use super::detail::{CachedImage, Detail};
use super::list_ext::DrawListExt;
use super::placement::Placement;
use super::sort::{Sorter, sort_key};
use super::style::SpriteKind;
use crate::{Rect, Sprite, SpriteId};

/// Fewer sprites than this are not worth handing to another thread.
pub const SPRITES_PER_TASK: usize = 8192;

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
    pub(crate) placements: Vec<Placement>,
    pub(crate) details: Vec<Detail>,
    sorter: Sorter,
    /// Old placements to write over. Threads cannot share out uninitialised memory in safe code.
    spare: Vec<Placement>,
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
    /// thousands. `sprite` may be called twice for an item.
    ///
    /// ```
    /// # use spritekiln_core::{DrawList, Sprite, SpriteId};
    /// # fn draw(list: &mut DrawList, spark: SpriteId, places: &[[f32; 2]]) {
    /// list.extend_in_parallel(places, |place| Sprite::new(spark).at(*place));
    /// # }
    /// ```
    pub fn extend_in_parallel<T: Sync>(&mut self, items: &[T], sprite: impl Fn(&T) -> Sprite + Sync) {
        if items.len() >= 2 * SPRITES_PER_TASK {
            let start = self.len();
            let is_complete = self.place_in_spare(start, items, &sprite);
            if is_complete {
                self.spare[..start].copy_from_slice(&self.placements);
                std::mem::swap(&mut self.placements, &mut self.spare);
                return;
            }
        }
        self.extend(items.iter().map(sprite));
    }

    /// Writes the items' placements to `spare` from `start` on, on all cores. Threads cannot add details, so this
    /// gives up and returns `false` if any sprite needs one.
    fn place_in_spare<T: Sync>(
        &mut self,
        start: usize,
        items: &[T],
        make_sprite: &(impl Fn(&T) -> Sprite + Sync),
    ) -> bool {
        let filler = Sprite::new(SpriteId::NONE).placement();
        self.spare.resize(start + items.len(), filler);
        let tasks =
            self.spare[start..].par_chunks_mut(SPRITES_PER_TASK).zip(items.par_chunks(SPRITES_PER_TASK));
        tasks.all(|(placements, items)| {
            for (placement, item) in placements.iter_mut().zip(items) {
                let sprite = make_sprite(item);
                if sprite.needs_detail() {
                    return false;
                }
                *placement = sprite.placement();
            }
            true
        })
    }

    /// Shows only the parts inside `area`, in design units, of all that `fill` adds. Calls can be nested.
    /// It takes no extra draw call, and the sprites keep their layers.
    pub fn scissored<T>(&mut self, area: Rect, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.len();
        let result = fill(self);
        self.scissor_from(start, area);
        result
    }

    /// Orders all that `fill` adds by the y of each pivot, so that in a layer, what is lower on the screen
    /// covers what is higher. Sprites at the same y keep their order.
    pub fn y_sorted<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.len();
        let result = fill(self);
        self.sort_by_y_from(start);
        result
    }

    fn sort_by_y_from(&mut self, start: usize) {
        let added = self.placements.get(start..).unwrap_or_default();
        self.spare.clear();
        let order = self.sorter.sort(added.iter().map(|sprite| sort_key(sprite.position.y)));
        if added.len() >= 2 * SPRITES_PER_TASK {
            self.spare.par_extend(
                order.par_iter().with_min_len(SPRITES_PER_TASK).map(|entry| added[entry.index()]),
            );
        } else {
            self.spare.extend(order.iter().map(|entry| added[entry.index()]));
        }
        if start == 0 {
            std::mem::swap(&mut self.placements, &mut self.spare);
        } else {
            self.placements.truncate(start);
            self.placements.append(&mut self.spare);
        }
    }

    /// Adds a page of the renderer's atlas as it is in this frame, stretched over an area, to watch the cache at
    /// work. A page that the atlas does not have draws nothing.
    pub fn push_atlas_page(&mut self, page: u32, area: Rect, layer: i32) {
        self.push_image(Sprite::rect(area).layer(layer).placement(), CachedImage::AtlasPage(page));
    }

    /// Removes all the sprites.
    pub fn clear(&mut self) {
        // The placements of a long list become the spare ones, so that the next parallel fill need not write fillers.
        if self.len() > self.spare.len().max(SPRITES_PER_TASK) {
            std::mem::swap(&mut self.placements, &mut self.spare);
        }
        self.placements.clear();
        self.details.clear();
    }

    /// The number of sprites. A text counts as one.
    pub fn len(&self) -> usize {
        self.placements.len()
    }

    /// Whether it holds no sprite.
    pub fn is_empty(&self) -> bool {
        self.placements.is_empty()
    }

    pub(crate) fn push_image(&mut self, placement: Placement, image: CachedImage) {
        let style = placement.style.with_kind(SpriteKind::CachedImage);
        self.push_detailed(
            Placement { style, ..placement },
            Detail { image: Some(image), ..Detail::default() },
        );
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

impl<D: Draw> Extend<D> for DrawList {
    fn extend<I: IntoIterator<Item = D>>(&mut self, sprites: I) {
        let sprites = sprites.into_iter();
        self.placements.reserve(sprites.size_hint().0);
        // `for_each` runs chained and flattened iterators as plain loops, which a `for` does not.
        sprites.for_each(|sprite| sprite.draw(self));
    }
}

impl<D: Draw> FromIterator<D> for DrawList {
    fn from_iter<I: IntoIterator<Item = D>>(sprites: I) -> Self {
        let mut list = Self::new();
        list.extend(sprites);
        list
    }
}
