//! The retained layer: its ids, its clock, and the calls that edit it.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::blocks::{Blocks, LayerSnapshot, OrderKey};
use super::sprite::Retain;
use crate::clip::playhead::Ticks;
use crate::internal::{Composite, Placement};
use crate::{Color, Draw, DrawList, Sprite, SpriteId};

/// A handle to a sprite in a [`RetainedLayer`]. Once the sprite is gone, it never stands for another.
///
/// ```
/// # use spritekiln_core::*;
/// let mut layer = RetainedLayer::new();
/// let id = layer.push(Sprite::rect(Rect::new([0.0, 0.0], [8.0, 8.0])));
/// assert!(layer.remove(id));
/// assert!(!layer.set_position(id, [20.0, 0.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RetainedId {
    slot: u32,
    serial: u64,
}

/// Sprites that are uploaded once, and then cost the CPU almost nothing in each frame.
///
/// Draw it as one [`Sprite`], whose transform and tint apply to all that it holds. It takes one place in the
/// list's order. Inside it, sprites are ordered by their own [layers](Sprite::layer) and then by when they were pushed.
/// An edit uploads only the sprites that it changes.
///
/// Sprites are culled in blocks of 256 that follow each other, so push those that lie together one after another.
/// A block costs as much as in a list if it has a text, a panel, a sprite with a texture of its own, art that is over
/// 1,000 pixels long on screen, or several blend modes other than normal and add.
///
/// ```
/// # use spritekiln_core::*;
/// # let (mut list, tuft) = (DrawList::new(), Library::new().insert("a", Drawing::default())?);
/// # let sway = Clip::from_sprites([tuft], 10.0)?;
/// let mut meadow = RetainedLayer::new();
/// let stone = meadow.push(Sprite::new(tuft).at([40.0, 8.0]));
/// for number in 0..1000 {
///     let start = f64::from(number) * 0.01;
///     meadow.push(Sprite::new(sway.playing(start, 1.0)).at([number as f32 * 4.0, 0.0]));
/// }
/// meadow.set(stone, Sprite::new(tuft).at([48.0, 8.0]));
///
/// // Each frame:
/// meadow.update(1.0 / 60.0);
/// list.push(Sprite::new(&meadow).at([0.0, 300.0]).layer(-1));
/// # assert_eq!(list.len(), 1001);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RetainedLayer {
    blocks: Arc<Blocks>,
    /// Tells a batch when to free its copy.
    _alive: Arc<()>,
    /// The key of the sprite that each slot stands for.
    slots: Vec<Option<OrderKey>>,
    free_slots: Vec<u32>,
    next_serial: u64,
    time: f64,
}

impl Default for RetainedLayer {
    fn default() -> Self {
        Self::new()
    }
}

impl RetainedLayer {
    /// An empty layer, at time 0.
    pub fn new() -> Self {
        // A random start keeps the ids of two layers apart, and the shift leaves room to count up.
        let next_serial = RandomState::new().hash_one(()) >> 2;
        let alive = Arc::new(());
        Self {
            blocks: Arc::new(Blocks::new(Arc::downgrade(&alive))),
            _alive: alive,
            slots: Vec::new(),
            free_slots: Vec::new(),
            next_serial,
            time: 0.0,
        }
    }

    /// Adds a [`Sprite`] of any kind, a text, or a [clip that plays](crate::Clip::playing), above the earlier ones
    /// of its layer.
    pub fn push(&mut self, sprite: impl Retain) -> RetainedId {
        let sprite = sprite.retained();
        let serial = self.next_serial;
        self.next_serial += 1;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(OrderKey { layer: sprite.placement.layer, serial });
        Arc::make_mut(&mut self.blocks).put(serial, sprite);
        RetainedId { slot, serial }
    }

    /// Replaces a sprite by another, which counts as pushed at the same time. Returns `false` if it is gone.
    pub fn set(&mut self, id: RetainedId, sprite: impl Retain) -> bool {
        let Some(key) = self.key(id) else { return false };
        let sprite = sprite.retained();
        let layer = sprite.placement.layer;
        let blocks = Arc::make_mut(&mut self.blocks);
        if layer != key.layer {
            blocks.remove(key);
            self.slots[id.slot as usize] = Some(OrderKey { layer, ..key });
        }
        blocks.put(key.serial, sprite);
        true
    }

    /// Moves the pivot of a sprite, and keeps all else. Returns `false` if it is gone.
    pub fn set_position(&mut self, id: RetainedId, position: impl Into<Vec2>) -> bool {
        self.edit(id, |placement| placement.position = position.into())
    }

    /// Gives a sprite another [tint](Sprite::tinted), and keeps all else. Returns `false` if it is gone.
    pub fn set_tint(&mut self, id: RetainedId, tint: Color) -> bool {
        self.edit(id, |placement| placement.tint = tint)
    }

    fn edit(&mut self, id: RetainedId, edit: impl FnOnce(&mut Placement)) -> bool {
        let Some(key) = self.key(id) else { return false };
        edit(Arc::make_mut(&mut self.blocks).placement_mut(key));
        true
    }

    /// Removes a sprite. Returns `false` if it is gone already.
    pub fn remove(&mut self, id: RetainedId) -> bool {
        let Some(key) = self.key(id) else { return false };
        Arc::make_mut(&mut self.blocks).remove(key);
        self.slots[id.slot as usize] = None;
        self.free_slots.push(id.slot);
        true
    }

    /// Removes all the sprites. The time stays.
    pub fn clear(&mut self) {
        Arc::make_mut(&mut self.blocks).blocks.clear();
        self.slots.clear();
        self.free_slots.clear();
    }

