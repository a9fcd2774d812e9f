//! Turns a group's chain of effects into surfaces.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use spritekiln_core::BlendMode;
use spritekiln_core::internal::{
    AppliedEffect, EffectInputs, EffectSource, ListedGroup, PostProcessExt, PostStep,
};
use spritekiln_shaders::post;

use super::plan::{Contents, Extent, MAX_STAGE, Picture, Surface, SurfacePlan};

/// A blur whose standard deviation is under this many pixels changes no colour by a level.
const MIN_DEVIATION: f32 = 0.25;
/// A picture is halved until its blur's standard deviation is at most this many texels.
const MAX_DEVIATION_TEXELS: f32 = 4.0;
const MAX_HALVINGS: u32 = 8;
/// Halving and doubling spread a picture by about this many of its texels.
const RESAMPLING_REACH: f32 = 2.0;

/// The effects of post-processing. A pipeline holds them, which keeps their variants alive.
#[derive(Debug)]
pub(crate) struct BuiltInEffects {
    blur: Arc<EffectSource>,
    threshold: Arc<EffectSource>,
    gain: Arc<EffectSource>,
    grading: Arc<EffectSource>,
    vignette: Arc<EffectSource>,
}

impl BuiltInEffects {
    pub fn new() -> Self {
        let source = |name: &str, wgsl: &str| Arc::new(EffectSource::new(name, wgsl.to_owned()));
        Self {
            blur: source("blur", post::BLUR),
            threshold: source("bloom threshold", post::THRESHOLD),
            gain: source("bloom gain", post::GAIN),
            grading: source("colour grading", post::GRADING),
            vignette: source("vignette", post::VIGNETTE),
        }
    }
}

fn applied(
    source: &Arc<EffectSource>,
    parameters: Vec4,
    inputs: Option<&Arc<EffectInputs>>,
) -> AppliedEffect {
    AppliedEffect { source: source.clone(), margin: 0.0, parameters, inputs: inputs.cloned() }
}

/// A group that a pass draws.
pub(crate) struct GroupUse<'a> {
    pub group: &'a ListedGroup,
    /// The surface that it is drawn on, if that is not the host's target.
    pub drawn_on: Option<usize>,
    /// The pixels to a unit of its chain.
    pub scale: f32,
    /// Whether its own sprite has an effect, so that its last picture can have none.
    pub has_outer_effect: bool,
}

impl SurfacePlan {
    /// Adds the surfaces of a group, and returns the picture to draw in its place. There is none if it is too deep.
    pub fn add_group(&mut self, used: &GroupUse<'_>, effects: &BuiltInEffects) -> Option<Picture> {
        let GroupUse { group, scale, .. } = *used;
        let outer = used.drawn_on.map(|surface| &self.surfaces[surface]);
        let outer_stage = outer.map_or(0, |surface| surface.stage);
        let covers_view = group.background.is_some();
        let mut extent = Extent::new(outer.map(|surface| surface.extent), covers_view);
        extent.reach = group.chain.reach() * scale;
        self.extents.push(extent);

        let first = self.surfaces.len();
        let mut chain = Chain { extent: self.extents.len() - 1, plan: self, effects, scale };
        let sprites = Contents::Sprites(group.placements.clone(), group.background.unwrap_or_default());
        let mut picture = chain.add_surface(sprites, 0);
        for step in group.chain.steps().iter().take(MAX_STAGE as usize + 1) {
            picture = chain.add_step(picture, step, covers_view);
        }
        if used.has_outer_effect {
            picture = chain.flattened(picture);
        }
        if outer_stage as usize + self.surfaces.len() - first > MAX_STAGE as usize {
            self.surfaces.truncate(first);
            self.extents.pop();
            return None;
        }
        self.number_stages(first, outer_stage);
        Some(picture)
    }

