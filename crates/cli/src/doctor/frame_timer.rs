//! Times one render pass, by the wall clock and by timestamp queries.

use std::time::{Duration, Instant};

use spritekiln::wgpu;

use crate::CommandResult;

pub const TARGET_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// One at the start of the pass, and one at its end.
const TIMESTAMP_COUNT: u32 = 2;
const TIMESTAMP_BYTES: usize = size_of::<u64>();
const BUFFER_BYTES: u64 = TIMESTAMP_COUNT as u64 * TIMESTAMP_BYTES as u64;

#[derive(Clone, Copy)]
pub enum Clock {
    /// The CPU's clock, which includes any wait for the GPU.
    Wall,
    /// The adapter's own clock, read by timestamp queries.
    Timestamps,
}

pub struct PassTime {
    /// From the submit until the GPU has finished.
    pub by_wall_clock: Duration,
    /// There is none if the device has no timestamps, or if they make no sense.
    pub by_timestamps: Option<Duration>,
}

pub struct FrameTimer<'a> {
    device: &'a wgpu::Device,
    queue: &'a wgpu::Queue,
    target: wgpu::TextureView,
    timestamps: Option<Timestamps>,
}

impl<'a> FrameTimer<'a> {
    pub fn new(device: &'a wgpu::Device, queue: &'a wgpu::Queue, target_side: u32) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("spritekiln doctor target"),
            size: wgpu::Extent3d { width: target_side, height: target_side, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: TARGET_FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let target = texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("spritekiln doctor attachment"),
            ..Default::default()
        });
        let has_timestamps = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        Self { device, queue, target, timestamps: has_timestamps.then(|| Timestamps::new(device)) }
    }

    pub fn time(&self, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> CommandResult<PassTime> {
        // Waiting uploads are sent first, so that neither clock counts them.
        self.finish(self.encoder("spritekiln doctor upload encoder"))?;

        let mut encoder = self.encoder("spritekiln doctor frame encoder");
        let mut pass = self.begin_pass(&mut encoder);
        draw(&mut pass);
        drop(pass);
        let start = Instant::now();
        self.finish(encoder)?;
        let by_wall_clock = start.elapsed();

        let by_timestamps = match &self.timestamps {
            Some(timestamps) => self.read(timestamps)?,
            None => None,
        };
        let by_timestamps = by_timestamps.filter(|time| is_plausible(*time, by_wall_clock));
        Ok(PassTime { by_wall_clock, by_timestamps })
    }

    fn begin_pass<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let timestamp_writes = self.timestamps.as_ref().map(|timestamps| wgpu::RenderPassTimestampWrites {
            query_set: &timestamps.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("spritekiln doctor pass"),
            color_attachments: &[Some(attachment)],
            timestamp_writes,
            ..Default::default()
        })
    }

    /// The time between the timestamps of the last pass, unless they run backwards.
    fn read(&self, timestamps: &Timestamps) -> CommandResult<Option<Duration>> {
        let Timestamps { queries, resolved, readable } = timestamps;
        let mut encoder = self.encoder("spritekiln doctor timestamp encoder");
        encoder.resolve_query_set(queries, 0..TIMESTAMP_COUNT, resolved, 0);
        encoder.copy_buffer_to_buffer(resolved, 0, readable, 0, BUFFER_BYTES);
        // A mapping that fails shows below, when there is no range to get.
        encoder.map_buffer_on_submit(readable, wgpu::MapMode::Read, .., |_| ());
        self.finish(encoder)?;

        let bytes = readable.get_mapped_range(..)?.to_vec();
        readable.unmap();
        let (stamps, _) = bytes.as_chunks::<TIMESTAMP_BYTES>();
        let start = u64::from_le_bytes(stamps[0]);
        let end = u64::from_le_bytes(stamps[1]);
        let nanoseconds_per_tick = f64::from(self.queue.get_timestamp_period());
        let ticks = end.checked_sub(start);
        Ok(ticks.map(|ticks| Duration::from_nanos((ticks as f64 * nanoseconds_per_tick) as u64)))
    }

    fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    /// Submits the commands, and waits for them.
    fn finish(&self, encoder: wgpu::CommandEncoder) -> CommandResult {
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}

/// A pass takes some time, and no more than the wait for it.
fn is_plausible(by_timestamps: Duration, by_wall_clock: Duration) -> bool {
    !by_timestamps.is_zero() && by_timestamps <= by_wall_clock
}

/// The queries, and the buffers that bring their results to the CPU.
struct Timestamps {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl Timestamps {
    fn new(device: &wgpu::Device) -> Self {
        use wgpu::BufferUsages as Usages;
        let buffer = |label, usage| {
            let label = Some(label);
            device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size: BUFFER_BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        let queries = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("spritekiln doctor timestamps"),
            ty: wgpu::QueryType::Timestamp,
            count: TIMESTAMP_COUNT,
        });
        Self {
            queries,
            resolved: buffer(
                "spritekiln doctor resolved timestamps",
                Usages::QUERY_RESOLVE | Usages::COPY_SRC,
            ),
            readable: buffer("spritekiln doctor timestamp read-back", Usages::COPY_DST | Usages::MAP_READ),
        }
    }
}
