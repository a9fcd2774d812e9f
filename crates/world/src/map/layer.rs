use glam::{IVec2, Vec2};
use spritekiln_core::{BlendMode, Color};

use super::cells::Cells;
use super::{Cell, MapObject, Properties};
use crate::Backdrop;

/// One layer of a [`TileMap`](super::TileMap): its image, then its cells, then its objects. A group has none of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct MapLayer {
    /// Its name.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// The position of an earlier layer. That one's visibility, tint, offset, parallax and draw layer apply on top.
    pub group: Option<usize>,
    /// Whether it is drawn.
    pub is_visible: bool,
    /// Its alpha is the layer's opacity.
    pub tint: Color,
    /// How it is mixed with what is under it.
    pub blend: BlendMode,
    /// Moves all that it holds.
    pub offset: Vec2,
    /// At 1 it moves with the world, and at 0 it stays with the camera.
    pub parallax: Vec2,
    /// The [layer](spritekiln_core::Sprite::layer) of its sprites. Raise it to cover the actors.
    pub draw_layer: i32,
    /// The picture of an image layer.
    pub image: Option<Backdrop>,
    /// In the order that they are drawn.
    pub objects: Vec<MapObject>,
    /// The game's own data.
    pub properties: Properties,
    pub(super) cells: Cells,
    /// Whether a cell has ever held an animated tile. Composing it for each frame would cost more than it saves.
    pub(super) is_animated: bool,
}

/// How a layer is drawn, with its groups taken into account.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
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
        self.cells.within([IVec2::MIN, IVec2::MAX])
    }

    /// The memory of its cells: 4 bytes each, in the chunks of 32 x 32 that hold any tile.
    pub fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    pub(super) fn look(&self, group: Option<Look>) -> Look {
        let Self { is_visible, tint, offset, parallax, draw_layer, .. } = *self;
        let Some(group) = group else { return Look { is_visible, tint, offset, parallax, draw_layer } };
        Look {
            is_visible: is_visible && group.is_visible,
            tint: multiplied(tint, group.tint),
            offset: offset + group.offset,
            parallax: parallax * group.parallax,
            draw_layer: draw_layer.saturating_add(group.draw_layer),
        }
    }
}

pub(super) fn multiplied(one: Color, other: Color) -> Color {
    let (one, other) = (one.to_array().map(u32::from), other.to_array().map(u32::from));
    Color::from(std::array::from_fn(|channel| ((one[channel] * other[channel] + 127) / 255) as u8))
}
