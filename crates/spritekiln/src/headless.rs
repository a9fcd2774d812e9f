use glam::IVec2;
use image::RgbaImage;
use spritekiln_atlas::catch_gpu_errors;
use spritekiln_bake::{BakeOptions, BakeReport};
use spritekiln_batch::{Batch, FrameStats, Target};
use spritekiln_core::{Camera, Color, DrawList, Error, Library, PixelRect, Result, camera_tile};

use crate::Renderer;
use crate::gpu::Gpu;
use crate::readback::read_into;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Every device can render to this size. Larger pictures are drawn in tiles.
const TILE_SIDE: u32 = 2048;
const MAX_PIXELS: u64 = 1 << 28;

/// Draws sprites to an image, with no window. See the [crate's example](crate).
#[derive(Debug)]
pub struct Headless {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    batch: Batch,
}

impl Headless {
    /// Opens the best adapter. wgpu's environment variables, such as `WGPU_BACKEND`, are honoured.
    ///
    /// # Errors
    /// There is no adapter. The message says what to install.
    pub fn new() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let gpu = pollster::block_on(Gpu::open(&instance, None))?;
        Self::with_device(&gpu.device, &gpu.queue)
    }

    /// Uses a device of yours.
    ///
    /// # Errors
    /// The device refuses the sprite pipeline.
    pub fn with_device(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let renderer = Renderer::new(device, queue, Target::new(FORMAT))?;
        Ok(Self { device: device.clone(), queue: queue.clone(), batch: renderer.create_batch(), renderer })
    }

    /// The device in use.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The same as [`Renderer::bake`].
    ///
    /// # Errors
    /// The scale is not valid, or the art does not fit the device. The last atlas stays in use.
    pub fn bake(&mut self, library: &Library, options: impl Into<BakeOptions>) -> Result<BakeReport> {
        self.renderer.bake(library, options)
    }

    /// Draws a list over a background, at the size of the camera's surface, with straight alpha.
    ///
    /// # Errors
    /// The picture has more than 2²⁸ pixels, or the GPU fails.
    pub fn render(&mut self, list: &DrawList, camera: &Camera, background: Color) -> Result<RgbaImage> {
        let size = camera.surface_size();
        if u64::from(size.x) * u64::from(size.y) > MAX_PIXELS {
            let cause =
                format!("a picture of {} x {} is past the limit of {MAX_PIXELS} pixels", size.x, size.y);
            return Err(Error::Platform { cause });
        }
        catch_gpu_errors(&self.device.clone(), || {
            let mut image = RgbaImage::new(size.x, size.y);
            let texture = self.create_target(size.x.min(TILE_SIDE), size.y.min(TILE_SIDE));
            let view = texture.create_view(&Default::default());
            for tile in PixelRect::new(IVec2::ZERO, size).tiles(TILE_SIDE) {
                let whole_texture = PixelRect::new(tile.min, [texture.width(), texture.height()].into());
                let part = camera_tile(camera, whole_texture);
                if let Some(part) = &part {
                    self.renderer.prepare(&mut self.batch, list, part);
                }
                let mut encoder = self.device.create_command_encoder(&Default::default());
                self.renderer.render_over(part.map(|_| &self.batch), background, &view, &mut encoder);
                let destination = (&mut image, tile.min.as_uvec2());
                read_into(
                    (&self.device, &self.queue),
                    encoder,
                    texture.as_image_copy(),
                    tile.size(),
                    destination,
                )?;
            }
            Ok(image)
        })
    }

    /// The counters of the last picture.
    pub fn stats(&self) -> FrameStats {
        self.batch.stats()
    }

    fn create_target(&self, width: u32, height: u32) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("spritekiln headless target"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }
}