    /// Whether a sprite is in the layer.
    pub fn contains(&self, id: RetainedId) -> bool {
        self.key(id).is_some()
    }

    /// The number of sprites.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    /// Whether it holds no sprite.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The seconds on the clock that its clips play by.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Sets that clock, forwards or back. It stops two years from 0 either way, so count from the start of the game.
    /// A time that is not finite changes nothing.
    pub fn set_time(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.time = seconds;
        }
    }

    /// Moves that clock on.
    pub fn update(&mut self, seconds: f32) {
        self.set_time(self.time + f64::from(seconds));
    }

    fn key(&self, id: RetainedId) -> Option<OrderKey> {
        self.slots.get(id.slot as usize)?.filter(|key| key.serial == id.serial)
    }

    pub(crate) fn snapshot(&self, positions: Range<usize>) -> LayerSnapshot {
        let [start, end] = [positions.start, positions.end].map(|end| u32::try_from(end).unwrap_or(u32::MAX));
        LayerSnapshot {
            blocks: self.blocks.clone(),
            time: Ticks::from_seconds(self.time),
            positions: start..end,
        }
    }
}

impl<S: Retain> Extend<S> for RetainedLayer {
    fn extend<I: IntoIterator<Item = S>>(&mut self, sprites: I) {
        for sprite in sprites {
            self.push(sprite);
        }
    }
}

impl<S: Retain> FromIterator<S> for RetainedLayer {
    fn from_iter<I: IntoIterator<Item = S>>(sprites: I) -> Self {
        let mut layer = Self::new();
        layer.extend(sprites);
        layer
    }
}

impl Draw for Sprite<&RetainedLayer> {
    fn draw(self, list: &mut DrawList) {
        let layer = *self.art();
        let all = Composite::Layer(layer.snapshot(0..usize::MAX));
        list.push_composite(self.placement_of(SpriteId::NONE), all, layer.len());
    }
}

impl Draw for &RetainedLayer {
    fn draw(self, list: &mut DrawList) {
        list.push(Sprite::new(self));
    }
}

#[cfg(test)]
mod tests {
    use super::super::blocks::BLOCK_SPRITES;
    use super::super::sprite::Content;
    use super::*;

    fn sprite(mark: u32, layer: i32) -> Sprite {
        Sprite::new(SpriteId::NONE).at([mark as f32, 0.0]).layer(layer)
    }

    fn marks(layer: &RetainedLayer) -> Vec<u32> {
        let sprites = layer.blocks.blocks.iter().flat_map(|block| &block.sprites);
        let live = sprites.filter(|sprite| sprite.content != Content::Vacant);
        live.map(|sprite| sprite.placement.position.x as u32).collect()
    }

    #[test]
    fn any_edits_leave_the_order_of_a_stable_sort_in_few_blocks() {
        for (seed, layers) in [(1, 1), (2, 3), (3, 500)] {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut layer = RetainedLayer::new();
            let mut expected: Vec<(RetainedId, u32, i32)> = Vec::new();
            for mark in 0..30_000 {
                let depth = random.i32(0..layers);
                let chosen = random.usize(..expected.len().max(1));
                let pushes = if mark / 7500 % 2 == 0 { 7 } else { 2 };
                match random.u8(..10) {
                    roll if roll < pushes || expected.is_empty() => {
                        expected.push((layer.push(sprite(mark, depth)), mark, depth));
                    }
                    8.. => {
                        expected[chosen] = (expected[chosen].0, mark, depth);
                        assert!(layer.set(expected[chosen].0, sprite(mark, depth)));
                    }
                    _ => {
                        let (id, ..) = expected.remove(chosen);
                        assert!(layer.remove(id) && !layer.remove(id) && !layer.set(id, sprite(0, 0)));
                    }
                }
                if mark % 500 == 0 {
                    let mut sorted = expected.clone();
                    sorted.sort_by_key(|(.., depth)| *depth);
                    assert!(sorted.iter().map(|(_, mark, _)| *mark).eq(marks(&layer)));
                    assert_eq!(layer.len(), expected.len());
                    let blocks = &layer.blocks.blocks;
                    assert!(blocks.iter().all(|block| (1..=BLOCK_SPRITES).contains(&block.sprites.len())));
                    assert!(blocks.len() <= 4 + expected.len() * 6 / BLOCK_SPRITES, "{}", blocks.len());
                }
            }
        }
    }

    #[test]
    fn pushes_that_always_land_at_one_place_still_fill_their_blocks() {
        for below in [1, 128, 255] {
            let mut layer = RetainedLayer::from_iter((0..below).map(|_| sprite(0, i32::MIN)));
            layer.extend((0..5000).map(|mark| sprite(mark, -(mark as i32))));
            assert!(layer.blocks.blocks.len() <= layer.len() * 5 / BLOCK_SPRITES, "{below}");
        }
    }

    #[test]
    fn an_edit_copies_one_block_and_leaves_a_snapshot_as_it_was() {
        let mut layer = RetainedLayer::new();
        let ids = Vec::from_iter((0..1000).map(|mark| layer.push(sprite(mark, 0))));
        let before = layer.clone();
        layer.set(ids[300], sprite(7, 0));
        let pairs = layer.blocks.blocks.iter().zip(&before.blocks.blocks);
        assert_eq!(Vec::from_iter(pairs.map(|(new, old)| Arc::ptr_eq(new, old))), [true, false, true, true]);
        assert_eq!((marks(&before)[300], marks(&layer)[300]), (300, 7));
        assert!(!RetainedLayer::from_iter([sprite(0, 0)]).contains(ids[0]));
    }
}
