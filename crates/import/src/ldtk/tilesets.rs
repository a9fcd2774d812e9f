//! Cuts a project's tilesets into tiles, which all its levels share.

use std::collections::HashMap;

use glam::{IVec2, UVec2};
use spritekiln_core::Result;
use spritekiln_core::internal::PixelRect;
use spritekiln_world::map::{Property, Tile};

use super::context::Context;
use super::scalars::Int;
use super::schema::{TileRect, TilesetDefinition};
use crate::map_images::OpenedImage;

/// A rectangle of a tileset's image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Region {
    pub tileset: Int,
    pub area: PixelRect,
}

impl From<&TileRect> for Region {
    fn from(rect: &TileRect) -> Self {
        let [x, y, width, height] = rect.src_rect.unwrap_or([rect.x, rect.y, rect.w, rect.h]);
        let size = Int::pair([width, height]).max(IVec2::ONE).as_uvec2();
        Self { tileset: rect.tileset_uid, area: PixelRect::new(Int::pair([x, y]), size) }
    }
}

/// How a tileset's tiles lie in its image.
#[derive(Clone, Copy)]
struct Grid {
    side: i32,
    padding: i32,
    /// From one tile to the next, with the spacing.
    step: i32,
    /// The columns and the rows. As in the editor, a tile that the image's edge cuts through counts.
    counts: IVec2,
}

impl Grid {
    fn of(definition: &TilesetDefinition) -> Self {
        let side = definition.tile_grid_size.0;
        let padding = definition.padding.0.max(0);
        let step = side + definition.spacing.0.max(0);
        let inner_size = (Int::pair([definition.px_wid, definition.px_hei]) - 2 * padding).max(IVec2::ZERO);
        Self { side, padding, step, counts: (inner_size + step - 1) / step }
    }

    fn tile_count(self) -> u64 {
        self.counts.as_u64vec2().element_product()
    }

    fn area(self, number: i32) -> PixelRect {
        let place = IVec2::new(number % self.counts.x, number / self.counts.x);
        PixelRect::new(place * self.step + self.padding, UVec2::splat(self.side as u32))
    }

    /// The number of the tile that is exactly this area.
    fn number(self, area: PixelRect) -> Option<i32> {
        let place = (area.min - self.padding) / self.step;
        if place.min_element() < 0 || place.cmpge(self.counts).any() {
            return None;
        }
        let number = place.y.checked_mul(self.counts.x)?.checked_add(place.x)?;
        (self.area(number) == area).then_some(number)
    }
}

struct Tileset<'a> {
    definition: &'a TilesetDefinition,
    /// What messages call it.
    element: String,
    image: Option<OpenedImage>,
    grid: Grid,
    /// The tags and the custom data, by the numbers of their tiles.
    tags: HashMap<i32, Vec<&'a str>>,
    data: HashMap<i32, &'a str>,
}

impl<'a> Tileset<'a> {
    fn open(definition: &'a TilesetDefinition, context: &mut Context<'_>) -> Result<Self> {
        let element = format!("tileset {}", definition.identifier);
        let tag_count: usize = definition.enum_tags.iter().map(|tag| tag.tile_ids.len()).sum();
        context
            .count(&element, |budget| budget.count_elements(1 + tag_count + definition.custom_data.len()))?;
        let mut tags: HashMap<i32, Vec<&str>> = HashMap::new();
        for tag in &definition.enum_tags {
            for number in &tag.tile_ids {
                tags.entry(number.0).or_default().push(&tag.enum_value_id);
            }
        }
        let data = definition.custom_data.iter().map(|entry| (entry.tile_id.0, &*entry.data)).collect();
        let image = match &definition.rel_path {
            Some(path) if definition.embed_atlas.is_none() => context.images.open(path, None)?,
            _ => None,
        };
        Ok(Self { definition, element, image, grid: Grid::of(definition), tags, data })
    }

    /// The name of the image, if it has any of this area.
    fn image_with(&self, area: PixelRect) -> Option<&str> {
        let image = self.image.as_ref()?;
        area.overlaps(PixelRect::new(IVec2::ZERO, image.size)).then_some(&image.name)
    }

