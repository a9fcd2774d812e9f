//! Tile maps of any size, with bitmap or vector tiles.

mod cache;
mod cell;
pub(crate) mod cells;
mod collisions;
mod drawing;
pub(crate) mod fields;
mod layer;
mod layout;
mod object;
mod project;
mod retained;
mod tile;

use std::path::PathBuf;

use glam::{Affine2, IVec2, UVec2, Vec2, Vec2Swizzles};
use spritekiln_core::internal::unknown_name;
use spritekiln_core::{Color, Rect, Result};

use self::cache::Cache;
pub use self::cell::Cell;
pub use self::cells::CHUNK_SIDE;
use self::cells::CellRange;
use self::drawing::VisibleCell;
pub use self::layer::MapLayer;
use self::layer::ResolvedLayer;
pub use self::layout::{Layout, Stagger};
pub use self::object::{MapObject, ObjectShape, Properties, Property};
pub use self::project::{Direction, Level, Neighbor, Project};
use self::retained::RetainedCells;
pub use self::tile::{Tile, TileId};
use crate::area_cache::AreaCache;
use crate::quantize::quantized;

/// A tile's size is rounded to whole cells if it is within this fraction of a cell of them.
const SIZE_TOLERANCE: f32 = 0.01;

/// Layers of tiles, objects and images. It has no edges, and coordinates can be negative.
///
/// Layers are known by their positions, from the bottom one at 0. A position with no layer holds nothing.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_world::map::*;
/// # let (mut library, mut list, camera) = (Library::new(), DrawList::new(), Camera::with_scale(1.0, [9, 9]));
/// # let grass = library.insert("grass", Asset::blank([32.0, 32.0]))?;
/// let mut map = TileMap::new(Layout::orthogonal([32.0, 32.0]));
/// let (grass, ground) = (map.add_tile(Tile::new(&library, grass)), map.add_layer(MapLayer::new("ground")));
/// map.fill(ground, [-50, 0], [100, 10], |_| grass.into());
/// assert_eq!(map.touching(ground, Rect::new([-5.0, -5.0], [10.0, 10.0])).count(), 2);
///
/// // Each frame:
/// map.update(1.0 / 60.0);
/// map.draw(&mut list, &camera);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    /// The area that the map was made to fill, for a camera's bounds. Tiles may lie outside it.
    pub bounds: Rect,
    /// The colour that the designer chose to go behind it. The map does not draw it.
    pub background: Option<Color>,
    /// While the camera looks at this point, parallax moves no layer.
    pub parallax_origin: Vec2,
    /// The game's own data.
    pub properties: Properties,
    /// The other files on a disk that were read or looked for, such as tilesets and images, for a tool to watch.
    pub linked_files: Vec<PathBuf>,
    layout: Layout,
    tiles: Vec<Tile>,
    /// The indices of the tiles that have a clip.
    animated_tiles: Vec<usize>,
    /// The seconds that they have played for.
    time: f64,
    /// A box that holds any of the tiles, measured from the top left of its cell's box.
    tile_bounds: Rect,
    layers: Vec<MapLayer>,
    /// There is no cache while caching is off.
    cache: Option<Cache>,
    /// For each layer: the cells around the last views, if they were not drawn from that cache.
    retained: Vec<AreaCache<RetainedCells>>,
    /// The pixels to a design unit of the last draw.
    last_scale: f32,
    /// Each layer with its groups applied, as of the last draw.
    looks: Vec<ResolvedLayer>,
    /// A buffer for drawing, which is kept for its memory.
    visible_cells: Vec<VisibleCell>,
}

impl TileMap {
    /// A map with no tiles and no layers.
    pub fn new(layout: Layout) -> Self {
        Self {
            bounds: Rect::default(),
            background: None,
            parallax_origin: Vec2::ZERO,
            properties: Properties::default(),
            linked_files: Vec::new(),
            layout,
            tiles: Vec::new(),
            animated_tiles: Vec::new(),
            time: 0.0,
            tile_bounds: Rect::new(Vec2::ZERO, layout.cell_size()),
            layers: Vec::new(),
            cache: Some(Cache::default()),
            retained: Vec::new(),
            last_scale: 0.0,
            looks: Vec::new(),
            visible_cells: Vec::new(),
        }
    }

