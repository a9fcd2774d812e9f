//! Runs plans on the GPU.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{IVec2, UVec2};
use spritekiln_atlas::internal::{Pages, poll};
use spritekiln_core::{Error, Result};
use spritekiln_tessellate::ARENA_SIDE;
use web_time::Instant;
use wgpu::{BufferUsages, LoadOp, StoreOp};

use crate::BakeReport;
use crate::pipelines::Pipelines;
use crate::program::{Destination, Pass, Planned, Program, Upload, packer};
use crate::scratch::Scratch;
use crate::uploads::Uploads;

/// Tiles are submitted together up to about this many bytes.
const BYTES_PER_SUBMISSION: usize = 4 << 20;

/// Owns the scratch memory of one bake.
pub(crate) struct Rasterizer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    scratch: Scratch,
    uploads: Uploads,
    in_flight: VecDeque<wgpu::SubmissionIndex>,
    /// Each unfinished submission holds a clone.
    tickets: Arc<()>,
}

impl Rasterizer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            scratch: Scratch::new(device),
            uploads: Uploads::new(device, queue),
            in_flight: VecDeque::new(),
            tickets: Arc::new(()),
        }
    }

    pub fn draw(
        &mut self,
        tiles: impl Iterator<Item = Planned>,
        pages: &Pages,
        pipelines: &mut Pipelines,
        may_block: bool,
        report: &mut BakeReport,
    ) -> Result<()> {
        let mut tiles = tiles.peekable();
        while tiles.peek().is_some() {
            let (mut together, mut bytes) = (Vec::new(), 0);
            let mut place_arena = packer(ARENA_SIDE);
            while let Some(Planned { plan, .. }) = tiles.peek() {
                bytes += plan.upload_bytes();
                let arena = if plan.arena_size == UVec2::ZERO {
                    Some(IVec2::ZERO)
                } else {
                    place_arena(plan.arena_size)
                };
                match arena {
                    Some(arena) if bytes <= BYTES_PER_SUBMISSION || together.is_empty() => {
                        together.extend(tiles.next().map(|tile| (tile, arena)));
                    }
                    _ => break,
                }
            }
            // Uploads are staged until the GPU reaches them, so it must not fall far behind.
            if may_block {
                self.wait(1, report)?;
            }
            let started = Instant::now();
            let program = Program::new(&together, pages);
            report.triangles += program.indices.len() / 3;
            self.submit(program, pages, pipelines);
            report.submit_time += started.elapsed();
            report.scratch_bytes = report.scratch_bytes.max(self.scratch.bytes() + self.uploads.bytes());
        }
        Ok(())
    }

    /// Whether the GPU is so far behind that more work would only delay the game's own frames.
    pub fn is_busy(&self) -> bool {
        let is_busy = || Arc::strong_count(&self.tickets) > 2;
        is_busy() && poll(&self.device, wgpu::PollType::Poll).is_ok() && is_busy()
    }

    /// Blocks until at most `unfinished` submissions are left. A browser cannot block, and goes on.
    pub fn wait(&mut self, unfinished: usize, report: &mut BakeReport) -> Result<()> {
        if cfg!(target_family = "wasm") {
            self.in_flight.clear();
        }
        let started = Instant::now();
        while self.in_flight.len() > unfinished {
            let oldest = wgpu::PollType::Wait { submission_index: self.in_flight.pop_front(), timeout: None };
            poll(&self.device, oldest).map_err(|error| Error::Platform {
                cause: format!("the GPU did not finish the bake: {error}"),
            })?;
        }
        report.gpu_wait_time += started.elapsed();
        Ok(())
    }

    fn submit(&mut self, mut program: Program, pages: &Pages, pipelines: &mut Pipelines) {
        let vertices = self.uploads.buffer(BufferUsages::VERTEX, bytemuck::cast_slice(&program.vertices));
        let indices = self.uploads.buffer(BufferUsages::INDEX, bytemuck::cast_slice(&program.indices));
        let records = self.uploads.records(&mut program.records.words);
        let pixels = self.uploads.buffer(BufferUsages::COPY_SRC, &program.pixels);
        let uses_store = |pass: &Pass| pass.destination == Destination::Store || !pass.uploads.is_empty();
        let store = self.scratch.store(program.passes.iter().any(uses_store));
        let label = Some("spritekiln bake");
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        for step in program.passes {
            for Upload { layout, target } in step.uploads {
                let origin = wgpu::Origin3d { x: target.min.x as u32, y: target.min.y as u32, z: 0 };
                encoder.copy_buffer_to_texture(
                    wgpu::TexelCopyBufferInfo { buffer: &pixels, layout },
                    wgpu::TexelCopyTextureInfo { origin, ..store.texture().as_image_copy() },
                    wgpu::Extent3d {
                        width: target.size().x,
                        height: target.size().y,
                        depth_or_array_layers: 1,
                    },
                );
            }
            let tile = self.scratch.resolved(step.scratch_side);
            let keep = wgpu::Operations { load: LoadOp::Load, store: StoreOp::Store };
            let (view, resolve_target, ops, source) = match step.destination {
                Destination::Scratch => {
                    let ops = wgpu::Operations {
                        load: LoadOp::Clear(wgpu::Color::TRANSPARENT),
                        store: StoreOp::Discard,
                    };
                    (self.scratch.multisampled(step.scratch_side), Some(&tile), ops, &store)
                }
                Destination::FlatScratch => (tile.clone(), None, keep, &store),
                Destination::Store => (store.clone(), None, keep, &tile),
                Destination::Page(page, level) => (pages.attachment(page, level), None, keep, &tile),
            };
            let attachment =
                wgpu::RenderPassColorAttachment { view: &view, depth_slice: None, resolve_target, ops };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label,
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            pass.set_bind_group(0, &pipelines.bind(&records, source), &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            for (shader, range) in step.draws {
                pass.set_pipeline(pipelines.get(shader));
                pass.draw_indexed(range, 0, 0..1);
            }
        }
        self.in_flight.extend(self.queue.submit([encoder.finish()]));
        let ticket = self.tickets.clone();
        self.queue.on_submitted_work_done(move || drop(ticket));
    }
}
