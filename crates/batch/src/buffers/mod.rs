//! The GPU memory of one batch. It grows when it must, and is otherwise written in place.

pub mod details;
pub mod quads;
pub mod upload;
pub mod view;

use spritekiln_atlas::internal::{Pages, RegionTable};
use spritekiln_core::internal::GenerationalId;

use self::details::DetailTexture;
use self::quads::QuadBuffer;
use self::view::ViewBuffer;
use crate::pipeline::SpritePipeline;

/// How much a batch's buffers must hold.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    pub quads: usize,
    pub details: usize,
}

/// A bind group, with the ids that tell whether it is current.
#[derive(Debug)]
struct AtlasBindings {
    group: wgpu::BindGroup,
    ids: [GenerationalId; 2],
}

#[derive(Debug)]
pub(crate) struct BatchBuffers {
    pub view: ViewBuffer,
    pub quads: QuadBuffer,
    pub details: DetailTexture,
    pub view_bindings: wgpu::BindGroup,
    atlas_bindings: Option<AtlasBindings>,
    /// The pipeline that the buffers were made for. Another pipeline may be on another device.
    pipeline_id: GenerationalId,
}

impl BatchBuffers {
    /// Returns the buffers in `slot`. They are replaced first if they will not do.
    pub fn reuse_or_create<'a>(
        slot: &'a mut Option<Self>,
        pipeline: &SpritePipeline,
        capacity: Capacity,
    ) -> &'a mut Self {
        let will_do = slot.as_ref().is_some_and(|old| old.pipeline_id == pipeline.id && old.holds(capacity));
        if !will_do {
            *slot = None;
        }
        slot.get_or_insert_with(|| Self::new(pipeline, capacity))
    }

    /// Uploads a view's regions, and returns the bind group that holds them and the pages.
    pub fn bind_atlas(
        &mut self,
        pipeline: &SpritePipeline,
        regions: &mut RegionTable,
        pages: &Pages,
    ) -> wgpu::BindGroup {
        let (regions_id, regions) = regions.upload(&pipeline.gpu);
        let ids = [regions_id, pages.id];
        self.atlas_bindings.take_if(|bindings| bindings.ids != ids);
        let bind = || AtlasBindings {
            group: pipeline.layouts.bind_atlas(&pipeline.gpu.device, regions, pages),
            ids,
        };
        self.atlas_bindings.get_or_insert_with(bind).group.clone()
    }

    pub fn unbind_atlas(&mut self) {
        self.atlas_bindings = None;
    }

    fn new(pipeline: &SpritePipeline, capacity: Capacity) -> Self {
        let device = &pipeline.gpu.device;
        let view = ViewBuffer::new(device);
        let quads = QuadBuffer::new(pipeline, capacity.quads);
        let details = DetailTexture::new(device, capacity.details);
        Self {
            view_bindings: pipeline.layouts.bind_view(device, &view, &details, &quads),
            atlas_bindings: None,
            view,
            quads,
            details,
            pipeline_id: pipeline.id,
        }
    }

    fn holds(&self, capacity: Capacity) -> bool {
        self.quads.capacity() >= capacity.quads && self.details.holds(capacity.details)
    }
}
