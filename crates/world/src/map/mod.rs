//! Tile maps of any size, with bitmap or vector tiles.

mod cache;
mod cells;
mod collisions;
mod drawing;
mod layer;
mod layout;
mod object;
mod tile;

pub use cells::CHUNK_SIDE;
pub use layer::MapLayer;
pub use layout::{Layout, Stagger};
pub use object::{MapObject, ObjectShape, Properties, Property};
pub use tile::{Cell, Tile, TileId};

use glam::{Affine2, IVec2, UVec2, Vec2};
use spritekiln_core::internal::unknown_name;
use spritekiln_core::{Color, Rect, Result};

use self::cache::Cache;
use self::layer::Look;
use crate::backdrop::on_lattice;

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
    layout: Layout,
    tiles: Vec<Tile>,
    animated: Vec<usize>,
    /// Holds any tile, from the top left of its cell's box.
    reach: Rect,
    layers: Vec<MapLayer>,
    cache: Option<Cache>,
    looks: Vec<Look>,
    in_view: Vec<([i64; 2], IVec2, Cell)>,
}

impl TileMap {
    /// A map with no tiles and no layers.
    pub fn new(layout: Layout) -> Self {
        Self {
            bounds: Rect::default(),
            background: None,
            parallax_origin: Vec2::ZERO,
            properties: Properties::default(),
            layout,
            tiles: Vec::new(),
            animated: Vec::new(),
            reach: Rect::new(Vec2::ZERO, layout.cell_size()),
            layers: Vec::new(),
            cache: Some(Cache::default()),
            looks: Vec::new(),
            in_view: Vec::new(),
        }
    }

    /// How its cells lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Adds a kind of tile. A size within 1% of a cell of whole cells is rounded to them, since art is never exact.
    pub fn add_tile(&mut self, mut tile: Tile) -> TileId {
        let cell = self.layout.cell_size();
        let whole = (tile.size / cell).round().max(Vec2::ONE) * cell;
        tile.size = on_lattice(Vec2::select((tile.size - whole).abs().cmplt(cell * 0.01), whole, tile.size));
        tile.offset = on_lattice(tile.offset);
        // However it is turned, it stays within this.
        let (foot, side) = (Vec2::Y * cell + tile.offset, tile.size.max_element());
        let turning = if self.layout.is_hexagonal() { tile.size.length() / 2.0 } else { 0.0 };
        self.reach = self.reach.union(Rect::new(foot - Vec2::Y * side, [side; 2]).expanded([turning; 2]));
        self.animated.extend(tile.animation.is_some().then_some(self.tiles.len()));
        self.tiles.push(tile);
        TileId((self.tiles.len() - 1).min(Cell::MOST_TILES - 1) as u32)
    }

    /// A kind of tile.
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.tiles.get(id.0 as usize)
    }

    /// The first kind of tile with this name, or else with this class.
    ///
    /// # Errors
    /// There is none. The error suggests the closest names.
    pub fn tile_named(&self, name: &str) -> Result<TileId> {
        let find = |text: fn(&Tile) -> &String| self.tiles.iter().position(|tile| text(tile) == name);
        let known = || self.tiles.iter().flat_map(|tile| [&*tile.name, &tile.class]);
        let found = find(|tile| &tile.name).or_else(|| find(|tile| &tile.class));
        found.map(|position| TileId(position as u32)).ok_or_else(|| unknown_name(name, known()))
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
        let (first, size) = (first.into(), size.into());
        let Some(target) = self.layers.get_mut(layer).filter(|_| size.min_element() > 0) else { return };
        let (last, before) =
            (first.saturating_add_unsigned(size - 1), (target.cells.is_empty(), target.is_animated));
        target.cells.fill([first, last], |cell| {
            let tile = |held: &Cell| self.tiles.get(held.tile().0 as usize);
            content(cell)
                .inspect(|held| target.is_animated |= tile(held).is_some_and(|tile| tile.animation.is_some()))
        });
        let keeps_its_place = before == (target.cells.is_empty(), target.is_animated);
        let corners = [first, last, first.with_x(last.x), first.with_y(last.y)]
            .map(|cell| self.layout.cell_area(cell).min);
        let changed =
            Rect::around(corners).expanded(self.layout.cell_size() / 2.0).translated(self.offset(layer));
        self.forget(
            Some(Rect { min: changed.min + self.reach.min, max: changed.max + self.reach.max })
                .filter(|_| keeps_its_place),
        );
    }

    /// Advances the animated tiles, and the images that scroll by themselves.
    pub fn update(&mut self, seconds: f32) {
        for &position in &self.animated {
            if let Tile { animation: Some((clip, player)), frame, .. } = &mut self.tiles[position] {
                _ = player.advance(clip, seconds);
                *frame = player.frame(clip);
            }
        }
        self.layers.iter_mut().flat_map(|layer| &mut layer.image).for_each(|image| image.update(seconds));
    }

    /// How far a layer is moved by its own offset and those of its groups.
    pub fn offset(&self, layer: usize) -> Vec2 {
        let group = |layer: &usize| self.layers.get(*layer)?.group.filter(|group| group < layer);
        std::iter::successors(Some(layer), group)
            .filter_map(|layer| self.layers.get(layer))
            .map(|layer| layer.offset)
            .sum()
    }

    /// From around the middle of a tile to its layer.
    fn pose(&self, cell: IVec2, content: Cell, tile: &Tile) -> Affine2 {
        let (orientation, is_swapped) = content.orientation(self.layout.is_hexagonal());
        let (area, size) = (
            self.layout.cell_area(cell),
            if is_swapped { Vec2::new(tile.size.y, tile.size.x) } else { tile.size },
        );
        Affine2::from_mat2_translation(
            orientation,
            Vec2::new(area.min.x + size.x / 2.0, area.max.y - size.y / 2.0) + tile.offset,
        )
    }
}
