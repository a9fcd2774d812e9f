//! Walks a list in layer order, and makes its instances.

use spritekiln_atlas::internal::ViewTable;
use spritekiln_core::internal::{Detail, DrawListExt, Placement, Sorter};
use spritekiln_core::{Rect, SpriteId};
use spritekiln_tessellate::Triangles;
use wgpu::WriteOnly;

use super::extras::DetailExtras;
use super::layout::{INSTANCE_BYTES, Instance};
use super::light::ShadowEdge;
use super::mask::Masks;
use super::parallel::{ParallelConverter, Spans};
use super::run::{Material, QuadSource, Runs};
use super::triangles::path::Paths;
use super::writer::{QuadSink, QuadWriter};
use crate::FrameStats;
use crate::batch::ReadyList;
use crate::buffers::data_table::DataTable;
use crate::retained::{Part, RetainedStore};
use crate::surfaces::chain::BuiltInEffects;
use crate::surfaces::plan::{Surface, SurfacePlan};
use crate::view_context::ViewContext;

/// All that instances are made from.
pub(crate) struct BuildInput<'a> {
    pub list: ReadyList<'a>,
    pub view: ViewContext<'a>,
    pub retained: &'a mut RetainedStore,
    pub effects: &'a BuiltInEffects,
    /// The most vertices that the list's paths and meshes can have.
    pub max_vertices: usize,
}

/// What the builder learnt of the last list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    /// Sprites that the atlas does not hold.
    pub missing: usize,
    /// Sprites with a number that is not finite.
    pub invalid: usize,
    /// Sprites past a limit of the list.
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
    pub table: DataTable,
    pub extras: DetailExtras,
    pub masks: Masks,
    pub surfaces: SurfacePlan,
    pub triangles: Triangles,
    pub paths: Paths,
    pub(super) writer: QuadWriter,
    /// The box around what has been added to the present surface, in pixels. It is `None` if that is not needed.
    pub(super) bounds: Option<Rect>,
    /// Buffers for the parts of a composite, which are kept for their memory.
    pub(super) glyphs: Vec<Placement>,
    pub(super) parts: Vec<Part>,
    pub(super) shadow_edges: Vec<ShadowEdge>,
    sorter: Sorter,
    pub(super) nested_sorter: Sorter,
    parallel: ParallelConverter,
}

impl InstanceBuilder {
    pub fn runs_and_surfaces(&mut self) -> (&mut Runs, &[Surface]) {
        (&mut self.writer.runs, &self.surfaces.surfaces)
    }

    /// Ends the list, whose surfaces have their slots, and gives the counters that the builder knows.
    pub fn end_list(&mut self, max_quads: usize) -> FrameStats {
        let summary = self.summary;
        let past_buffer = self.buffer_length().saturating_sub(max_quads);
        let of_instances = self.writer.runs.iter().filter(|run| run.source == QuadSource::Instances);
        let instances: usize = of_instances.map(|run| run.quads.len()).sum();
        let without_room = self
            .surfaces
            .surfaces
            .iter()
            .filter(|surface| !surface.area.is_empty() && surface.slot.is_none());
        FrameStats {
            missing: summary.missing,
            invalid: summary.invalid,
            quads: instances - past_buffer + summary.retained_quads,
            retained_quads: summary.retained_quads,
            triangles: self.triangles.indices.len() / 3,
            tessellated: self.paths.end_list(),
            overflow: past_buffer + summary.overflow + without_room.count(),
            sorted: summary.needed_sorting,
            ..FrameStats::default()
        }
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
        self.finish(input, sink);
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
            self.push_quickly(sprite, input);
            self.writer.flush_if_full(sink);
        }
        self.finish(input, sink);
        true
    }

    /// Adds the quads of one of the list's placements, by a shortcut if it has one.
    #[inline(always)]
    pub(super) fn push_quickly(&mut self, sprite: &Placement, input: &mut BuildInput<'_>) {
        let ViewTable { lookup, feedback, .. } = input.view.table;
        let may_join = self.writer.has_default_material();
        match may_join.then(|| Instance::by_shortcut(sprite, feedback.shortcuts(lookup))).flatten() {
            Some(quad) => self.writer.push(quad),
            None => self.push_listed(sprite, input),
        }
    }

    /// Adds all that the list's own placements have left for later.
    fn finish(&mut self, input: &mut BuildInput<'_>, sink: QuadSink<'_>) {
        self.build_masks(input);
        self.build_surfaces(input, sink);
        self.build_extras(input);
        self.writer.flush(sink);
    }

    /// Forgets all of the last list, but for whether it needed sorting.
    fn restart(&mut self, input: &mut BuildInput<'_>, first_quad: usize) {
        self.summary = Summary { needed_sorting: self.summary.needed_sorting, ..Summary::default() };
        self.summary.overflow = input.list.list.nesting().overflow;
        self.table.restart(input.list.list.shapes());
        self.surfaces.clear();
        self.triangles.vertices.clear();
        self.triangles.indices.clear();
        self.extra_details.clear();
        self.texture_sprites.clear();
        self.writer.restart(first_quad);
        input.view.table.restart_list();
        input.retained.restart_list();
    }
}
