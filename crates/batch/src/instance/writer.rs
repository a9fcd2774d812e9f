//! Gathers the quads of a list, and cuts them into runs.

use std::ops::Range;
use std::sync::Arc;

use spritekiln_core::BlendMode;
use spritekiln_core::internal::EffectSource;

use super::layout::{Instance, LevelCheck};
use super::level::ShaderLevel;
use super::run::{DrawState, Material, QuadSource, Runs};
use crate::textures::SpriteTexture;

/// Quads are handed on this many at a time, so that they stay in the processor's cache. Each such block gets the
/// shader that its dearest quad needs.
pub(super) const QUADS_PER_BLOCK: usize = 256;

/// Takes the index of a quad, and the quads from that one on. If a list turns out to be out of order, the builder
/// starts again, and the sink is given the same indices once more.
pub(crate) type QuadSink<'a> = &'a mut dyn FnMut(usize, &[Instance]);

#[derive(Debug, Default)]
pub(super) struct QuadWriter {
    pub runs: Runs,
    /// The quads that the sink has not been given yet, and the index of the first of them.
    pending: Vec<Instance>,
    first_pending: usize,
    /// How many of those are in a run already.
    pending_in_runs: usize,
    /// The material of the rest.
    material: Material,
    has_default_material: bool,
    /// Whether any of the rest has a mask, which its instance does not tell.
    has_masks: bool,
}

impl QuadWriter {
    /// Starts a list whose first quad has this index.
    pub fn restart(&mut self, first_quad: usize) {
        self.runs.clear();
        self.pending.clear();
        self.first_pending = first_quad;
        self.pending_in_runs = 0;
        self.material = Material::default();
        self.has_default_material = true;
        self.has_masks = false;
    }

    /// The index of the next quad.
    pub fn end(&self) -> usize {
        self.first_pending + self.pending.len()
    }

    /// Whether a [simple](Instance::simple) sprite can be pushed with no change of material.
    #[inline(always)]
    pub fn has_default_material(&self) -> bool {
        self.has_default_material
    }

    /// Sets the material of the quads that follow, and returns whether it is another than before.
    #[inline(always)]
    pub fn set_material(
        &mut self,
        blend: BlendMode,
        effect: Option<&Arc<EffectSource>>,
        texture: Option<&SpriteTexture>,
    ) -> bool {
        let state = DrawState::new(blend, effect, texture);
        if state == self.material.state {
            return false;
        }
        self.use_material(Material::new(blend, effect, texture));
        true
    }

    /// Sets the material of the quads that follow.
    pub fn use_material(&mut self, material: Material) {
        self.end_run();
        self.has_default_material = material.state == DrawState::default();
        self.material = material;
    }

    /// The surface that the quads are drawn on now, if that is not the host's target.
    pub fn surface(&self) -> Option<usize> {
        self.runs.surface
    }

    /// Sets the surface of the quads that follow.
    pub fn begin_surface(&mut self, surface: usize) {
        self.use_material(Material::default());
        self.runs.surface = Some(surface);
    }

    /// Says that the quad which was just pushed has a mask.
    pub fn note_mask(&mut self) {
        self.has_masks = self.pending.len() > self.pending_in_runs;
    }

    #[inline(always)]
    pub fn push(&mut self, quad: Instance) {
        self.pending.push(quad);
    }

    /// Adds a run of quads that are somewhere already.
    pub fn push_run(
        &mut self,
        source: QuadSource,
        quads: Range<usize>,
        level: ShaderLevel,
        material: &Material,
    ) {
        self.end_run();
        self.runs.push(source, quads, level, material);
    }

    #[inline(always)]
    pub fn flush_if_full(&mut self, sink: QuadSink<'_>) {
        if self.pending.len() >= QUADS_PER_BLOCK {
            self.flush(sink);
        }
    }

    pub fn flush(&mut self, sink: QuadSink<'_>) {
        self.end_run();
        sink(self.first_pending, &self.pending);
        self.first_pending = self.end();
        self.pending.clear();
        self.pending_in_runs = 0;
    }

    fn end_run(&mut self) {
        let quads = &self.pending[self.pending_in_runs..];
        if quads.is_empty() {
            return;
        }
        let mut check = LevelCheck::default();
        for quad in quads {
            check.add(quad);
        }
        let range = self.end() - quads.len()..self.end();
        let level = if self.has_masks { ShaderLevel::Masked } else { check.level() };
        self.runs.push(QuadSource::Instances, range, level, &self.material);
        self.has_masks = false;
        self.pending_in_runs = self.pending.len();
    }
}