    /// Gives each surface from `first` on a stage of its own, with the last just above `outer_stage`.
    fn number_stages(&mut self, first: usize, outer_stage: u32) {
        let end = self.surfaces.len();
        for index in first..end {
            let stage = outer_stage + (end - index) as u32;
            let surface = &mut self.surfaces[index];
            surface.stage = stage;
            surface.last_reader = stage - 1;
            if let Contents::Pictures(under, over) = &surface.contents {
                for source in
                    [Some(under.source), over.as_ref().map(|over| over.source)].into_iter().flatten()
                {
                    self.surfaces[source].last_reader = stage;
                }
            }
        }
    }
}

/// An effect waits on its picture until that is drawn, so the last one of a chain takes no surface.
struct Chain<'a> {
    plan: &'a mut SurfacePlan,
    effects: &'a BuiltInEffects,
    extent: usize,
    scale: f32,
}

impl Chain<'_> {
    fn add_step(&mut self, picture: Picture, step: &PostStep, covers_view: bool) -> Picture {
        let effects = self.effects;
        match step {
            PostStep::Blur(radius) => {
                let sharp = self.flattened(picture);
                self.blurred(sharp, radius * self.scale)
            }
            PostStep::Bloom { radius, threshold, intensity } => {
                let base = self.flattened(picture);
                let bright =
                    self.through(base.clone(), applied(&effects.threshold, Vec4::X * threshold, None));
                let blurred = self.blurred(bright, radius * self.scale);
                let glow = self.through(blurred, applied(&effects.gain, Vec4::X * intensity, None));
                self.add_surface(Contents::Pictures(base, Some(Picture { blend: BlendMode::Add, ..glow })), 0)
            }
            PostStep::Grading(inputs) => {
                self.through(picture, applied(&effects.grading, Vec4::ZERO, Some(inputs)))
            }
            PostStep::Vignette(inputs) => self
                .through(picture, applied(&effects.vignette, Vec4::X * f32::from(covers_view), Some(inputs))),
            PostStep::Effect(effect) => self.through(picture, effect.clone()),
        }
    }

    fn add_surface(&mut self, contents: Contents, halvings: u32) -> Picture {
        self.plan.surfaces.push(Surface::new(self.extent, contents, halvings));
        let source = self.plan.surfaces.len() - 1;
        Picture { source, effect: None, pixels_per_unit: self.scale, blend: BlendMode::Normal }
    }

    fn drawn(&mut self, picture: Picture, halvings: u32) -> Picture {
        self.add_surface(Contents::Pictures(picture, None), halvings)
    }

    /// The same picture with no effect waiting.
    fn flattened(&mut self, picture: Picture) -> Picture {
        if picture.effect.is_some() { self.drawn(picture, 0) } else { picture }
    }

    fn through(&mut self, picture: Picture, effect: AppliedEffect) -> Picture {
        Picture { effect: Some(effect), ..self.flattened(picture) }
    }

    /// `deviation` is in pixels. A wide blur works on a smaller picture, so its cost does not grow.
    fn blurred(&mut self, mut picture: Picture, deviation: f32) -> Picture {
        if deviation < MIN_DEVIATION {
            return picture;
        }
        let halvings =
            (deviation / MAX_DEVIATION_TEXELS).log2().ceil().clamp(0.0, MAX_HALVINGS as f32) as u32;
        for level in 1..=halvings {
            picture = self.drawn(picture, level);
        }
        let texel = (1 << halvings) as f32;
        // Averaging a texel's pixels, and filtering between texels again, have blurred by this variance already.
        let mut resampled = 0.0;
        if halvings > 0 {
            resampled = (texel * texel - 1.0) / 12.0 + texel * texel / 6.0;
            self.plan.extents[self.extent].reach += RESAMPLING_REACH * texel;
        }
        let in_texels = ((deviation * deviation - resampled).sqrt() / texel).min(MAX_DEVIATION_TEXELS);
        for axis in Vec2::AXES {
            let effect = applied(&self.effects.blur, axis.extend(in_texels).extend(0.0), None);
            picture = Picture { pixels_per_unit: texel, ..self.through(picture, effect) };
            if halvings > 0 {
                picture = self.drawn(picture, halvings);
            }
        }
        picture
    }
}
