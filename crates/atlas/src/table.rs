use glam::{IVec2, UVec2, Vec2};
use spritekiln_core::{PixelRect, Rect, SpriteId};
use wgpu::util::DeviceExt;

use crate::{Format, Slot};

/// Texels in a row of the table's texture. The sprite shader knows this and the bit layout below.
const WIDTH: usize = 1024;
const PAGE_SHIFT: u32 = 20;

/// One quad of a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// The baked pixels, relative to the pivot, gutter included.
    pub window: PixelRect,
    /// Pixels to a design unit.
    pub scale: f32,
    /// Where they are.
    pub slot: Slot,
}

/// Where a sprite's texels are, without their gutter. Art larger than a page has several.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasRegion {
    /// Which page.
    pub page: u32,
    /// Its top left in that page.
    pub position: UVec2,
    /// Its width and height.
    pub size: UVec2,
    /// Its top left from the sprite's pivot, in texels.
    pub offset: IVec2,
    /// Texels to a design unit.
    pub scale: f32,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    id: SpriteId,
    start: u32,
    end: u32,
}

/// From a sprite's id to its regions. The vertex shader looks up the rest in a texture.
#[derive(Debug)]
pub struct Table {
    rows: Vec<Option<Row>>,
    handles: Vec<u32>,
    regions: Vec<AtlasRegion>,
    view: wgpu::TextureView,
}

impl Table {
    /// The most regions that an instance can address.
    pub const MAX_REGIONS: usize = 1 << PAGE_SHIFT;
    /// The most pages that an instance can address.
    pub const MAX_PAGES: u32 = 1 << 11;

    /// Uploads the regions of these sprites.
    pub fn new<'a>(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: Format,
        sprites: impl IntoIterator<Item = (SpriteId, &'a [Region])>,
    ) -> Self {
        let (mut rows, mut handles, mut words) = (Vec::new(), Vec::new(), Vec::new());
        let (mut placed, gutter) = (Vec::new(), format.gutter());
        for (id, regions) in sprites {
            let start = handles.len() as u32;
            for region in regions {
                handles.push(handles.len() as u32 | region.slot.page << PAGE_SHIFT);
                let inset = |rect: PixelRect| rect.to_rect().expanded(Vec2::splat(gutter as f32 / -2.0));
                let (Rect { min, max }, texels) = (inset(region.window), inset(region.slot.rect));
                words.extend([[min / region.scale, max / region.scale], [texels.min, texels.max]]);
                placed.push(AtlasRegion {
                    page: region.slot.page,
                    position: region.slot.rect.min.as_uvec2() + gutter,
                    size: region.window.size() - 2 * gutter,
                    offset: region.window.min + gutter as i32,
                    scale: region.scale,
                });
            }
            rows.resize(rows.len().max(id.index() + 1), None);
            rows[id.index()] = Some(Row { id, start, end: handles.len() as u32 });
        }
        words.resize(words.len().max(1).next_multiple_of(WIDTH), [Vec2::ZERO; 2]);
        let descriptor = wgpu::TextureDescriptor {
            label: Some("spritekiln region table"),
            size: wgpu::Extent3d {
                width: WIDTH as u32,
                height: (words.len() / WIDTH) as u32,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Float,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let texture = device.create_texture_with_data(
            queue,
            &descriptor,
            Default::default(),
            bytemuck::cast_slice(&words),
        );
        Self { rows, handles, regions: placed, view: texture.create_view(&Default::default()) }
    }

    /// What an instance holds for each quad of the sprite, or `None` if the sprite is not baked.
    #[inline]
    pub fn handles(&self, id: SpriteId) -> Option<&[u32]> {
        let row = self.rows.get(id.index())?.filter(|row| row.id == id)?;
        Some(&self.handles[row.start as usize..row.end as usize])
    }

    /// The regions of a sprite. There are none if it is not baked.
    pub fn regions(&self, id: SpriteId) -> &[AtlasRegion] {
        let row = self.rows.get(id.index()).copied().flatten().filter(|row| row.id == id);
        row.map_or(&[], |row| &self.regions[row.start as usize..row.end as usize])
    }

    /// The texture that the vertex shader reads.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }
}
