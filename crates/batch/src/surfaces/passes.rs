//! Draws a list's surfaces, with one pass for each page of each stage.

use spritekiln_atlas::internal::{GpuContext, catch_gpu_errors};
use spritekiln_core::{Rect, Result};

use super::plan::Surface;
use super::sheets::Sheets;
use crate::buffers::BatchBuffers;
use crate::draw_calls::{DrawCalls, set_viewport};

/// A submission has at most this many passes, so that Metal does not run out of command buffers.
const MAX_PASSES_PER_SUBMIT: usize = 64;

/// All that the surfaces of a list are drawn with.
pub(crate) struct SurfacePasses<'a> {
    pub surfaces: &'a [Surface],
    pub sheets: &'a Sheets,
    pub calls: &'a DrawCalls,
    pub buffers: &'a BatchBuffers,
}

impl SurfacePasses<'_> {
    /// The surfaces of each pass.
    fn pages(&self) -> impl Iterator<Item = &[usize]> {
        let page_of =
            |index: &usize| self.surfaces[*index].slot.map(|slot| (self.surfaces[*index].stage, slot.page));
        let pages = self.sheets.drawing_order().chunk_by(move |one, other| page_of(one) == page_of(other));
        pages.filter(move |members| page_of(&members[0]).is_some())
    }

    pub fn count(&self) -> usize {
        self.pages().count()
    }

    /// # Errors
    /// The device refuses the passes.
    pub fn submit(&self, gpu: &GpuContext) -> Result<()> {
        let mut pages = self.pages().peekable();
        while pages.peek().is_some() {
            catch_gpu_errors(&gpu.device, || {
                let descriptor = wgpu::CommandEncoderDescriptor { label: Some("spritekiln surface encoder") };
                let mut encoder = gpu.device.create_command_encoder(&descriptor);
                for members in pages.by_ref().take(MAX_PASSES_PER_SUBMIT) {
                    self.record_page(&mut encoder, members);
                }
                gpu.queue.submit([encoder.finish()]);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn record_page(&self, encoder: &mut wgpu::CommandEncoder, members: &[usize]) {
        let first = &self.surfaces[members[0]];
        let Some((sheet, slot)) = self.sheets.of_stage(first.stage).zip(first.slot) else { return };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &sheet.attachments[slot.page as usize],
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                store: wgpu::StoreOp::Store,
            },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("spritekiln surface pass"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        for &index in members {
            let surface = &self.surfaces[index];
            let Some(slot) = surface.slot else { continue };
            let size = surface.size();
            set_viewport(&mut pass, Rect::new(slot.corner.as_vec2(), size.as_vec2()));
            // A driver may leave it to the scissor to cut large triangles, which would then reach the neighbours.
            pass.set_scissor_rect(slot.corner.x, slot.corner.y, size.x, size.y);
            self.calls.record_on(Some(index), self.buffers, &mut pass);
        }
    }
}
