//! One layer of a map, and what it takes from its groups.

use glam::{IVec2, Vec2};
use spritekiln_core::internal::multiply_tints;
use spritekiln_core::{BlendMode, Color};

use super::cells::{CellRange, Cells};
use super::{Cell, Layout, MapObject, Properties};
use crate::Backdrop;

/// One layer of a [`TileMap`](super::TileMap): its image, then its cells, then its objects.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct MapLayer {
    /// Its name.
    pub name: String,
    /// Its class in Tiled, or its type in LDtk.
    pub class: String,
    /// The position of the earlier layer that is its group. The group's visibility, tint, offset, parallax and
    /// draw layer apply on top of its own.
    pub group: Option<usize>,
    /// How its cells lie, if that is not as the map's do.
    pub layout: Option<Layout>,
    /// Whether it is drawn.
    pub is_visible: bool,
    /// Its tint, whose alpha is the layer's opacity.
    pub tint: Color,
    /// How it is mixed with what is under it.
    pub blend: BlendMode,
    /// How far all that it holds is moved.
    pub offset: Vec2,
    /// The parallax along each axis. At 1 it moves with the world, and at 0 it stays with the camera.
    pub parallax: Vec2,
    /// The [layer](spritekiln_core::Sprite::layer) of its sprites. Raise it to cover the actors.
    pub draw_layer: i32,
    /// The image of an image layer.
    pub image: Option<Backdrop>,
    /// Its objects, in the order that they are drawn.
    pub objects: Vec<MapObject>,
    /// The game's own data.
    pub properties: Properties,
    pub(super) cells: Cells,
    /// Whether a cell has ever held an animated tile. Such a layer is not cached, since composing it again
    /// for each frame of the animation would cost more than it saves.
    pub(super) is_animated: bool,
}

/// How a layer is drawn, with its groups taken into account.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ResolvedLayer {
    pub is_visible: bool,
    pub tint: Color,
    pub offset: Vec2,
    pub parallax: Vec2,
    pub draw_layer: i32,
}

impl MapLayer {
    /// An empty, visible layer.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            group: None,
            layout: None,
            is_visible: true,
            tint: Color::WHITE,
            blend: BlendMode::Normal,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            draw_layer: 0,
            image: None,
            objects: Vec::new(),
            properties: Properties::default(),
            cells: Cells::default(),
            is_animated: false,
        }
    }

    /// What a cell holds.
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<Cell> {
        self.cells.get(cell.into())
    }

    /// Every cell that holds a tile, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.cells.within(CellRange::ALL)
    }

    /// The memory of its cells: 4 bytes each, in the chunks of 32 x 32 that hold any tile.
    pub fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    /// Combines the layer's settings with those of its group, which has been resolved already.
    pub(super) fn resolve(&self, group: Option<ResolvedLayer>) -> ResolvedLayer {
        let Self { is_visible, tint, offset, parallax, draw_layer, .. } = *self;
        let Some(group) = group else {
            return ResolvedLayer { is_visible, tint, offset, parallax, draw_layer };
        };
        ResolvedLayer {
            is_visible: is_visible && group.is_visible,
            tint: multiply_tints(tint, group.tint),
            offset: offset + group.offset,
            parallax: parallax * group.parallax,
            draw_layer: draw_layer.saturating_add(group.draw_layer),
        }
    }
}
