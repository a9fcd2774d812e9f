//! Records the steps of a workload as wgpu commands, in debug groups for tools such as RenderDoc.
//!
//! A stage's group is opened again inside each of its passes. wgpu starts a new command buffer at every pass, and
//! Mesa 22 crashes on a group that spans two.

use glam::UVec2;
use spritekiln_atlas::internal::Pages;
use wgpu::{LoadOp, Operations, StoreOp};

use super::bindings::{DATA_GROUP, INPUTS_GROUP};
use super::pipelines::BakePipelines;
use super::scratch::Scratch;
use super::uploads::Uploaded;
use crate::workload::step::{Action, BitmapCopy, PageCopy, Pass, PassKind, Step};
use crate::workload::textures::ScratchTexture;

pub(super) struct CommandWriter<'a> {
    pub encoder: wgpu::CommandEncoder,
    pub uploaded: &'a Uploaded,
    pub pages: &'a Pages,
    pub scratch: &'a mut Scratch,
    pub pipelines: &'a mut BakePipelines,
}

impl CommandWriter<'_> {
    pub fn write(&mut self, step: &Step) {
        let group = match step.stage {
            0 => "spritekiln bake: finished tiles".to_owned(),
            stage => format!("spritekiln bake: surfaces, stage {stage}"),
        };
        match &step.action {
            Action::Pass(pass) => self.write_pass(pass, &group),
            Action::CopyBitmaps { copies, target } => {
                self.encoder.push_debug_group(&group);
                self.copy_bitmaps(copies, *target);
                self.encoder.pop_debug_group();
            }
            Action::CopyToPages { copies, source, mip_level } => {
                self.encoder.push_debug_group(&group);
                self.copy_to_pages(copies, *source, *mip_level);
                self.encoder.pop_debug_group();
            }
        }
    }

    fn copy_bitmaps(&mut self, copies: &[BitmapCopy], target: ScratchTexture) {
        let target = self.scratch.view(target);
        for copy in copies {
            let origin = origin(copy.target.min.as_uvec2(), 0);
            self.encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: &self.uploaded.bitmap_pixels, layout: copy.layout },
                wgpu::TexelCopyTextureInfo { origin, ..target.texture().as_image_copy() },
                extent(copy.target.size()),
            );
        }
    }

    fn copy_to_pages(&mut self, copies: &[PageCopy], source: ScratchTexture, mip_level: u32) {
        let source = self.scratch.view(source);
        let from = source.texture().as_image_copy();
        let to = wgpu::TexelCopyTextureInfo { mip_level, ..self.pages.view().texture().as_image_copy() };
        for copy in copies {
            self.encoder.copy_texture_to_texture(
                wgpu::TexelCopyTextureInfo { origin: origin(copy.source.min.as_uvec2(), 0), ..from },
                wgpu::TexelCopyTextureInfo { origin: origin(copy.page_origin, copy.page), ..to },
                extent(copy.source.size()),
            );
        }
    }

    fn write_pass(&mut self, pass: &Pass, group: &str) {
        let target = self.scratch.view(pass.target);
        let multisampled = pass.multisampled().map(|texture| self.scratch.view(texture));
        let stencil = pass.stencil().map(|texture| self.scratch.view(texture));
        // Only the resolved samples are of any use after a multisampled pass.
        let store = if multisampled.is_some() { StoreOp::Discard } else { StoreOp::Store };
        let color_attachment = wgpu::RenderPassColorAttachment {
            view: multisampled.as_ref().unwrap_or(&target),
            depth_slice: None,
            resolve_target: multisampled.as_ref().and(Some(&target)),
            ops: Operations { load: LoadOp::Clear(wgpu::Color::TRANSPARENT), store },
        };
        let depth_stencil_attachment = stencil.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: None,
            stencil_ops: Some(Operations { load: LoadOp::Clear(0), store: StoreOp::Discard }),
        });
        let mut render_pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(pass_label(pass.kind)),
            color_attachments: &[Some(color_attachment)],
            depth_stencil_attachment,
            ..Default::default()
        });
        render_pass.push_debug_group(group);
        render_pass.set_vertex_buffer(0, self.uploaded.vertices.slice(..));
        render_pass.set_index_buffer(self.uploaded.indices.slice(..), wgpu::IndexFormat::Uint32);
        // A draw that reads no uniform or no texture keeps whatever is bound, so something must be.
        render_pass.set_bind_group(DATA_GROUP, &self.uploaded.data, &[0, 0]);
        let no_inputs = self.scratch.inputs([ScratchTexture::NO_INPUT; 2], &self.pipelines.bindings);
        render_pass.set_bind_group(INPUTS_GROUP, &no_inputs, &[]);
        let mut is_stenciled = false;
        for call in &pass.draw_calls {
            render_pass.set_pipeline(self.pipelines.get(call.state.variant));
            if let Some(offsets) = &call.state.uniforms {
                render_pass.set_bind_group(DATA_GROUP, &self.uploaded.data, offsets);
            }
            if let Some(inputs) = call.state.inputs {
                render_pass.set_bind_group(
                    INPUTS_GROUP,
                    &self.scratch.inputs(inputs, &self.pipelines.bindings),
                    &[],
                );
            }
            if call.state.is_stenciled != is_stenciled {
                is_stenciled = call.state.is_stenciled;
                render_pass.set_stencil_reference(is_stenciled.into());
            }
            render_pass.draw_indexed(call.indices.clone(), 0, 0..1);
        }
        render_pass.pop_debug_group();
    }
}

fn origin(corner: UVec2, layer: u32) -> wgpu::Origin3d {
    wgpu::Origin3d { x: corner.x, y: corner.y, z: layer }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn pass_label(kind: PassKind) -> &'static str {
    match kind {
        PassKind::Meshes { has_stencil: false } => "spritekiln bake: meshes",
        PassKind::Meshes { has_stencil: true } => "spritekiln bake: meshes, with a stencil buffer",
        PassKind::Filters { is_linear: false } => "spritekiln bake: filter passes",
        PassKind::Filters { is_linear: true } => "spritekiln bake: filter passes in linear light",
        PassKind::Downsample => "spritekiln bake: downsample",
    }
}
