//! All that lists draw from, and the steps of preparing a list.

use spritekiln_atlas::internal::GpuContext;
use spritekiln_bake::internal::{BakePipelines, Baker};
use spritekiln_batch::Batch;
use spritekiln_batch::internal::{Sources, SpritePipeline, Textures};
use spritekiln_core::{Camera, DrawList, Result};

use super::glyphs::Glyphs;
use super::map_chunks::MapChunkRenderer;

/// All that lists draw from, whatever the target.
#[derive(Debug)]
pub(super) struct BakedArt {
    pub gpu: GpuContext,
    pub baker: Baker,
    pub bake_pipelines: BakePipelines,
    pub glyphs: Glyphs,
    pub map_chunks: MapChunkRenderer,
    pub textures: Textures,
}

impl BakedArt {
    /// Bakes a list's glyphs, draws its map chunks and uploads it. Each step runs even if one before it failed, so
    /// that the batch holds all that can be drawn. The first error is returned.
    pub fn prepare(
        &mut self,
        pipeline: &mut SpritePipeline,
        batch: &mut Batch,
        list: &DrawList,
        camera: &Camera,
    ) -> Result<()> {
        self.baker.free_idle_scratch();
        let glyphs_result = self.glyphs.prepare(&self.gpu, &mut self.bake_pipelines, list, camera);
        let atlas = self.baker.atlas();
        let chunks_result = self.map_chunks.prepare(&self.gpu, atlas, &mut self.textures, list);
        let sources = Sources {
            atlas,
            // The shader needs something bound even before the first glyph.
            glyphs: self.glyphs.atlas().unwrap_or(atlas),
            textures: &self.textures,
            drawn_map_chunks: chunks_result.as_ref().copied().unwrap_or(0),
        };
        let batch_result = pipeline.prepare(batch, sources, self.glyphs.expanded(list), camera);
        glyphs_result?;
        chunks_result?;
        batch_result
    }
}
