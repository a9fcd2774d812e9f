//! The kinds of tile that a map can hold.

use glam::{Affine2, Vec2};
use spritekiln_core::{Clip, ClipPlayer, HitShape, Library, Rect, Sampling, SpriteId};

use super::{MapObject, ObjectShape, Properties};

/// A handle to a [`Tile`] of a [`TileMap`](super::TileMap).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(pub(super) u32);

/// One kind of tile. Its bottom left corner goes on that of its cell, so a larger one reaches up and right.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Tile {
    /// Its name for [`TileMap::tile_named`](super::TileMap::tile_named). In a Tiled map it is `tileset/number`.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// The size that it is drawn at.
    pub size: Vec2,
    /// How far it is moved from its cell.
    pub offset: Vec2,
    /// Its collision shapes, from its top left.
    pub shapes: Vec<MapObject>,
    /// The game's own data.
    pub properties: Properties,
    /// The art of each frame of its clip. A still tile has one frame.
    frames: Vec<TileFrame>,
    pub(super) sampling: Sampling,
    animation: Option<TileAnimation>,
    /// The index of the frame that it shows now.
    frame: usize,
}

#[derive(Clone, Copy, Debug)]
struct TileFrame {
    sprite: SpriteId,
    bounds: Rect,
}

impl TileFrame {
    fn new(library: &Library, sprite: SpriteId) -> Self {
        let bounds = library.get(sprite).map_or(Rect::new(Vec2::ZERO, Vec2::ONE), |asset| asset.bounds());
        Self { sprite, bounds }
    }
}

#[derive(Clone, Debug)]
struct TileAnimation {
    clip: Clip,
    player: ClipPlayer,
}

impl Tile {
    /// A bitmap or a vector sprite, at its own size and with its own name and hit shapes.
    pub fn new(library: &Library, sprite: SpriteId) -> Self {
        let asset = library.get(sprite);
        let frame = TileFrame::new(library, sprite);
        let from_top_left = Affine2::from_translation(-frame.bounds.min);
        let shapes = asset.into_iter().flat_map(|asset| asset.hit_shapes()).map(|(name, shape)| MapObject {
            name: name.to_owned(),
            shape: ObjectShape::Area(shape.transformed(from_top_left)),
            ..MapObject::default()
        });
        Self {
            name: library.name(sprite).unwrap_or_default().to_owned(),
            class: String::new(),
            size: frame.bounds.size(),
            offset: Vec2::ZERO,
            shapes: shapes.collect(),
            properties: Properties::default(),
            frames: vec![frame],
            sampling: asset.map(|asset| asset.sampling()).unwrap_or_default(),
            animation: None,
            frame: 0,
        }
    }

    /// Shows a clip in place of its art, with each frame stretched to its size.
    pub fn animated(mut self, library: &Library, clip: &Clip) -> Self {
        let player = ClipPlayer::new();
        self.frames = clip.frames().iter().map(|frame| TileFrame::new(library, frame.sprite)).collect();
        self.frame = player.frame(clip);
        self.animation = Some(TileAnimation { clip: clip.clone(), player });
        self
    }

    /// The art that it shows now.
    pub fn sprite(&self) -> SpriteId {
        self.frames[self.frame].sprite
    }

    pub(super) fn art_bounds(&self) -> Rect {
        self.frames[self.frame].bounds
    }

    pub(super) fn is_animated(&self) -> bool {
        self.animation.is_some()
    }

    /// Advances the tile's clip, if it has one. A tile reports no events.
    pub(super) fn advance(&mut self, seconds: f32) {
        if let Some(TileAnimation { clip, player }) = &mut self.animation {
            _ = player.advance(clip, seconds);
            self.frame = player.frame(clip);
        }
    }

    /// The collision shapes that have an inside, which points and lines do not.
    pub(super) fn areas(&self) -> impl Iterator<Item = &HitShape> {
        self.shapes.iter().filter_map(MapObject::area)
    }
}
