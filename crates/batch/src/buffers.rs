//! The GPU memory of one batch. It grows when it must, and is otherwise written in place.

use glam::{Vec2, Vec4};
use spritekiln_atlas::internal::{DATA_WIDTH, data_texture};
use spritekiln_core::internal::{Detail, SpriteStyle};
use spritekiln_core::{Camera, Rect};
use wgpu::{BindingResource, BufferUsages};

use crate::bindings::bind_group;
use crate::feed::Quads;
use crate::internal::{Sources, SpritePipeline};

const WORDS_PER_DETAIL: usize = 4;

#[derive(Debug)]
pub(crate) struct Buffers {
    view: wgpu::Buffer,
    pub quads: Quads,
    details: wgpu::Texture,
    words: Vec<Vec4>,
    /// What the GPU holds, so that only changes are sent.
    sent_view: [Vec2; 8],
    sent_words: Vec<Vec4>,
    pub view_bindings: wgpu::BindGroup,
    pub atlas_bindings: wgpu::BindGroup,
    /// Each bake makes a new table, so these tell whether the bindings are current.
    tables: [wgpu::TextureView; 2],
    /// Tells whether they are from this pipeline, and so from this device.
    owner: wgpu::BindGroupLayout,
}

fn detail_rows(details: &[Detail]) -> usize {
    (details.len().min(SpriteStyle::MAX_DETAILS) * WORDS_PER_DETAIL).div_ceil(DATA_WIDTH)
}

fn tables(sources: Sources<'_>) -> [wgpu::TextureView; 2] {
    [sources.atlas, sources.glyphs].map(|atlas| atlas.table.view().clone())
}

impl Buffers {
    /// The ones in `slot` if they will do, or else new ones there.
    pub fn fitting<'a>(
        slot: &'a mut Option<Self>,
        pipeline: &SpritePipeline,
        sources: Sources<'_>,
        (quads, details): (usize, &[Detail]),
    ) -> &'a mut Self {
        let is_enough =
            |old: &Self| old.quads.room() >= quads && old.details.height() as usize >= detail_rows(details);
        slot.take_if(|old| old.owner != pipeline.view_layout || !is_enough(old));
        let buffers = slot.get_or_insert_with(|| Self::new(pipeline, sources, quads, detail_rows(details)));
        if buffers.tables != tables(sources) {
            (buffers.atlas_bindings, buffers.tables) = (pipeline.bind_atlases(sources), tables(sources));
        }
        buffers
    }

    fn new(pipeline: &SpritePipeline, sources: Sources<'_>, quads: usize, rows: usize) -> Self {
        let device = &pipeline.device;
        let view = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("spritekiln view"),
            size: size_of::<[Vec2; 8]>() as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let quads = Quads::new(device, pipeline.feed, quads);
        let details =
            device.create_texture(&data_texture("spritekiln sprite details", rows.next_power_of_two()));
        let resources = [
            view.as_entire_binding(),
            BindingResource::TextureView(&details.create_view(&Default::default())),
        ];
        Self {
            view_bindings: bind_group(
                device,
                &pipeline.view_layout,
                resources.into_iter().chain(quads.binding()),
            ),
            atlas_bindings: pipeline.bind_atlases(sources),
            view,
            quads,
            details,
            words: Vec::new(),
            sent_view: [Vec2::NAN; 8],
            sent_words: Vec::new(),
            tables: tables(sources),
            owner: pipeline.view_layout.clone(),
        }
    }

    pub fn write_view(&mut self, queue: &wgpu::Queue, camera: &Camera, sources: Sources<'_>) {
        let (to_screen, viewport) = (camera.transform(), camera.viewport());
        let view = [
            to_screen.x_axis,
            to_screen.y_axis,
            to_screen.translation - viewport.min,
            Vec2::new(2.0, -2.0) / viewport.size(),
            sources.atlas.pages.size().as_vec2().recip(),
            sources.glyphs.pages.size().as_vec2().recip(),
            Vec2::new(sources.atlas.pages.mip_levels() as f32, f32::from(camera.is_snapped())),
            Vec2::ZERO,
        ];
        if std::mem::replace(&mut self.sent_view, view) != view {
            queue.write_buffer(&self.view, 0, bytemuck::cast_slice(&view));
        }
    }

    /// Returns the bytes sent.
    pub fn write_details(&mut self, queue: &wgpu::Queue, details: &[Detail]) -> usize {
        let rows = detail_rows(details);
        if rows == 0 {
            return 0;
        }
        let reach = Vec4::splat(1e30);
        let words = |detail: &Detail| -> [Vec4; WORDS_PER_DETAIL] {
            let Rect { min, max } = detail.scissor.unwrap_or(Rect { min: Vec2::MIN, max: Vec2::MAX });
            let scissor = Vec4::from((min, max)).clamp(-reach, reach);
            [scissor, (detail.size, detail.scroll).into(), detail.parameters, Vec4::splat(detail.margin)]
        };
        self.words.clear();
        self.words.extend(details.iter().flat_map(words));
        self.words.resize(rows * DATA_WIDTH, Vec4::ZERO);
        if self.words == self.sent_words {
            return 0;
        }
        std::mem::swap(&mut self.words, &mut self.sent_words);
        let bytes: &[u8] = bytemuck::cast_slice(&self.sent_words);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(DATA_WIDTH as u32 * 16),
            rows_per_image: None,
        };
        let size = wgpu::Extent3d { height: rows as u32, ..self.details.size() };
        queue.write_texture(self.details.as_image_copy(), bytes, layout, size);
        bytes.len()
    }
}
