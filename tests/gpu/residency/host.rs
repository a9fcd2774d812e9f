//! A loop of a game's own, whose frames can be looked at before they have settled.

use std::time::Duration;

use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;
use spritekiln::{BakeReport, Batch, FrameStats, wgpu};

use crate::gpu::Gpu;

pub struct Host {
    pub gpu: Gpu,
    pub batches: Vec<Batch>,
    pub report: BakeReport,
    target: wgpu::Texture,
}

impl Host {
    /// `side` is a multiple of 64.
    pub fn new(gpu: Gpu, side: u32) -> Self {
        let target = gpu.texture(side, wgpu::TextureFormat::Rgba8Unorm, 1);
        Self { gpu, batches: Vec::new(), report: BakeReport::default(), target }
    }

    pub fn camera(&self) -> Camera {
        Camera::with_scale(1.0, [self.target.width(); 2])
    }

    /// Gives the bake its shortest slice, so that frames show whatever stands in for what is wanted.
    pub fn keep_baked(&mut self, library: &Library, options: impl Into<BakeOptions>) {
        if let Some(report) =
            self.gpu.headless.renderer().keep_baked(library, options, Duration::ZERO).unwrap()
        {
            self.report = report;
        }
    }

    pub fn prepare(&mut self, views: &[(&DrawList, Camera)]) -> FrameStats {
        self.batches.resize_with(views.len(), Batch::default);
        for ((list, camera), batch) in views.iter().zip(&mut self.batches) {
            self.gpu.headless.renderer().prepare(batch, list, camera).unwrap();
        }
        self.batches.iter().map(Batch::stats).sum()
    }

    /// The batches as they were last prepared, over nothing, with premultiplied alpha.
    pub fn picture(&mut self) -> RgbaImage {
        let Gpu { device, queue, headless, .. } = &mut self.gpu;
        let side = self.target.width();
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        });
        for batch in &self.batches {
            headless.renderer().render(batch, &mut pass);
        }
        drop(pass);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(side * side * 4),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(side * 4), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.target.as_image_copy(), destination, self.target.size());
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        RgbaImage::from_raw(side, side, buffer.get_mapped_range(..).unwrap().to_vec()).unwrap()
    }

    /// Plays frames of one view until all of it is at the right scale.
    pub fn settle(&mut self, library: &Library, list: &DrawList, camera: Camera) -> RgbaImage {
        for _ in 0..2000 {
            self.gpu.headless.renderer().keep_baked(library, 1.0, Duration::MAX).unwrap();
            let stats = self.prepare(&[(list, camera)]);
            let picture = self.picture();
            if stats.wrong_scale == 0 {
                return picture;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("it never settled");
    }
}
