//! Bakes the glyphs that a frame shows, at the size that it shows them.
//!
//! They have pages of their own, so that text appears at once even while a level is baked in slices.

use std::collections::HashMap;

use glam::{Affine2, Mat2, Vec2};
use spritekiln_atlas::internal::Atlas;
use spritekiln_bake::internal::Baker;
use spritekiln_bake::{BakeOptions, OverBudget};
use spritekiln_core::internal::{
    AssetExt, DrawListExt, GlyphArt, Placement, SpriteKind, TextExt, TextLayout,
};
use spritekiln_core::{Camera, Color, DrawList, Library, Quality, Rect, Result, SpriteId};

/// Sizes are rounded to these. The error, about half a percent, is made up when the glyph is drawn.
const STEPS_PER_OCTAVE: f32 = 64.0;
/// In pixels to the em. Larger text is stretched, and smaller text is shrunk.
const SIZES: [f32; 2] = [2.0, 512.0];
/// Up to this size, a glyph is baked at each quarter of a pixel that it is placed at, and more finely.
const SMALL_SIZE: f32 = 48.0;
const BUDGET: u64 = 64 << 20;
/// A glyph that this many prepared lists in a row have not shown is stale.
const PATIENCE: u64 = 16;
/// Stale glyphs stay until they take this many texels more than the others do.
const STALE_TEXELS: f32 = (1 << 18) as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key {
    art: u64,
    size_step: i32,
    quarters: u8,
}

#[derive(Debug)]
struct Cached {
    id: SpriteId,
    texels: f32,
    last_shown: u64,
}

#[derive(Debug, Default)]
pub(super) struct Glyphs {
    library: Library,
    cache: HashMap<Key, Cached>,
    /// Made for the first glyph.
    baker: Option<Baker>,
    pub bytes: u64,
    lists: u64,
    placements: Vec<Placement>,
}

impl Glyphs {
    /// Replaces each text of a list by its glyphs, and bakes those that are new.
    pub fn prepare(
        &mut self,
        gpu: (&wgpu::Device, &wgpu::Queue),
        list: &DrawList,
        camera: &Camera,
    ) -> Result<()> {
        self.lists += 1;
        self.placements.clear();
        if has_text(list) {
            for placement in list.placements() {
                match placement.style.detail().and_then(|detail| list.details().get(detail)?.text.as_ref()) {
                    Some(text) => self.place(placement, text.layout(), camera)?,
                    None => self.placements.push(*placement),
                }
            }
        }
        let has_evicted = self.lists.is_multiple_of(PATIENCE) && self.evict();
        let baker = match &mut self.baker {
            Some(baker) => baker,
            None if self.cache.is_empty() => return Ok(()),
            none => none.insert(Baker::new(gpu.0, gpu.1)?),
        };
        if baker.is_behind(&self.library) {
            let options = BakeOptions::new(1.0).budget(BUDGET, OverBudget::LowerScale);
            self.bytes = baker.bake_in_frame(&self.library, options, has_evicted)?.bytes;
        }
        Ok(())
    }

    /// What to draw for the list that was just prepared.
    pub fn placements<'a>(&'a self, list: &'a DrawList) -> &'a [Placement] {
        if has_text(list) { &self.placements } else { list.placements() }
    }

    pub fn atlas(&self) -> Option<&Atlas> {
        self.baker.as_ref().map(Baker::atlas)
    }

