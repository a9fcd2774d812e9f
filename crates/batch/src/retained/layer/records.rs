//! The textures that hold a layer's sprites, with a row for each block.

use std::collections::BTreeSet;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use spritekiln_atlas::internal::{DATA_TEXEL_BYTES, GpuContext, MAX_DATA_ROWS};
use spritekiln_core::internal::{BLOCK_SPRITES, Content, RetainedSprite};

use crate::buffers::word_texture::WordTexture;

pub(super) const ROWS_PER_TEXTURE: usize = MAX_DATA_ROWS;
const TEXELS_PER_SPRITE: usize = size_of::<SpriteRecord>() / DATA_TEXEL_BYTES;
/// Neighbouring rows are sent in one write, up to this many.
const MAX_ROWS_PER_WRITE: usize = 64;

/// One sprite, in the layer's own space. A record of zeros draws nothing. Its twin is in `retained/layer.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SpriteRecord {
    x_axis: Vec2,
    y_axis: Vec2,
    position: Vec2,
    /// This and `flash` are RGBA8 colours, with red in the lowest byte.
    tint: u32,
    /// The first texel of its art in the art table.
    art: u32,
    flash: u32,
    /// The start and the rate of its playhead have 48 bits each. The start's highest 16 are above the rate's.
    start_low: u32,
    rate_low: u32,
    high_halves: u32,
}

impl SpriteRecord {
    pub fn new(sprite: &RetainedSprite, art: usize) -> Self {
        let placement = &sprite.placement;
        let [x_axis, y_axis] = placement.axes;
        let [tint, flash] =
            [placement.tint, placement.flash].map(|color| u32::from_le_bytes(color.to_array()));
        let [start, rate] = match sprite.content {
            Content::Playing(_, playhead) => [playhead.start.0 as u64, playhead.rate],
            _ => [0, 0],
        };
        let [start_high, rate_high] = [start, rate].map(|number| u32::from((number >> u32::BITS) as u16));
        Self {
            x_axis,
            y_axis,
            position: placement.position,
            tint,
            art: art as u32,
            flash,
            start_low: start as u32,
            rate_low: rate as u32,
            high_halves: (start_high << u16::BITS) | rate_high,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Records {
    /// Each but the last has [`ROWS_PER_TEXTURE`] rows.
    pub textures: Vec<WordTexture>,
    row_count: usize,
    /// The lowest is used first, since blocks in neighbouring rows can share a draw call.
    free_rows: BTreeSet<usize>,
    /// Records that are not sent yet, and the index of the first of them, counted along the rows.
    staged: Vec<SpriteRecord>,
    first_staged: usize,
    uploaded_bytes: usize,
}

impl Records {
    pub fn allocate_row(&mut self) -> usize {
        self.free_rows.pop_first().unwrap_or_else(|| {
            self.row_count += 1;
            self.row_count - 1
        })
    }

    pub fn free_row(&mut self, row: usize) {
        self.free_rows.insert(row);
    }

    /// Makes textures for all the rows that were allocated. Returns the first row that is now in a new texture.
    pub fn make_room(&mut self, device: &wgpu::Device) -> usize {
        let capacity: usize = self.textures.iter().map(WordTexture::rows).sum();
        if capacity >= self.row_count {
            return self.row_count;
        }
        self.textures.pop_if(|last| last.rows() < ROWS_PER_TEXTURE);
        let first_new_row = self.textures.len() * ROWS_PER_TEXTURE;
        for first_row in (first_new_row..self.row_count).step_by(ROWS_PER_TEXTURE) {
            let rows = (self.row_count - first_row).min(ROWS_PER_TEXTURE);
            let width = BLOCK_SPRITES * TEXELS_PER_SPRITE;
            self.textures.push(WordTexture::new(device, "spritekiln retained sprites", width, rows));
        }
        first_new_row
    }

    /// Writes some records of one row, from a column on. They are sent by [`flush`](Self::flush) at the latest.
    pub fn write(
        &mut self,
        gpu: &GpuContext,
        row: usize,
        column: usize,
        records: impl ExactSizeIterator<Item = SpriteRecord>,
    ) {
        let first = row * BLOCK_SPRITES + column;
        let adds_whole_row = records.len() == BLOCK_SPRITES
            && self.staged.len().is_multiple_of(BLOCK_SPRITES)
            && first == self.first_staged + self.staged.len();
        // The rows of a texture are a multiple of those of a write, so no write spans two textures.
        if !adds_whole_row || row.is_multiple_of(MAX_ROWS_PER_WRITE) {
            self.send_staged(gpu);
            self.first_staged = first;
        }
        self.staged.extend(records);
    }

    /// Sends what is left, and returns all the bytes that were sent since the last call.
    pub fn flush(&mut self, gpu: &GpuContext) -> usize {
        self.send_staged(gpu);
        self.staged.shrink_to(BLOCK_SPRITES);
        std::mem::take(&mut self.uploaded_bytes)
    }

    fn send_staged(&mut self, gpu: &GpuContext) {
        if self.staged.is_empty() {
            return;
        }
        let row = self.first_staged / BLOCK_SPRITES;
        let column = self.first_staged % BLOCK_SPRITES * TEXELS_PER_SPRITE;
        let corner = UVec2::new(column as u32, (row % ROWS_PER_TEXTURE) as u32);
        self.uploaded_bytes += self.textures[row / ROWS_PER_TEXTURE].write(&gpu.queue, corner, &self.staged);
        self.first_staged += self.staged.len();
        self.staged.clear();
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader, VertexSource};

    use super::*;

    #[test]
    fn the_shader_reads_a_record_as_it_is_written() {
        let module = SpriteModule {
            vertex_source: VertexSource::RetainedLayer,
            ..SpriteModule::new(SpriteShader::Tinted)
        };
        let shader = Shader::parse(&module.wgsl());
        let fields = rust_fields!(SpriteRecord {
            x_axis,
            y_axis,
            position,
            tint,
            art,
            flash,
            start_low,
            rate_low,
            high_halves
        });
        assert_eq!(shader.fields("SpriteRecord"), fields);
        assert!(shader.loads_in_order("load_record"));
        assert_eq!(shader.constant("BLOCK_SPRITES") as usize, BLOCK_SPRITES);
        assert_eq!(shader.constant("TEXELS_PER_SPRITE") as usize, TEXELS_PER_SPRITE);
    }
}
