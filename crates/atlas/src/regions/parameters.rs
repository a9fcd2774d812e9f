//! What the sprite shaders read about each region.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use spritekiln_core::internal::{Aabb, PixelRect};
use spritekiln_core::{Asset, Borders, Rect, Sampling};
use wgpu::util::DeviceExt;

use super::metrics::SpriteMetrics;
use crate::gpu::context::GpuContext;
use crate::gpu::data_texture::{DATA_ROW_BYTES, data_texture, labelled_view};

pub(crate) const REGIONS_PER_ROW: usize = DATA_ROW_BYTES / size_of::<RegionParameters>();

/// One region in the table's texture. Its twin is in `region.wgsl`.
///
/// A sprite's grid counts its texels from `grid_origin`. All the pieces of a sprite share that grid.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RegionParameters {
    /// The quad, in design units around the pivot.
    quad: Aabb,
    /// The quad, in texels of its page. The tinted and plain shaders read no further.
    texels: Aabb,
    /// The sprite's bounds, on the grid.
    bounds: Aabb,
    /// The part of the bounds inside the borders, on the grid.
    middle: Aabb,
    /// What no other piece of the sprite draws, on the grid. It has no end on a side with no neighbour.
    owned: Aabb,
    /// Added to a point of the grid, this gives its texel in the page.
    grid_to_page: Vec2,
    texels_per_unit: Vec2,
    /// See [`SpriteMetrics::grid_origin`].
    grid_origin: Vec2,
    /// Fills eight texels, so that a row holds a whole number of regions.
    padding: [Vec2; 3],
}

/// Where one piece of a sprite lies on the sprite's grid.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub quad: Rect,
    /// The union of the quads of all the sprite's pieces.
    pub all_quads: Rect,
    pub grid_to_page: Vec2,
    pub texels_per_unit: Vec2,
}

impl RegionParameters {
    pub(crate) fn new(metrics: SpriteMetrics, piece: Piece) -> Self {
        let Piece { quad, all_quads, grid_to_page, texels_per_unit } = piece;
        let grid_origin = metrics.grid_origin;
        let to_grid = |point: Vec2| (point - grid_origin) * texels_per_unit;
        Self {
            quad: Aabb::from(quad).map(|corner| corner / texels_per_unit + grid_origin),
            texels: Aabb::from(quad).map(|corner| corner + grid_to_page),
            bounds: Aabb::from(metrics.bounds).map(to_grid),
            middle: Aabb::from(metrics.middle()).map(to_grid),
            owned: Aabb {
                min: Vec2::select(quad.min.cmpeq(all_quads.min), Aabb::EVERYWHERE.min, quad.min),
                max: Vec2::select(quad.max.cmpeq(all_quads.max), Aabb::EVERYWHERE.max, quad.max),
            },
            grid_to_page,
            texels_per_unit,
            grid_origin,
            padding: [Vec2::ZERO; 3],
        }
    }

    /// The region of a texture of this size that is stretched over an asset's bounds.
    pub fn of_texture(asset: &Asset, size: UVec2) -> Self {
        let quad = Rect::new(Vec2::ZERO, size.as_vec2());
        let texels_per_unit = quad.size() / asset.size();
        let piece = Piece { quad, all_quads: quad, grid_to_page: Vec2::ZERO, texels_per_unit };
        Self::new(SpriteMetrics::of(asset, asset.bounds().min), piece)
    }

    /// The region of a texture that holds these pixels of the world, inside a gutter of one texel.
    pub fn of_window(window: PixelRect, scale: f32) -> Self {
        let quad = window.to_rect();
        let metrics = SpriteMetrics {
            bounds: Rect { min: quad.min / scale, max: quad.max / scale },
            borders: Borders::default(),
            sampling: Sampling::Smooth,
            grid_origin: Vec2::ZERO,
        };
        let gutter = Vec2::ONE;
        let piece = Piece {
            quad,
            all_quads: quad,
            grid_to_page: gutter - quad.min,
            texels_per_unit: Vec2::splat(scale),
        };
        Self::new(metrics, piece)
    }

    /// Makes the data texture that holds these regions.
    pub fn upload(gpu: &GpuContext, label: &str, mut regions: Vec<Self>) -> wgpu::TextureView {
        let rows = regions.len().max(1).div_ceil(REGIONS_PER_ROW);
        regions.resize(rows * REGIONS_PER_ROW, Self::zeroed());
        let texture = gpu.device.create_texture_with_data(
            &gpu.queue,
            &data_texture(label, rows),
            Default::default(),
            bytemuck::cast_slice(&regions),
        );
        labelled_view(&texture, &format!("{label} view"))
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;
    use crate::gpu::data_texture::DATA_TEXEL_BYTES;

    #[test]
    fn the_shaders_read_a_region_as_it_is_written() {
        let shader = Shader::parse(&SpriteModule::new(SpriteShader::Full).wgsl());
        let fields = rust_fields!(RegionParameters {
            quad,
            texels,
            bounds,
            middle,
            owned,
            grid_to_page,
            texels_per_unit,
            grid_origin,
        });
        assert_eq!(shader.fields("RegionParameters"), fields);
        assert!(shader.loads_in_order("load_region"));
        assert_eq!(shader.fields("RegionQuad"), rust_fields!(RegionParameters { quad, texels }));
        assert!(shader.loads_in_order("load_region_quad"));

        let in_bytes = |constant: &str| shader.constant(constant) as usize * DATA_TEXEL_BYTES;
        assert_eq!(in_bytes("TEXELS_PER_REGION"), size_of::<RegionParameters>());
        assert_eq!(in_bytes("REGION_TEXELS_OFFSET"), offset_of!(RegionParameters, texels));
    }
}