    /// Why a level's use of this area draws nothing. An image that cannot be read has had its warning.
    fn fault(&self, area: PixelRect) -> Option<&'static str> {
        if self.definition.embed_atlas.is_some() {
            Some("its icons are part of the LDtk editor and not of the project, so nothing is drawn for them")
        } else if self.definition.rel_path.is_none() {
            Some("it has no image, so nothing is drawn for it")
        } else if self.image.is_some() && self.image_with(area).is_none() {
            Some("a level uses a tile that lies outside its image, so nothing is drawn for that tile")
        } else {
            None
        }
    }

    fn cut(&self, area: PixelRect, context: &mut Context<'_>) -> Result<Tile> {
        let sprite = context.images.sprite(self.image_with(area), area, context.sampling)?;
        let mut tile = Tile::new(context.images.library, sprite);
        let name = &self.definition.identifier;
        if let Some(number) = self.grid.number(area) {
            tile.name = format!("{name}/{number}");
            tile.tags = self.tags.get(&number).into_iter().flatten().map(|tag| (*tag).to_owned()).collect();
            if let Some(&data) = self.data.get(&number) {
                tile.properties.insert("data".to_owned(), Property::String(data.to_owned()));
            }
        } else {
            let size = area.size();
            tile.name = format!("{name}/{} x {} at {}, {}", size.x, size.y, area.min.x, area.min.y);
        }
        context.count(&self.element, |budget| budget.count_tile(&tile))?;
        Ok(tile)
    }
}

#[derive(Default)]
pub(super) struct Tilesets<'a> {
    by_uid: HashMap<Int, Tileset<'a>>,
    tiles: Vec<Tile>,
    /// Positions in `tiles`.
    positions: HashMap<Region, usize>,
}

impl<'a> Tilesets<'a> {
    /// Cuts each tileset that has an image along its grid.
    pub fn cut(definitions: &'a [TilesetDefinition], context: &mut Context<'_>) -> Result<Self> {
        let mut tilesets = Self::default();
        for definition in definitions {
            let tileset = Tileset::open(definition, context)?;
            let count = if tileset.image.is_some() { tileset.grid.tile_count() } else { 0 };
            // Looking for an image takes time even if it gives no tile.
            context.count(&tileset.element, |budget| budget.count_sprites(count.max(1)))?;
            for area in (0..count as i32).map(|number| tileset.grid.area(number)) {
                tilesets.positions.insert(Region { tileset: definition.uid, area }, tilesets.tiles.len());
                tilesets.tiles.push(tileset.cut(area, context)?);
            }
            tilesets.by_uid.insert(definition.uid, tileset);
        }
        Ok(tilesets)
    }

    /// The side of a tileset's tiles, if there is such a tileset.
    pub fn tile_side(&self, uid: Int) -> Option<i32> {
        self.by_uid.get(&uid).map(|tileset| tileset.grid.side)
    }

    /// Whether a region has any pixels to draw.
    pub fn has_art(&self, region: Region) -> bool {
        self.by_uid.get(&region.tileset).is_some_and(|tileset| tileset.image_with(region.area).is_some())
    }

    /// The tile for a region that a level uses. One with no art is blank, and gives a warning.
    pub fn tile(
        &mut self,
        region: Region,
        element: &str,
        context: &mut Context<'_>,
    ) -> Result<Option<&Tile>> {
        let Some(tileset) = self.by_uid.get(&region.tileset) else {
            context.warn(
                element,
                format!("the project has no tileset {}, so its tile is left out", region.tileset.0),
            );
            return Ok(None);
        };
        if let Some(cause) = tileset.fault(region.area) {
            context.warn(&tileset.element, cause);
        }
        if !self.positions.contains_key(&region) {
            context.count(&tileset.element, |budget| budget.count_sprites(1))?;
            self.positions.insert(region, self.tiles.len());
            self.tiles.push(tileset.cut(region.area, context)?);
        }
        Ok(Some(&self.tiles[self.positions[&region]]))
    }

    pub fn into_tiles(self) -> Vec<Tile> {
        self.tiles
    }
}
