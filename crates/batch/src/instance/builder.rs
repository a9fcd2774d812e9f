//! Walks a list in layer order, makes its instances, and cuts them into runs.

use std::sync::Arc;

use spritekiln_atlas::internal::{NoEntry, ViewTable};
use spritekiln_core::Sampling;
use spritekiln_core::internal::{Detail, EffectSource, Placement, SPRITES_PER_TASK, Sorter, SpriteKind};
use wgpu::WriteOnly;

use super::layout::{INSTANCE_BYTES, Instance, TintOnlyCheck};
use super::parallel::ParallelConverter;
use super::region::PackedRegion;
use super::run::{DrawState, Run};
use super::style::PackedStyle;
use crate::buffers::details::MAX_DETAILS;
use crate::textures::{SpriteTexture, Textures};

/// Quads are handed on this many at a time, so that they stay in the processor's cache.
const QUADS_PER_FLUSH: usize = 256;

/// All that instances are made from.
pub(crate) struct BuildInput<'a> {
    pub sprites: &'a [Placement],
    pub details: &'a [Detail],
    /// Gives each sprite its regions, and is told of it.
    pub table: &'a mut ViewTable,
    pub textures: &'a Textures,
}

/// Takes the index of a quad, and the quads from that one on. If a list turns out to be out of order, the builder
/// starts again, and the sink is given the same indices once more.
pub(crate) type QuadSink<'a> = &'a mut dyn FnMut(usize, &[Instance]);

/// What the builder learnt of the last list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    pub sprites: usize,
    pub quads: usize,
    /// Sprites that the atlas does not hold.
    pub missing: usize,
    /// Sprites past the limit on details or on regions.
    pub overflow: usize,
    /// Whether the list was out of layer order.
    pub needed_sorting: bool,
    /// Whether any quad is beyond the plain shader.
    pub needs_full_shader: bool,
    /// Whether no quad has a flash or nearest sampling.
    pub is_only_tinted: bool,
    /// Whether every sprite was [plain](Instance::plain).
    is_all_plain: bool,
}

/// Makes the instances of a list. It keeps its memory between frames, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct InstanceBuilder {
    pub summary: Summary,
    pub runs: Vec<Run>,
    /// Whether the last run has the default state, so that a plain sprite can join it.
    is_in_default_state: bool,
    /// The quads that the sink has not been given yet.
    pending: Vec<Instance>,
    sorter: Sorter,
    parallel: ParallelConverter,
}

impl InstanceBuilder {
    /// Guesses how many quads a list makes. Art in pieces makes more quads than sprites, and most likely as many
    /// more as the last time.
    pub fn expected_quads(&self, sprites: &[Placement]) -> usize {
        sprites.len() + self.summary.quads.saturating_sub(self.summary.sprites)
    }

    /// Writes the quads to `memory`. Those that do not fit are only counted.
    pub fn build_into_memory(&mut self, input: &mut BuildInput<'_>, mut memory: WriteOnly<'_, [u8]>) {
        let count = input.sprites.len();
        if self.summary.is_all_plain && !self.summary.needed_sorting && count >= 2 * SPRITES_PER_TASK {
            let table = &mut *input.table;
            table.restart_list();
            let converted =
                self.parallel.convert(input.sprites, &table.lookup, &mut table.feedback, memory.slice(..));
            if let Some(converted) = converted {
                // The last list was all plain too, so its one run and the rest of its summary still hold.
                self.summary.sprites = count;
                self.summary.quads = count;
                self.summary.is_only_tinted = converted.is_only_tinted;
                return;
            }
        }
        self.build(input, &mut |first_quad, quads| {
            let bytes: &[u8] = bytemuck::cast_slice(quads);
            let start = first_quad * INSTANCE_BYTES;
            let end = start + bytes.len();
            if end <= memory.len() {
                memory.slice(start..end).copy_from_slice(bytes);
            }
        });
    }

    /// Gives the quads to `sink`, in layer order.
    pub fn build(&mut self, input: &mut BuildInput<'_>, sink: QuadSink<'_>) {
        let sprites = input.sprites;
        // A list is most often like the last. If that was in order, this one is checked only on the way.
        let may_be_in_order = !self.summary.needed_sorting || sprites.is_sorted_by_key(|sprite| sprite.layer);
        if may_be_in_order {
            let was_in_order = self.build_in_order(sprites.iter(), input, sink);
            if was_in_order {
                return;
            }
        }
        // The order is borrowed from the sorter while the builder changes, so the sorter is taken out meanwhile.
        let mut sorter = std::mem::take(&mut self.sorter);
        let order = sorter.sort(sprites.iter().map(|sprite| sprite.layer));
        self.build_in_order(order.iter().map(|entry| &sprites[entry.index()]), input, sink);
        self.sorter = sorter;
        self.summary.needed_sorting = true;
    }

