//! The wgpu commands of one frame, which a game can add its own to.

use spritekiln_core::Color;
use spritekiln_render::internal::clearing_pass;

/// Where a [`Game`](crate::Game) records wgpu commands. The app submits them.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// # use spritekiln::wgpu;
/// fn draw_sky(commands: &mut Commands, pipeline: &wgpu::RenderPipeline) {
///     let mut pass = commands.begin_pass("sky");
///     pass.set_pipeline(pipeline);
///     pass.draw(0..3, 0..1);
/// }
/// ```
#[derive(Debug)]
pub struct Commands {
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::TextureView,
    /// There is one only while commands wait to be submitted.
    encoder: Option<wgpu::CommandEncoder>,
    /// What the target has yet to be cleared to. The first pass does that, since a tile GPU pays for each pass.
    background: Option<Color>,
}

impl Commands {
    pub(crate) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: &wgpu::Texture,
        background: Color,
    ) -> Self {
        let target = target.create_view(&wgpu::TextureViewDescriptor {
            label: Some("spritekiln frame target view"),
            ..Default::default()
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            target,
            encoder: None,
            background: Some(background),
        }
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// The encoder to record in.
    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.encoder.get_or_insert_with(|| create_encoder(&self.device))
    }

    /// What the frame is drawn on, which starts as the app's background. It has one sample and no depth, and the
    /// [screen's](crate::Frame::screen) size and the [target's format](crate::Frame::target_format).
    pub fn target(&mut self) -> wgpu::TextureView {
        if self.background.is_some() {
            drop(self.begin_pass("spritekiln clearing pass"));
        }
        self.target.clone()
    }

    /// Begins a pass that draws over what is on the target.
    pub fn begin_pass(&mut self, label: &str) -> wgpu::RenderPass<'_> {
        let encoder = self.encoder.get_or_insert_with(|| create_encoder(&self.device));
        if let Some(background) = self.background.take() {
            return clearing_pass(encoder, label, &self.target, background);
        }
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        })
    }

    pub(crate) fn submit(&mut self) {
        if let Some(encoder) = self.encoder.take() {
            self.queue.submit([encoder.finish()]);
        }
    }
}

fn create_encoder(device: &wgpu::Device) -> wgpu::CommandEncoder {
    device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("spritekiln frame encoder") })
}
