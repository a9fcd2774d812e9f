//! The GPU memory of one batch. It grows when it must, and is otherwise written in place.

pub mod details;
pub mod quads;
pub mod upload;
pub mod view;

use spritekiln_core::internal::GenerationalId;

use self::details::DetailTexture;
use self::quads::QuadBuffer;
use self::view::ViewBuffer;
use crate::pipeline::SpritePipeline;
use crate::sources::Sources;

/// How much a batch's buffers must hold.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    pub quads: usize,
    pub details: usize,
}

/// Each bake gives an atlas a new id, so these tell whether a bind group is current.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct AtlasIds {
    sprites: GenerationalId,
    glyphs: GenerationalId,
}

impl AtlasIds {
    fn of(sources: Sources<'_>) -> Self {
        Self { sprites: sources.atlas.id, glyphs: sources.glyphs.id }
    }
}

#[derive(Debug)]
pub(crate) struct BatchBuffers {
    pub view: ViewBuffer,
    pub quads: QuadBuffer,
    pub details: DetailTexture,
    pub view_bindings: wgpu::BindGroup,
    pub atlas_bindings: wgpu::BindGroup,
    bound_atlases: AtlasIds,
    /// The pipeline that the buffers were made for. Another pipeline may be on another device.
    pipeline_id: GenerationalId,
}

impl BatchBuffers {
    /// Returns the buffers in `slot`, bound to the current atlases. They are replaced first if they will not do.
    pub fn reuse_or_create<'a>(
        slot: &'a mut Option<Self>,
        pipeline: &SpritePipeline,
        sources: Sources<'_>,
        capacity: Capacity,
    ) -> &'a mut Self {
        let will_do = slot.as_ref().is_some_and(|old| old.pipeline_id == pipeline.id && old.holds(capacity));
        if !will_do {
            *slot = None;
        }
        let buffers = slot.get_or_insert_with(|| Self::new(pipeline, sources, capacity));
        if buffers.bound_atlases != AtlasIds::of(sources) {
            buffers.atlas_bindings = pipeline.layouts.bind_atlases(&pipeline.gpu.device, sources);
            buffers.bound_atlases = AtlasIds::of(sources);
        }
        buffers
    }

    fn new(pipeline: &SpritePipeline, sources: Sources<'_>, capacity: Capacity) -> Self {
        let device = &pipeline.gpu.device;
        let view = ViewBuffer::new(device);
        let quads = QuadBuffer::new(pipeline, capacity.quads);
        let details = DetailTexture::new(device, capacity.details);
        Self {
            view_bindings: pipeline.layouts.bind_view(device, &view, &details, &quads),
            atlas_bindings: pipeline.layouts.bind_atlases(device, sources),
            view,
            quads,
            details,
            bound_atlases: AtlasIds::of(sources),
            pipeline_id: pipeline.id,
        }
    }

    fn holds(&self, capacity: Capacity) -> bool {
        self.quads.capacity() >= capacity.quads && self.details.holds(capacity.details)
    }
}
