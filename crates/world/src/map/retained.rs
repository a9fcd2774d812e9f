//! Keeps the cells around each view in a retained layer, for the layers that are drawn tile by tile.

use glam::Vec2;
use spritekiln_core::internal::{DrawListExt, Retain};
use spritekiln_core::{BlendMode, DrawList, Rect, RetainedLayer, Sprite};

use super::drawing::{BLEED_PIXELS, VisibleCell, bleeds, is_seamless, tile_sprite};
use super::{TileMap, tile_pose};
use crate::area_cache::AreaCache;

/// Fewer cells in view than this cost less to list than the draw call of a retained layer.
const MIN_RETAINED: usize = 256;

/// The cells of one layer in one area.
#[derive(Clone, Debug)]
pub(super) struct RetainedCells {
    /// There is none if some tile needs another transform in each of its frames.
    layer: Option<RetainedLayer>,
    /// The pixels to a design unit that it was built for, if any tile's size depends on that.
    scale: Option<f32>,
}

impl TileMap {
    /// The same as [`draw_cells`](Self::draw_cells), but from a retained layer where one pays.
    pub(super) fn draw_uncached_cells(
        &mut self,
        list: &mut DrawList,
        layer: usize,
        area: Rect,
        shift: Vec2,
        scale: f32,
    ) {
        // Other blend modes would need pipelines that `build_pipelines` does not build.
        let is_common = matches!(self.layers[layer].blend, BlendMode::Normal | BlendMode::Add);
        // A sort by y needs each tile in the list by itself.
        if !is_common || list.is_y_sorting() {
            self.draw_cells(list, layer, area, shift, scale);
            return;
        }
        self.retained.resize_with(self.layers.len(), AreaCache::default);
        // Building an area borrows the whole map, so the layer's areas are taken out of it meanwhile.
        let mut areas = std::mem::take(&mut self.retained[layer]);
        let build = |area: Rect| self.retain_cells(layer, area, scale);
        let cells = areas.find(area).and_then(|cached| cached.content_for_view(build));
        match cells {
            Some(RetainedCells { layer: Some(retained), scale: built_for })
                if built_for.is_none_or(|old| old == scale) =>
            {
                retained.set_time(self.time);
                list.push(self.with_layer_style(Sprite::new(&*retained).at(shift), layer));
            }
            Some(cells) => {
                // A zoom that has come to rest gets its cells built again.
                if cells.scale.is_some_and(|old| old != scale) && self.last_scale == scale {
                    areas.retain(|cached| !cached.area.encloses(area));
                }
                self.draw_cells(list, layer, area, shift, scale);
            }
            None => {
                self.draw_cells(list, layer, area, shift, scale);
                if self.visible_cells.len() >= MIN_RETAINED {
                    areas.propose(area);
                }
            }
        }
        self.retained[layer] = areas;
    }

    fn retain_cells(&mut self, layer: usize, area: Rect, scale: f32) -> RetainedCells {
        let bleed = BLEED_PIXELS / scale;
        self.find_visible_cells(layer, area, bleed);
        let layout = self.layer_layout(layer);
        let mut retained = RetainedLayer::new();
        let mut has_bleed = false;
        for &VisibleCell { cell, content, .. } in &self.visible_cells {
            let Some(tile) = self.drawn_tile(content) else { continue };
            if !is_seamless(layout, tile) && !tile.has_even_frames() {
                return RetainedCells { layer: None, scale: None };
            }
            has_bleed |= bleeds(layout, tile);
            let pose = tile_pose(layout, cell, content, tile);
            let sprite = tile_sprite(layout, tile, bleed).transformed(pose).tinted(tile.tint).retained();
            retained.push(match tile.playback() {
                Some(playback) => sprite.playing(playback),
                None => sprite,
            });
        }
        RetainedCells { layer: Some(retained), scale: has_bleed.then_some(scale) }
    }

    /// Drops what is retained of an area of a layer, which is in the layer's own space.
    pub(super) fn forget_retained(&mut self, layer: usize, area: Rect) {
        if let Some(areas) = self.retained.get_mut(layer) {
            areas.retain(|cached| !cached.area.overlaps(area));
        }
    }
}
