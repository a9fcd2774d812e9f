//! The GPU memory of one batch. It grows when it must, and is otherwise written in place.

pub mod details;
pub mod indices;
pub mod quads;
pub mod uniforms;
pub mod upload;
pub mod view;

use spritekiln_atlas::internal::{Pages, RegionTable};
use spritekiln_core::internal::GenerationalId;

use self::details::DetailTexture;
use self::indices::QuadIndices;
use self::quads::QuadBuffer;
use self::uniforms::UniformBuffer;
use crate::pipeline::SpritePipeline;
use crate::retained::RetainedSource;

/// A bind group, with what tells whether it is current.
#[derive(Debug)]
struct Bindings<Key> {
    group: wgpu::BindGroup,
    key: Key,
}

/// All that the bind group of a retained source holds.
#[derive(Debug, PartialEq)]
struct RetainedKey {
    parameters: usize,
    ids: [GenerationalId; 3],
}

/// The bind group in a slot. It is made first if the slot has none for this key.
fn bound<Key: PartialEq>(
    slot: &mut Option<Bindings<Key>>,
    key: Key,
    bind: impl FnOnce() -> wgpu::BindGroup,
) -> wgpu::BindGroup {
    slot.take_if(|bindings| bindings.key != key);
    slot.get_or_insert_with(|| Bindings { group: bind(), key }).group.clone()
}

#[derive(Debug)]
pub(crate) struct BatchBuffers {
    pub uniforms: UniformBuffer,
    pub quads: QuadBuffer,
    pub indices: QuadIndices,
    pub details: DetailTexture,
    /// Changes when the uniforms or the details get new memory.
    id: GenerationalId,
    view_bindings: Option<Bindings<[GenerationalId; 2]>>,
    atlas_bindings: Option<Bindings<[GenerationalId; 2]>>,
    /// By the indices of the retained sources.
    retained_bindings: Vec<Option<Bindings<RetainedKey>>>,
}

impl BatchBuffers {
    pub fn new(pipeline: &SpritePipeline) -> Self {
        let device = &pipeline.gpu.device;
        Self {
            uniforms: UniformBuffer::new(device, 0),
            quads: QuadBuffer::new(pipeline, 0),
            indices: QuadIndices::default(),
            details: DetailTexture::new(device, 0),
            id: GenerationalId::unique(),
            view_bindings: None,
            atlas_bindings: None,
            retained_bindings: Vec::new(),
        }
    }

    /// A buffer that has to grow loses its quads.
    pub fn reserve_quads(&mut self, pipeline: &SpritePipeline, count: usize) {
        if self.quads.capacity() < count {
            self.quads = QuadBuffer::new(pipeline, count);
        }
    }

    pub fn reserve_details(&mut self, device: &wgpu::Device, count: usize) {
        if !self.details.holds(count) {
            self.details = DetailTexture::new(device, count);
            self.id = self.id.next();
        }
    }

    pub fn reserve_parameters(&mut self, device: &wgpu::Device, count: usize) {
        if !self.uniforms.holds(count) {
            self.uniforms = UniformBuffer::new(device, count);
            self.id = self.id.next();
        }
    }

    /// The bind group for the runs of instances.
    pub fn bind_view(&mut self, pipeline: &SpritePipeline) -> wgpu::BindGroup {
        bound(&mut self.view_bindings, [self.id, self.quads.id], || {
            pipeline.layouts.bind_view(&pipeline.gpu.device, &self.uniforms, &self.details, &self.quads)
        })
    }

    /// Gives the bind group that takes its place for each retained source.
    pub fn bind_retained(
        &mut self,
        pipeline: &SpritePipeline,
        sources: &[RetainedSource],
        index: usize,
    ) -> wgpu::BindGroup {
        let source = &sources[index];
        let key = RetainedKey {
            parameters: source.parameters,
            ids: [self.id, source.records.id, source.art_table.id],
        };
        bound(&mut self.retained_bindings[index], key, || {
            pipeline.layouts.bind_retained(&pipeline.gpu.device, &self.uniforms, &self.details, source)
        })
    }

    /// Makes room for the bind groups of this many retained sources, and lets go of any others.
    pub fn keep_retained_bindings(&mut self, count: usize) {
        self.retained_bindings.resize_with(count, || None);
    }

    /// Uploads a view's regions, and returns the bind group that holds them and the pages.
    pub fn bind_atlas(
        &mut self,
        pipeline: &SpritePipeline,
        regions: &mut RegionTable,
        pages: &Pages,
    ) -> wgpu::BindGroup {
        let (regions_id, regions) = regions.upload(&pipeline.gpu);
        bound(&mut self.atlas_bindings, [regions_id, pages.id], || {
            pipeline.layouts.bind_atlas(&pipeline.gpu.device, regions, pages)
        })
    }

    pub fn unbind_atlas(&mut self) {
        self.atlas_bindings = None;
    }
}
