//! Draws a chunk of a tile map into the atlas.

use std::sync::Arc;

use glam::{IVec2, UVec2};
use spritekiln_atlas::internal::{Pace, ViewOptions, catch_gpu_errors};
use spritekiln_batch::Batch;
use spritekiln_batch::internal::{BatchExt, ReadyList};
use spritekiln_core::internal::CachedMapChunk;
use spritekiln_core::{Camera, Color, Result};

use super::art::{BakedArt, Preparing};
use super::lazy_pipeline::LazyPipeline;
use crate::pass::TargetUse;

const MAP_CHUNK_TARGET: TargetUse = TargetUse {
    texture_label: "spritekiln map chunk",
    view_label: "spritekiln map chunk attachment",
    encoder_label: "spritekiln map chunk encoder",
    pass_label: "spritekiln map chunk pass",
};

/// What chunks are drawn with.
#[derive(Debug, Default)]
pub(super) struct ChunkPainter {
    pipeline: LazyPipeline,
    batch: Batch,
    /// A pass cannot read its own target, so a chunk is drawn on this and copied into its page.
    target: Option<wgpu::Texture>,
}

impl BakedArt {
    /// Makes a chunk resident, unless there is no room for it or for its tiles.
    pub fn draw_chunk(&mut self, chunk: &Arc<CachedMapChunk>) -> Result<()> {
        let mut painter = std::mem::take(&mut self.chunk_painter);
        let result = self.draw_chunk_with(&mut painter, chunk);
        painter.batch.release();
        self.chunk_painter = painter;
        result
    }

    fn draw_chunk_with(&mut self, painter: &mut ChunkPainter, chunk: &Arc<CachedMapChunk>) -> Result<()> {
        let pipeline = painter.pipeline.get_or_create(&self.gpu, &self.textures)?;
        let window = chunk.window.expanded(IVec2::splat(CachedMapChunk::GUTTER as i32));
        // Snapping first puts the window's corner on exactly a pixel.
        let camera = Camera::with_scale(chunk.scale, window.size())
            .snapped(true)
            .looking_at(window.to_rect().center() / chunk.scale)
            .snapped(chunk.is_snapped);
        let options = ViewOptions { pace: Pace::Settled, library: None, is_off_screen: true };
        let id = self.residency.begin_view(painter.batch.view(), &camera, options);
        let mut view = Preparing { id, pipeline, batch: &mut painter.batch, camera: &camera };
        let result = self.paint(&mut view, chunk, &mut painter.target);
        self.residency.end_view(id);
        result
    }

    fn paint(
        &mut self,
        view: &mut Preparing<'_>,
        chunk: &Arc<CachedMapChunk>,
        target: &mut Option<wgpu::Texture>,
    ) -> Result<()> {
        let tiles = ReadyList { list: &chunk.list, chunk_entries: &[] };
        self.resolve(view, tiles)?;
        let gpu = self.gpu.clone();
        catch_gpu_errors(&gpu.device, || {
            let mut slot = self.residency.insert_chunk(chunk);
            // Otherwise the order in which the pool was filled would decide whether a picture shows the chunk.
            if slot.is_none() && self.residency.compact_for_chunk() {
                self.resolve(view, tiles)?;
                slot = self.residency.insert_chunk(chunk);
            }
            let Some(slot) = slot else { return Ok(()) };
            let uploaded = self.upload(view, &chunk.list);
            let size = UVec2::splat(CachedMapChunk::SIDE);
            let target = target.get_or_insert_with(|| MAP_CHUNK_TARGET.create_texture(&gpu.device, size));
            let mut encoder = MAP_CHUNK_TARGET
                .record(&gpu, target, Color::TRANSPARENT, |pass| view.pipeline.render(view.batch, pass));
            let corner = self.residency.pool.pages().slot_corner(&slot);
            encoder.copy_texture_to_texture(target.as_image_copy(), corner, target.size());
            gpu.queue.submit([encoder.finish()]);
            uploaded
        })
    }
}