    /// How its cells lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How the cells of a layer lie: by [its own layout](MapLayer::layout), or else by the map's.
    pub fn layer_layout(&self, layer: usize) -> &Layout {
        self.layers.get(layer).and_then(|layer| layer.layout.as_ref()).unwrap_or(&self.layout)
    }

    /// Moves all its layers, its bounds and its parallax origin, for example to put a level in its place in a world.
    pub fn move_by(&mut self, offset: impl Into<Vec2>) {
        let offset = offset.into();
        self.bounds = self.bounds.translated(offset);
        self.parallax_origin += offset;
        for (position, layer) in self.layers_mut().iter_mut().enumerate() {
            let is_in_group = layer.group.is_some_and(|group| group < position);
            if !is_in_group {
                layer.offset += offset;
            }
        }
    }

    /// Adds a kind of tile. Art is never exact, so a size that is off a whole number of cells by less than
    /// 1% of a cell is rounded to that number.
    pub fn add_tile(&mut self, mut tile: Tile) -> TileId {
        let cell_size = self.layout.cell_size();
        let whole_cells = (tile.size / cell_size).round().max(Vec2::ONE) * cell_size;
        let is_nearly_whole = (tile.size - whole_cells).abs().cmplt(cell_size * SIZE_TOLERANCE);
        tile.size = quantized(Vec2::select(is_nearly_whole, whole_cells, tile.size));
        tile.offset = quantized(tile.offset);
        self.tile_bounds = self.tile_bounds.union(self.bounds_in_any_orientation(&tile));

        // A cell can name a tile of another map, which this one may now come to have.
        self.retained.clear();
        tile.start_at(self.time);
        let index = self.tiles.len();
        if tile.is_animated() {
            self.animated_tiles.push(index);
        }
        self.tiles.push(tile);
        TileId(index.min(Cell::MAX_TILES - 1) as u32)
    }

    /// A box that holds a tile however it is flipped or turned, measured from the top left of its cell's box.
    fn bounds_in_any_orientation(&self, tile: &Tile) -> Rect {
        let bottom_left = Vec2::Y * self.layout.cell_size() + tile.offset;
        let side = tile.size.max_element();
        let room_to_turn = if self.layout.is_hexagonal() { tile.size.length() / 2.0 } else { 0.0 };
        Rect::new(bottom_left - Vec2::Y * side, [side; 2]).expanded([room_to_turn; 2])
    }

    /// A box that holds any of the tiles, measured from the top left of a cell's box in this layout.
    fn tile_bounds_in(&self, layout: &Layout) -> Rect {
        // Tiles stand on the bottom of their cells.
        let bounds = self.tile_bounds.translated(Vec2::Y * (layout.cell_size() - self.layout.cell_size()));
        let lacks_room_to_turn = layout.is_hexagonal() && !self.layout.is_hexagonal();
        if lacks_room_to_turn { bounds.expanded(bounds.size()) } else { bounds }
    }

