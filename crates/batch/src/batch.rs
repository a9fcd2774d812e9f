use std::ops::Range;

use glam::{Affine2, Vec2};
use spritekiln_atlas::Atlas;
use spritekiln_core::{Camera, DrawList, Rect, placements};
use wgpu::BufferUsages;

use crate::instances::{Instance, Instances};
use crate::{SpritePipeline, Textures};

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
    /// Draw calls that rendering the batch records: one, unless sprites show textures of their own.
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
    draws: Vec<(Range<u32>, wgpu::RenderPipeline, wgpu::BindGroup)>,
    /// The viewport and the whole surface, if they differ.
    letterbox: Option<[Rect; 2]>,
    stats: FrameStats,
}

#[derive(Debug)]
struct Buffers {
    view: wgpu::Buffer,
    quads: wgpu::Buffer,
    view_bindings: wgpu::BindGroup,
    atlas_bindings: wgpu::BindGroup,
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
        (atlas, textures): (&Atlas, &Textures),
        list: &DrawList,
        camera: &Camera,
    ) {
        self.instances.fill(placements(list), &atlas.table, textures);
        let most_quads = pipeline.device.limits().max_buffer_size as usize / size_of::<Instance>();
        let quads = &self.instances.quads[..self.instances.quads.len().min(most_quads)];
        let bytes: &[u8] = bytemuck::cast_slice(quads);

        self.buffers.take_if(|buffers| {
            buffers.table != *atlas.table.view() || buffers.quads.size() < bytes.len() as u64
        });
        let capacity = quads.len().next_power_of_two().max(256).min(most_quads);
        let buffers = self.buffers.get_or_insert_with(|| Buffers::new(pipeline, atlas, capacity));
        let to_clip = world_to_clip(camera);
        let (texel, half_viewport) = (atlas.pages.size().as_vec2().recip(), camera.viewport().size() / 2.0);
        let view = [to_clip.x_axis, to_clip.y_axis, to_clip.translation, texel, half_viewport, Vec2::ZERO];
        pipeline.queue.write_buffer(&buffers.view, 0, bytemuck::cast_slice(&view));
        pipeline.queue.write_buffer(&buffers.quads, 0, bytes);

        self.draws.clear();
        let (count, mut done) = (quads.len() as u32, 0);
        let mut draw_until = |end: u32, pipeline: &wgpu::RenderPipeline, bindings: &wgpu::BindGroup| {
            let run = std::mem::replace(&mut done, end.min(count))..end.min(count);
            if !run.is_empty() {
                self.draws.push((run, pipeline.clone(), bindings.clone()));
            }
        };
        for (run, bindings) in &self.instances.textured {
            draw_until(run.start, pipeline.for_atlas(atlas), &buffers.atlas_bindings);
            draw_until(run.end, pipeline.for_textures(textures), bindings);
        }
        draw_until(count, pipeline.for_atlas(atlas), &buffers.atlas_bindings);

        let surface = Rect::new(Vec2::ZERO, camera.surface_size().as_vec2());
        self.letterbox = (camera.viewport() != surface).then_some([camera.viewport(), surface]);
        self.stats = FrameStats {
            sprites: list.len(),
            missing: self.instances.missing,
            quads: quads.len(),
            overflow: self.instances.quads.len() - quads.len(),
            draw_calls: self.draws.len(),
            uploaded_bytes: bytes.len(),
            sorted: self.instances.was_sorted,
        };
    }

    pub(crate) fn record(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(buffers) = self.buffers.as_ref().filter(|_| self.stats.quads > 0) else { return };
        pass.set_bind_group(0, &buffers.view_bindings, &[]);
        // Unlike a scissor rectangle, a viewport is valid even if the surface has just shrunk.
        if let Some([viewport, _]) = self.letterbox {
            set_viewport(pass, viewport);
        }
        for (run, pipeline, art) in &self.draws {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, art, &[]);
            // WebGL2 has no first instance.
            pass.set_vertex_buffer(
                0,
                buffers.quads.slice(u64::from(run.start) * size_of::<Instance>() as u64..),
            );
            pass.draw(0..4, 0..run.end - run.start);
        }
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
        let view = buffer("spritekiln view", size_of::<[Vec2; 6]>(), BufferUsages::UNIFORM);
        let quads = buffer("spritekiln instances", capacity * size_of::<Instance>(), BufferUsages::VERTEX);
        let (view_bindings, atlas_bindings) = (pipeline.bind_view(&view), pipeline.bind_atlas(atlas));
        Self { view_bindings, atlas_bindings, view, quads, table: atlas.table.view().clone() }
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
