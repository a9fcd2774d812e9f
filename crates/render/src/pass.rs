//! The render passes that Spritekiln begins itself, and the textures that its off-screen passes draw on.

use glam::UVec2;
use spritekiln_atlas::internal::{GpuContext, Pages, labelled_view};
use spritekiln_core::Color;

/// One use of an off-screen target, with the labels of its GPU objects.
pub(crate) struct TargetUse {
    pub texture_label: &'static str,
    pub view_label: &'static str,
    pub encoder_label: &'static str,
    pub pass_label: &'static str,
}

impl TargetUse {
    /// A texture to draw on, and then to sample or to copy from.
    pub fn create_texture(&self, device: &wgpu::Device, size: UVec2) -> wgpu::Texture {
        device.create_texture(&wgpu::TextureDescriptor {
            label: Some(self.texture_label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Pages::FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::TEXTURE_BINDING
                | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// Records one pass that clears a texture and lets `draw` draw on it. The caller submits the encoder.
    pub fn record(
        &self,
        gpu: &GpuContext,
        texture: &wgpu::Texture,
        background: Color,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> wgpu::CommandEncoder {
        let mut encoder = gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(self.encoder_label) });
        let view = labelled_view(texture, self.view_label);
        let mut pass = clearing_pass(&mut encoder, self.pass_label, &view, background);
        draw(&mut pass);
        drop(pass);
        encoder
    }
}

/// Begins a pass that clears `view` to the background.
pub fn clearing_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    view: &wgpu::TextureView,
    background: Color,
) -> wgpu::RenderPass<'a> {
    let [r, g, b, a] = background.to_f32().map(f64::from);
    let premultiplied = wgpu::Color { r: r * a, g: g * a, b: b * a, a };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(premultiplied), store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
