//! What `render` shows of a file, laid out with its top left at (0, 0).

use spritekiln::Result;
use spritekiln::prelude::*;
use spritekiln_core::internal::AssetExt;
use spritekiln_pack::internal::FileKind;

use crate::row_layout::RowLayout;

/// The space between two sprites, in design units.
const GAP: f32 = 2.0;
/// A row is this many times as wide as a square of the sprites' area, which gives a landscape image.
const ROW_WIDTH_FACTOR: f32 = 1.4;

/// Sprites or a map, ready to be drawn.
#[derive(Default)]
pub struct Scene {
    pub size: Vec2,
    list: DrawList,
    map: Option<TileMap>,
}

impl Scene {
    /// Lays out the library's sprites in rows, but not those that are parts of puppets. It moves their pivots to their
    /// top left corners.
    pub fn of_sprites(library: &mut Library, kind: FileKind) -> Result<Self> {
        let whole = library.sprites().filter(|(.., asset)| asset.part().is_none());
        let sprites: Vec<(SpriteId, Asset)> = whole.map(|(id, _, asset)| (id, asset.clone())).collect();
        let mut rows = rows_for(sprites.iter().map(|(_, asset)| asset.size()));
        let mut list = DrawList::new();
        for (id, asset) in sprites {
            let corner = rows.place(asset.size());
            let mut sprite = Sprite::new(id).at(corner);
            let is_bitmap =
                kind == FileKind::Sheet || (kind == FileKind::Pack && asset.pixel_density().is_some());
            if !is_bitmap {
                // Vector art is baked on the image's own pixels, so its texels are copied and not filtered.
                sprite = sprite.sampling(Sampling::Nearest);
            }
            list.push(sprite);
            library.replace(id, asset.with_pivot(Vec2::ZERO))?;
        }
        Ok(Self { size: rows.bounds.size(), list, map: None })
    }

    /// Lays out one frame of each puppet in rows, under what is there already. `is_trimmed` gives each only the room
    /// that this frame needs.
    pub fn with_puppets(mut self, puppets: &[Puppet], frame: usize, is_trimmed: bool) -> Self {
        let mut poses = Vec::new();
        for puppet in puppets {
            let pose = puppet.at_frame(frame);
            let bounds = if is_trimmed { pose.bounds() } else { puppet.bounds() };
            poses.extend((!bounds.is_empty()).then_some((pose, bounds)));
        }
        let mut rows = rows_for(poses.iter().map(|(_, bounds)| bounds.size()));
        let top = if self.size == Vec2::ZERO { 0.0 } else { self.size.y.ceil() + GAP };
        for (pose, bounds) in poses {
            let corner = rows.place(bounds.size()) + Vec2::Y * top;
            self.list.push(Sprite::new(pose).at(corner - bounds.min));
            self.size = self.size.max(corner + bounds.size());
        }
        self
    }

    /// Frames a map as the editor for its kind of file does.
    pub fn of_map(map: TileMap, kind: FileKind) -> Self {
        if kind == FileKind::Ldtk { Self::of_level(map) } else { Self::of_tiled_map(map) }
    }

    /// Frames a map as tmxrasterizer does: its bounds with room for each layer's offset, and no parallax.
    fn of_tiled_map(map: TileMap) -> Self {
        let drawn_layers = (0..map.layers().len()).filter(|layer| !is_group(&map, *layer));
        let offsets = Rect::around(drawn_layers.map(|layer| map.offset(layer)).chain([Vec2::ZERO]));
        let area =
            Rect { min: map.bounds.min + offsets.min.floor(), max: map.bounds.max + offsets.max.ceil() };
        Self::of_map_area(map, area)
    }

    /// Frames the tiles of an LDtk level at the level's size, without its background image and its entities.
    fn of_level(mut map: TileMap) -> Self {
        for layer in map.layers_mut() {
            layer.image = None;
            layer.objects.clear();
        }
        let area = map.bounds;
        Self::of_map_area(map, area)
    }

    fn of_map_area(mut map: TileMap, area: Rect) -> Self {
        for layer in map.layers_mut() {
            layer.parallax = Vec2::ONE;
        }
        map.move_by(-area.min);
        map.set_cached(false);
        Self { size: area.size(), list: DrawList::new(), map: Some(map) }
    }

    pub fn into_list(mut self, camera: &Camera) -> DrawList {
        if let Some(map) = &mut self.map {
            map.draw(&mut self.list, camera);
        }
        self.list
    }
}

fn rows_for(sizes: impl Iterator<Item = Vec2>) -> RowLayout {
    let area: f32 = sizes.map(|size| (size + GAP).element_product()).sum();
    RowLayout::new(area.sqrt() * ROW_WIDTH_FACTOR, GAP)
}

/// A group comes straight before the first layer in it.
fn is_group(map: &TileMap, layer: usize) -> bool {
    map.layers().get(layer + 1).is_some_and(|next| next.group == Some(layer))
}
