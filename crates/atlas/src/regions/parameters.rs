//! What the sprite shaders read about each region.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use spritekiln_core::internal::Aabb;
use spritekiln_core::{Asset, Rect};
use wgpu::util::DeviceExt;

use crate::art::source::SourceArt;
use crate::gpu::context::GpuContext;
use crate::gpu::data_texture::{DATA_ROW_BYTES, data_texture, labelled_view};
use crate::packing::format::AtlasFormat;
use crate::pool::pages::Pages;
use crate::pool::piece::Piece;

pub(crate) const REGIONS_PER_ROW: usize = DATA_ROW_BYTES / size_of::<RegionParameters>();

/// Each of the four numbers of `texels_and_page` holds this many bits of the page, in place of its own lowest ones.
/// That moves it by under 1/512 of a texel on a page of 2048, and leaves whole and half texels exact.
const PAGE_BITS_PER_NUMBER: u32 = 3;

const _: () = assert!(Pages::MAX_COUNT <= 1 << (4 * PAGE_BITS_PER_NUMBER));

/// One region in a table's texture. Its twin is in `region.wgsl`.
///
/// A region's grid counts texels from the top left of its own piece. That keeps the numbers that are interpolated
/// small, however far the piece lies from the pivot.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct RegionParameters {
    /// The quad, in design units around the pivot. A tile's is in the unit square that its bounds are drawn over.
    quad: Aabb,
    /// The quad, in texels of its page.
    texels: Aabb,
    /// From the pivot to the point that a snapping camera puts on a pixel, in design units.
    snap_point: Vec2,
    /// The plain shader reads no further than this.
    page: f32,
    padding: f32,
    /// The sprite's bounds, on the grid.
    bounds: Aabb,
    /// The part of the bounds inside the borders, on the grid.
    middle: Aabb,
    /// What no other region of the sprite draws, on the grid. It has no end on a side where the art ends.
    owned: Aabb,
    /// Added to a point of the grid, this gives its texel in the page.
    grid_to_page: Vec2,
    /// It is 0 in a region that draws nothing.
    texels_per_unit: Vec2,
    /// `texels` and `page` once more, in one texel, which saves the tinted shader one of three reads for each vertex.
    texels_and_page: [f32; 4],
}

/// The part of an asset's bounds that lies inside its borders.
fn middle_of(asset: &Asset) -> Rect {
    let bounds = asset.bounds();
    let borders = asset.borders();
    Rect {
        min: bounds.min + Vec2::new(borders.left, borders.top),
        max: bounds.max - Vec2::new(borders.right, borders.bottom),
    }
}

/// 1 is added to each number first, since a GPU may flush the lowest bits of a zero away.
fn pack_texels_and_page(texels: Aabb, page: u32) -> [f32; 4] {
    const MASK: u32 = (1 << PAGE_BITS_PER_NUMBER) - 1;
    let numbers: [f32; 4] = bytemuck::cast(texels);
    std::array::from_fn(|place| {
        let page_bits = (page >> (place as u32 * PAGE_BITS_PER_NUMBER)) & MASK;
        f32::from_bits(((numbers[place] + 1.0).to_bits() & !MASK) | page_bits)
    })
}

impl RegionParameters {
    /// The region that shows a part of a piece. `part` is in design units around the pivot.
    pub(crate) fn of_part(art: &SourceArt, piece: &Piece, part: Rect, format: AtlasFormat) -> Self {
        let grid = piece.key.grid;
        let corner = piece.key.window.min;
        let to_grid = |point: Vec2| {
            let texel = (point.as_dvec2() - grid.origin.as_dvec2()) * grid.scale.as_dvec2();
            (texel - corner.as_dvec2()).as_vec2()
        };
        // The piece's own edges are known exactly, and a trip through design units would round them.
        let whole = grid.to_design(format.quad(piece.key.window));
        let edges = format.quad(piece.key.window.translated(-corner));
        let on_grid = Aabb {
            min: Vec2::select(part.min.cmpeq(whole.min), edges.min, to_grid(part.min).max(edges.min)),
            max: Vec2::select(part.max.cmpeq(whole.max), edges.max, to_grid(part.max).min(edges.max)),
        };
        let painted = art.painted();
        let grid_to_page = piece.slot.rect.min.as_vec2();
        let texels = on_grid.map(|point| point + grid_to_page);
        Self {
            quad: part.into(),
            texels,
            snap_point: grid.origin,
            page: piece.slot.page as f32,
            bounds: Aabb::from(art.asset().bounds()).map(to_grid),
            middle: Aabb::from(middle_of(art.asset())).map(to_grid),
            owned: Aabb {
                min: Vec2::select(part.min.cmple(painted.min), Aabb::EVERYWHERE.min, on_grid.min),
                max: Vec2::select(part.max.cmpge(painted.max), Aabb::EVERYWHERE.max, on_grid.max),
            },
            grid_to_page,
            texels_per_unit: grid.scale,
            texels_and_page: pack_texels_and_page(texels, piece.slot.page),
            ..Self::zeroed()
        }
    }

