use std::ops::Range;

use glam::Vec2;
use spritekiln_atlas::internal::Atlas;
use spritekiln_core::internal::{DrawListExt, Placement};
use spritekiln_core::{Camera, DrawList, Rect, Result};

use crate::buffers::Buffers;
use crate::instances::Instances;
use crate::internal::{SpritePipeline, Textures};
use crate::pipeline::{Shader, Variant};
use crate::upload::Upload;

/// What one prepared frame holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Sprites in the list.
    pub sprites: usize,
    /// Sprites left out because their id is stale or their art is not baked.
    pub missing: usize,
    /// Quads drawn. Art larger than a page takes several, a text one for each glyph in view,
    /// and empty art none.
    pub quads: usize,
    /// Quads left out because they pass the device's largest buffer, or the 524,288 different
    /// panels, texts, scissors and effect parameters that a list can hold.
    pub overflow: usize,
    /// Draw calls that rendering the batch records: one, and more only for each run of sprites
    /// with an effect, a texture of their own or a blend mode other than normal and add.
    pub draw_calls: usize,
    /// Instance data sent to the GPU. What has stayed the same at either end of the list is not sent again.
    pub uploaded_bytes: usize,
    /// Whether the list was out of layer order, and had to be sorted.
    pub sorted: bool,
    /// Pictures of a cached tile map that had to be drawn.
    pub composed: usize,
}

/// The counters of several views together.
impl std::iter::Sum for FrameStats {
    fn sum<I: Iterator<Item = Self>>(views: I) -> Self {
        views.fold(Self::default(), |all, view| Self {
            sprites: all.sprites + view.sprites,
            missing: all.missing + view.missing,
            quads: all.quads + view.quads,
            overflow: all.overflow + view.overflow,
            draw_calls: all.draw_calls + view.draw_calls,
            uploaded_bytes: all.uploaded_bytes + view.uploaded_bytes,
            sorted: all.sorted || view.sorted,
            composed: all.composed + view.composed,
        })
    }
}

/// All the art that a list can show.
#[derive(Clone, Copy, Debug)]
pub struct Sources<'a> {
    /// The library's sprites.
    pub atlas: &'a Atlas,
    /// The glyphs of texts.
    pub glyphs: &'a Atlas,
    /// Sprites with textures of their own.
    pub textures: &'a Textures,
    /// How many of them were composed for this list.
    pub composed: usize,
}

/// The GPU buffers of one view. Writes land at the next submit, so each view in a frame needs its own.
#[derive(Debug, Default)]
pub struct Batch {
    instances: Instances,
    upload: Upload,
    buffers: Option<Buffers>,
    draws: Vec<(Range<u32>, wgpu::RenderPipeline, wgpu::BindGroup)>,
    /// The viewport and the whole surface, if they differ.
    letterbox: Option<[Rect; 2]>,
    stats: FrameStats,
}

impl SpritePipeline {
    /// Uploads a list to a batch. `placements` are the list's, with each text replaced by its glyphs.
    ///
    /// # Errors
    /// The device refuses an effect. The batch holds all the other sprites.
    pub fn prepare(
        &mut self,
        batch: &mut Batch,
        sources: Sources<'_>,
        (list, placements): (&DrawList, &[Placement]),
        camera: &Camera,
    ) -> Result<()> {
        let Batch { instances, upload, buffers, draws, .. } = batch;
        let (most_quads, details) = (self.feed.most_quads(&self.device), list.details());
        let (expected, mut streamed) = (instances.expected(placements), None);
        if upload.is_all_new(placements) && expected <= most_quads {
            let buffer = &Buffers::fitting(buffers, self, sources, (expected, details)).quads.buffer;
            if let Some(mut memory) = upload.memory(&self.queue, buffer, expected) {
                instances.stream(placements, details, sources, memory.slice(..));
                streamed = (instances.count <= expected).then_some(memory.len());
            }
        }
        if streamed.is_none() {
            instances.fill(placements, details, sources, &mut |first, quads| {
                upload.quads.truncate(first);
                upload.quads.extend_from_slice(quads);
            });
            upload.quads.truncate(most_quads);
        }
        let quads = instances.count.min(most_quads);
        let overflow = instances.count - quads + instances.overflow;

        let buffers = Buffers::fitting(buffers, self, sources, (quads, details));
        buffers.write_view(&self.queue, camera, sources);
        let uploaded_bytes = streamed
            .unwrap_or_else(|| upload.send_changes(&self.queue, &buffers.quads.buffer))
            + buffers.write_details(&self.queue, details);

        draws.clear();
        let mut outcome = Ok(());
        let ends = instances.runs.iter().skip(1).map(|(start, _)| *start).chain([usize::MAX]);
        for ((start, state), end) in instances.runs.iter().zip(ends) {
            let run = *start as u32..end.min(quads) as u32;
            let shader = match state.texture {
                _ if run.is_empty() || camera.viewport().is_empty() => continue,
                Some(_) => Shader::Texture,
                None if instances.needs_full_shader || state.effect.is_some() || camera.is_snapped() => {
                    Shader::Full
                }
                None => self.plain_shader(instances.is_only_tinted, sources.atlas.pages.mip_levels() > 0),
            };
            let art = state.texture.as_ref().unwrap_or(&buffers.atlas_bindings);
            match self.get(Variant { shader, blend: state.blend, effect: state.effect.clone() }) {
                Ok(pipeline) => draws.push((run, pipeline, art.clone())),
                Err(error) => outcome = Err(error),
            }
        }

        let surface = Rect::new(Vec2::ZERO, camera.surface_size().as_vec2());
        batch.letterbox = (camera.viewport() != surface).then_some([camera.viewport(), surface]);
        batch.stats = FrameStats {
            sprites: list.len(),
            missing: instances.missing,
            quads,
            overflow,
            draw_calls: draws.len(),
            uploaded_bytes,
            sorted: instances.was_sorted,
            composed: sources.composed,
        };
        outcome
    }

    /// Records a batch's draw calls.
    pub fn render(&self, batch: &Batch, pass: &mut wgpu::RenderPass<'_>) {
        batch.record(pass);
    }
}

impl Batch {
    /// The counters of the frame that was last prepared.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    fn record(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(buffers) = self.buffers.as_ref().filter(|_| !self.draws.is_empty()) else { return };
        pass.set_bind_group(0, &buffers.view_bindings, &[]);
        // Unlike a scissor rectangle, a viewport is valid even if the surface has just shrunk.
        if let Some([viewport, _]) = self.letterbox {
            set_viewport(pass, viewport);
        }
        for (run, pipeline, art) in &self.draws {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, art, &[]);
            buffers.quads.draw(pass, run);
        }
        if let Some([_, surface]) = self.letterbox {
            set_viewport(pass, surface);
        }
    }
}

fn set_viewport(pass: &mut wgpu::RenderPass<'_>, area: Rect) {
    pass.set_viewport(area.min.x, area.min.y, area.size().x, area.size().y, 0.0, 1.0);
}
