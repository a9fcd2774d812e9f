//! Draws what a camera sees of a map.

use glam::{Affine2, IVec2, Vec2};
use spritekiln_core::internal::{Shown, multiply_tints};
use spritekiln_core::{BlendMode, Camera, DrawList, Rect, Sampling, Sprite};

use super::{Cell, Layout, Tile, TileMap, tile_pose};
use crate::quantize::{quantized, quantized_offset};

/// The view is widened to whole blocks of this many cells. While it stays in the same blocks, the list is
/// the same and is not uploaded again.
const CELLS_PER_BLOCK: f32 = 2.0;
/// A tile with soft edges grows by this many pixels on each side, to overlap its neighbours.
pub(super) const BLEED_PIXELS: f32 = 1.5;

/// A cell that is about to be drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct VisibleCell {
    draw_order: [i64; 2],
    pub cell: IVec2,
    pub content: Cell,
}

impl TileMap {
    /// Adds what the camera sees of every visible layer.
    pub fn draw(&mut self, list: &mut DrawList, camera: &Camera) {
        self.resolve_layers();
        let uses_cache = match &mut self.cache {
            Some(cache) => cache.begin(camera),
            None => false,
        };
        let view = camera.visible_area();
        let mut layer = 0;
        while layer < self.layers.len() {
            let parallax_shift = self.parallax_shift(layer, camera);
            let run = if uses_cache { self.cacheable_run(layer) } else { 0 };
            if run > 0 {
                self.draw_cached(list, camera, layer..layer + run, parallax_shift);
                layer += run;
                continue;
            }
            if self.looks[layer].is_visible {
                let shift = quantized(self.looks[layer].offset) + parallax_shift;
                let area = self.widened_to_blocks(view.translated(-shift));
                self.draw_image(list, camera, layer, shift);
                self.draw_uncached_cells(list, layer, area, shift, camera.pixels_per_unit());
                self.draw_objects(list, layer, area, shift);
            }
            layer += 1;
        }
        self.last_scale = camera.pixels_per_unit();
    }

    /// Applies each layer's groups to it. A group comes before its layers, so one pass is enough.
    fn resolve_layers(&mut self) {
        self.looks.clear();
        for layer in &self.layers {
            let group = layer.group.and_then(|group| self.looks.get(group)).copied();
            self.looks.push(layer.resolve(group));
        }
    }

    /// How far parallax moves a layer for this camera.
    fn parallax_shift(&self, layer: usize, camera: &Camera) -> Vec2 {
        let shift = (camera.center() - self.parallax_origin) * (1.0 - self.looks[layer].parallax);
        quantized_offset(shift, camera)
    }

    fn widened_to_blocks(&self, area: Rect) -> Rect {
        let block = self.layout.cell_size() * CELLS_PER_BLOCK;
        Rect { min: (area.min / block).floor() * block, max: (area.max / block).ceil() * block }
    }

    /// How many layers from this one on can be composed into one cached image.
    fn cacheable_run(&self, first: usize) -> usize {
        if !self.looks[first].is_visible || self.layers[first].cells.is_empty() {
            return 0;
        }
        (first..self.layers.len()).take_while(|layer| self.can_join_run(*layer, first)).count()
    }

    /// Whether a layer can be composed with the one that begins a run. A layer that draws nothing always can.
    fn can_join_run(&self, position: usize, first: usize) -> bool {
        let resolved = &self.looks[position];
        if !resolved.is_visible {
            return true;
        }
        let layer = &self.layers[position];
        let has_only_still_cells = !layer.is_animated
            && layer.image.is_none()
            && layer.objects.iter().all(|object| object.tile.is_none());
        let is_drawn_alike = resolved.parallax == self.looks[first].parallax
            && resolved.draw_layer == self.looks[first].draw_layer
            && layer.blend == BlendMode::Normal;
        has_only_still_cells && (is_drawn_alike || layer.cells.is_empty())
    }

    /// Gives a sprite the tint, the blend mode and the draw layer of a map layer.
    pub(super) fn with_layer_style<A: Shown>(&self, sprite: Sprite<A>, layer: usize) -> Sprite<A> {
        let resolved = &self.looks[layer];
        sprite.tinted(resolved.tint).blend(self.layers[layer].blend).layer(resolved.draw_layer)
    }

    fn draw_image(&self, list: &mut DrawList, camera: &Camera, layer: usize, shift: Vec2) {
        if let Some(image) = &self.layers[layer].image {
            let tint = multiply_tints(self.looks[layer].tint, image.tint);
            image.draw_with(list, camera, shift, |sprite| self.with_layer_style(sprite, layer).tinted(tint));
        }
    }