    /// The same region, for art that is drawn as a tile. It draws nothing if it lies outside the art's bounds.
    pub(crate) fn as_tile(self, bounds: Rect) -> Self {
        if self.owned.min.cmpge(self.bounds.max).any() || self.owned.max.cmple(self.bounds.min).any() {
            return Self::zeroed();
        }
        Self { quad: self.quad.map(|point| (point - bounds.center()) / bounds.size()), ..self }
    }

    /// The region that stretches some texels of a page over an area, with nothing around them.
    pub(crate) fn stretched(page: u32, texels: Rect, area: Rect) -> Self {
        let on_grid = Aabb { min: Vec2::ZERO, max: texels.size() };
        Self {
            quad: area.into(),
            texels: texels.into(),
            snap_point: area.min,
            page: page as f32,
            bounds: on_grid,
            middle: on_grid,
            owned: Aabb::EVERYWHERE,
            grid_to_page: texels.min,
            texels_per_unit: texels.size() / area.size(),
            texels_and_page: pack_texels_and_page(texels.into(), page),
            ..Self::zeroed()
        }
    }

    /// The region of a map chunk, whose texels are the world's pixels.
    pub(crate) fn of_map_chunk(piece: &Piece, gutter: u32) -> Self {
        let margin = Vec2::splat(-(gutter as f32));
        let grid = piece.key.grid;
        let area = grid.to_design(piece.key.window.to_rect().expanded(margin));
        let region = Self::stretched(piece.slot.page, piece.slot.rect.to_rect().expanded(margin), area);
        Self { snap_point: Vec2::ZERO, texels_per_unit: grid.scale, ..region }
    }

    /// Makes a table of one region, for a texture of this size that is stretched over an asset's bounds.
    pub fn table_of_texture(gpu: &GpuContext, asset: &Asset, size: UVec2) -> wgpu::TextureView {
        let bounds = asset.bounds();
        let mut row = [Self::zeroed(); REGIONS_PER_ROW];
        let region = Self::stretched(0, Rect::new(Vec2::ZERO, size.as_vec2()), bounds);
        let middle = Aabb::from(middle_of(asset)).map(|point| (point - bounds.min) * region.texels_per_unit);
        let bounds = Aabb::from(bounds).map(|point| (point - bounds.min) * region.texels_per_unit);
        row[0] = Self { bounds, middle, ..region };
        let descriptor = data_texture("spritekiln sprite texture region table", 1);
        let texture = gpu.device.create_texture_with_data(
            &gpu.queue,
            &descriptor,
            Default::default(),
            bytemuck::cast_slice(&row),
        );
        labelled_view(&texture, "spritekiln sprite texture region table view")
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
            snap_point,
            page,
            bounds,
            middle,
            owned,
            grid_to_page,
            texels_per_unit,
        });
        assert_eq!(shader.fields("RegionParameters"), fields);
        assert!(shader.loads_in_order("load_region"));
        assert_eq!(
            shader.fields("RegionQuad"),
            rust_fields!(RegionParameters { quad, texels, snap_point, page })
        );
        assert!(shader.loads_in_order("load_region_quad"));

        let in_bytes = |constant: &str| shader.constant(constant) as usize * DATA_TEXEL_BYTES;
        assert_eq!(in_bytes("TEXELS_PER_REGION"), size_of::<RegionParameters>());
        assert_eq!(in_bytes("REGION_TEXELS_OFFSET"), offset_of!(RegionParameters, texels));
        assert_eq!(in_bytes("REGION_TEXELS_AND_PAGE_OFFSET"), offset_of!(RegionParameters, texels_and_page));
        assert_eq!(shader.constant("PAGE_BITS_PER_NUMBER"), PAGE_BITS_PER_NUMBER);
    }
}
