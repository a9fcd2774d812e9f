use glam::{Affine2, Mat2, Vec2};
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
    /// For [`TileMap::tile_named`](super::TileMap::tile_named). In a Tiled map it is `tileset/number`.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// The size that it is drawn at.
    pub size: Vec2,
    /// Moves it from its cell.
    pub offset: Vec2,
    /// Its collision shapes, from its top left.
    pub shapes: Vec<MapObject>,
    /// The game's own data.
    pub properties: Properties,
    /// Each picture with its bounds.
    frames: Vec<(SpriteId, Rect)>,
    pub(super) sampling: Sampling,
    pub(super) animation: Option<(Clip, ClipPlayer)>,
    pub(super) frame: usize,
}

impl Tile {
    /// A bitmap or a vector sprite, at its own size and with its own name and hit shapes.
    pub fn new(library: &Library, sprite: SpriteId) -> Self {
        let asset = library.get(sprite);
        let bounds = asset.map_or(Rect::new(Vec2::ZERO, Vec2::ONE), |asset| asset.bounds());
        let shapes = asset.into_iter().flat_map(|asset| asset.hit_shapes()).map(|(name, shape)| MapObject {
            name: name.to_owned(),
            shape: ObjectShape::Area(shape.transformed(Affine2::from_translation(-bounds.min))),
            ..MapObject::default()
        });
        Self {
            name: library.name(sprite).unwrap_or_default().to_owned(),
            class: String::new(),
            size: bounds.size(),
            offset: Vec2::ZERO,
            shapes: shapes.collect(),
            properties: Properties::default(),
            frames: vec![(sprite, bounds)],
            sampling: asset.map(|asset| asset.sampling()).unwrap_or_default(),
            animation: None,
            frame: 0,
        }
    }

    /// Shows a clip in place of its art, with each frame stretched to its size.
    pub fn animated(mut self, library: &Library, clip: &Clip) -> Self {
        self.frames =
            clip.frames().iter().flat_map(|frame| Self::new(library, frame.sprite).frames).collect();
        (self.frame, self.animation) =
            (ClipPlayer::new().frame(clip), Some((clip.clone(), ClipPlayer::new())));
        self
    }

    /// The art that it shows now.
    pub fn sprite(&self) -> SpriteId {
        self.frames[self.frame].0
    }

    pub(super) fn art_bounds(&self) -> Rect {
        self.frames[self.frame].1
    }

    pub(super) fn areas(&self) -> impl Iterator<Item = &HitShape> {
        self.shapes.iter().filter_map(MapObject::area)
    }
}

/// What a cell holds: a tile, and how it is flipped. It is 4 bytes.
///
/// As in Tiled, the diagonal flip comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Cell(std::num::NonZeroU32);

impl Cell {
    pub(super) const MOST_TILES: usize = (1 << 28) - 1;

    /// The tile as it is.
    pub fn new(tile: TileId) -> Self {
        Self(std::num::NonZeroU32::MIN.saturating_add(tile.0))
    }

    /// The tile.
    pub fn tile(self) -> TileId {
        TileId((self.0.get() & Self::MOST_TILES as u32) - 1)
    }

    /// Mirrors it left to right if `flip` is true.
    pub fn flipped_x(self, flip: bool) -> Self {
        self.toggled(31, flip)
    }

    /// Mirrors it top to bottom if `flip` is true.
    pub fn flipped_y(self, flip: bool) -> Self {
        self.toggled(30, flip)
    }

    /// Swaps its x and y if `flip` is true. On a hexagonal map, this turns it by 60 degrees.
    pub fn flipped_diagonally(self, flip: bool) -> Self {
        self.toggled(29, flip)
    }

    /// Turns it by 120 degrees if `turn` is true. Only a hexagonal map heeds it.
    pub fn turned_120(self, turn: bool) -> Self {
        self.toggled(28, turn)
    }

    fn toggled(self, bit: u32, is_on: bool) -> Self {
        (self.0.get() ^ u32::from(is_on) << bit).try_into().map_or(self, Self)
    }

    /// Its flips and turns, and whether they swap its width and height.
    pub(super) fn orientation(self, is_hexagonal: bool) -> (Mat2, bool) {
        let [turn, diagonal, y, x] = [28, 29, 30, 31].map(|bit| self.0.get() >> bit & 1);
        let flips = Mat2::from_diagonal(1.0 - 2.0 * Vec2::new(x as f32, y as f32));
        match (is_hexagonal, diagonal, turn) {
            (true, 0, 0) | (false, 0, _) => (flips, false),
            (true, ..) => {
                (Mat2::from_angle(((diagonal + 2 * turn) as f32 * 60.0).to_radians()) * flips, false)
            }
            (false, ..) => (flips * Mat2::from_cols(Vec2::Y, Vec2::X), true),
        }
    }
}

impl From<TileId> for Cell {
    fn from(tile: TileId) -> Self {
        Self::new(tile)
    }
}

impl From<TileId> for Option<Cell> {
    fn from(tile: TileId) -> Self {
        Some(Cell::new(tile))
    }
}
