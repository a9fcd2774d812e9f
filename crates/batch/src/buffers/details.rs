//! The data texture that holds what few sprites have: scissors, crops, panels' sizes, masks and effects' parameters.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use spritekiln_atlas::internal::{
    DATA_ROW_BYTES, DATA_TEXEL_BYTES, MAX_DATA_ROWS, data_texture, labelled_view,
};
use spritekiln_core::internal::{Aabb, Detail, SpriteStyle};

const DETAILS_PER_ROW: usize = DATA_ROW_BYTES / size_of::<DetailParameters>();
/// The most details that the texture holds. Sprites that need a later one are left out.
pub(crate) const MAX_DETAILS: usize = MAX_DATA_ROWS * DETAILS_PER_ROW;

// A style must be able to name the first detail that does not fit, or its sprite would be drawn with another.
const _: () = assert!(MAX_DETAILS <= SpriteStyle::LAST_DETAIL);

/// What the full shader reads of a [`Detail`]. Its twin is in `full/detail.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct DetailParameters {
    /// In design units of the world.
    scissor: Aabb,
    /// The size of a panel, in design units. A sprite with a crop is no panel, and has the crop's x axis here.
    size: Vec2,
    /// How far the pattern of a tiled fill is moved, in design units, or else a crop's y axis.
    scroll: Vec2,
    effect_parameters: Vec4,
    /// How far outside the art the effect paints, in design units.
    effect_margin: f32,
    /// Where its mask and its effect's inputs are named in the data table, or 0.
    extras: f32,
    /// Where a crop's transform takes the world's origin.
    crop_origin: Vec2,
}

impl DetailParameters {
    #[inline]
    fn new(detail: &Detail, extras: u32) -> Self {
        let everywhere = Aabb::EVERYWHERE;
        let scissor = match detail.scissor {
            Some(area) => {
                // `Vec4` clamps a NaN to a bound, so the shader is given only finite corners.
                let corners = Vec4::from((area.min, area.max));
                bytemuck::cast(corners.clamp(Vec4::splat(everywhere.min.x), Vec4::splat(everywhere.max.x)))
            }
            None => everywhere,
        };
        Self {
            scissor,
            size: detail.crop.map_or(detail.size, |crop| crop.x_axis),
            scroll: detail.crop.map_or(detail.scroll, |crop| crop.y_axis),
            effect_parameters: detail.effect_parameters,
            effect_margin: detail.effect_margin,
            extras: extras as f32,
            crop_origin: detail.crop.map_or(Vec2::ZERO, |crop| crop.translation),
        }
    }
}

fn rows_for(detail_count: usize) -> usize {
    detail_count.min(MAX_DETAILS).div_ceil(DETAILS_PER_ROW)
}

#[derive(Debug)]
pub(crate) struct DetailTexture {
    texture: wgpu::Texture,
    /// This frame's details. It is kept only for its memory.
    staged: Vec<DetailParameters>,
    /// What the GPU holds, so that only a change is sent.
    sent: Vec<DetailParameters>,
}

impl DetailTexture {
    pub fn new(device: &wgpu::Device, detail_count: usize) -> Self {
        let rows = rows_for(detail_count).next_power_of_two();
        let texture = device.create_texture(&data_texture("spritekiln sprite details", rows));
        Self { texture, staged: Vec::new(), sent: Vec::new() }
    }

    pub fn holds(&self, detail_count: usize) -> bool {
        self.texture.height() as usize >= rows_for(detail_count)
    }

    pub fn create_view(&self) -> wgpu::TextureView {
        labelled_view(&self.texture, "spritekiln sprite details view")
    }

    /// Sends the list's details and then the builder's, if any has changed, and returns the bytes sent. `extras`
    /// has a start for each detail that fits.
    pub fn write(&mut self, queue: &wgpu::Queue, details: [&[Detail]; 2], extras: &[u32]) -> usize {
        self.staged.clear();
        let details = details.into_iter().flatten().zip(extras);
        self.staged.extend(details.map(|(detail, extras)| DetailParameters::new(detail, *extras)));
        let rows = rows_for(self.staged.len());
        // A write is a rectangle, so only a single row can be cut short.
        if rows > 1 {
            self.staged.resize(rows * DETAILS_PER_ROW, DetailParameters::zeroed());
        }
        if self.sent.starts_with(&self.staged) {
            return 0;
        }
        std::mem::swap(&mut self.staged, &mut self.sent);
        let bytes: &[u8] = bytemuck::cast_slice(&self.sent);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(DATA_ROW_BYTES as u32),
            rows_per_image: None,
        };
        let width = bytes.len().min(DATA_ROW_BYTES) / DATA_TEXEL_BYTES;
        let size = wgpu::Extent3d { width: width as u32, height: rows as u32, depth_or_array_layers: 1 };
        queue.write_texture(self.texture.as_image_copy(), bytes, layout, size);
        bytes.len()
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shader_reads_a_detail_as_it_is_written() {
        let shader = Shader::parse(&SpriteModule::new(SpriteShader::Full).wgsl());
        let fields = rust_fields!(DetailParameters {
            scissor,
            size,
            scroll,
            effect_parameters,
            effect_margin,
            extras,
            crop_origin
        });
        assert_eq!(shader.fields("DetailParameters"), fields);
        assert!(shader.loads_in_order("load_detail"));
        let stride = shader.constant("TEXELS_PER_DETAIL") as usize * DATA_TEXEL_BYTES;
        assert_eq!(stride, size_of::<DetailParameters>());
    }

    #[test]
    fn the_limit_is_the_one_that_frame_stats_documents() {
        assert_eq!(MAX_DETAILS, 524_288);
    }
}