    /// Gives up and returns `false` at a sprite that is out of order.
    fn build_in_order<'a>(
        &mut self,
        sprites: impl Iterator<Item = &'a Placement>,
        input: &mut BuildInput<'_>,
        sink: QuadSink<'_>,
    ) -> bool {
        self.reset(input.sprites.len());
        input.table.restart_list();
        let mut last_layer = i32::MIN;
        for sprite in sprites {
            if sprite.layer < last_layer {
                return false;
            }
            last_layer = sprite.layer;
            let ViewTable { lookup, feedback, .. } = input.table;
            let may_join = self.is_in_default_state;
            match may_join.then(|| Instance::by_shortcut(sprite, feedback.shortcuts(lookup))).flatten() {
                Some(quad) => self.pending.push(quad),
                None => self.push_any(sprite, input),
            }
            if self.pending.len() >= QUADS_PER_FLUSH {
                self.flush(sink);
            }
        }
        self.flush(sink);
        true
    }

    fn reset(&mut self, sprites: usize) {
        self.summary = Summary { sprites, is_only_tinted: true, is_all_plain: true, ..Summary::default() };
        self.pending.clear();
        self.runs.clear();
        self.runs.push(Run::default());
        self.is_in_default_state = true;
    }

    fn flush(&mut self, sink: QuadSink<'_>) {
        let mut check = TintOnlyCheck::default();
        for quad in &self.pending {
            check.add(quad);
        }
        self.summary.is_only_tinted &= check.is_only_tinted();
        sink(self.summary.quads, &self.pending);
        self.summary.quads += self.pending.len();
        self.pending.clear();
    }

    /// Adds the quads of any kind of sprite. It is never inlined, to keep the loop over plain sprites small.
    #[inline(never)]
    fn push_any(&mut self, sprite: &Placement, input: &mut BuildInput<'_>) {
        if self.is_in_default_state
            && let Some(quad) = Instance::plain(sprite, &input.table.lookup, &mut input.table.feedback)
        {
            self.pending.push(quad);
            return;
        }
        self.summary.is_all_plain = false;
        let detail_index = sprite.style.detail();
        if detail_index.is_some_and(|index| index >= MAX_DETAILS) {
            self.summary.overflow += 1;
            return;
        }
        let detail = detail_index.map(|index| &input.details[index]);
        let effect = detail.and_then(|detail| detail.effect.as_ref());
        if sprite.style.is(SpriteKind::Solid) {
            let style = self.enter_run(sprite, Sampling::default(), effect, None);
            self.pending.push(Instance::new(sprite, PackedRegion::NONE, style));
            return;
        }
        match input.table.note(sprite, detail) {
            Ok((_, [])) => self.summary.missing += 1,
            Ok((summary, regions)) => {
                let style = self.enter_run(sprite, summary.sampling, effect, None);
                for &region in regions {
                    self.pending.push(Instance::new(sprite, PackedRegion::in_atlas(region), style));
                }
            }
            Err(NoEntry::Full) => self.summary.overflow += 1,
            Err(reason) => match input.textures.of_sprite(sprite.id) {
                Some(texture) => {
                    let style = self.enter_run(sprite, texture.sampling, effect, Some(texture));
                    self.pending.push(Instance::new(sprite, texture.region, style));
                }
                None => self.summary.missing += usize::from(reason == NoEntry::Missing),
            },
        }
    }

    /// Starts a new run unless the sprite can join the last one, and returns the style for its quads.
    #[inline(always)]
    fn enter_run(
        &mut self,
        sprite: &Placement,
        art_sampling: Sampling,
        effect: Option<&Arc<EffectSource>>,
        texture: Option<&SpriteTexture>,
    ) -> PackedStyle {
        let style = PackedStyle::new(sprite.style, art_sampling);
        // A run with a texture or an effect has a shader of its own, so it asks nothing of the other runs.
        self.summary.needs_full_shader |= !style.is_plain() && texture.is_none() && effect.is_none();

        let state = DrawState::new(sprite.style.blend(), effect, texture);
        if self.runs.last().is_none_or(|run| run.state != state) {
            self.is_in_default_state = state == DrawState::default();
            self.runs.push(Run {
                first_quad: self.summary.quads + self.pending.len(),
                state,
                effect: effect.cloned(),
                texture_bindings: texture.map(|texture| texture.bindings.clone()),
            });
        }
        style
    }
}