    fn place(&mut self, text: &Placement, layout: &TextLayout, camera: &Camera) -> Result<()> {
        let [x_axis, y_axis] = text.axes;
        let to_world = Affine2::from_mat2_translation(Mat2::from_cols(x_axis, y_axis), text.position);
        let to_screen = camera.transform() * to_world;
        let (across, down) = (to_screen.x_axis * layout.scale, to_screen.y_axis * layout.scale);
        let size = across.length().max(down.length());
        if !(size.is_normal() && to_screen.is_finite()) {
            return Ok(());
        }
        let size_step = (size.clamp(SIZES[0], SIZES[1]).log2() * STEPS_PER_OCTAVE).round() as i32;
        let is_upright =
            across.abs_diff_eq(Vec2::X * size, size * 1e-4) && down.abs_diff_eq(Vec2::Y * size, size * 1e-4);
        // Snapping apart from the camera keeps the letters in step with each other as it scrolls.
        let (origin, axes) = (to_screen.translation, text.axes.map(|axis| axis * layout.scale));
        let snapped_origin =
            Vec2::new(if camera.is_snapped() { origin.x.round() } else { origin.x }, origin.y.round());
        for glyph in &layout.glyphs {
            let (asset, offset) = (&glyph.art.asset, to_screen.transform_vector2(glyph.position));
            let ink = asset.drawing().bounds().translated(-asset.origin());
            let shown: Rect = ink.transformed(Affine2::from_cols(across, down, origin + offset));
            if !shown.expanded([2.0; 2]).overlaps(camera.viewport()) {
                continue;
            }
            let is_bitmap = asset.pixel_density().is_some();
            let (mut pen, mut key) = (
                origin + offset,
                Key { art: glyph.art.key, size_step: if is_bitmap { 0 } else { size_step }, quarters: 0 },
            );
            if is_upright && is_bitmap {
                pen = origin.round() + offset.round();
            } else if is_upright {
                pen = snapped_origin + Vec2::new(offset.x, offset.y.round());
                if size <= SMALL_SIZE {
                    let quarters = (pen.x * 4.0).round();
                    (pen.x, key.quarters) = ((quarters / 4.0).floor(), quarters.rem_euclid(4.0) as u8);
                }
            }
            let faded = |outline: Color| outline.with_alpha(outline.alpha() * text.multiply.alpha());
            let id = self.sprite(key, &glyph.art)?;
            self.placements.push(Placement {
                id,
                axes,
                position: camera.pixel_to_world(pen),
                multiply: glyph.outline.map_or(text.multiply, faded),
                style: text.style.with_kind(SpriteKind::Glyph),
                ..*text
            });
        }
        Ok(())
    }

    fn sprite(&mut self, key: Key, art: &GlyphArt) -> Result<SpriteId> {
        if let Some(cached) = self.cache.get_mut(&key) {
            cached.last_shown = self.lists;
            return Ok(cached.id);
        }
        let size = (key.size_step as f32 / STEPS_PER_OCTAVE).exp2();
        let asset = art
            .asset
            .clone()
            .with_origin(art.asset.origin() - Vec2::X * f32::from(key.quarters) / 4.0 / size);
        let texels = (asset.drawing().bounds().size() * size + 3.0).element_product();
        let group = if size <= SMALL_SIZE { "small" } else { "large" };
        self.library.group("small").set_quality(Quality::Best);
        let id = self.library.insert_into(group, format!("glyph {key:?}"), asset)?;
        self.library.set_drawn_scale(id, size)?;
        self.cache.insert(key, Cached { id, texels, last_shown: self.lists });
        Ok(id)
    }

    /// Returns whether any glyph went.
    fn evict(&mut self) -> bool {
        let is_stale = |cached: &Cached| self.lists - cached.last_shown >= PATIENCE;
        let excess: f32 = self
            .cache
            .values()
            .map(|cached| if is_stale(cached) { cached.texels } else { -cached.texels })
            .sum();
        if excess <= STALE_TEXELS {
            return false;
        }
        let mut stale: Vec<SpriteId> =
            self.cache.extract_if(|_, cached| is_stale(cached)).map(|(_, cached)| cached.id).collect();
        // The order decides which ids come next, and the same calls must give the same atlas.
        stale.sort_by_key(|id| id.index());
        stale.into_iter().for_each(|id| _ = self.library.remove(id));
        true
    }
}

fn has_text(list: &DrawList) -> bool {
    list.details().iter().any(|detail| detail.text.is_some())
}
