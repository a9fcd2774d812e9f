//! What the sprite shaders read about each quad.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Asset, Borders, Rect, Sampling};
use wgpu::util::DeviceExt;

/// Texels in a row of a data texture. The shaders know this too.
pub const DATA_WIDTH: usize = 1024;

/// All that is known of a sprite besides its texels.
#[derive(Clone, Copy, Debug)]
pub struct SpriteMetrics {
    /// Its bounds, around its pivot.
    pub bounds: Rect,
    /// See [`Asset::borders`].
    pub borders: Borders,
    /// See [`Asset::sampling`].
    pub sampling: Sampling,
    /// From its pivot to the origin of its grid of texels. A bitmap's pivot can lie inside a pixel.
    pub shift: Vec2,
}

impl SpriteMetrics {
    /// Those of an asset.
    pub fn of(asset: &Asset, shift: Vec2) -> Self {
        Self { bounds: asset.bounds(), borders: asset.borders(), sampling: asset.sampling(), shift }
    }
}

/// Eight texels of the table. Each pair of points is a top left and a bottom right.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RegionParameters {
    /// In design units around the pivot, and in the page. The plain shader reads no more.
    quad: [Vec2; 2],
    texels: [Vec2; 2],
    /// These three are on the sprite's grid. `owned` is what no other piece of the sprite draws.
    frame: [Vec2; 2],
    middle: [Vec2; 2],
    owned: [Vec2; 2],
    grid_to_page: Vec2,
    scale: Vec2,
    shift: Vec2,
    padding: [Vec2; 3],
}

impl RegionParameters {
    /// `area` is this piece's quad on the grid, and `whole` is that of all the pieces.
    pub(crate) fn new(
        metrics: SpriteMetrics,
        scale: Vec2,
        [area, whole]: [Rect; 2],
        grid_to_page: Vec2,
    ) -> Self {
        let SpriteMetrics { bounds, borders, shift, .. } = metrics;
        let on_grid = |corners: [Vec2; 2]| corners.map(|corner| (corner - shift) * scale);
        let endless = Vec2::splat(1e30);
        Self {
            quad: [area.min, area.max].map(|corner| corner / scale + shift),
            texels: [area.min, area.max].map(|corner| corner + grid_to_page),
            frame: on_grid([bounds.min, bounds.max]),
            middle: on_grid([
                bounds.min + Vec2::new(borders.left, borders.top),
                bounds.max - Vec2::new(borders.right, borders.bottom),
            ]),
            owned: [
                Vec2::select(area.min.cmpeq(whole.min), -endless, area.min),
                Vec2::select(area.max.cmpeq(whole.max), endless, area.max),
            ],
            grid_to_page,
            scale,
            shift,
            padding: [Vec2::ZERO; 3],
        }
    }

    /// For a texture of this size that is stretched over an asset's bounds.
    pub fn of_texture(asset: &Asset, size: UVec2) -> Self {
        let area = Rect::new(Vec2::ZERO, size.as_vec2());
        Self::new(
            SpriteMetrics::of(asset, asset.bounds().min),
            area.size() / asset.size(),
            [area; 2],
            Vec2::ZERO,
        )
    }

    /// For a texture that holds these pixels of the plane, inside a gutter of one texel.
    pub fn of_window(window: PixelRect, scale: f32) -> Self {
        let area = window.to_rect();
        let bounds = Rect { min: area.min / scale, max: area.max / scale };
        let metrics = SpriteMetrics {
            bounds,
            borders: Borders::default(),
            sampling: Sampling::Smooth,
            shift: Vec2::ZERO,
        };
        Self::new(metrics, Vec2::splat(scale), [area; 2], 1.0 - area.min)
    }

    /// The texture that holds these entries.
    pub fn upload(device: &wgpu::Device, queue: &wgpu::Queue, mut entries: Vec<Self>) -> wgpu::TextureView {
        let in_a_row = DATA_WIDTH * 16 / size_of::<Self>();
        entries.resize(entries.len().max(1).next_multiple_of(in_a_row), Self::zeroed());
        let descriptor = data_texture("spritekiln region table", entries.len() / in_a_row);
        let texture = device.create_texture_with_data(
            queue,
            &descriptor,
            Default::default(),
            bytemuck::cast_slice(&entries),
        );
        texture.create_view(&Default::default())
    }
}

/// Rows of floats for a shader to look up, since WebGL2 has no storage buffers.
pub fn data_texture(label: &str, rows: usize) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: DATA_WIDTH as u32, height: rows as u32, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
