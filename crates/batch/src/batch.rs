use glam::{Affine2, Vec2};
use spritekiln_atlas::Atlas;
use spritekiln_core::{Camera, DrawList, Rect, placements};
use wgpu::BufferUsages;

use crate::SpritePipeline;
use crate::instances::{Instance, Instances};

/// What one prepared frame holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Sprites in the list.
    pub sprites: usize,
    /// Sprites left out because their id is stale or their art is not baked.
    pub missing: usize,
    /// Quads drawn. Art larger than a page takes several, and empty art takes none.
    pub quads: usize,
    /// Quads left out because they pass the device's largest buffer.
    pub overflow: usize,
    /// Draw calls that rendering the batch records.
    pub draw_calls: usize,
    /// Instance data sent to the GPU.
    pub uploaded_bytes: usize,
    /// Whether the list was out of layer order, and had to be sorted.
    pub sorted: bool,
}

/// The GPU buffers of one view. Writes land at the next submit, so each view in a frame needs its own.
#[derive(Debug, Default)]
pub struct Batch {
    instances: Instances,
    buffers: Option<Buffers>,
    /// The viewport and the whole surface, if they differ.
    letterbox: Option<[Rect; 2]>,
    stats: FrameStats,
}

#[derive(Debug)]
struct Buffers {
    view: wgpu::Buffer,
    quads: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// Each bake makes a new table, so this tells whether the bindings are current.
    table: wgpu::TextureView,
}

impl Batch {
    /// The counters of the frame that was last prepared.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    pub(crate) fn upload(
        &mut self,
        pipeline: &SpritePipeline,
        atlas: &Atlas,
        list: &DrawList,
        camera: &Camera,
    ) {
        self.instances.fill(placements(list), &atlas.table);
        let most_quads = pipeline.device.limits().max_buffer_size as usize / size_of::<Instance>();
        let quads = &self.instances.quads[..self.instances.quads.len().min(most_quads)];
        let bytes: &[u8] = bytemuck::cast_slice(quads);

        self.buffers.take_if(|buffers| {
            buffers.table != *atlas.table.view() || buffers.quads.size() < bytes.len() as u64
        });
        let capacity = quads.len().next_power_of_two().max(256).min(most_quads);
        let buffers = self.buffers.get_or_insert_with(|| Buffers::new(pipeline, atlas, capacity));
        let to_clip = world_to_clip(camera);
        let view =
            [to_clip.x_axis, to_clip.y_axis, to_clip.translation, atlas.pages.size().as_vec2().recip()];
        pipeline.queue.write_buffer(&buffers.view, 0, bytemuck::cast_slice(&view));
        pipeline.queue.write_buffer(&buffers.quads, 0, bytes);

        let surface = Rect::new(Vec2::ZERO, camera.surface_size().as_vec2());
        self.letterbox = (camera.viewport() != surface).then_some([camera.viewport(), surface]);
        self.stats = FrameStats {
            sprites: list.len(),
            missing: self.instances.missing,
            quads: quads.len(),
            overflow: self.instances.quads.len() - quads.len(),
            draw_calls: usize::from(!quads.is_empty()),
            uploaded_bytes: bytes.len(),
            sorted: self.instances.was_sorted,
        };
    }

    pub(crate) fn record(&self, pipeline: &wgpu::RenderPipeline, pass: &mut wgpu::RenderPass<'_>) {
        let Some(buffers) = self.buffers.as_ref().filter(|_| self.stats.quads > 0) else { return };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &buffers.bindings, &[]);
        pass.set_vertex_buffer(0, buffers.quads.slice(..));
        // Unlike a scissor rectangle, a viewport is valid even if the surface has just shrunk.
        if let Some([viewport, _]) = self.letterbox {
            set_viewport(pass, viewport);
        }
        pass.draw(0..4, 0..self.stats.quads as u32);
        if let Some([_, surface]) = self.letterbox {
            set_viewport(pass, surface);
        }
    }
}

impl Buffers {
    fn new(pipeline: &SpritePipeline, atlas: &Atlas, capacity: usize) -> Self {
        let buffer = |label: &str, size: usize, usage: BufferUsages| {
            pipeline.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size as u64,
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let view = buffer("spritekiln view", size_of::<[Vec2; 4]>(), BufferUsages::UNIFORM);
        let quads = buffer("spritekiln instances", capacity * size_of::<Instance>(), BufferUsages::VERTEX);
        Self { bindings: pipeline.bind(&view, atlas), view, quads, table: atlas.table.view().clone() }
    }
}

fn world_to_clip(camera: &Camera) -> Affine2 {
    let viewport = camera.viewport();
    Affine2::from_scale(Vec2::new(2.0, -2.0) / viewport.size())
        * Affine2::from_translation(-viewport.center())
        * camera.transform()
}

fn set_viewport(pass: &mut wgpu::RenderPass<'_>, area: Rect) {
    pass.set_viewport(area.min.x, area.min.y, area.size().x, area.size().y, 0.0, 1.0);
}
