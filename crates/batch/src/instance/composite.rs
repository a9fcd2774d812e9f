//! Makes the quads of a composite: a text, a map chunk, a page, a retained layer, an emitter or any other.

use spritekiln_atlas::internal::Provenance;
use spritekiln_core::internal::{CachedMapChunk, Composite, Detail, DrawListExt, Placement};
use spritekiln_core::{Rect, Text};

use super::builder::{BuildInput, InstanceBuilder};
use super::glyphs::TextPlacer;
use super::run::{Material, QuadSource};
use crate::retained::{Holder, Part};

impl InstanceBuilder {
    #[inline(never)]
    pub(super) fn push_composite(&mut self, sprite: &Placement, detail: &Detail, input: &mut BuildInput<'_>) {
        let holder = Holder::new(sprite, detail);
        let mut parts = std::mem::take(&mut self.parts);
        match &detail.composite {
            Some(Composite::Text(text)) => self.push_text(text, &holder, input),
            Some(Composite::AtlasPage(page)) => {
                let entry = input.view.table.page_entry(*page);
                self.push_part(&holder.placement.showing_entry(entry), holder.detail, input);
            }
            Some(Composite::MapChunk(chunk)) => {
                match sprite.style.detail().and_then(|index| *input.list.chunk_entries.get(index)?) {
                    Some(entry) => {
                        self.push_part(&holder.placement.showing_entry(entry), holder.detail, input)
                    }
                    None => self.push_tiles(chunk, &holder, input),
                }
            }
            Some(Composite::Layer(layer)) => {
                input.retained.add_layer(layer, &holder, &mut input.view, &mut parts)
            }
            Some(Composite::Particles(emitter)) => {
                input.retained.add_emitter(&emitter.0, &holder, &mut input.view, &mut parts);
            }
            Some(Composite::Path(path)) => self.push_path(path, &holder, input),
            Some(Composite::Mesh(mesh)) => self.push_mesh(mesh, &holder, input),
            Some(Composite::Light(light)) => self.push_light(light, &holder, input),
            Some(Composite::Group(index)) => self.push_group(*index, &holder, input),
            None => {}
        }
        for part in parts.drain(..) {
            self.push_retained(part, &holder, input);
        }
        self.parts = parts;
    }

    fn push_part(&mut self, sprite: &Placement, detail: Option<&Detail>, input: &mut BuildInput<'_>) {
        self.push_sprite(sprite, detail, Provenance::Composite, input);
    }

    fn push_text(&mut self, text: &Text, holder: &Holder<'_>, input: &mut BuildInput<'_>) {
        let Some(placer) = TextPlacer::new(&holder.placement, text, input.view.camera) else {
            return;
        };
        let mut glyphs = std::mem::take(&mut self.glyphs);
        placer.place_glyphs(input.view.table, &mut glyphs);
        for glyph in glyphs.drain(..) {
            self.push_part(&glyph, holder.detail, input);
        }
        self.glyphs = glyphs;
    }

    /// Adds the tiles of a chunk, cut to the chunk, since those on its edges are in its neighbours too.
    fn push_tiles(&mut self, chunk: &CachedMapChunk, holder: &Holder<'_>, input: &mut BuildInput<'_>) {
        let pixels = chunk.window.to_rect();
        let area = Rect { min: pixels.min / chunk.scale, max: pixels.max / chunk.scale }
            .translated(holder.placement.position);
        let mut detail = holder.detail_for(&Detail::default());
        detail.scissor = Some(detail.scissor.map_or(area, |scissor| scissor.intersection(area)));
        let index = self.add_detail(&detail, input);
        for tile in chunk.list.placements() {
            let position = tile.position + holder.placement.position;
            self.push_part(
                &Placement { position, style: tile.style.with_detail(index), ..*tile },
                Some(&detail),
                input,
            );
        }
    }

    fn push_retained(&mut self, part: Part, holder: &Holder<'_>, input: &mut BuildInput<'_>) {
        match part {
            Part::Quads { source, quads, level, blend, sprites } => {
                let material =
                    Material::new(blend, holder.detail.and_then(|detail| detail.effect.as_ref()), None);
                self.writer.push_run(QuadSource::Retained(source), quads, level, &material);
                self.summary.retained_quads += sprites;
                self.measure(holder.detail, input, || None);
            }
            Part::Sprite(sprite, None) => {
                self.push_part(&sprite.inside(&holder.placement), holder.detail, input)
            }
            Part::Sprite(sprite, Some(own)) => {
                let detail = holder.detail_for(&own);
                let mut sprite = sprite.inside(&holder.placement);
                sprite.style = sprite.style.with_detail(self.add_detail(&detail, input));
                self.push_part(&sprite, Some(&detail), input);
            }
            Part::LeftOut { missing, invalid } => {
                self.summary.missing += missing;
                self.summary.invalid += invalid;
            }
        }
    }

    /// Returns the index of a detail that the list does not have.
    pub(super) fn add_detail(&mut self, detail: &Detail, input: &BuildInput<'_>) -> usize {
        self.extra_details.push(Detail { composite: None, ..detail.clone() });
        input.list.list.details().len() + self.extra_details.len() - 1
    }
}
