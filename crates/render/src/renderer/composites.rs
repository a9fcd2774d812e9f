//! Draws the cached pictures of tile maps, when a list first shows them.

use glam::IVec2;
use spritekiln_atlas::internal::{Atlas, Pages, catch_gpu_errors};
use spritekiln_batch::internal::{Sources, SpritePipeline, Textures};
use spritekiln_batch::{Batch, Target};
use spritekiln_core::internal::{Composition, DrawListExt};
use spritekiln_core::{Camera, Color, DrawList, Result};

use super::{clearing_pass, target_texture};

#[derive(Debug, Default)]
pub(super) struct Composites {
    pipeline: Option<SpritePipeline>,
    batch: Batch,
    /// That of the atlas which they were drawn from. Each bake makes a new one.
    table: Option<wgpu::TextureView>,
}

impl Composites {
    /// Returns how many had to be drawn.
    pub fn prepare(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        atlas: &Atlas,
        textures: &mut Textures,
        list: &DrawList,
    ) -> Result<usize> {
        textures.drop_composites(self.table.replace(atlas.table.view().clone()) != self.table);
        let mut composed = 0;
        for composite in list.details().iter().filter_map(|detail| detail.composite.as_ref()) {
            if textures.has_composite(composite) {
                continue;
            }
            let pipeline = match &mut self.pipeline {
                Some(pipeline) => pipeline,
                none => {
                    none.insert(SpritePipeline::new(device, queue, Target::new(Pages::FORMAT), textures)?)
                }
            };
            let Composition { list, window, scale, snaps } = &*composite.0;
            let window = window.expanded(IVec2::ONE);
            // Snapping first puts the window's corner on exactly a pixel.
            let camera = Camera::with_scale(*scale, window.size())
                .snapped(true)
                .looking_at(window.to_rect().center() / scale)
                .snapped(*snaps);
            let sources = Sources { atlas, glyphs: atlas, textures, composed: 0 };
            pipeline.prepare(&mut self.batch, sources, (list, list.placements()), &camera)?;
            let texture = catch_gpu_errors(device, || {
                let (texture, mut encoder) = (
                    target_texture(device, window.size()),
                    device.create_command_encoder(&Default::default()),
                );
                pipeline.render(
                    &self.batch,
                    &mut clearing_pass(
                        &mut encoder,
                        &texture.create_view(&Default::default()),
                        Color::TRANSPARENT,
                    ),
                );
                queue.submit([encoder.finish()]);
                Ok(texture)
            })?;
            textures.set_composite(composite, &texture)?;
            composed += 1;
        }
        Ok(composed)
    }
}
