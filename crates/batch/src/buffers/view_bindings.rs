//! Keeps the bind groups that hold a batch's buffers and the atlas, so that a steady frame makes none.

use spritekiln_atlas::internal::Pages;
use spritekiln_core::internal::GenerationalId;

use super::BatchBuffers;
use crate::pipeline::SpritePipeline;
use crate::retained::RetainedSource;
use crate::surfaces::sheets::Sheet;

/// What a view's bind group holds.
#[derive(Clone, Copy)]
pub(crate) struct ViewResources<'a> {
    pub buffers: &'a BatchBuffers,
    pub regions: &'a wgpu::TextureView,
    pub regions_id: GenerationalId,
    pub pages: &'a Pages,
    /// The masks that were drawn off screen. The pass that draws them has none, since it cannot read its own target.
    pub masks: Option<&'a Sheet>,
    /// A retained layer or an emitter, with its index. With none, the quads come from the batch's instances.
    pub retained: Option<(usize, &'a RetainedSource)>,
}

/// Tells whether a bind group is current.
#[derive(Debug, PartialEq)]
struct BindingKey {
    shared: [GenerationalId; 3],
    masks: Option<GenerationalId>,
    retained: Option<(usize, [GenerationalId; 2])>,
}

impl BindingKey {
    fn of(resources: &ViewResources<'_>) -> Self {
        Self {
            shared: [resources.buffers.id, resources.regions_id, resources.pages.id],
            masks: resources.masks.map(|sheet| sheet.id),
            retained: resources
                .retained
                .map(|(_, source)| (source.parameters, [source.records.id, source.art_table.id])),
        }
    }
}

#[derive(Debug)]
struct KeptBindings {
    group: wgpu::BindGroup,
    key: BindingKey,
}

#[derive(Debug, Default)]
pub(crate) struct ViewBindings {
    /// For the instances and then for each retained source: one with no masks, and one with them.
    kept: Vec<[Option<KeptBindings>; 2]>,
    /// The bind groups that were made since this was last taken.
    pub new_objects: usize,
}

impl ViewBindings {
    /// Makes room for a list with this many retained sources, and lets go of the bind groups that hold what is gone.
    pub fn restart(&mut self, resources: &ViewResources<'_>, retained_count: usize) {
        self.kept.resize_with(1 + retained_count, Default::default);
        let current = BindingKey::of(resources);
        for slot in self.kept.iter_mut().flatten() {
            slot.take_if(|kept| {
                kept.key.shared != current.shared
                    || kept.key.masks.is_some_and(|id| Some(id) != current.masks)
            });
        }
    }

    pub fn get(&mut self, pipeline: &SpritePipeline, resources: &ViewResources<'_>) -> wgpu::BindGroup {
        let source = resources.retained.map_or(0, |(index, _)| 1 + index);
        let slot = &mut self.kept[source][usize::from(resources.masks.is_some())];
        let key = BindingKey::of(resources);
        slot.take_if(|kept| kept.key != key);
        let kept = slot.get_or_insert_with(|| {
            self.new_objects += 1;
            KeptBindings { group: pipeline.layouts.bind_view(&pipeline.gpu.device, resources), key }
        });
        kept.group.clone()
    }
}
