//! Runs of quads that one draw call can draw.

use std::ops::Range;
use std::sync::Arc;

use spritekiln_core::BlendMode;
use spritekiln_core::internal::{EffectId, EffectSource, GenerationalId};

use super::level::ShaderLevel;
use crate::textures::SpriteTexture;

/// A run of fewer quads than this is short. Drawing it with a dearer shader costs less than a draw call would.
const MIN_LONG_RUN: usize = 1024;
/// A run is short too if it has less than one part in this many of its list, which bounds the draw calls.
const MAX_LONG_RUNS: usize = 32;

/// Which family of shaders draws something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Painter {
    #[default]
    Sprites,
    /// Paths and meshes.
    Mesh,
    /// The surfaces of one stage.
    Picture {
        stage: u32,
    },
    Light,
}

/// What the quads of one draw call have in common. The default is normal blending from the atlas, with no effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DrawState {
    /// Additive sprites count as normal, since the shader tells them apart.
    pub blend: BlendMode,
    pub effect: Option<EffectId>,
    /// The id of a texture outside the atlas.
    pub texture: Option<GenerationalId>,
    pub painter: Painter,
}

impl DrawState {
    #[inline]
    pub fn new(
        blend: BlendMode,
        effect: Option<&Arc<EffectSource>>,
        texture: Option<&SpriteTexture>,
    ) -> Self {
        Self {
            blend: if blend == BlendMode::Add { BlendMode::Normal } else { blend },
            effect: effect.map(|effect| effect.id()),
            texture: texture.map(|texture| texture.id),
            painter: Painter::Sprites,
        }
    }
}

/// A state, with what it names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Material {
    pub state: DrawState,
    pub effect: Option<Arc<EffectSource>>,
    /// The bind group of the texture.
    pub texture_bindings: Option<wgpu::BindGroup>,
}

impl Material {
    pub fn new(
        blend: BlendMode,
        effect: Option<&Arc<EffectSource>>,
        texture: Option<&SpriteTexture>,
    ) -> Self {
        Self {
            state: DrawState::new(blend, effect, texture),
            effect: effect.cloned(),
            texture_bindings: texture.map(|texture| texture.bindings.clone()),
        }
    }

    #[must_use]
    pub fn painted_by(mut self, painter: Painter) -> Self {
        self.state.painter = painter;
        self
    }

    fn level(&self) -> ShaderLevel {
        let DrawState { blend, effect, texture, painter } = self.state;
        if texture.is_some() || painter != Painter::Sprites {
            ShaderLevel::Masked
        } else if blend == BlendMode::Copy || effect.is_some() {
            ShaderLevel::Full
        } else {
            ShaderLevel::Tinted
        }
    }
}

/// Where the quads of a run are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuadSource {
    /// In the batch's buffer of instances.
    Instances,
    /// In the [retained source](crate::retained::RetainedSource) with this index.
    Retained(usize),
    /// There are no quads. The run is of indices among the batch's triangles.
    Triangles,
}

/// Neighbouring quads that one draw call draws.
#[derive(Debug)]
pub(crate) struct Run {
    /// The surface that it is drawn on, if that is not the host's target.
    pub surface: Option<usize>,
    pub source: QuadSource,
    pub quads: Range<usize>,
    pub level: ShaderLevel,
    pub material: Material,
}

impl Run {
    /// Whether some quads follow straight on from these, and differ from them at most in their level.
    #[inline]
    fn leads_to(&self, source: QuadSource, quads: &Range<usize>, material: &Material) -> bool {
        self.source == source && self.quads.end == quads.start && self.material.state == material.state
    }

    /// Whether the next run should share this one's draw call, which would then have a shader of at most `limit`.
    fn should_take(&self, next: &Self, limit: ShaderLevel, long: usize) -> bool {
        let level = self.level.with(next.level);
        let may_share = |run: &Self| run.level == level || (run.quads.len() < long && level <= limit);
        let is_next = self.surface == next.surface && self.leads_to(next.source, &next.quads, &next.material);
        is_next && may_share(self) && may_share(next)
    }
}

