//! Walks a list in layer order, and makes its instances.

use spritekiln_atlas::internal::ViewTable;
use spritekiln_core::SpriteId;
use spritekiln_core::internal::{Detail, DrawListExt, Placement, Sorter};
use wgpu::WriteOnly;

use super::layout::{INSTANCE_BYTES, Instance};
use super::parallel::{ParallelConverter, Spans};
use super::run::{Material, QuadSource, Runs};
use super::writer::{QuadSink, QuadWriter};
use crate::batch::ReadyList;
use crate::retained::{Part, RetainedStore, ViewContext};

/// All that instances are made from.
pub(crate) struct BuildInput<'a> {
    pub list: ReadyList<'a>,
    pub view: ViewContext<'a>,
    pub retained: &'a mut RetainedStore,
}

/// What the builder learnt of the last list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    /// Sprites that the atlas does not hold.
    pub missing: usize,
    /// Sprites with a number that is not finite.
    pub invalid: usize,
    /// Sprites past the limit on details or on regions.
    pub overflow: usize,
    /// Quads that the GPU makes itself, from retained layers and emitters.
    pub retained_quads: usize,
    /// Whether the list was out of layer order.
    pub needed_sorting: bool,
}

/// Makes the instances of a list. It keeps its memory between frames, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct InstanceBuilder {
    pub summary: Summary,
    /// The details of the parts of composites. They are numbered after the list's own.
    pub extra_details: Vec<Detail>,
    /// The sprites with textures of their own that the list shows.
    pub texture_sprites: Vec<SpriteId>,
    pub(super) writer: QuadWriter,
    /// Buffers for the parts of a composite, which are kept for their memory.
    pub(super) glyphs: Vec<Placement>,
    pub(super) parts: Vec<Part>,
    sorter: Sorter,
    parallel: ParallelConverter,
}

impl InstanceBuilder {
    pub fn runs(&mut self) -> &mut Runs {
        &mut self.writer.runs
    }

    /// The room that the last list's quads take in the buffer.
    pub fn buffer_length(&self) -> usize {
        self.writer.end()
    }

    /// Writes the quads to `memory`, which has room for one for each placement. Any more go to `rest`.
    pub fn build_into_memory(
        &mut self,
        input: &mut BuildInput<'_>,
        mut memory: WriteOnly<'_, [u8]>,
        rest: &mut Vec<Instance>,
    ) {
        let sprites = input.list.list.placements();
        // The spans are borrowed from the converter while the builder changes, so it is taken out meanwhile.
        let mut parallel = std::mem::take(&mut self.parallel);
        self.restart(input, sprites.len());
        let ViewTable { lookup, feedback, .. } = input.view.table;
        let spans = parallel.convert(sprites, lookup, feedback, memory.slice(..));

        let mut sink = |first_quad: usize, quads: &[Instance]| {
            let room = sprites.len().saturating_sub(first_quad);
            let (fitting, others) = quads.split_at(quads.len().min(room));
            if !fitting.is_empty() {
                let bytes: &[u8] = bytemuck::cast_slice(fitting);
                let start = first_quad * INSTANCE_BYTES;
                memory.slice(start..start + bytes.len()).copy_from_slice(bytes);
            }
            rest.truncate(first_quad.saturating_sub(sprites.len()));
            rest.extend_from_slice(others);
        };
        match spans {
            Some(spans) => self.build_between(spans, input, &mut sink),
            None => self.build(input, &mut sink),
        }
        self.parallel = parallel;
    }

    /// Adds the spans that the threads have converted, and converts the sprites between them.
    fn build_between(&mut self, spans: Spans<'_>, input: &mut BuildInput<'_>, sink: QuadSink<'_>) {
        let sprites = input.list.list.placements();
        for span in spans.in_layer_order {
            match span.level {
                Some(level) => {
                    self.writer.push_run(
                        QuadSource::Instances,
                        span.sprites.clone(),
                        level,
                        &Material::default(),
                    );
                }
                None => self.push_listed(&sprites[span.sprites.start], input),
            }
            self.writer.flush_if_full(sink);
        }
        self.writer.flush(sink);
        self.summary.needed_sorting = spans.needed_sorting;
    }

    /// Gives the quads to `sink`, in layer order.
    pub fn build(&mut self, input: &mut BuildInput<'_>, sink: QuadSink<'_>) {
        let sprites = input.list.list.placements();
        // A list is most often like the last. If that was in order, this one is checked only on the way.
        let may_be_in_order = !self.summary.needed_sorting || sprites.is_sorted_by_key(|sprite| sprite.layer);
        if may_be_in_order {
            let was_in_order = self.build_in_order(sprites.iter(), input, sink);
            if was_in_order {
                self.summary.needed_sorting = false;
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
        self.restart(input, 0);
        let mut last_layer = i32::MIN;
        for sprite in sprites {
            if sprite.layer < last_layer {
                return false;
            }
            last_layer = sprite.layer;
            let ViewTable { lookup, feedback, .. } = input.view.table;
            let may_join = self.writer.has_default_material();
            match may_join.then(|| Instance::by_shortcut(sprite, feedback.shortcuts(lookup))).flatten() {
                Some(quad) => self.writer.push(quad),
                None => self.push_listed(sprite, input),
            }
            self.writer.flush_if_full(sink);
        }
        self.writer.flush(sink);
        true
    }

    /// Forgets all of the last list, but for whether it needed sorting.
    fn restart(&mut self, input: &mut BuildInput<'_>, first_quad: usize) {
        self.summary = Summary { needed_sorting: self.summary.needed_sorting, ..Summary::default() };
        self.extra_details.clear();
        self.texture_sprites.clear();
        self.writer.restart(first_quad);
        input.view.table.restart_list();
        input.retained.restart_list();
    }
}
