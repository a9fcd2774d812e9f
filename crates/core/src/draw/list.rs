use rayon::prelude::*;

use crate::internal::{Detail, DrawListExt, Placement, SPRITES_PER_TASK, Sorter, sort_key};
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
    pub(crate) placements: Vec<Placement>,
    pub(crate) details: Vec<Detail>,
    order: Sorter,
    /// Old placements to write over, since threads cannot share out memory that is not filled in.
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
        let start = self.len();
        if items.len() >= 2 * SPRITES_PER_TASK {
            self.spare.resize(start + items.len(), Sprite::new(SpriteId::NONE).placed().0);
            let parts =
                self.spare[start..].par_chunks_mut(SPRITES_PER_TASK).zip(items.par_chunks(SPRITES_PER_TASK));
            let needs_no_details = parts.all(|(placements, items)| {
                placements.iter_mut().zip(items).all(|(placement, item)| {
                    let is_whole;
                    (*placement, is_whole) = sprite(item).placed();
                    is_whole
                })
            });
            if needs_no_details {
                self.spare[..start].copy_from_slice(&self.placements);
                return std::mem::swap(&mut self.placements, &mut self.spare);
            }
        }
        self.extend(items.iter().map(sprite));
    }

    /// Shows only the parts inside `area`, in design units, of all that `fill` adds. Calls can be nested.
    /// It takes no extra draw call, and the sprites keep their layers.
    pub fn scissored<T>(&mut self, area: Rect, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.len();
        let outcome = fill(self);
        self.scissor_from(start, area);
        outcome
    }

    /// Orders all that `fill` adds by the y of each pivot, so that in a layer, what is lower on the screen
    /// covers what is higher. Sprites at the same y keep their order.
    pub fn y_sorted<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.len();
        let outcome = fill(self);
        let added = self.placements.get(start..).unwrap_or_default();
        self.spare.clear();
        let order = self.order.of(added.iter().map(|sprite| sort_key(sprite.position.y)));
        if added.len() >= 2 * SPRITES_PER_TASK {
            self.spare.par_extend(
                order.par_iter().with_min_len(SPRITES_PER_TASK).map(|rank| added[rank.position()]),
            );
        } else {
            self.spare.extend(order.iter().map(|rank| added[rank.position()]));
        }
        if start == 0 {
            std::mem::swap(&mut self.placements, &mut self.spare);
        } else {
            self.placements.truncate(start);
            self.placements.append(&mut self.spare);
        }
        outcome
    }

    /// Removes all the sprites.
    pub fn clear(&mut self) {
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

    pub(crate) fn push_detailed(&mut self, placement: Placement, detail: Detail) {
        if self.details.last() != Some(&detail) {
            self.details.push(detail);
        }
        self.placements
            .push(Placement { style: placement.style.with_detail(self.details.len() - 1), ..placement });
    }
}

impl<D: Draw> Extend<D> for DrawList {
    fn extend<I: IntoIterator<Item = D>>(&mut self, sprites: I) {
        let sprites = sprites.into_iter();
        self.placements.reserve(sprites.size_hint().0);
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
