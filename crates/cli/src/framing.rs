//! What `render` shows of a file, from (0, 0) on.

use spritekiln::Result;
use spritekiln::prelude::*;

use crate::flow::Flow;
use crate::kind::Kind;

const GAP: f32 = 2.0;

pub struct Framed {
    pub size: Vec2,
    list: DrawList,
    map: Option<TileMap>,
}

impl Framed {
    /// All the library's sprites, in rows.
    pub fn rows(library: &mut Library, kind: Kind) -> Result<Self> {
        let sprites: Vec<(SpriteId, Asset)> =
            library.sprites().map(|(id, _, asset)| (id, asset.clone())).collect();
        let area: f32 = sprites.iter().map(|(_, asset)| (asset.size() + GAP).element_product()).sum();
        let (mut list, mut flow) = (DrawList::new(), Flow::new(area.sqrt() * 1.4, GAP));
        for (id, asset) in sprites {
            let sprite = Sprite::new(id).at(flow.place(asset.size()));
            // Vector art is baked on the picture's own pixels, and is only copied there.
            list.push(if kind == Kind::Sheet { sprite } else { sprite.sampling(Sampling::Nearest) });
            library.replace(id, asset.with_pivot(Vec2::ZERO))?;
        }
        Ok(Self { size: flow.bounds.size(), list, map: None })
    }

    /// As in tmxrasterizer: its bounds with room for each layer's offset, and no parallax.
    pub fn map(mut map: TileMap) -> Self {
        let is_group = |position: &usize| {
            map.layers().get(position + 1).is_some_and(|next| next.group == Some(*position))
        };
        let offsets = (0..map.layers().len())
            .filter(|position| !is_group(position))
            .map(|position| map.offset(position));
        let reach = Rect::around(offsets.chain([Vec2::ZERO]));
        let area = Rect { min: map.bounds.min + reach.min.floor(), max: map.bounds.max + reach.max.ceil() };
        for layer in map.layers_mut() {
            layer.parallax = Vec2::ONE;
            if layer.group.is_none() {
                layer.offset -= area.min;
            }
        }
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
