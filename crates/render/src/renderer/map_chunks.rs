//! Draws each cached chunk of a tile map to a texture, when a list first shows it.

use std::sync::Arc;

use glam::IVec2;
use spritekiln_atlas::internal::{Atlas, GpuContext, catch_gpu_errors};
use spritekiln_batch::Batch;
use spritekiln_batch::internal::{ExpandedList, Sources, Textures};
use spritekiln_core::internal::{CachedMapChunk, DrawListExt, GenerationalId};
use spritekiln_core::{Camera, Color, DrawList, Result};

use super::lazy_pipeline::LazyPipeline;
use crate::pass::TargetUse;

const MAP_CHUNK_TARGET: TargetUse = TargetUse {
    texture_label: "spritekiln map chunk",
    view_label: "spritekiln map chunk attachment",
    encoder_label: "spritekiln map chunk encoder",
    pass_label: "spritekiln map chunk pass",
};
/// A chunk's texture has this many texels of its neighbours on each side, so that filtering shows no seam.
const GUTTER: IVec2 = IVec2::ONE;

#[derive(Debug, Default)]
pub(super) struct MapChunkRenderer {
    pipeline: LazyPipeline,
    batch: Batch,
    /// The atlas that the chunks' textures were drawn from. After a bake they are out of date.
    atlas_id: Option<GenerationalId>,
}

impl MapChunkRenderer {
    /// Gives each chunk of a list its texture, and returns how many had to be drawn.
    pub fn prepare(
        &mut self,
        gpu: &GpuContext,
        atlas: &Atlas,
        textures: &mut Textures,
        list: &DrawList,
    ) -> Result<usize> {
        if self.atlas_id == Some(atlas.id) {
            textures.free_dropped_map_chunks();
        } else {
            textures.free_all_map_chunks();
            self.atlas_id = Some(atlas.id);
        }
        let mut drawn = 0;
        for chunk in list.details().iter().filter_map(|detail| detail.map_chunk.as_ref()) {
            if !textures.has_map_chunk(chunk.id) {
                self.draw(gpu, atlas, textures, chunk)?;
                drawn += 1;
            }
        }
        Ok(drawn)
    }

    fn draw(
        &mut self,
        gpu: &GpuContext,
        atlas: &Atlas,
        textures: &mut Textures,
        chunk: &Arc<CachedMapChunk>,
    ) -> Result<()> {
        let pipeline = self.pipeline.get_or_create(gpu, textures)?;
        let window = chunk.window.expanded(GUTTER);
        // Snapping first puts the window's corner on exactly a pixel.
        let camera = Camera::with_scale(chunk.scale, window.size())
            .snapped(true)
            .looking_at(window.to_rect().center() / chunk.scale)
            .snapped(chunk.is_snapped);
        // A chunk holds no text, so any atlas will do for the glyphs.
        let sources = Sources { atlas, glyphs: atlas, textures, drawn_map_chunks: 0 };
        let tiles = ExpandedList { list: &chunk.list, placements: chunk.list.placements() };
        pipeline.prepare(&mut self.batch, sources, tiles, &camera)?;

        let texture = catch_gpu_errors(&gpu.device, || {
            let texture = MAP_CHUNK_TARGET.create_texture(&gpu.device, window.size());
            let encoder = MAP_CHUNK_TARGET
                .record(gpu, &texture, Color::TRANSPARENT, |pass| pipeline.render(&self.batch, pass));
            gpu.queue.submit([encoder.finish()]);
            Ok(texture)
        })?;
        textures.add_map_chunk(chunk, &texture)
    }
}
