//! Draws what a camera sees of a map.

use glam::{Affine2, Vec2};
use spritekiln_core::{BlendMode, Camera, DrawList, Rect, Sampling, Sprite};

use super::layer::{Look, multiplied};
use super::{Tile, TileMap};
use crate::backdrop::{on_lattice, settled};

/// The view is widened to blocks of this many cells. While it stays in them the list is the same, and is not uploaded.
const BLOCK: f32 = 2.0;

impl TileMap {
    /// Adds what the camera sees of every visible layer.
    pub fn draw(&mut self, list: &mut DrawList, camera: &Camera) {
        self.looks.clear();
        for layer in &self.layers {
            self.looks.push(layer.look(layer.group.and_then(|group| self.looks.get(group)).copied()));
        }
        let is_cached = self.cache.as_mut().is_some_and(|cache| cache.begin(camera));
        let (view, block) = (camera.visible_area(), self.layout.cell_size() * BLOCK);
        let mut position = 0;
        while let Some(&look) = self.looks.get(position) {
            let drift = (camera.center() - self.parallax_origin) * (1.0 - look.parallax);
            let (drift, run) =
                (settled(drift, camera), if is_cached { self.cacheable_run(position) } else { 0 });
            if run > 0 {
                self.draw_cached(list, camera, position..position + run, drift);
            } else if look.is_visible {
                let shift = on_lattice(look.offset) + drift;
                self.draw_image(list, camera, position, shift);
                let area = view.translated(-shift);
                let area =
                    Rect { min: (area.min / block).floor() * block, max: (area.max / block).ceil() * block };
                self.draw_cells(list, position, area, shift, camera.pixels_per_unit());
                self.draw_objects(list, position, area, shift);
            }
            position += run.max(1);
        }
    }

    /// How many layers from this one on can be composed into one picture.
    fn cacheable_run(&self, first: usize) -> usize {
        let Look { parallax, draw_layer, is_visible, .. } = self.looks[first];
        let joins = |position: &usize| {
            let (layer, look) = (&self.layers[*position], self.looks[*position]);
            let has_only_cells = !layer.is_animated
                && layer.image.is_none()
                && layer.objects.iter().all(|object| object.tile.is_none());
            let is_alike =
                (look.parallax, look.draw_layer, layer.blend) == (parallax, draw_layer, BlendMode::Normal);
            !look.is_visible || has_only_cells && (is_alike || layer.cells.is_empty())
        };
        if is_visible && !self.layers[first].cells.is_empty() {
            (first..self.layers.len()).take_while(joins).count()
        } else {
            0
        }
    }

    fn dressed(&self, sprite: Sprite, layer: usize) -> Sprite {
        sprite
            .tinted(self.looks[layer].tint)
            .blend(self.layers[layer].blend)
            .layer(self.looks[layer].draw_layer)
    }

    fn draw_image(&self, list: &mut DrawList, camera: &Camera, layer: usize, shift: Vec2) {
        if let Some(image) = &self.layers[layer].image {
            let tint = multiplied(self.looks[layer].tint, image.tint);
            image.draw_with(list, camera, shift, |sprite| self.dressed(sprite, layer).tinted(tint));
        }
    }

    /// `area` is in the layer's own space.
    pub(super) fn draw_cells(
        &mut self,
        list: &mut DrawList,
        layer: usize,
        area: Rect,
        shift: Vec2,
        scale: f32,
    ) {
        let (mut in_view, bleed) = (std::mem::take(&mut self.in_view), 1.5 / scale);
        let corners =
            Rect { min: area.min - self.reach.max, max: area.max - self.reach.min }.expanded([bleed; 2]);
        let near = self.layers[layer].cells.within(self.layout.cells_around(corners));
        in_view.clear();
        in_view.extend(
            near.filter(|(cell, _)| corners.contains(self.layout.cell_area(*cell).min))
                .map(|(cell, content)| (self.layout.rank(cell), cell, content)),
        );
        if !self.layout.is_upright() || self.reach != Rect::new(Vec2::ZERO, self.layout.cell_size()) {
            in_view.sort_unstable_by_key(|(rank, ..)| *rank);
        }
        for &(_, cell, content) in &in_view {
            let Some(tile) = self.tile(content.tile()) else { continue };
            let mut pose = self.pose(cell, content, tile);
            pose.translation += shift;
            list.push(self.dressed(self.tile_sprite(tile, bleed).transformed(pose), layer));
        }
        self.in_view = in_view;
    }

    /// Around the origin.
    fn tile_sprite(&self, tile: &Tile, bleed: f32) -> Sprite {
        let (is_upright, bounds) = (self.layout.is_upright(), tile.art_bounds());
        if is_upright && tile.size % self.layout.cell_size() == Vec2::ZERO {
            return Sprite::seamless(tile.sprite(), Rect::centered(Vec2::ZERO, tile.size));
        }
        // Where two soft edges meet, what is under them shows through, unless they overlap.
        let has_soft_seams = !is_upright && tile.sampling != Sampling::Nearest;
        let size = if has_soft_seams {
            tile.size * (1.0 + 2.0 * bleed / tile.size.min_element())
        } else {
            tile.size
        };
        Sprite::new(tile.sprite()).stretched(size / bounds.size()).at(-bounds.center() * size / bounds.size())
    }

    fn draw_objects(&self, list: &mut DrawList, layer: usize, area: Rect, shift: Vec2) {
        let unit = Rect::centered(Vec2::ZERO, Vec2::ONE);
        for object in self.layers[layer].objects.iter().filter(|object| object.is_visible) {
            let Some((content, pose)) =
                object.tile.filter(|(_, pose)| unit.transformed(*pose).overlaps(area))
            else {
                continue;
            };
            let Some(tile) = self.tile(content.tile()) else { continue };
            let pose =
                Affine2::from_translation(shift) * pose * Affine2::from_mat2(content.orientation(false).0);
            let tint = self.looks[layer].tint;
            let sprite = self.dressed(Sprite::seamless(tile.sprite(), unit).transformed(pose), layer);
            list.push(sprite.tinted(tint.with_alpha(tint.alpha() * object.opacity)));
        }
    }
}
