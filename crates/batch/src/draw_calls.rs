//! Turns the runs of a list into draw calls, and records them.

use std::ops::Range;

use glam::Vec2;
use spritekiln_atlas::internal::Pages;
use spritekiln_core::{Camera, Rect, Result};
use spritekiln_shaders::sprite::{SpriteShader, VertexSource};

use crate::buffers::BatchBuffers;
use crate::instance::level::ShaderLevel;
use crate::instance::run::{QuadSource, Runs};
use crate::pipeline::bindings::{ART_GROUP, VIEW_GROUP};
use crate::pipeline::{SpritePipeline, shader_for};
use crate::retained::RetainedSource;

#[derive(Debug)]
struct DrawCall {
    quads: Range<u32>,
    is_indexed: bool,
    pipeline: wgpu::RenderPipeline,
    view_bindings: wgpu::BindGroup,
    art_bindings: wgpu::BindGroup,
}

/// A viewport that is not the whole surface.
#[derive(Clone, Copy, Debug)]
struct Letterbox {
    viewport: Rect,
    surface: Rect,
}

impl Letterbox {
    fn of(camera: &Camera) -> Option<Self> {
        let viewport = camera.viewport();
        let surface = Rect::new(Vec2::ZERO, camera.surface_size().as_vec2());
        (viewport != surface).then_some(Self { viewport, surface })
    }
}

/// All that the runs of a list are drawn with.
pub(crate) struct DrawResources<'a> {
    pub pipeline: &'a mut SpritePipeline,
    pub buffers: &'a mut BatchBuffers,
    pub retained: &'a [RetainedSource],
    pub atlas_bindings: &'a wgpu::BindGroup,
    pub pages: &'a Pages,
}

#[derive(Debug, Default)]
pub(crate) struct DrawCalls {
    calls: Vec<DrawCall>,
    letterbox: Option<Letterbox>,
}

impl DrawCalls {
    pub fn len(&self) -> usize {
        self.calls.len()
    }

    pub fn clear(&mut self) {
        self.calls.clear();
    }

    /// Makes a draw call for each run. A run whose pipeline the device refuses is left out, and the last such
    /// error is returned.
    pub fn plan(&mut self, runs: &mut Runs, resources: DrawResources<'_>, camera: &Camera) -> Result<()> {
        let DrawResources { pipeline, buffers, retained, atlas_bindings, pages } = resources;
        self.calls.clear();
        self.letterbox = Letterbox::of(camera);
        buffers.keep_retained_bindings(retained.len());
        if camera.viewport().is_empty() || !camera.transform().is_finite() {
            return Ok(());
        }
        let has_mips = pages.mip_levels() > 0;
        let for_atlas = if has_mips { ShaderLevel::Plain } else { ShaderLevel::Tinted };
        let for_camera = if camera.is_snapped() { ShaderLevel::Shaped } else { ShaderLevel::Tinted };
        runs.join(pipeline.least_level().max(for_atlas).max(for_camera));

        let mut result = Ok(());
        let mut indexed_quads = 0;
        for run in runs.iter() {
            let (source, view_bindings, end) = match run.source {
                QuadSource::Instances => (
                    pipeline.vertex_source,
                    buffers.bind_view(pipeline),
                    run.quads.end.min(pipeline.max_quads),
                ),
                QuadSource::Retained(index) => (
                    retained[index].vertex_source,
                    buffers.bind_retained(pipeline, retained, index),
                    run.quads.end,
                ),
            };
            if run.quads.start >= end {
                continue;
            }
            let material = &run.material;
            let has_texture = material.texture_bindings.is_some();
            let shader = if has_texture { SpriteShader::Texture } else { shader_for(run.level, has_mips) };
            match pipeline.variant(source, shader, material.state.blend, material.effect.as_ref()) {
                Ok(pipeline) => {
                    let is_indexed = source != VertexSource::VertexBuffer;
                    indexed_quads = indexed_quads.max(if is_indexed { end } else { 0 });
                    let art_bindings = material.texture_bindings.as_ref().unwrap_or(atlas_bindings).clone();
                    let quads = run.quads.start as u32..end as u32;
                    self.calls.push(DrawCall { quads, is_indexed, pipeline, view_bindings, art_bindings });
                }
                Err(error) => result = Err(error),
            }
        }
        buffers.indices.reserve(&pipeline.gpu, indexed_quads, pipeline.max_quads);
        result
    }

    pub fn record(&self, buffers: &BatchBuffers, pass: &mut wgpu::RenderPass<'_>) {
        if self.calls.is_empty() {
            return;
        }
        // Unlike a scissor rectangle, a viewport is valid even if the surface has just shrunk.
        if let Some(letterbox) = self.letterbox {
            set_viewport(pass, letterbox.viewport);
        }
        for call in &self.calls {
            pass.set_pipeline(&call.pipeline);
            pass.set_bind_group(VIEW_GROUP, &call.view_bindings, &[]);
            pass.set_bind_group(ART_GROUP, &call.art_bindings, &[]);
            if call.is_indexed {
                buffers.indices.draw(pass, &call.quads);
            } else {
                buffers.quads.draw_instanced(pass, &call.quads);
            }
        }
        if let Some(letterbox) = self.letterbox {
            set_viewport(pass, letterbox.surface);
        }
    }
}

fn set_viewport(pass: &mut wgpu::RenderPass<'_>, area: Rect) {
    pass.set_viewport(area.min.x, area.min.y, area.size().x, area.size().y, 0.0, 1.0);
}