    /// A kind of tile.
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.tiles.get(id.0 as usize)
    }

    /// Says whether a kind of tile [blocks](Self::blocks) bodies and casts shadows. Ladders and water do not.
    pub fn set_solid(&mut self, id: TileId, is_solid: bool) {
        if let Some(tile) = self.tiles.get_mut(id.0 as usize) {
            tile.is_solid = is_solid;
        }
    }

    /// The first kind of tile with this name, or else with this class.
    ///
    /// # Errors
    /// There is none. The error suggests the closest names.
    pub fn tile_named(&self, name: &str) -> Result<TileId> {
        let by_name = self.tiles.iter().position(|tile| tile.name == name);
        match by_name.or_else(|| self.tiles.iter().position(|tile| tile.class == name)) {
            Some(index) => Ok(TileId(index as u32)),
            None => Err(unknown_name(name, self.tiles.iter().flat_map(|tile| [&*tile.name, &tile.class]))),
        }
    }

    /// Adds a layer on top, and gives its position.
    pub fn add_layer(&mut self, layer: MapLayer) -> usize {
        self.layers.push(layer);
        self.forget(None);
        self.layers.len() - 1
    }

    /// The layers, from the bottom up. A group comes before those in it.
    pub fn layers(&self) -> &[MapLayer] {
        &self.layers
    }

    /// The layers, to change. A [cached](Self::set_cached) map is composed again.
    pub fn layers_mut(&mut self) -> &mut [MapLayer] {
        self.forget(None);
        self.retained.clear();
        &mut self.layers
    }

    /// The position of the first layer with this name.
    ///
    /// # Errors
    /// There is none. The error suggests the closest names.
    pub fn layer_named(&self, name: &str) -> Result<usize> {
        let names = || self.layers.iter().map(|layer| layer.name.as_str());
        names().position(|other| other == name).ok_or_else(|| unknown_name(name, names()))
    }

    /// The objects of all the layers.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// What a cell holds.
    pub fn get(&self, layer: usize, cell: impl Into<IVec2>) -> Option<Cell> {
        self.layers.get(layer)?.get(cell)
    }

    /// Puts a [`TileId`], a [`Cell`] or `None` in a cell.
    pub fn set(&mut self, layer: usize, cell: impl Into<IVec2>, content: impl Into<Option<Cell>>) {
        let content = content.into();
        self.fill(layer, cell, UVec2::ONE, |_| content);
    }

    /// Sets each cell of a block to what `content` gives for its coordinates.
    pub fn fill(
        &mut self,
        layer: usize,
        first: impl Into<IVec2>,
        size: impl Into<UVec2>,
        mut content: impl FnMut(IVec2) -> Option<Cell>,
    ) {
        let first = first.into();
        let size = size.into();
        let Some(target) = self.layers.get_mut(layer) else { return };
        if size.min_element() == 0 {
            return;
        }
        let range = CellRange { first, last: first.saturating_add_unsigned(size - 1) };
        let was_empty = target.cells.is_empty();
        let was_animated = target.is_animated;
        target.cells.fill(range, |cell| {
            let held = content(cell)?;
            if self.tiles.get(held.tile().0 as usize).is_some_and(Tile::is_animated) {
                target.is_animated = true;
            }
            Some(held)
        });

        // Whether a layer is empty or animated decides which layers are cached together.
        if target.cells.is_empty() == was_empty && target.is_animated == was_animated {
            self.forget(Some(self.area_drawn_by(layer, range)));
        } else {
            self.forget(None);
        }
        self.forget_retained(layer, self.area_drawn_by(layer, range).translated(-self.offset(layer)));
    }

    /// A box that holds all that the tiles in a block of a layer can draw.
    fn area_drawn_by(&self, layer: usize, range: CellRange) -> Rect {
        let CellRange { first, last } = range;
        let corner_cells = [first, last, first.with_x(last.x), first.with_y(last.y)];
        let layout = self.layer_layout(layer);
        let corners = corner_cells.map(|cell| layout.cell_area(cell).min);
        // A stagger moves the cells between the corners by up to half a cell.
        let area = Rect::around(corners).expanded(layout.cell_size() / 2.0).translated(self.offset(layer));
        let tile_bounds = self.tile_bounds_in(layout);
        Rect { min: area.min + tile_bounds.min, max: area.max + tile_bounds.max }
    }

    /// Advances the animated tiles, and the images that scroll by themselves.
    pub fn update(&mut self, seconds: f32) {
        if seconds > 0.0 && seconds.is_finite() {
            self.time += f64::from(seconds);
        }
        for &index in &self.animated_tiles {
            self.tiles[index].set_time(self.time);
        }
        for layer in &mut self.layers {
            if let Some(image) = &mut layer.image {
                image.update(seconds);
            }
        }
    }

    /// How far a layer is moved by its own offset and those of its groups.
    pub fn offset(&self, layer: usize) -> Vec2 {
        let mut offset = Vec2::ZERO;
        let mut position = layer;
        while let Some(layer) = self.layers.get(position) {
            offset += layer.offset;
            match layer.group {
                // Only an earlier layer counts as a group, so the chain cannot loop.
                Some(group) if group < position => position = group,
                _ => break,
            }
        }
        offset
    }
}

/// The transform from a tile's own space, which is centred on the tile, to its layer.
fn tile_pose(layout: &Layout, cell: IVec2, content: Cell, tile: &Tile) -> Affine2 {
    let orientation =
        if layout.is_hexagonal() { content.hexagonal_orientation() } else { content.orientation() };
    let size = if orientation.swaps_sides { tile.size.yx() } else { tile.size };
    // The tile stands on the bottom left corner of its cell.
    let area = layout.cell_area(cell);
    let center = Vec2::new(area.min.x + size.x / 2.0, area.max.y - size.y / 2.0);
    Affine2::from_mat2_translation(orientation.matrix, center + tile.offset)
}
