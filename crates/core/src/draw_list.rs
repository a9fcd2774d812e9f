use crate::order::{Order, key_of};
use crate::placement::{self, Detail, Placement};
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
    order: Order,
    sorted: Vec<Placement>,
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

    /// Shows only the parts inside `area`, in design units, of all that `fill` adds. Calls can be nested.
    /// It takes no extra draw call, and the sprites keep their layers.
    pub fn scissored<T>(&mut self, area: Rect, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.len();
        let outcome = fill(self);
        placement::scissor(self, start, area);
        outcome
    }

    /// Orders all that `fill` adds by the y of each pivot, so that in a layer, what is lower on the screen
    /// covers what is higher. Sprites at the same y keep their order.
    pub fn y_sorted<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.len();
        let outcome = fill(self);
        let added = self.placements.get(start..).unwrap_or_default();
        self.sorted.clear();
        self.sorted.extend(
            self.order
                .of(added.iter().map(|sprite| key_of(sprite.position.y)))
                .map(|position| added[position]),
        );
        if start == 0 {
            std::mem::swap(&mut self.placements, &mut self.sorted);
        } else {
            self.placements.truncate(start);
            self.placements.append(&mut self.sorted);
        }
        outcome
    }

    /// Removes all the sprites.
    pub fn clear(&mut self) {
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
