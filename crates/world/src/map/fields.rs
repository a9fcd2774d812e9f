//! The private fields of maps, for packs to store and for readers to fill.

use glam::{Affine2, IVec2, Vec2};
use spritekiln_core::{Clip, Library, Sampling, SpriteId};

pub use super::layout::LayoutShape;
use super::{Cell, Direction, Layout, Level, Neighbor, Project, Tile, TileId, TileMap};

/// All that a [`Layout`] holds.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the layout's own fields have the docs")]
pub struct LayoutFields {
    pub size: Vec2,
    pub shape: LayoutShape,
    pub grid_transform: Affine2,
    pub order: IVec2,
}

impl LayoutFields {
    /// The fields of a layout.
    pub fn of(layout: &Layout) -> Self {
        let Layout { size, shape, grid_transform, order } = *layout;
        Self { size, shape, grid_transform, order }
    }

    /// Returns `None` unless the layout's own functions could have made it.
    pub fn into_layout(self) -> Option<Layout> {
        let Self { size, shape, grid_transform, order } = self;
        let plain = match shape {
            LayoutShape::Box => Layout::orthogonal(size),
            LayoutShape::Diamond => Layout::isometric(size),
            LayoutShape::Hexagon { stagger, side } => Layout::hexagonal(size, side, stagger),
        };
        // A move and a skew leave the steps along the axes alone.
        let steps = |transform: Affine2| [transform.x_axis.x, transform.y_axis.y];
        let is_valid = (plain.size, plain.shape) == (size, shape)
            && steps(plain.grid_transform) == steps(grid_transform)
            && grid_transform.is_finite()
            && order.to_array().iter().all(|direction| matches!(direction, -1 | 1));
        is_valid.then_some(Layout { size, shape, grid_transform, order })
    }
}

/// What a pack reads from a [`TileMap`].
pub trait MapExt {
    /// The kinds of tile, in the order of their ids.
    fn tiles(&self) -> &[Tile];
}

#[doc(hidden)]
impl MapExt for TileMap {
    fn tiles(&self) -> &[Tile] {
        &self.tiles
    }
}

/// What a pack stores of a [`Tile`], besides its public fields.
pub trait TileExt {
    /// A tile that takes only its size from its sprite.
    fn bare(library: &Library, sprite: SpriteId, sampling: Sampling) -> Self;

    /// Its art, or the first frame of that.
    fn first_sprite(&self) -> SpriteId;

    /// Its clip, if it is animated.
    fn clip(&self) -> Option<&Clip>;

    /// The sampling that it is drawn with.
    fn sampling(&self) -> Sampling;
}

#[doc(hidden)]
impl TileExt for Tile {
    fn bare(library: &Library, sprite: SpriteId, sampling: Sampling) -> Self {
        let mut tile = Self::without_marks(library, sprite);
        tile.sampling = sampling;
        tile
    }

    fn first_sprite(&self) -> SpriteId {
        self.frames[0].sprite
    }

    fn clip(&self) -> Option<&Clip> {
        self.animation_clip()
    }

    fn sampling(&self) -> Sampling {
        self.sampling
    }
}

/// A handle that a pack stores as a number.
pub trait NumberedExt: Sized {
    /// Its number.
    fn to_number(&self) -> u32;

    /// Returns `None` if no handle has this number.
    fn from_number(number: u32) -> Option<Self>;
}

#[doc(hidden)]
impl NumberedExt for TileId {
    fn to_number(&self) -> u32 {
        self.0
    }

    fn from_number(number: u32) -> Option<Self> {
        ((number as usize) < Cell::MAX_TILES).then_some(Self(number))
    }
}

#[doc(hidden)]
impl NumberedExt for Cell {
    fn to_number(&self) -> u32 {
        self.bits()
    }

    fn from_number(number: u32) -> Option<Self> {
        Self::from_bits(number)
    }
}

/// Makes a [`Project`] and what is in it.
pub trait ProjectExt {
    /// A project with no linked files.
    fn of(levels: Vec<Level>, tiles: Vec<Tile>) -> Self;

    /// A level with no names and no neighbours, at the origin of its world.
    fn level_of(map: TileMap) -> Level;

    /// The level at a position in the project, as another's neighbour.
    fn neighbor(level: usize, direction: Direction) -> Neighbor;
}

#[doc(hidden)]
impl ProjectExt for Project {
    fn of(levels: Vec<Level>, tiles: Vec<Tile>) -> Self {
        Self { levels, tiles, linked_files: Vec::new() }
    }

    fn level_of(map: TileMap) -> Level {
        Level {
            name: String::new(),
            iid: String::new(),
            world: String::new(),
            position: Vec2::ZERO,
            depth: 0,
            neighbors: Vec::new(),
            map,
        }
    }

    fn neighbor(level: usize, direction: Direction) -> Neighbor {
        Neighbor { level, direction }
    }
}