    /// Draws the tiles that reach into `area`, which is in the layer's own space, and moves them by `shift`.
    /// `scale` is in pixels to a design unit.
    pub(super) fn draw_cells(
        &mut self,
        list: &mut DrawList,
        layer: usize,
        area: Rect,
        shift: Vec2,
        scale: f32,
    ) {
        let bleed = BLEED_PIXELS / scale;
        self.find_visible_cells(layer, area, bleed);
        let layout = self.layer_layout(layer);
        for &VisibleCell { cell, content, .. } in &self.visible_cells {
            let Some(tile) = self.drawn_tile(content) else { continue };
            let mut pose = tile_pose(layout, cell, content, tile);
            pose.translation += shift;
            let sprite = tile_sprite(layout, tile, bleed).transformed(pose);
            let tint = multiply_tints(self.looks[layer].tint, tile.tint);
            list.push(self.with_layer_style(sprite, layer).tinted(tint));
        }
    }

    /// The tile that a cell holds, unless it is clear.
    pub(super) fn drawn_tile(&self, content: Cell) -> Option<&Tile> {
        self.tile(content.tile()).filter(|tile| tile.tint.alpha() > 0.0)
    }

    /// Fills `visible_cells` with the cells whose tiles can reach into an area, in the order to draw them.
    pub(super) fn find_visible_cells(&mut self, layer: usize, area: Rect, bleed: f32) {
        let layout = *self.layer_layout(layer);
        let tile_bounds = self.tile_bounds_in(&layout);
        // A tile can reach the area only if the top left of its cell lies in this box.
        let corners = Rect { min: area.min - tile_bounds.max, max: area.max - tile_bounds.min };
        let corners = corners.expanded([bleed; 2]);
        let near = self.layers[layer].cells.within(layout.cells_around(corners));
        let visible = near.filter(|(cell, _)| corners.contains(layout.cell_area(*cell).min));
        self.visible_cells.clear();
        self.visible_cells.extend(visible.map(|(cell, content)| VisibleCell {
            draw_order: layout.draw_order(cell),
            cell,
            content,
        }));

        let can_overlap =
            !layout.is_axis_aligned() || tile_bounds != Rect::new(Vec2::ZERO, layout.cell_size());
        if can_overlap {
            self.visible_cells.sort_unstable_by_key(|visible| visible.draw_order);
        }
    }

    fn draw_objects(&self, list: &mut DrawList, layer: usize, area: Rect, shift: Vec2) {
        let unit_square = Rect::centered(Vec2::ZERO, Vec2::ONE);
        for object in self.layers[layer].objects.iter().filter(|object| object.is_visible) {
            let Some((content, pose)) = object.tile else { continue };
            if !unit_square.transformed(pose).overlaps(area) {
                continue;
            }
            let Some(tile) = self.tile(content.tile()) else { continue };
            let flips = Affine2::from_mat2(content.orientation().matrix);
            let pose = Affine2::from_translation(shift) * pose * flips;
            let sprite = Sprite::seamless(tile.sprite(), unit_square).transformed(pose);
            let tint = multiply_tints(self.looks[layer].tint, tile.tint);
            let faded_tint = tint.with_alpha(tint.alpha() * object.opacity);
            list.push(self.with_layer_style(sprite, layer).tinted(faded_tint));
        }
    }
}

/// Whether a tile covers whole cells, and so is drawn with hard edges.
pub(super) fn is_seamless(layout: &Layout, tile: &Tile) -> bool {
    layout.is_axis_aligned() && tile.size % layout.cell_size() == Vec2::ZERO
}

/// Whether a tile is grown. Where two soft edges meet, what is under them shows through, unless they overlap.
pub(super) fn bleeds(layout: &Layout, tile: &Tile) -> bool {
    !layout.is_axis_aligned() && tile.sampling != Sampling::Nearest
}

/// The sprite of a tile, centred on the origin.
pub(super) fn tile_sprite(layout: &Layout, tile: &Tile, bleed: f32) -> Sprite {
    if is_seamless(layout, tile) {
        return Sprite::seamless(tile.sprite(), Rect::centered(Vec2::ZERO, tile.size));
    }
    let mut size = tile.size;
    if bleeds(layout, tile) {
        size *= 1.0 + 2.0 * bleed / tile.size.min_element();
    }
    let bounds = tile.art_bounds();
    Sprite::new(tile.sprite()).stretched(size / bounds.size()).at(-bounds.center() * size / bounds.size())
}
