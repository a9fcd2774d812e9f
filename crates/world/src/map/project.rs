//! A project and its levels, as a game holds them.

use std::path::PathBuf;

use glam::Vec2;
use spritekiln_core::Result;
use spritekiln_core::internal::unknown_name;

use super::{MapObject, Tile, TileMap};

/// All the levels of an LDtk project.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_world::map::*;
/// fn caves(project: &mut Project) -> Result<&mut TileMap> {
///     let index = project.level_named("Caves")?;
///     Ok(&mut project.levels[index].map)
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The levels, world by world, in the editor's order.
    pub levels: Vec<Level>,
    /// The tiles of all the tilesets. A level's map has only those that the level uses.
    pub tiles: Vec<Tile>,
    /// The other files on a disk that were read or looked for, such as level files and images, for a tool to watch.
    pub linked_files: Vec<PathBuf>,
}

/// One level of a [`Project`].
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_world::map::*;
/// fn area_in_world(level: &Level) -> Rect {
///     level.map.bounds.translated(level.position)
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its identifier.
    pub name: String,
    /// Its instance identifier, which stays the same as the project is edited.
    pub iid: String,
    /// The identifier of its world. It is empty unless the project has LDtk's multi-worlds turned on.
    pub world: String,
    /// Where its top left lies in its world. In a linear layout, the levels lie edge to edge.
    pub position: Vec2,
    /// Its floor in its world. A greater one lies above.
    pub depth: i32,
    /// The levels that it touches, in a free or a GridVania layout.
    pub neighbors: Vec<Neighbor>,
    /// Its layers, with its top left at (0, 0). Its fields are the map's properties.
    pub map: TileMap,
}

/// A level that touches another.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_world::map::*;
/// fn exits<'a>(project: &'a Project, level: &Level) -> Vec<&'a str> {
///     level.neighbors.iter().map(|neighbor| project.levels[neighbor.level].name.as_str()).collect()
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbor {
    /// Its position in [`Project::levels`].
    pub level: usize,
    /// Where it lies.
    pub direction: Direction,
}

/// Where a [`Neighbor`] lies. North is up on the screen.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_world::map::*;
/// fn has_cellar(level: &Level) -> bool {
///     level.neighbors.iter().any(|neighbor| neighbor.direction == Direction::Below)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Along the top edge.
    North,
    /// At the top right corner.
    NorthEast,
    /// Along the right edge.
    East,
    /// At the bottom right corner.
    SouthEast,
    /// Along the bottom edge.
    South,
    /// At the bottom left corner.
    SouthWest,
    /// Along the left edge.
    West,
    /// At the top left corner.
    NorthWest,
    /// At a greater [depth](Level::depth).
    Above,
    /// At a lesser depth.
    Below,
    /// Over the same area, at the same depth.
    Overlapping,
}

impl Project {
    /// The position of the first level with this name. Where worlds use the same names, `World/Level` tells them apart.
    ///
    /// # Errors
    /// There is none. The error suggests the closest names.
    pub fn level_named(&self, name: &str) -> Result<usize> {
        let is_named = |level: &Level| match name.split_once('/') {
            Some((world, name)) => level.world == world && level.name == name,
            None => level.name == name,
        };
        let names = self.levels.iter().map(|level| level.name.as_str());
        self.levels.iter().position(is_named).ok_or_else(|| unknown_name(name, names))
    }

    /// The tile called `tileset/number`, to [add](TileMap::add_tile) to a level that does not use it yet.
    ///
    /// # Errors
    /// There is none. The error suggests the closest names.
    pub fn tile_named(&self, name: &str) -> Result<&Tile> {
        let names = self.tiles.iter().map(|tile| tile.name.as_str());
        self.tiles.iter().find(|tile| tile.name == name).ok_or_else(|| unknown_name(name, names))
    }

    /// The entity that a [`Property::Object`](super::Property::Object) refers to, with the
    /// position of its level.
    pub fn object(&self, id: u32) -> Option<(usize, &MapObject)> {
        self.levels.iter().enumerate().find_map(|(position, level)| {
            let object = level.map.objects().find(|object| object.id == id)?;
            Some((position, object))
        })
    }
}