/// The runs of a list, in the order to draw them: those of the host's pass, and then those of each surface in turn.
#[derive(Debug, Default)]
pub(crate) struct Runs {
    runs: Vec<Run>,
    /// The surface of the runs that are added now.
    pub surface: Option<usize>,
}

impl Runs {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.surface = None;
    }

    pub fn iter(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter()
    }

    /// Adds some quads, to the last run if they are like it.
    #[inline]
    pub fn push(&mut self, source: QuadSource, quads: Range<usize>, level: ShaderLevel, material: &Material) {
        let level = level.with(material.level());
        match self.runs.last_mut() {
            Some(last)
                if last.level == level
                    && last.surface == self.surface
                    && last.leads_to(source, &quads, material) =>
            {
                last.quads.end = quads.end
            }
            _ => self.runs.push(Run {
                surface: self.surface,
                source,
                quads,
                level,
                material: material.clone(),
            }),
        }
    }

    /// Raises every run to `least`, and lets short runs share the draw calls of dearer neighbours.
    pub fn join(&mut self, least: ShaderLevel) {
        let mut instances = 0;
        for run in &mut self.runs {
            run.level = run.level.max(least);
            instances += if run.source == QuadSource::Instances { run.quads.len() } else { 0 };
        }
        let long = MIN_LONG_RUN.max(instances.div_ceil(MAX_LONG_RUNS));
        // The cheap levels are joined first. One label would otherwise take in any number of their short runs.
        for limit in ShaderLevel::ALL {
            self.join_up_to(limit, long);
        }
    }

    fn join_up_to(&mut self, limit: ShaderLevel, long: usize) {
        let runs = &mut self.runs;
        let mut kept = 0;
        for index in 0..runs.len() {
            runs.swap(kept, index);
            while kept > 0 && runs[kept - 1].should_take(&runs[kept], limit, long) {
                runs[kept - 1].quads.end = runs[kept].quads.end;
                runs[kept - 1].level = runs[kept - 1].level.with(runs[kept].level);
                kept -= 1;
            }
            kept += 1;
        }
        runs.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joined_runs_are_few_draw_every_quad_and_never_make_a_long_run_dearer() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut runs = Runs::default();
            let mut parts = Vec::new();
            let mut count = 0;
            for _ in 0..random.usize(1..400) {
                let longest = [3, 300, 3000, 30_000][random.usize(..4)];
                let quads = count..count + random.usize(1..longest);
                let level = random.choice(ShaderLevel::ALL).unwrap();
                count = quads.end;
                runs.push(QuadSource::Instances, quads.clone(), level, &Material::default());
                parts.push((quads, level));
            }
            runs.join(ShaderLevel::Tinted);
            assert!(runs.runs.len() <= 2 * MAX_LONG_RUNS + 1);
            assert_eq!(runs.iter().map(|run| run.quads.len()).sum::<usize>(), count);
            for (quads, level) in parts {
                let run = runs.iter().find(|run| run.quads.contains(&quads.start)).unwrap();
                let is_long = quads.len() >= MIN_LONG_RUN.max(count.div_ceil(MAX_LONG_RUNS));
                assert!(
                    run.quads.end >= quads.end
                        && run.level.with(level) == run.level
                        && (!is_long || run.level == level)
                );
            }
        }
    }

    #[test]
    fn a_label_does_not_take_in_a_crowd_with_flashes_all_over_it() {
        let mut runs = Runs::default();
        runs.push(QuadSource::Instances, 0..10, ShaderLevel::Full, &Material::default());
        for block in 0..400 {
            let quads = 10 + block * 256..10 + (block + 1) * 256;
            runs.push(QuadSource::Instances, quads, ShaderLevel::ALL[block % 2], &Material::default());
        }
        runs.join(ShaderLevel::Tinted);
        assert_eq!(Vec::from_iter(runs.iter().map(|run| run.level)), [ShaderLevel::Full, ShaderLevel::Plain]);
    }
}
