//! Turns the runs of a list into draw calls, and records them.

use std::ops::Range;

use glam::Vec2;
use spritekiln_core::{Camera, Rect, Result};
use spritekiln_shaders::sprite::{SpriteShader, VertexSource};

use crate::buffers::BatchBuffers;
use crate::buffers::uniforms::UniformBuffer;
use crate::buffers::view_bindings::{ViewBindings, ViewResources};
use crate::instance::level::ShaderLevel;
use crate::instance::run::{Painter, QuadSource, Run, Runs};
use crate::pipeline::bindings::{TEXTURE_GROUP, VIEW_GROUP};
use crate::pipeline::{SpritePipeline, VariantKey, shader_for};
use crate::retained::RetainedSource;
use crate::surfaces::plan::{MASK_STAGE, Surface};
use crate::surfaces::sheets::Sheets;

#[derive(Debug)]
struct DrawCall {
    /// The surface that it draws on, if that is not the host's target.
    surface: Option<usize>,
    source: VertexSource,
    /// Of quads, or of the indices of triangles.
    range: Range<u32>,
    pipeline: wgpu::RenderPipeline,
    view_bindings: wgpu::BindGroup,
    /// Which of the batch's uniforms is its view.
    view_offset: u32,
    /// For a texture outside the atlas, or a picture.
    texture_bindings: Option<wgpu::BindGroup>,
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
    pub bindings: &'a mut ViewBindings,
    /// For the instances, with the list's masks.
    pub view: ViewResources<'a>,
    pub retained: &'a [RetainedSource],
    pub surfaces: &'a [Surface],
    /// The index of the first surface's view among the batch's parameters. The others follow it.
    pub first_surface_view: usize,
    pub sheets: &'a Sheets,
}

impl DrawResources<'_> {
    /// There is no call for a run that is past the buffer, or that draws on or from what has no room.
    fn call_for(&mut self, run: &Run) -> Result<Option<DrawCall>> {
        let surface = run.surface.map(|index| &self.surfaces[index]);
        let mut view = self.view;
        view.masks = view.masks.filter(|_| surface.is_none_or(|surface| surface.stage != MASK_STAGE));
        let mut end = run.quads.end;
        let source = match run.source {
            QuadSource::Instances => {
                end = end.min(self.pipeline.max_quads);
                self.pipeline.vertex_source
            }
            QuadSource::Retained(index) => {
                view.retained = Some((index, &self.retained[index]));
                self.retained[index].vertex_source
            }
            QuadSource::Triangles => VertexSource::Triangles,
        };
        if run.quads.start >= end || surface.is_some_and(|surface| surface.slot.is_none()) {
            return Ok(None);
        }

        let material = &run.material;
        let mut texture_bindings = material.texture_bindings.clone();
        let shader = match (material.state.painter, texture_bindings.is_some()) {
            (Painter::Sprites, false) => shader_for(run.level, view.pages.mip_levels() > 0),
            (Painter::Sprites, true) => SpriteShader::Texture,
            (Painter::Mesh, false) => SpriteShader::Mesh,
            (Painter::Mesh, true) => SpriteShader::TextureMesh,
            (Painter::Light, _) => SpriteShader::Light,
            (Painter::Picture { stage }, _) => {
                let Some(sheet) = self.sheets.of_stage(stage) else { return Ok(None) };
                texture_bindings = Some(sheet.bindings.clone());
                SpriteShader::Picture
            }
        };
        let host = self.pipeline.target();
        let target = if surface.is_some() { host.for_surfaces() } else { host };
        let key =
            VariantKey { target, source, shader, blend: material.state.blend, effect: material.state.effect };
        Ok(Some(DrawCall {
            surface: run.surface,
            source,
            range: run.quads.start as u32..end as u32,
            pipeline: self.pipeline.variant(key, material.effect.as_ref())?,
            view_bindings: self.bindings.get(self.pipeline, &view),
            view_offset: run
                .surface
                .map_or(0, |index| UniformBuffer::offset_of(self.first_surface_view + index)),
            texture_bindings,
        }))
    }
}

#[derive(Debug, Default)]
pub(crate) struct DrawCalls {
    /// Those of the host's pass, and then those of each surface in turn.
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
    pub fn plan(&mut self, runs: &mut Runs, mut resources: DrawResources<'_>, camera: &Camera) -> Result<()> {
        self.calls.clear();
        self.letterbox = Letterbox::of(camera);
        resources.bindings.restart(&resources.view, resources.retained.len());
        if camera.viewport().is_empty() || !camera.transform().is_finite() {
            return Ok(());
        }
        let has_mips = resources.view.pages.mip_levels() > 0;
        let for_atlas = if has_mips { ShaderLevel::Plain } else { ShaderLevel::Tinted };
        let for_camera = if camera.is_snapped() { ShaderLevel::Shaped } else { ShaderLevel::Tinted };
        runs.join(resources.pipeline.least_level().max(for_atlas).max(for_camera));

        let mut result = Ok(());
        for run in runs.iter() {
            match resources.call_for(run) {
                Ok(call) => self.calls.extend(call),
                Err(error) => result = Err(error),
            }
        }
        result
    }

    /// How many quads the batch's index buffer must have.
    pub fn indexed_quads(&self) -> usize {
        let is_indexed =
            |call: &&DrawCall| !matches!(call.source, VertexSource::VertexBuffer | VertexSource::Triangles);
        self.calls.iter().filter(is_indexed).map(|call| call.range.end as usize).max().unwrap_or(0)
    }

    /// Records the calls of the host's pass.
    pub fn record(&self, buffers: &BatchBuffers, pass: &mut wgpu::RenderPass<'_>) {
        if self.calls.is_empty() {
            return;
        }
        // Unlike a scissor rectangle, a viewport is valid even if the surface has just shrunk.
        if let Some(letterbox) = self.letterbox {
            set_viewport(pass, letterbox.viewport);
        }
        self.record_on(None, buffers, pass);
        if let Some(letterbox) = self.letterbox {
            set_viewport(pass, letterbox.surface);
        }
    }

    /// Records the calls of one surface, or those of the host's pass.
    pub fn record_on(&self, surface: Option<usize>, buffers: &BatchBuffers, pass: &mut wgpu::RenderPass<'_>) {
        let first = self.calls.partition_point(|call| call.surface < surface);
        for call in self.calls[first..].iter().take_while(|call| call.surface == surface) {
            pass.set_pipeline(&call.pipeline);
            pass.set_bind_group(VIEW_GROUP, &call.view_bindings, &[call.view_offset]);
            if let Some(bindings) = &call.texture_bindings {
                pass.set_bind_group(TEXTURE_GROUP, bindings, &[]);
            }
            match call.source {
                VertexSource::VertexBuffer => buffers.quads.draw_instanced(pass, &call.range),
                VertexSource::Triangles => buffers.triangles.draw(pass, call.range.clone()),
                _ => buffers.indices.draw(pass, &call.range),
            }
        }
    }
}

pub(crate) fn set_viewport(pass: &mut wgpu::RenderPass<'_>, area: Rect) {
    pass.set_viewport(area.min.x, area.min.y, area.size().x, area.size().y, 0.0, 1.0);
}
