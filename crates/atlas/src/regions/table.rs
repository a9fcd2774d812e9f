//! The regions of one view, on the CPU and in a texture.

use std::ops::Range;

use bytemuck::Zeroable;
use spritekiln_core::internal::GenerationalId;

use super::parameters::{REGIONS_PER_ROW, RegionParameters};
use crate::gpu::context::GpuContext;
use crate::gpu::data_texture::{DATA_ROW_BYTES, MAX_DATA_ROWS, data_texture, labelled_view};

/// Regions by their indices. An index stays the same while what it shows changes, so a new copy of a sprite
/// changes no instance.
#[derive(Debug, Default)]
pub struct RegionTable {
    /// Whole rows of the texture. A region of zeros draws nothing.
    regions: Vec<RegionParameters>,
    /// The indices that are not in use, with the next one last.
    free: Vec<u32>,
    /// The rows that the texture does not hold yet.
    changed_rows: Range<usize>,
    texture: Option<(GenerationalId, wgpu::TextureView)>,
}

impl RegionTable {
    /// The most regions that the texture holds.
    pub const MAX_REGIONS: usize = MAX_DATA_ROWS * REGIONS_PER_ROW;

    /// A region that draws nothing yet, unless the table is full.
    pub(crate) fn allocate(&mut self) -> Option<u32> {
        let count = self.regions.len();
        if self.free.is_empty() && count < Self::MAX_REGIONS {
            self.regions.resize(count + REGIONS_PER_ROW, RegionParameters::zeroed());
            self.free.extend((count as u32..self.regions.len() as u32).rev());
        }
        self.free.pop()
    }

    pub(crate) fn free(&mut self, index: u32) {
        self.set(index, RegionParameters::zeroed());
        self.free.push(index);
    }

    pub(crate) fn set(&mut self, index: u32, region: RegionParameters) {
        let index = index as usize;
        if self.regions[index] == region {
            return;
        }
        self.regions[index] = region;
        let row = index / REGIONS_PER_ROW;
        let Range { start, end } = self.changed_rows;
        self.changed_rows = if start == end { row..row + 1 } else { start.min(row)..end.max(row + 1) };
    }

    /// Sends the rows that have changed. Returns the texture, with an id that changes when the texture does.
    pub fn upload(&mut self, gpu: &GpuContext) -> (GenerationalId, &wgpu::TextureView) {
        let rows = self.regions.len() / REGIONS_PER_ROW;
        self.texture.take_if(|(_, view)| (view.texture().height() as usize) < rows);
        let (id, view) = self.texture.get_or_insert_with(|| {
            self.changed_rows = 0..rows;
            let texture =
                gpu.device.create_texture(&data_texture("spritekiln region table", rows.next_power_of_two()));
            (GenerationalId::unique(), labelled_view(&texture, "spritekiln region table view"))
        });
        let changed = std::mem::take(&mut self.changed_rows);
        if !changed.is_empty() {
            let texture = view.texture();
            let origin = wgpu::Origin3d { x: 0, y: changed.start as u32, z: 0 };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                bytemuck::cast_slice(
                    &self.regions[changed.start * REGIONS_PER_ROW..changed.end * REGIONS_PER_ROW],
                ),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(DATA_ROW_BYTES as u32),
                    ..Default::default()
                },
                wgpu::Extent3d { height: changed.len() as u32, ..texture.size() },
            );
        }
        (*id, view)
    }
}
