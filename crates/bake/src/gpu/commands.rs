//! Records the stages of a submission as wgpu commands, in debug groups for tools such as RenderDoc.
//!
//! A stage's group is opened again inside each of its passes. wgpu starts a new command buffer at every pass, and
//! Mesa 22 crashes on a group that spans two.

use spritekiln_atlas::internal::Pages;
use wgpu::{LoadOp, Operations, StoreOp};

use super::pipelines::Pipelines;
use super::scratch::{Scratch, ScratchTexture};
use super::uploads::Uploaded;
use crate::submission::stage::{BitmapCopy, Destination, Pass, Stage, StageKind};

/// Only the resolved samples are of any use after a multisampled pass.
const CLEAR_AND_DISCARD: Operations<wgpu::Color> =
    Operations { load: LoadOp::Clear(wgpu::Color::TRANSPARENT), store: StoreOp::Discard };
const LOAD_AND_STORE: Operations<wgpu::Color> = Operations { load: LoadOp::Load, store: StoreOp::Store };

pub(super) struct CommandWriter<'a> {
    pub uploaded: Uploaded,
    pub pages: &'a Pages,
    pub scratch: &'a mut Scratch,
    pub pipelines: &'a mut Pipelines,
}

impl CommandWriter<'_> {
    pub fn write(mut self, device: &wgpu::Device, stages: &[Stage]) -> wgpu::CommandBuffer {
        let has_surfaces = stages.iter().any(|stage| stage.kind != StageKind::Tiles);
        let store =
            self.scratch.get(if has_surfaces { ScratchTexture::Store } else { ScratchTexture::EmptyStore });
        let label = Some("spritekiln bake");
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        for stage in stages {
            let group = stage_label(stage.kind);
            for copy in &stage.bitmap_copies {
                encoder.push_debug_group(&group);
                self.copy_bitmap(&mut encoder, copy, &store);
                encoder.pop_debug_group();
            }
            for pass in &stage.passes {
                self.write_pass(&mut encoder, &group, pass, &store);
            }
        }
        encoder.finish()
    }

    fn copy_bitmap(&self, encoder: &mut wgpu::CommandEncoder, copy: &BitmapCopy, store: &wgpu::TextureView) {
        let corner = copy.target.min.as_uvec2();
        let size = copy.target.size();
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: &self.uploaded.bitmap_pixels, layout: copy.layout },
            wgpu::TexelCopyTextureInfo { origin, ..store.texture().as_image_copy() },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    }

    fn write_pass(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        group: &str,
        pass: &Pass,
        store: &wgpu::TextureView,
    ) {
        let side = pass.scratch_side;
        let tile = self.scratch.get(ScratchTexture::Tile { side });
        let view = match pass.destination {
            Destination::MultisampledTile => self.scratch.get(ScratchTexture::MultisampledTile { side }),
            Destination::Tile => tile.clone(),
            Destination::Store => store.clone(),
            Destination::Page { page, mip_level } => self.pages.attachment(page, mip_level),
        };
        let is_multisampled = pass.destination == Destination::MultisampledTile;
        let attachment = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: is_multisampled.then_some(&tile),
            ops: if is_multisampled { CLEAR_AND_DISCARD } else { LOAD_AND_STORE },
        };
        let records = &self.uploaded.records;
        let bind_group = match pass.destination {
            Destination::MultisampledTile | Destination::Tile => {
                self.pipelines.bind_group("spritekiln bake records and surface store", records, store)
            }
            Destination::Store | Destination::Page { .. } => {
                self.pipelines.bind_group("spritekiln bake records and scratch tile", records, &tile)
            }
        };

        let mut render_pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(&pass_label(pass.destination)),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        render_pass.push_debug_group(group);
        render_pass.set_bind_group(0, &bind_group, &[]);
        render_pass.set_vertex_buffer(0, self.uploaded.vertices.slice(..));
        render_pass.set_index_buffer(self.uploaded.indices.slice(..), wgpu::IndexFormat::Uint32);
        for call in &pass.draw_calls {
            render_pass.set_pipeline(self.pipelines.get(call.shader));
            render_pass.draw_indexed(call.indices.clone(), 0, 0..1);
        }
        render_pass.pop_debug_group();
    }
}

fn stage_label(kind: StageKind) -> String {
    match kind {
        StageKind::Surfaces { number } => format!("spritekiln bake: surfaces, stage {number}"),
        StageKind::Tiles => "spritekiln bake: finished tiles".to_owned(),
    }
}

fn pass_label(destination: Destination) -> String {
    match destination {
        Destination::MultisampledTile => "spritekiln bake: meshes".to_owned(),
        Destination::Tile => "spritekiln bake: filter passes".to_owned(),
        Destination::Store => "spritekiln bake: copy to the surface store".to_owned(),
        Destination::Page { page, mip_level } => {
            format!("spritekiln bake: downsample to page {page}, mip level {mip_level}")
        }
    }
}
